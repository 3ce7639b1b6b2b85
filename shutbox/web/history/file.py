"""History as a file to keep, or to carry to another device."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple, TypedDict

from shutbox.formats.people import StoredPeople, people_from_json
from shutbox.formats.record import BadRecord, require_offset, require_version
from shutbox.formats.shapes import StoredRecord
from shutbox.formats.untrusted import Json, require_id, require_shallow
from shutbox.language.messages import Explained, tr, tr_later

VERSION = 2
LARGEST_FILE = 64_000_000

_KIND = "shutbox-history"
_BETWEEN = ",\n"
_NOT_OURS = tr_later("It is not a Shut the Box history file.")
_CUT_OFF = tr_later("It is cut off before its end.")


class DatedMatch(TypedDict):
    record: StoredRecord
    offset: int
    """How many minutes the player's clock was ahead of UTC when the match began."""


class UncheckedMatch(TypedDict):
    record: Any
    offset: int | None
    """None where the file does not say."""


class FileContents(NamedTuple):
    records: list[Any]
    offsets: list[int | None]
    people: StoredPeople


class FileSoFar(TypedDict):
    """What the writer must remember about a file from one batch of matches to the next."""

    size: int
    clocks: list[tuple[str, int]]
    """The id and offset of the first match, and of each whose offset differs from the last."""


class FileTexts(TypedDict):
    texts: list[str]
    """The first goes on with the present file, and each of the others begins a new one."""
    so_far: FileSoFar | None


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def write_matches(
    matches: Iterable[DatedMatch], people: StoredPeople, so_far: FileSoFar | None, last: bool
) -> FileTexts:
    """The text for a batch of matches. A file that would be too large to import is split.

    It is one match a line, in plain ASCII, which survives an editor's choice of encoding.
    """
    head = f'{{"kind":"{_KIND}","version":{VERSION},"matches":[\n'
    empty_size = len(head + _tail([], people))
    size, clocks = (so_far["size"], list(so_far["clocks"])) if so_far else (empty_size, [])
    files = [[] if so_far else [head]]
    for match in matches:
        line, clock = compact(match["record"]), (match["record"]["id"], match["offset"])
        clock_size = len(compact(clock) + ",")
        if clocks and size + len(_BETWEEN + line) + clock_size > LARGEST_FILE:
            files[-1].append(_tail(clocks, people))
            files.append([head])
            size, clocks = empty_size, []
        if size > empty_size:
            line = _BETWEEN + line
        files[-1].append(line)
        size += len(line)
        if not clocks or clocks[-1][1] != match["offset"]:
            clocks.append(clock)
            size += clock_size
    if last:
        files[-1].append(_tail(clocks, people))
    return {
        "texts": ["".join(parts) for parts in files],
        "so_far": None if last else {"size": size, "clocks": clocks},
    }


def _tail(clocks: list[tuple[str, int]], people: StoredPeople) -> str:
    return f'\n],\n"clocks":{compact(clocks)},\n"people":{compact(people)}}}\n'


def require_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Explained(
            tr("It is larger than the limit of {size} MB.", size=LARGEST_FILE // 1_000_000)
        )


def read_file(content: bytes) -> FileContents:
    require_size(len(content))
    data = _parsed(_decoded(content))
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise Explained(tr(_NOT_OURS))
    require_version("the file", data, VERSION)
    records = data.get("matches")
    if not isinstance(records, list):
        raise BadRecord("it has no list of matches")
    try:
        people = people_from_json(data.get("people", {}))
        clocks = _clocks_from_json(data.get("clocks", []))
    except ValueError as error:
        raise BadRecord(str(error)) from error
    return FileContents(records, _offsets(records, clocks), people)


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


def _offsets(records: list[Any], clocks: dict[str, int]) -> list[int | None]:
    """A clock holds for its own match, and for those after it until the next clock."""
    offsets: list[int | None] = []
    offset = None
    for record in records:
        if isinstance(record, dict):
            offset = clocks.get(str(record.get("id")), offset)
        offsets.append(offset)
    return offsets
