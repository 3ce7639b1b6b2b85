"""The actions that the page sends for a match. They wait in a save, so they are a stored format."""

from typing import Any, Literal, NotRequired, TypedDict, cast

from shutbox.formats.links import query_of
from shutbox.formats.record import BadRecord
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredSeat, StoredSetup
from shutbox.formats.untrusted import Json
from shutbox.game.rules import Format
from shutbox.web.setup.starting import StartChoice


class PageAction(TypedDict):
    do: Literal[
        "roll", "shut", "score", "correct", "next", "undo", "amend", "leave", "join", "start"
    ]
    numbers: NotRequired[list[int]]
    """The dice (on a day's box, one entry for each), the tiles, a score, or a seat that leaves.
    For "correct", the round, the seat and the score."""
    helped: NotRequired[bool]
    at: NotRequired[int]
    offset: NotRequired[int]
    setup: NotRequired[StoredSetup]
    """For "amend": the same match, with other help or with a guest's name."""
    choice: NotRequired[StartChoice]
    """For "start". Without it, the last match is played again."""
    joining: NotRequired[list[StoredSeat]]
    """For "join", and for "Play again": those who take new seats."""
    id: NotRequired[str]
    started: NotRequired[int]


_REQUIRED_KEYS = {
    "roll": {"numbers"},
    "shut": {"numbers"},
    "score": {"numbers"},
    "correct": {"numbers"},
    "leave": {"numbers"},
    "join": {"joining"},
    "next": set(),
    "undo": set(),
    "amend": {"setup"},
    "rename": {"setup"},
    "start": {"id", "started"},
}
_NUMBER_COUNTS = {"score": 1, "leave": 1, "correct": 3}
_TYPES = {
    "numbers": list,
    "joining": list,
    "choice": dict,
    "link": dict,
    "roster": dict,
    "query": str,
    "dice": str,
}
"""The other keys are checked where they are read."""
_OLDER_START_KEYS = {"setup", "query", "link", "seats", "dice", "against_computer"}


def require_readable(action: object) -> None:
    if not (isinstance(action, dict) and _is_readable(action)):
        raise BadRecord("its last taps cannot be read")


def _is_readable(action: Json) -> bool:
    do = str(action.get("do"))
    if do not in _REQUIRED_KEYS or not _REQUIRED_KEYS[do] <= action.keys():
        return False
    if any(not isinstance(action[key], _TYPES[key]) for key in _TYPES.keys() & action.keys()):
        return False
    if any(type(number) is not int for number in action.get("numbers", [])):
        return False
    if "choice" in action and not _is_choice(action["choice"]):
        return False
    return do not in _NUMBER_COUNTS or len(action["numbers"]) == _NUMBER_COUNTS[do]


def _is_choice(choice: Json) -> bool:
    return choice.keys() == StartChoice.__required_keys__ and isinstance(choice["rules"], str)


def upgraded(action: PageAction, last: Setup) -> PageAction:
    """An action from a save of version 1 or 2, as it is written today."""
    older: dict[str, Any] = dict(action)
    if older["do"] == "rename":
        return cast(PageAction, older | {"do": "amend"})
    if older["do"] == "start" and older.keys() & _OLDER_START_KEYS:
        return cast(PageAction, older | {"choice": _older_choice(older, last)})
    return action


def _older_choice(start: Json, last: Setup) -> StartChoice:
    """In those versions, whatever a start left out stayed as it was in the last match."""
    setup = Setup.from_json(start["setup"]) if "setup" in start else last
    rules = start.get("query", query_of(setup))
    if "link" in start:
        rules = "&".join(f"{name}={text}" for name, text in start["link"].items())
    seats, rounds = setup.to_json()["seats"], None
    if start.get("against_computer"):
        people = [seat for seat in seats if seat["kind"] == "person"]
        person = people[0] if people else {"name": "", "kind": "person"}
        seats = [person, {"name": "", "kind": "computer"}]
        rounds = 5 if setup.format == Format() else None
    return {
        "way": "link",
        "rules": rules,
        "rounds": rounds,
        "seats": start.get("seats", seats),
        "dice": start.get("dice", setup.dice),
    }
