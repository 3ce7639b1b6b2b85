"""Today's box: five rounds on the same dice for everyone. A day's dice must never change."""

import re
from datetime import date
from typing import NamedTuple

from shutbox.game.given_dice import given_roll
from shutbox.variants.kit import Roll

FIRST_DAY = date(2026, 12, 1)
ROUNDS = 5
EARLIEST_OFFSET = 14 * 60
"""Minutes ahead of UTC, where each day begins first."""
GRACE_MINUTES = 15
"""A first roll this soon after midnight still counts for the day that has just ended."""
_DATE = re.compile(r"([0-9]{4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,2})")


class Day(NamedTuple):
    date: date
    offset: int
    """The minutes that the player's clock was ahead of UTC at the first roll."""

    @property
    def number(self) -> int:
        return (self.date - FIRST_DAY).days + 1

    def is_late(self, started: int) -> bool:
        days_since_1970 = (started // 60 + self.offset) // (24 * 60)
        return days_since_1970 > (self.date - date(1970, 1, 1)).days

    def roll(self, round: int, number: int, count: int = 2) -> Roll:
        return given_roll(f"shutbox day|{self.date.isoformat()}", round, number, count)


def read_date(text: str) -> date:
    found = _DATE.fullmatch(text)
    if not found:
        raise ValueError(f"“{text[:30]}” is not a date such as {FIRST_DAY.isoformat()}")
    try:
        day = date(*map(int, found.groups()))
    except ValueError as error:
        raise ValueError(f"the calendar has no {text}") from error
    if day < FIRST_DAY:
        raise ValueError(f"the first box was on {FIRST_DAY.isoformat()}")
    return day
