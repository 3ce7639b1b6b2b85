"""Combining the device's record with whatever arrives: a match, a change, or another record.

`combine_matches` deals with as many as it can in a moment, and the page sends the rest again.
"""

import json
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any, Literal, TypedDict

from shutbox.formats.record import NewerRecord, require_offset
from shutbox.formats.seats import identities
from shutbox.formats.shapes import StoredRecord
from shutbox.formats.untrusted import Json, require_id
from shutbox.language.messages import Explained, explanation, number, tr
from shutbox.variants.kit import require_whole
from shutbox.web.history.batches import for_a_moment
from shutbox.web.history.entry import (
    HistoryEntry,
    counted,
    key_of,
    rank,
    read_record,
    seats_in,
    uncounted,
    well_formed,
)
from shutbox.web.history.facts import (
    LONG_AGO,
    Facts,
    combined,
    value_of,
    with_changes,
    without_own_choices,
)
from shutbox.web.history.file import FileMatch, read_file, require_size
from shutbox.web.history.older import OlderStorage, facts_in

Origin = Literal["played", "file", "stored"]
Effect = Literal["added", "corrected", "deleted"]

_MATCHES_IN_A_REPLY = 200

_unread: Iterator[FileMatch] = iter(())
"""The rest of the file that `read` parsed.

Pyodide takes about 30 bytes of memory for each character of a reply, so a large file cannot go
to the page in one.
"""


class Arrival(TypedDict):
    record: Any
    offset: int
    revision: int
    """For a match that was played here, the time."""
    owner: str
    """Empty for this device's own player."""
    number: int
    """Its place in a file, from 1."""


class Unreadable(TypedDict):
    text: str
    kind: Literal["damaged", "newer"]
    cause: str


class CombinedFacts(TypedDict):
    facts: Facts
    to_count_again: list[str]
    """The keys of the matches whose amendments have changed."""


class CombinedMatches(TypedDict):
    done: int
    entries: list[HistoryEntry]
    """To store. No two have one key."""
    effects: list[Effect]
    names: Facts
    """Of the people in them. They replace the facts with their keys."""
    unreadable: list[Unreadable]


class FileSummary(TypedDict):
    count: int
    facts: Facts
    rules: str
    """The file's house rules, if it has any."""


def combine_facts(
    ours: Facts, theirs: Facts, older: list[OlderStorage], changes: Json, now: int, you: str
) -> CombinedFacts:
    """`you` is a spare identity for the device's own player, or "" while none is needed."""
    facts = combined(reduce(combined, map(facts_in, older), ours), theirs)
    if you and "you" not in facts:
        facts |= {"you": (0, you), f"name|{you}": (LONG_AGO, "")}
    facts = with_changes(facts, changes, now)
    changed = [key.split("|") for key in facts if facts[key] != ours.get(key)]
    return {
        "facts": facts,
        "to_count_again": sorted(
            {parts[1] for parts in changed if parts[0] in ("deleted", "seat")}
        ),
    }


def combine_matches(
    arrivals: list[Arrival], origin: Origin, held: list[HistoryEntry], facts: Facts
) -> CombinedMatches:
    """`held` are the stored entries whose records have the ids of the arrivals."""
    by_key, entries = {entry["key"]: entry for entry in held}, {}
    reply = CombinedMatches(done=0, entries=[], effects=[], names={}, unreadable=[])
    for arrival in for_a_moment(arrivals):
        try:
            entry = _as_entry(arrival, origin, by_key, value_of(facts, "you"))
            old = by_key.get(entry["key"])
            winner = max(old, entry, key=rank) if old else entry
            if origin == "stored" or winner is entry:
                ready = counted(winner, facts)
                if ready is None:
                    break
                by_key[ready["key"]] = entries[ready["key"]] = ready
                reply["effects"] += _effect(old, ready)
                reply["names"] = combined(reply["names"], _new_names(ready["record"], facts))
        except ValueError as error:
            if origin == "file":
                where = tr("The fault is in match {number}.", number=number(arrival["number"]))
                raise Explained(f"{where} {explanation(error)}") from error
            reply["unreadable"].append(_unreadable(arrival["record"], error))
        reply["done"] += 1
    reply["entries"] = list(entries.values())
    return reply


def check_size(size: int) -> None:
    """Refuses a file that is too large, before the page loads it."""
    require_size(size)


def read(ours: Facts, attachment: bytes = b"") -> FileSummary:
    """Parses a file. The page then fetches its matches with `read_on`."""
    global _unread
    matches, facts = read_file(attachment)
    _unread = iter(matches)
    rules = value_of(facts, "rules") or ""
    return {"count": len(matches), "facts": without_own_choices(facts, ours), "rules": rules}


def read_on() -> list[FileMatch]:
    """The next matches of that file. There are none at its end, or after the engine restarts."""
    return list(islice(_unread, _MATCHES_IN_A_REPLY))


def _as_entry(
    arrival: Arrival, origin: Origin, held: dict[str, HistoryEntry], you: str
) -> HistoryEntry:
    record, offset, revision = (
        well_formed(arrival["record"]),
        arrival["offset"],
        arrival["revision"],
    )
    require_offset(offset)
    require_whole("a revision", revision, 0, 2**52)
    if origin == "played":
        record = _placed(record, held)
    old = held.get(key_of(record))
    owner = require_id("a match's owner", arrival["owner"] or (old and old["owner"]) or you)
    if origin == "played" and old and _is_final(old["record"]):
        return old
    if origin == "played" and old:
        offset = old["offset"]
        is_correction = _corrects(record, old["record"])
        revision = max(revision, old["revision"] + 1) if is_correction else old["revision"]
    elif origin == "played" and not _is_online(record):
        # A room's match keeps its time, so that an unfinished copy cannot replace its result.
        revision = 0
    return uncounted(record, offset, revision, owner)


def _placed(record: StoredRecord, held: dict[str, HistoryEntry]) -> StoredRecord:
    """A match that was played here, under the key that it should have."""
    # The site's dice cannot be taken back, so another log is a second game from a stale save.
    while record["setup"]["dice"] == "site" and not (_is_online(record) or "friend" in record):
        old = held.get(key_of(record))
        if not old or _is_one_play(record, old["record"]):
            break
        record["started"] += 1
    return record


def _corrects(new: StoredRecord, old: StoredRecord) -> bool:
    """A stale save corrects nothing by stopping earlier, but a room can learn of earlier turns."""
    if not new["log"] or _is_online(new):
        return new != old
    return new["setup"] != old["setup"] or not _is_one_play(new, old)


def _is_one_play(one: StoredRecord, other: StoredRecord) -> bool:
    return all(a == b for a, b in zip(one["log"].split(), other["log"].split(), strict=False))


def _is_final(record: StoredRecord) -> bool:
    """A room's result, and the first attempt at a challenge, are never replaced."""
    return "friend" in record or (_is_online(record) and read_record(record).played().is_finished)


def _is_online(record: StoredRecord) -> bool:
    return any(seat["kind"] == "remote" for seat in record["setup"]["seats"])


def _effect(old: HistoryEntry | None, new: HistoryEntry) -> list[Effect]:
    counts_now = bool(new["record"]["log"]) and not new["deleted"]
    if not old or not old["record"]["log"] or old["deleted"]:
        return ["added"] if counts_now else []
    if not counts_now:
        return ["deleted"]
    held = old["record"] | {"version": new["record"]["version"]}
    return [] if (held, old["seats"]) == (new["record"], new["seats"]) else ["corrected"]


def _new_names(record: StoredRecord, facts: Facts) -> Facts:
    seats = seats_in(record)
    names: Facts = {
        f"name|{id}": (LONG_AGO + record["started"], seat.name)
        for seat, id in zip(seats, identities(seats), strict=True)
        if seat.is_named
    }
    return combined({key: facts[key] for key in names if key in facts}, names)


def _unreadable(record: object, error: ValueError) -> Unreadable:
    text = json.dumps(record, separators=(",", ":"))
    if isinstance(error, NewerRecord):
        return {"text": text, "kind": "newer", "cause": ""}
    return {"text": text, "kind": "damaged", "cause": explanation(error)}
