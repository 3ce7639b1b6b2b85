"""The kinds of bad habit that a mistake can show. Their ids are stored, and go in links."""

from typing import NamedTuple

from shutbox.analysis.judge import Choice
from shutbox.game.board import Board
from shutbox.game.tiles import Mask
from shutbox.language.messages import tr_later

_SMALL = 3


class Habit(NamedTuple):
    name: str
    advice: str


HABITS = {
    "small-tiles": Habit(
        tr_later("Spending small tiles early"),
        tr_later("Small tiles fit many rolls, so keep them for when you are stuck."),
    ),
    "big-tile": Habit(
        tr_later("Leaving the big tile up"),
        tr_later("Big tiles fit few rolls, so shut one while you have the chance."),
    ),
    "by-rote": Habit(
        tr_later("Always taking the biggest tile"),
        tr_later(
            "The biggest tile is not always right: look at which rolls the tiles left can make."
        ),
    ),
    "wrong-row": Habit(
        tr_later("Shutting the right number in the wrong row"),
        tr_later("A front tile counts double, and shutting it frees the tile behind."),
    ),
    "dice": Habit(
        tr_later("Rolling the wrong number of dice"),
        tr_later("Before you roll, see which totals your tiles make: one die can’t go above 6."),
    ),
}


def habit_of(board: Board, choice: Choice) -> str | None:
    """The id in `HABITS` of the habit that a choice shows, or None if it cost nothing."""
    if not choice.cost:
        return None
    if not choice.roll:
        return "dice"
    chosen, best = _biggest_first(board, choice.chosen), _biggest_first(board, choice.best)
    if chosen == best:
        return "wrong-row"
    # Some styles let a roll shut one die's tile, or that tile and the smaller die's as well.
    if chosen[:-1] == best:
        return "small-tiles"
    if best[:-1] == chosen or chosen > best:
        return "by-rote"
    spent_a_small_tile = chosen[-1] <= _SMALL and chosen[-1] < best[-1]
    shut_the_biggest_too = chosen[0] == best[0]
    return "small-tiles" if spent_a_small_tile or shut_the_biggest_too else "big-tile"


def _biggest_first(board: Board, move: Mask) -> list[int]:
    return sorted((tile.number for tile in board.open_tiles(move)), reverse=True)
