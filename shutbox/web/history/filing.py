"""Matches on their way into History, and out of it.

`file`, `merge` and `recount` deal with as many matches as they can in a moment, and the page sends
the rest again. `held` are the stored records with the same ids as the matches.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, TypedDict

from shutbox.formats.people import StoredPeople, combined
from shutbox.formats.record import BadRecord, NewerRecord
from shutbox.formats.shapes import StoredRecord
from shutbox.language.messages import Explained, explanation, number, tr
from shutbox.web.history.batches import for_a_moment
from shutbox.web.history.entry import HistoryEntry, entry_of, uncounted
from shutbox.web.history.file import (
    DatedMatch,
    FileSoFar,
    FileTexts,
    UncheckedMatch,
    compact,
    read_file,
    require_size,
    write_matches,
)
from shutbox.web.history.merge import (
    KEPT,
    Verdict,
    id_for_filing,
    verdict_on_filing,
    verdict_on_import,
)

_MATCHES_IN_A_REPLY = 200

_unread: Iterator[tuple[Any, int | None]] = iter(())
"""The rest of the file that `read` parsed.

Pyodide takes about 30 bytes of memory for each character of a reply, so a large file cannot go
to the page in one.
"""


class FileSummary(TypedDict):
    count: int
    people: StoredPeople


class FileMatch(DatedMatch):
    number: int
    """Its place in the file, from 1."""


class Unreadable(TypedDict):
    text: str
    kind: Literal["damaged", "newer"]
    cause: str


class Merged(TypedDict):
    verdicts: list[Verdict]
    """One for each match that was dealt with."""
    entries: list[HistoryEntry]
    """To store, in this order."""
    unreadable: list[Unreadable]
    """To set aside."""


class _Batch:
    def __init__(self, held: list[StoredRecord]) -> None:
        self.held = {record["id"]: record for record in held}
        self.merged = Merged(verdicts=[], entries=[], unreadable=[])

    def add(self, entry: HistoryEntry, verdict: Verdict) -> None:
        self.merged["verdicts"].append(verdict)
        if verdict not in KEPT:
            return
        self.merged["entries"].append(entry)
        if entry["record"]["log"]:
            self.held[entry["id"]] = entry["record"]
        else:
            self.held.pop(entry["id"], None)

    def set_aside(self, record: object, error: BadRecord) -> None:
        unreadable = Unreadable(text=compact(record), kind="damaged", cause=explanation(error))
        if isinstance(error, NewerRecord):
            unreadable["kind"], unreadable["cause"] = "newer", ""
        self.merged["verdicts"].append("unreadable")
        self.merged["unreadable"].append(unreadable)


def file(matches: list[DatedMatch], held: list[StoredRecord]) -> Merged:
    """For matches played on this device. One that cannot be read stops none of the others."""
    batch = _Batch(held)
    for match in for_a_moment(matches):
        try:
            entry = entry_of(match["record"], match["offset"])
        except BadRecord as error:
            batch.set_aside(match["record"], error)
            continue
        if entry is None:
            break
        record = entry["record"]
        entry["id"] = record["id"] = id_for_filing(record, batch.held.get(record["id"]))
        batch.add(entry, verdict_on_filing(record, batch.held.get(record["id"])))
    return batch.merged


def merge(matches: list[FileMatch], held: list[StoredRecord]) -> Merged:
    """For matches from a file. One that cannot be read refuses the whole file."""
    batch = _Batch(held)
    for match in for_a_moment(matches):
        try:
            entry = entry_of(match["record"], match["offset"])
        except BadRecord as error:
            where = tr("The fault is in match {number}.", number=number(match["number"]))
            raise Explained(f"{where} {explanation(error)}") from error
        if entry is None:
            break
        batch.add(entry, verdict_on_import(entry["record"], batch.held.get(entry["id"])))
    return batch.merged


def recount(matches: list[DatedMatch]) -> Merged:
    """For matches stored with older tallies. One that cannot be replayed is still kept."""
    batch = _Batch([])
    for match in for_a_moment(matches):
        try:
            entry = entry_of(match["record"], match["offset"])
        except BadRecord:
            entry = uncounted(match["record"], match["offset"])
        if entry is None:
            break
        batch.add(entry, "taken")
    return batch.merged


def check_size(size: int) -> None:
    """Refuses a file that is too large, before the page loads it."""
    require_size(size)


def read(attachment: bytes = b"") -> FileSummary:
    """Parses a file. The page then fetches its matches with `read_on`."""
    global _unread
    records, offsets, people = read_file(attachment)
    _unread = zip(records, offsets, strict=True)
    return {"count": len(records), "people": people}


def read_on() -> list[UncheckedMatch]:
    """The next matches of that file. There are none at its end, or after the engine restarts."""
    batch = islice(_unread, _MATCHES_IN_A_REPLY)
    return [{"record": record, "offset": offset} for record, offset in batch]


def people_after_import(ours: StoredPeople, theirs: StoredPeople) -> StoredPeople:
    return combined(ours, theirs)


def write(
    matches: list[DatedMatch], people: StoredPeople, so_far: FileSoFar | None, last: bool
) -> FileTexts:
    return write_matches(matches, people, so_far, last)
