"""A position and a roll as people write them, in a link, in the advisor or in a terminal."""

import re
import unicodedata
from collections.abc import Iterable

from shutbox.formats.links import Fields, numbers_in
from shutbox.game.board import Board
from shutbox.game.dice import FACES, HIGHEST_TOTAL
from shutbox.game.referee import checked_position, checked_roll, roll_for_total
from shutbox.game.tiles import Mask, tiles_of
from shutbox.variants.kit import Roll

POSITION_FIELDS = ("open", "roll")

_DASH = r"[-\u2010-\u2014\u2212]"
_BETWEEN_DICE = re.compile(rf"(?<=\d)\s*(?:{_DASH}|[/x×&])")
# It does not match within "1-2-4", which could be a list or a run.
_RUN_OF_TILES = re.compile(rf"(?<!{_DASH})\b(\d\d?)\s*(?:{_DASH}|to|\.\.)\s*(\d\d?)\b(?!{_DASH})")


def dice_in(text: str, name: str = "") -> list[int]:
    """The numbers in "3,4", "3-4", "3/4" or "7". `name` is what a refusal calls the text."""
    try:
        return numbers_in(name or "the roll", _BETWEEN_DICE.sub(",", _plain(text)))
    except ValueError as error:
        raise ValueError(f"{error}: write a roll like 3,4") from error


def tiles_in(text: str, name: str = "") -> list[int]:
    """The numbers in "1,2,4", where "1-9" stands for every tile from 1 to 9."""

    def written_out(run: re.Match[str]) -> str:
        first, last = sorted([int(run[1]), int(run[2])])
        return ",".join(map(str, range(first, last + 1)))

    try:
        return numbers_in(name or "the open tiles", _RUN_OF_TILES.sub(written_out, _plain(text)))
    except ValueError as error:
        raise ValueError(f"{error}: write tiles like 1,2,4 or 1-9") from error


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def position_in(board: Board, fields: Fields) -> Mask:
    if "open" not in fields:
        return board.start
    return checked_position(board, tiles_in(fields["open"]))


def roll_from(board: Board, position: Mask, numbers: list[int]) -> Roll:
    """A lone number is one die where it can be, and otherwise the total of two."""
    if not numbers or not position:
        return ()
    if len(numbers) > 1 or (1 in board.dice(position) and numbers[0] in FACES):
        return checked_roll(board, position, sorted(numbers))
    try:
        return roll_for_total(board, position, numbers[0])
    except ValueError as error:
        if numbers[0] > HIGHEST_TOTAL and board.recipe.adds_the_dice:
            raise ValueError(f"{error} (put a comma between two dice)") from error
        raise


def position_fields(position: Mask, dice: Iterable[int] = ()) -> dict[str, str]:
    fields = {"open": ",".join(map(str, tiles_of(position)))}
    if roll := sorted(dice):
        fields["roll"] = ",".join(map(str, roll))
    return fields
