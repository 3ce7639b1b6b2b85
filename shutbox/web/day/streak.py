"""Runs of days on which Today's box was played on time."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from shutbox.game.daily import Day

_DAYLIGHT_SAVING = 60
_MINUTES_IN_A_DAY = 24 * 60


class Streak(NamedTuple):
    current: int
    longest: int
    latest: Day | None
    """The last day of the current run."""


def streak_of(days: Iterable[Day], today: Day) -> Streak:
    """A run is current until a whole day has been missed.

    Tomorrow's box is out further east. Any later one was played by a wrong clock, and waits.
    """
    runs: list[list[Day]] = []
    for day in sorted(each for each in days if each.number <= today.number + 1):
        if runs and _nothing_missed(runs[-1][-1], day):
            runs[-1].append(day)
        else:
            runs.append([day])
    unbroken = [run for run in runs if _nothing_missed(run[-1], today)]
    current = max(unbroken, key=len, default=[])
    longest = max(map(len, runs), default=0)
    return Streak(len(current), longest, current[-1] if current else None)


def _nothing_missed(played: Day, following: Day) -> bool:
    """Travel that puts the clock forward can skip a date, which does not count as missed."""
    minutes_forward = following.offset - played.offset
    skipped = ceil(minutes_forward / _MINUTES_IN_A_DAY) if minutes_forward > _DAYLIGHT_SAVING else 0
    return following.number - played.number <= 1 + skipped
