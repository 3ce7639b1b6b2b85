"""Geometry for the articles' charts, in percentages, so that their text keeps the reader's size."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from shutbox.analysis.rounding import rounded_up

_GRID_STEPS = [Fraction(percent, 100) for percent in (1, 2, 5, 10, 25)]
_MOST_GRID_LINES = 6
_COLUMN_SHARE = Fraction(4, 5)
"""How much of its place a column fills. The rest is the gap to the next."""


class Column(NamedTuple):
    x: str
    middle: str
    y: str
    width: str
    height: str


class Columns(NamedTuple):
    columns: dict[int, Column]
    grid: dict[Fraction, str]
    """How far down the chart each marked chance lies."""


def bars(values: Sequence[Fraction]) -> list[str]:
    """The length of each bar, from zero."""
    return [_percentage(value / max(values)) for value in values]


def columns(chances: Mapping[int, Fraction], up_to: int) -> Columns:
    """A column for each key from the first to `up_to`."""
    tallest, first = max(chances.values()), min(chances)
    step = next(step for step in _GRID_STEPS if tallest <= step * _MOST_GRID_LINES)
    lines = rounded_up(tallest / step)
    place = Fraction(1, up_to - first + 1)
    width = place * _COLUMN_SHARE

    def column(key: int, chance: Fraction) -> Column:
        left, height = (key - first) * place, chance / (lines * step)
        return Column(*map(_percentage, (left, left + width / 2, 1 - height, width, height)))

    return Columns(
        {key: column(key, chance) for key, chance in chances.items() if key <= up_to},
        {line * step: _percentage(1 - Fraction(line, lines)) for line in range(lines + 1)},
    )


def _percentage(part: Fraction) -> str:
    """For markup, so never in the reader's way of writing numbers."""
    return f"{float(100 * part):.2f}%"
