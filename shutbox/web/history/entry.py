"""A match as the device's history keeps it: the record, and what it adds to the totals."""

import json
import re
from functools import lru_cache
from typing import Any, TypedDict

from shutbox.analysis.bad_habits import habit_of
from shutbox.analysis.given_away import judged_turns
from shutbox.analysis.readiness import solve_some
from shutbox.analysis.rounding import rounded
from shutbox.formats.record import BadRecord, OversizedRecord, Record, parse_action
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredRecord
from shutbox.game.board import board_of
from shutbox.game.rules import Rules
from shutbox.web.history.tally import (
    PARTS_OF_A_POINT,
    Counting,
    Tally,
    count_match,
    people_of,
    rules_id,
)
from shutbox.web.play.personal import personal_score

_SECONDS_IN_A_DAY = 24 * 60 * 60


class HistoryEntry(TypedDict):
    id: str
    started: int
    offset: int
    """How many minutes the player's clock was ahead of UTC then, which fixes the match's day."""
    record: StoredRecord
    counts: Tally
    names: dict[str, str]
    """The named people in it, by identity."""


def entry_of(data: Any, offset: int) -> HistoryEntry | None:
    """Checks every move. None means that its box is not solved yet, so ask again."""
    try:
        record = read_record(data)
    except OversizedRecord:
        # Version 1 had no limit, so what it accepted is kept.
        if data["version"] > 1:
            raise
        return uncounted(_well_formed(data), offset)
    has_choices = record.setup.dice != "pad" and bool(record.log)
    if has_choices and solve_for_score(record.setup.rules) < 1:
        return None
    if record.day:
        offset = record.day.offset
    played, counting = record.played(), Counting()
    count_match(counting, played)
    if has_choices and not record.is_very_long:
        _count_choices(counting, record, (record.started + 60 * offset) // _SECONDS_IN_A_DAY)
    if personal := personal_score(played):
        counting.add(("totals", personal["key"]), personal["score"])
    names = {id: record.setup.seats[seat].name for seat, id in people_of(record).items()}
    return {
        "id": record.id,
        "started": record.started,
        "offset": offset,
        "record": record.to_json(),
        "counts": counting.tally,
        "names": {id: name for id, name in names.items() if name},
    }


def uncounted(record: StoredRecord, offset: int) -> HistoryEntry:
    id, started = record["id"], record["started"]
    return HistoryEntry(id=id, started=started, offset=offset, record=record, counts={}, names={})


def solve_for_score(rules: Rules) -> float:
    """Does one slice of the solve that History needs. Returns the share that is done."""
    return solve_some(Setup(rules).start(), goals=["score"])


def _count_choices(counting: Counting, record: Record, day: int) -> None:
    rules, people = record.setup.rules, people_of(record)
    for seat, mistakes in judged_turns(record):
        row = ("choices", rules_id(rules), people[seat], day)
        counting.add(row, "turns")
        for choice in mistakes:
            habit = habit_of(board_of(rules), choice)
            counting.add(row, f"times|{habit}")
            counting.add(row, f"cost|{habit}", int(rounded(choice.cost * PARTS_OF_A_POINT, 0)))


def _well_formed(data: Any) -> StoredRecord:
    """All of a record's checks but the replay."""
    stored = Record.from_json(data | {"log": ""}).to_json()
    try:
        for token in re.finditer(r"\S+", data["log"]):
            parse_action(token[0])
    except ValueError as error:
        raise BadRecord(str(error)) from error
    # Under any later version, a file that holds so long a log would be refused.
    stored["version"], stored["log"] = data["version"], data["log"]
    return stored


def read_record(data: object) -> Record:
    """As `Record.from_json`, but quicker for many matches, as most share a few set-ups."""
    return Record.from_json(data, _read_setup)


def _read_setup(data: object) -> Setup:
    # The cache is keyed by text, as a dict cannot be a key.
    return _setup_in(json.dumps(data))


@lru_cache(maxsize=32)
def _setup_in(text: str) -> Setup:
    return Setup.from_json(json.loads(text))
