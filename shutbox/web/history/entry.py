"""A match as the device's history keeps it: the record, and what it adds to the totals."""

import json
import re
from collections import Counter
from functools import lru_cache
from typing import Any, TypedDict

from shutbox.analysis.bad_habits import habit_of
from shutbox.analysis.given_away import judged_turns
from shutbox.analysis.readiness import solve_some
from shutbox.analysis.rounding import rounded
from shutbox.formats.people import StoredPeople, identity_now
from shutbox.formats.record import OversizedRecord, Record, parse_action
from shutbox.formats.seats import SELF, Seat, identities
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredRecord
from shutbox.game.board import board_of
from shutbox.game.rules import Rules
from shutbox.web.history.facts import Facts, value_of
from shutbox.web.history.tally import (
    EDITION,
    PARTS_OF_A_POINT,
    Counting,
    Tally,
    count_challenge,
    count_match,
    people_of,
    rules_id,
)
from shutbox.web.play.personal import personal_score

_SECONDS_IN_A_DAY = 24 * 60 * 60


class HistoryEntry(TypedDict):
    key: str
    record: StoredRecord
    offset: int
    """How many minutes the player's clock was ahead of UTC then, which fixes the match's day."""
    revision: int
    """A correction raises it."""
    owner: str
    """Who "You" was, on the device where it was played. Empty if nobody in it is called that."""
    seats: dict[str, str]
    """By a seat's number, who it counts for, wherever the record does not say so itself."""
    deleted: bool
    counts: Tally
    edition: int


def key_of(record: StoredRecord) -> str:
    """What two copies of one match have in common."""
    if "friend" in record:
        return record["id"]
    # Each player in a room has a copy of their own, in which the others are remote.
    kinds = [seat["kind"] for seat in record["setup"]["seats"]]
    own_seat = f":{kinds.index('person')}" if {"remote", "person"} <= set(kinds) else ""
    return f"{record['id']}:{record['started']}{own_seat}"


def rank(entry: HistoryEntry) -> tuple[int, int, int, str, str, int]:
    """Of two copies the higher stands, so two records combine in any order to the same result."""
    record = entry["record"]
    text = json.dumps(record, sort_keys=True)
    # Only attempts at one challenge begin at different times, and the first counts.
    return (
        entry["revision"],
        -record["started"],
        len(record["log"]),
        text,
        entry["owner"],
        entry["offset"],
    )


def uncounted(record: StoredRecord, offset: int, revision: int, owner: str) -> HistoryEntry:
    return {
        "key": key_of(record),
        "record": record,
        "offset": record["day"]["offset"] if "day" in record else offset,
        "revision": revision,
        "owner": owner if SELF in identities(seats_in(record)) else "",
        "seats": {},
        "deleted": False,
        "counts": {},
        "edition": EDITION,
    }


def seats_in(record: StoredRecord) -> tuple[Seat, ...]:
    return _read_setup(record["setup"]).seats


def seated(entry: HistoryEntry, people: StoredPeople) -> Record:
    """The match, with each seat's person as the record now has it."""
    record = read_record(entry["record"])
    seats = list(record.setup.seats)
    for number, own in enumerate(identities(seats)):
        if id := entry["seats"].get(str(number)):
            person = people.get(identity_now(people, id))
            seats[number] = seats[number]._replace(name=person["name"] if person else "", id=id)
        elif seats[number].is_named:
            # An id that is only implied would shift if a namesake were reseated.
            seats[number] = seats[number]._replace(id=own)
    return record._replace(setup=record.setup._replace(seats=tuple(seats)))


def well_formed(data: Any) -> StoredRecord:
    """All of a record's checks but the replay. It comes back in today's version."""
    try:
        return read_record(data).to_json()
    except OversizedRecord:
        # Version 1 had no limit, so what it accepted is kept.
        if data["version"] > 1:
            raise
    stored = read_record(data | {"log": ""}).to_json()
    stored["version"], stored["log"] = 1, data["log"]
    for token in re.finditer(r"\S+", data["log"]):
        parse_action(token[0])
    return stored


def counted(entry: HistoryEntry, amendments: Facts) -> HistoryEntry | None:
    """Checks every move. None means that its box is not solved yet, so ask again."""
    entry = uncounted(entry["record"], entry["offset"], entry["revision"], entry["owner"])
    entry["deleted"] = bool(value_of(amendments, f"deleted|{entry['key']}"))
    entry["seats"] = _amended_seats(entry, amendments)
    try:
        record = seated(entry, {})
    except OversizedRecord:
        return entry
    played, counting = record.played(), Counting()
    if entry["deleted"] or not record.log:
        return entry
    if record.friend and played.match.over:
        count_challenge(counting, played)
    if record.friend and record.friend.answered:
        # Its turns were counted when it was played alone.
        entry["counts"] = counting.tally
        return entry
    if record.setup.dice != "pad" and not record.is_very_long:
        if solve_for_score(record.setup.rules) < 1:
            return None
        _count_choices(
            counting, record, (record.started + 60 * entry["offset"]) // _SECONDS_IN_A_DAY
        )
    count_match(counting, played)
    if personal := personal_score(played):
        counting.add(("totals", personal["key"]), personal["score"])
    entry["counts"] = counting.tally
    return entry


def _amended_seats(entry: HistoryEntry, amendments: Facts) -> dict[str, str]:
    seats = seats_in(entry["record"])
    ids = identities(seats)
    owned = [entry["owner"] if id == SELF else id for id in ids]
    amended = value_of(amendments, f"seat|{entry['key']}") or {}
    wanted = [amended.get(str(n), id) for n, id in enumerate(owned)]
    # The person may since have joined the match in a seat of their own.
    if len(set(wanted)) < len(wanted):
        wanted = owned
    return {str(n): id for n, id in enumerate(wanted) if id != ids[n] and seats[n].kind == "person"}


def solve_for_score(rules: Rules) -> float:
    """Does one slice of the solve that History needs. Returns the share that is done."""
    return solve_some(Setup(rules).start(), goals=["score"])


def _count_choices(counting: Counting, record: Record, day: int) -> None:
    rules, people = record.setup.rules, people_of(record)
    runs: Counter[int] = Counter()
    for seat, mistakes in judged_turns(record):
        runs[seat] = 0 if mistakes else runs[seat] + 1
        counting.add(("run", people[seat]), "broken", bool(mistakes))
        row = ("choices", rules_id(rules), people[seat], day)
        counting.add(row, "turns")
        for choice in mistakes:
            habit = habit_of(board_of(rules), choice)
            counting.add(row, f"times|{habit}")
            counting.add(row, f"cost|{habit}", int(rounded(choice.cost * PARTS_OF_A_POINT, 0)))
    for seat, turns in runs.items():
        counting.add(("run", people[seat]), "turns", turns)


def read_record(data: object) -> Record:
    """As `Record.from_json`, but quicker for many matches, as most share a few set-ups."""
    return Record.from_json(data, _read_setup)


def _read_setup(data: object) -> Setup:
    # The cache is keyed by text, as a dict cannot be a key.
    return _setup_in(json.dumps(data))


@lru_cache(maxsize=32)
def _setup_in(text: str) -> Setup:
    return Setup.from_json(json.loads(text))
