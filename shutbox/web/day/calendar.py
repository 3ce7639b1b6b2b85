"""The streak and the calendar of Today's box."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import TypedDict

from shutbox.game.daily import FIRST_DAY, Day
from shutbox.web.day.streak import streak_of


class DayMark(TypedDict):
    total: int
    late: bool
    started: int


class DaysView(TypedDict):
    streak: int
    lasts_until: str
    """The last date on which a box can still add to the streak. Empty if there is none."""
    longest: int
    first: str
    marks: dict[str, DayMark]
    """By date."""


def days_view(attempts: Iterable[str], today: str, offset: int) -> DaysView:
    """`attempts` are counters from History's rows of days. A day's first one counts."""
    marks: dict[str, DayMark] = {}
    on_time = []
    parts = [attempt.split("|") for attempt in attempts]
    for day, total, late, its_offset, started in sorted(
        parts, key=lambda each: (each[2], int(each[4]), each)
    ):
        if day in marks:
            continue
        marks[day] = {"total": int(total), "late": late == "1", "started": int(started)}
        if not marks[day]["late"]:
            on_time.append(Day(date.fromisoformat(day), int(its_offset)))
    current, longest, latest = streak_of(on_time, Day(date.fromisoformat(today), offset))
    return {
        "streak": current,
        "lasts_until": max((latest.date + timedelta(days=1)).isoformat(), today) if latest else "",
        "longest": longest,
        "first": FIRST_DAY.isoformat(),
        "marks": marks,
    }
