"""Names, and the small phrases that many sentences share."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from shutbox.analysis.rounding import fixed, percent, rounded
from shutbox.formats.seats import Seat, seat_numbers
from shutbox.game.board import Board
from shutbox.game.tiles import Mask
from shutbox.language.messages import all_of, tr, tr_as, tr_later
from shutbox.variants.kit import Tile

Mood = Literal["shut", "won", "level", "lost"]
"""How a verdict should feel."""

COMPUTER_PICTURE = 23
"""The robot, in ui/people.js."""

_MEASURES = {
    "score": tr_later("Average score"),
    "shut": tr_later("Chance to shut"),
    "win": tr_later("Chance to win"),
}


class Who(NamedTuple):
    """A seat as the reader knows it."""

    label: str
    colour: int
    you: bool = False
    picture: int | None = None
    the_computer: bool = False
    """Whether it is the only computer at the table. Several are numbered, as guests are."""

    def says(self, you: str, named: str, computer: str = "", /, **values: object) -> str:
        """One of these whole sentences. The last is left out where it cannot be the computer."""
        if self.you:
            return you.format(**values)
        if self.the_computer:
            return computer.format(**values)
        return named.format(name=self.label, **values)


def cast_of(
    seats: Sequence[Seat],
    reader_plays: bool = True,
    colours: Sequence[int] = (),
    pictures: Sequence[int | None] = (),
) -> list[Who]:
    """What to call each seat. No two are called the same. By default, colours go by seat."""
    lone_person = reader_plays and sum(seat.kind == "person" for seat in seats) == 1
    lone_computer = sum(seat.is_computer for seat in seats) == 1
    colours = colours or [(seat.number or place) - 1 for place, seat in enumerate(seats, 1)]
    pictures = pictures or [None] * len(seats)
    cast = []
    for seat, number, colour, picture in zip(
        seats, seat_numbers(seats), colours, pictures, strict=True
    ):
        is_you, is_the_computer = seat.is_guest and lone_person, seat.is_computer and lone_computer
        needs_number = seat.number or not (is_you or is_the_computer)
        label = name_label(seat.name) or unnamed_label(seat.kind, number if needs_number else None)
        face = COMPUTER_PICTURE if seat.is_computer else picture
        cast.append(Who(label, colour, is_you, picture=face, the_computer=is_the_computer))
    labels = distinct([who.label for who in cast], [seat.number for seat in seats])
    return [who._replace(label=label) for who, label in zip(cast, labels, strict=True)]


def name_label(name: str) -> str:
    """Somebody can call themself "You", which unquoted would pass for the reader."""
    return tr("“{name}”", name=name) if name.casefold() == tr("You").casefold() else name


def unnamed_label(kind: str, number: int | str | None) -> str:
    """Without a number, it is the only one of its kind at the table."""
    if kind == "computer":
        return tr("Computer {number}", number=number) if number else tr("Computer")
    if kind == "gentle":
        return tr("Gentle computer {number}", number=number) if number else tr("Gentle computer")
    return tr("Player {number}", number=number) if number else tr("You")


def distinct(names: Sequence[str], numbers: Sequence[int] = ()) -> list[str]:
    """Names that are shared get their number, if they have one, or their place in the list."""
    labels = list(names)
    while len({label.casefold() for label in labels}) < len(labels):
        folded = [label.casefold() for label in labels]
        numbers = numbers if numbers and all(numbers) else range(1, len(labels) + 1)
        labels = [
            f"{label} ({number})" if folded.count(label.casefold()) > 1 else label
            for number, label in zip(numbers, labels, strict=True)
        ]
        numbers = ()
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
    return (
        tr_as("tile in a list", "back {number}").format(number=tile.number)
        if tile.row
        else str(tile.number)
    )


def move_label(board: Board, move: Mask) -> str:
    return all_of(map(tile_label, board.open_tiles(move)))


def dice_label(count: int) -> str:
    return tr("One die") if count == 1 else tr("Two dice")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(part for part in parts if part)
