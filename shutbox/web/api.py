"""The browser's one entry point: a JSON request in, a JSON reply out."""

import json
from importlib import import_module
from typing import Literal, TypedDict

from shutbox.formats.record import BadRecord, NewerRecord
from shutbox.language.messages import explanation

MODULES = {
    "panel": "setup.choices",
    "players": "setup.players",
    "day": "day.calls",
    "challenge": "challenge.calls",
    "play": "play.calls",
    "pad": "play.pad_calls",
    "advisor": "study.advisor",
    "lesson": "study.lesson",
    "odds": "study.odds",
    "practice": "study.practice",
    "review": "study.review",
    "filing": "history.filing",
    "summary": "history.summary",
    "importing": "history.importing",
    "people": "history.people",
    "mending": "history.mending",
    "progress": "history.calls",
    "spreadsheet": "history.spreadsheet",
    "room": "rooms.calls",
}
"""Where the page's calls go. Each public function of these modules is a call."""


class Refusal(TypedDict):
    kind: Literal["newer", "damaged", "refused"]
    message: str


def handle(request: str, attachment: bytes | memoryview | None = None) -> str:
    """Answer `{"call": "module.function", ...arguments}` with a `result` or an `error`."""
    arguments = json.loads(request)
    module, function = arguments.pop("call").split(".")
    if attachment is not None:
        arguments["attachment"] = bytes(attachment)
    # Imported on first use, so that starting a game does not pay for the rest.
    call = getattr(import_module(f"shutbox.web.{MODULES[module]}"), function)
    try:
        reply = {"result": call(**arguments)}
    except ValueError as error:
        reply = {"error": _refusal(error)}
    return json.dumps(reply, separators=(",", ":"))


def _refusal(error: ValueError) -> Refusal:
    message = explanation(error)
    if isinstance(error, NewerRecord):
        return {"kind": "newer", "message": message}
    return {"kind": "damaged" if isinstance(error, BadRecord) else "refused", "message": message}
