"""Reads the record from a file. store/record-file.js writes it."""

import json
from typing import Any, TypedDict

from shutbox.formats.record import BadRecord, require_offset, require_version
from shutbox.formats.untrusted import Json, require_id, require_shallow
from shutbox.language.messages import Explained, tr, tr_later
from shutbox.web.history.facts import Facts, facts_from_json, facts_of_people

VERSION = 3
LARGEST_FILE = 64_000_000

_KIND = "shutbox-history"
_NOT_OURS = tr_later("It is not a Shut the Box history file.")
_CUT_OFF = tr_later("It is cut off before its end.")


class FileMatch(TypedDict):
    """The engine has not checked it yet."""

    record: Any
    offset: int | None
    """None where the file does not say."""
    revision: int
    owner: str
    number: int


def require_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Explained(
            tr("It is larger than the limit of {size} MB.", size=LARGEST_FILE // 1_000_000)
        )


def read_file(content: bytes) -> tuple[list[FileMatch], Facts]:
    require_size(len(content))
    data = _parsed(_decoded(content))
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise Explained(tr(_NOT_OURS))
    require_version("the file", data, VERSION)
    records = data.get("matches")
    if not isinstance(records, list):
        raise BadRecord("it has no list of matches")
    try:
        facts = facts_of_people(data.get("people", {})) | facts_from_json(data.get("facts", {}))
        clocks = _clocks_from_json(data.get("clocks", []))
    except ValueError as error:
        raise BadRecord(str(error)) from error
    return _matches(records, clocks), facts


def _decoded(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        in_last_character = error.start > 0 and error.end == len(content)
        reason = tr(_CUT_OFF) if in_last_character else tr("It is not text in UTF-8 or UTF-16.")
        raise Explained(reason) from error
    # Changing a file's encoding can leave it with a second byte order mark.
    return text.strip("\ufeff").strip()


def _parsed(text: str) -> object:
    if not text:
        raise Explained(tr("It is empty."))
    setups: dict[str, object] = {}

    def sharing_setups(data: Json) -> Json:
        """A set-up is most of a match's memory, and most matches have one of a few."""
        if "setup" in data:
            data["setup"] = setups.setdefault(repr(data["setup"]), data["setup"])
        return data

    try:
        require_shallow(text)
        # No field holds a float, and one such as NaN could not be passed on to the page as JSON.
        return json.loads(text, object_hook=sharing_setups, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise Explained(_why_broken(error)) from error
    except ValueError as error:
        raise Explained(tr(_NOT_OURS)) from error


def _why_broken(error: json.JSONDecodeError) -> str:
    if _KIND not in error.doc:
        return tr(_NOT_OURS)
    nothing_closes_after = "}" not in error.doc[error.pos :]
    if nothing_closes_after and error.msg != "Extra data":
        return tr(_CUT_OFF)
    return tr(
        "Its JSON is broken at line {line}, column {column}.", line=error.lineno, column=error.colno
    )


def _clocks_from_json(data: object) -> dict[str, int]:
    if not isinstance(data, list) or not all(_is_pair(clock) for clock in data):
        raise ValueError("its clocks should each be a match's id and an offset")
    for id, offset in data:
        require_id("a clock's id", id)
        require_offset(offset)
    return dict(data)


def _is_pair(data: object) -> bool:
    return isinstance(data, list) and len(data) == 2


def _matches(records: list[Any], clocks: dict[str, int]) -> list[FileMatch]:
    """Up to version 2, a clock holds for its own match and those after it, until the next clock."""
    matches: list[FileMatch] = []
    offset, revision, owner = None, 0, ""
    for number, record in enumerate(records, 1):
        if isinstance(record, dict):
            offset = record.pop("offset", clocks.get(str(record.get("id")), offset))
            revision, owner = record.pop("revision", 0), record.pop("owner", "")
        matches.append(
            {
                "record": record,
                "offset": offset,
                "revision": revision,
                "owner": owner,
                "number": number,
            }
        )
    return matches
