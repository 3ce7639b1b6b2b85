"""Moved to `bad_habits`."""

from shutbox.analysis.bad_habits import HABITS, habit_of

SLIPS, slip_of = HABITS, habit_of
