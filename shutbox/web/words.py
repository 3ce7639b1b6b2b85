"""Names, and the small phrases that many sentences share."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shutbox.analysis.rounding import fixed, percent
from shutbox.formats.seats import Seat
from shutbox.game.board import Board
from shutbox.game.tiles import Mask
from shutbox.variants.kit import Tile, listed

GOAL_PHRASES = {
    "score": "the lowest average",
    "shut": "the best chance to shut the box",
    "win": "the best chance to win",
}
_MEASURES = {"score": "Average score", "shut": "Chance to shut", "win": "Chance to win"}


class Who(NamedTuple):
    """A seat as the reader knows it."""

    label: str
    colour: int
    you: bool = False

    def says(self, you: str, named: str, **values: object) -> str:
        """One of two whole sentences. The second has {name} in it."""
        return (you if self.you else named).format(name=self.label, **values)


def cast_of(
    seats: Sequence[Seat], reader_plays: bool = True, colours: Sequence[int] = ()
) -> list[Who]:
    """What to call each seat. No two are called the same. By default, colours go by seat."""
    here = [seat for seat in seats if seat.kind == "person"]
    reader = here[0] if reader_plays and len(here) == 1 and not here[0].name else None
    computers = {"computer": "Computer", "gentle": "Gentle computer"}
    labels = distinct(
        [
            seat.name or computers.get(seat.kind, "You" if seat == reader else f"Player {number}")
            for number, seat in enumerate(seats, 1)
        ]
    )
    return [
        Who(label, colour, seat == reader)
        for label, colour, seat in zip(labels, colours or range(len(seats)), seats, strict=True)
    ]


def distinct(names: Sequence[str]) -> list[str]:
    """Names that are shared get their place in the list."""
    labels = list(names)
    while len({label.casefold() for label in labels}) < len(labels):
        folded = [label.casefold() for label in labels]
        labels = [
            f"{label} ({number})" if folded.count(label.casefold()) > 1 else label
            for number, label in enumerate(labels, 1)
        ]
    return [_isolated(label) for label in labels]


def _isolated(name: str) -> str:
    """Stop a right-to-left name from reordering the numbers beside it."""
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if right_to_left else name


def goal_phrase(goal: str, race: bool) -> str:
    return "the most points on average" if race and goal == "score" else GOAL_PHRASES[goal]


def measure(goal: str, race: bool = False) -> str:
    """A race scores the tiles that are shut, so there the solver's figure is not the score."""
    return "Average left standing" if race and goal == "score" else _MEASURES[goal]


def goal_value(goal: str, value: Fraction, places: int = 2) -> str:
    return fixed(value, places) if goal == "score" else percent(value, places)


def one_in(chance: Fraction) -> str:
    """How many tries a thing takes on average: "10", or "6.5"."""
    return fixed(1 / chance, 0 if chance < Fraction(1, 8) else 1).removesuffix(".0")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def tile_label(tile: Tile) -> str:
    return f"back {tile.number}" if tile.row else str(tile.number)


def move_label(board: Board, move: Mask) -> str:
    return listed(map(tile_label, board.open_tiles(move)))


def dice_label(count: int) -> str:
    return "one die" if count == 1 else "two dice"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
