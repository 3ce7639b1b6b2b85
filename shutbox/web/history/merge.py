"""What happens when a match arrives in a history that may already have one with its id."""

import zlib
from typing import Literal

from shutbox.formats.record import Record
from shutbox.formats.shapes import StoredRecord

Verdict = Literal["taken", "earlier", "same", "different", "empty", "unreadable"]
"""The arrival is kept if it is "taken", or is an "earlier" attempt at a day's box."""
KEPT = ("taken", "earlier")

_LONGEST_STEM = 55
"""With its suffix, an id still fits in 64 characters."""


def id_for_filing(arrival: StoredRecord, held: StoredRecord | None) -> str:
    """A save that could not be updated gives its id to a second game, which needs its own.

    The new id depends only on the game, so filing it twice stores it once.
    """
    if held is None or not _is_another_game(arrival, held):
        return arrival["id"]
    # Real dice can be taken back and scores corrected, so only the site's dice fix a log.
    log = arrival["log"] if arrival["setup"]["dice"] == "site" else ""
    checksum = zlib.crc32(f"{arrival['started']} {_game(arrival)} {log}".encode())
    return f"{arrival['id'][:_LONGEST_STEM]}-{checksum:08x}"


def verdict_on_filing(arrival: StoredRecord, held: StoredRecord | None) -> Verdict:
    """A match from this device replaces its earlier copy, and one with no log withdraws it."""
    if held is None or not arrival["log"] or _is_online(arrival):
        return "taken"
    if _are_two_attempts(arrival, held):
        return _between_attempts(arrival, held)
    stops_earlier = _continues(held, arrival) and held["log"] != arrival["log"]
    return "same" if stops_earlier else "taken"


def verdict_on_import(arrival: StoredRecord, held: StoredRecord | None) -> Verdict:
    if not arrival["log"]:
        return "empty"
    if held is None:
        return "taken"
    if _are_two_attempts(arrival, held):
        return _between_attempts(arrival, held)
    if _is_another_game(arrival, held):
        return "different"
    if _continues(held, arrival):
        return "same"
    return "taken" if _continues(arrival, held) else "different"


def _is_another_game(arrival: StoredRecord, held: StoredRecord) -> bool:
    # A day's id comes from its date and a room's from the room, so neither comes from a save.
    if "day" in arrival or _is_online(arrival):
        return False
    if arrival["started"] != held["started"] or _game(arrival) != _game(held):
        return True
    return arrival["setup"]["dice"] == "site" and _logs_diverge(arrival, held)


def _game(record: StoredRecord) -> object:
    setup = record["setup"]
    return setup["rules"], setup["format"], setup["dice"]


def _is_online(record: StoredRecord) -> bool:
    return any(seat["kind"] == "remote" for seat in record["setup"]["seats"])


def _continues(record: StoredRecord, other: StoredRecord) -> bool:
    return f"{record['log']} ".startswith(f"{other['log']} ")


def _logs_diverge(one: StoredRecord, other: StoredRecord) -> bool:
    both_played = bool(one["log"] and other["log"])
    return both_played and not _continues(one, other) and not _continues(other, one)


def _are_two_attempts(arrival: StoredRecord, held: StoredRecord) -> bool:
    """Every device gives a day's box the same id."""
    if "day" not in arrival or "day" not in held:
        return False
    return arrival["started"] != held["started"] or _logs_diverge(arrival, held)


def _between_attempts(arrival: StoredRecord, held: StoredRecord) -> Verdict:
    return "earlier" if _attempt_rank(arrival) < _attempt_rank(held) else "different"


def _attempt_rank(stored: StoredRecord) -> tuple[bool, bool, int]:
    """A finished attempt comes first, then one that was not late, then the earlier."""
    record = Record.from_json(stored)
    late = record.day is not None and record.day.is_late(record.started)
    return not record.played().match.over, late, record.started
