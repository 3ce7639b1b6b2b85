"""The streak and the calendar of Today's box."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import TypedDict

from shutbox.game.daily import FIRST_DAY, Day
from shutbox.language.messages import plural, tr
from shutbox.web.day.streak import streak_of
from shutbox.web.words import sentences


class DayMark(TypedDict):
    total: int
    late: bool


class DaysView(TypedDict):
    streak: int
    lasts_until: str
    """The last date on which a box can still add to the streak. Empty if there is none."""
    line: str
    first: str
    marks: dict[str, DayMark]
    """By date."""


def days_view(played: Mapping[str, int], today: str, offset: int) -> DaysView:
    """`played` is the row of days in History's totals."""
    marks: dict[str, DayMark] = {}
    on_time = []
    for counter in played:
        day, total, late, its_offset = counter.split("|")
        marks[day] = {"total": int(total), "late": late == "1"}
        if not marks[day]["late"]:
            on_time.append(Day(date.fromisoformat(day), int(its_offset)))
    current, longest, latest = streak_of(on_time, Day(date.fromisoformat(today), offset))
    record = ""
    if longest > current:
        record = plural(longest, "Your longest was {count} day.", "Your longest was {count} days.")
    return {
        "streak": current,
        "lasts_until": (latest.date + timedelta(days=1)).isoformat() if latest else "",
        "line": sentences(_streak_line(current), record),
        "first": FIRST_DAY.isoformat(),
        "marks": marks,
    }


def _streak_line(streak: int) -> str:
    if streak:
        return plural(streak, "Your streak is {count} day.", "Your streak is {count} days.")
    return tr("Play today’s box to start a streak.")
