"""What the page needs of the record before Python has loaded."""

from typing import TypedDict

from shutbox.formats.people import StoredPeople, identity_now
from shutbox.web.day.calendar import DaysView, days_view
from shutbox.web.history.chase import Chase, chase
from shutbox.web.history.entry import HistoryEntry
from shutbox.web.history.facts import Facts, value_of
from shutbox.web.history.identities import people_in
from shutbox.web.history.tally import Tally, row_of, rows_of
from shutbox.web.shapes import PersonalScore

_RECENT = 30


class SoloScore(PersonalScore):
    id: str
    is_best: bool


class Summary(TypedDict):
    people: StoredPeople
    recent_people: list[str]
    """The latest first."""
    days: DaysView
    bests: dict[str, int]
    """The lowest solo total for each game."""
    recent: list[SoloScore]
    """The oldest first."""
    chase: Chase | None
    matches: int
    shared_matches: int
    last_was_shared: bool
    """Whether the latest match had several people at this device."""


def summarise(
    facts: Facts, totals: Tally, latest: list[HistoryEntry], today: str, offset: int
) -> Summary:
    """`latest` are the last few matches, the newest first."""
    people = people_in(facts, totals)
    solo_totals = {
        game: {int(total): times for total, times in row.items()}
        for (game,), row in rows_of(totals, "totals")
    }
    tables = [[id for (id,), _ in rows_of(entry["counts"], "met")] for entry in latest]
    recent = [
        SoloScore(
            id=entry["record"]["id"],
            key=game,
            score=int(total),
            is_best=_is_best(int(total), solo_totals[game]),
        )
        for entry in reversed(latest[:_RECENT])
        for (game,), row in rows_of(entry["counts"], "totals")
        for total in row
    ]
    you = identity_now(people, value_of(facts, "you"))
    attempts = [
        each
        for (id,), row in rows_of(totals, "days")
        if identity_now(people, id) == you
        for each in row
    ]
    return {
        "people": people,
        "recent_people": list(
            dict.fromkeys(identity_now(people, id) for table in tables for id in table)
        ),
        "days": days_view(attempts, today, offset),
        "bests": {game: min(times) for game, times in solo_totals.items()},
        "recent": recent,
        "chase": chase(totals, latest, people),
        "matches": row_of(totals, "all")["matches"],
        "shared_matches": row_of(totals, "all")["shared"],
        "last_was_shared": bool(tables) and len(tables[0]) > 1,
    }


def _is_best(total: int, times: dict[int, int]) -> bool:
    """It beats every other game, or is a shut box at the first attempt."""
    return total == min(times) and times[total] == 1 and (len(times) > 1 or total == 0)
