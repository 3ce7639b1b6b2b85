"""Names, and the small phrases that many sentences share."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from shutbox.analysis.rounding import fixed, percent, rounded
from shutbox.formats.seats import Seat, seat_numbers
from shutbox.game.board import Board
from shutbox.game.tiles import Mask
from shutbox.language.messages import all_of, tr, tr_later
from shutbox.variants.kit import Tile

Mood = Literal["shut", "won", "level", "lost"]
"""How a verdict should feel."""

_MEASURES = {
    "score": tr_later("Average score"),
    "shut": tr_later("Chance to shut"),
    "win": tr_later("Chance to win"),
}
_COMPUTERS = {"computer": tr_later("Computer"), "gentle": tr_later("Gentle computer")}


class Who(NamedTuple):
    """A seat as the reader knows it."""

    label: str
    colour: int
    you: bool = False
    removed: bool = False
    """Whether the others in a room went on without them."""
    picture: int | None = None

    def says(self, you: str, named: str, **values: object) -> str:
        """One of two whole sentences. The second has {name} in it."""
        if self.you:
            return you.format(**values)
        # Somebody in a room can call themself "You", which unquoted would mean the reader.
        name = tr("“{name}”", name=self.label) if _reads_as_you(self.label) else self.label
        return named.format(name=name, **values)


def cast_of(
    seats: Sequence[Seat],
    reader_plays: bool = True,
    colours: Sequence[int] = (),
    pictures: Sequence[int | None] = (),
) -> list[Who]:
    """What to call each seat. No two are called the same. By default, colours go by seat."""
    reader_is_alone = reader_plays and sum(seat.kind == "person" for seat in seats) == 1
    labels = distinct(
        [
            seat.name or unnamed_label(seat.kind, number, reader_is_alone)
            for seat, number in zip(seats, seat_numbers(seats), strict=True)
        ]
    )
    colours = colours or range(len(seats))
    pictures = pictures or [None] * len(seats)
    return [
        Who(label, colour, you=seat.kind == "person" and _reads_as_you(label), picture=picture)
        for seat, label, colour, picture in zip(seats, labels, colours, pictures, strict=True)
    ]


def you_label() -> str:
    return tr("You")


def unnamed_label(kind: str, number: int | str, reader_is_alone: bool) -> str:
    if kind == "person" and reader_is_alone:
        return you_label()
    return tr(_COMPUTERS[kind]) if kind in _COMPUTERS else tr("Player {number}", number=number)


def _reads_as_you(label: str) -> bool:
    return label.casefold() == you_label().casefold()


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


def measure(goal: str, race: bool = False) -> str:
    """A race scores the tiles that are shut, so there the solver's figure is not the score."""
    return tr("Average left standing") if race and goal == "score" else tr(_MEASURES[goal])


def goal_value(goal: str, value: Fraction, places: int = 2) -> str:
    return fixed(value, places) if goal == "score" else percent(value, places)


def one_in(chance: Fraction) -> str:
    """How many tries a thing takes on average: "10", or "6.5"."""
    tries = 1 / chance
    shows_tenths = tries <= 8 and rounded(tries, 1).denominator > 1
    return fixed(tries, 1 if shows_tenths else 0)


def tile_label(tile: Tile) -> str:
    return tr("back {number}", number=tile.number) if tile.row else str(tile.number)


def move_label(board: Board, move: Mask) -> str:
    return all_of(map(tile_label, board.open_tiles(move)))


def dice_label(count: int) -> str:
    return tr("one die") if count == 1 else tr("two dice")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(part for part in parts if part)
