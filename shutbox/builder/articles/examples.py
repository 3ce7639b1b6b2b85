"""Worked examples and pictures under any rules, from the engine, so that none can be illegal."""

from collections.abc import Collection
from typing import NamedTuple

from shutbox.game.board import board_of
from shutbox.game.dice import ROLLS
from shutbox.game.rules import Rules
from shutbox.game.tiles import mask_of, tiles_of
from shutbox.language.messages import any_of


class DrawnTile(NamedTuple):
    number: int
    state: str
    """One of "open", "picked" and "shut"."""


def rows(
    rules: Rules, open_tiles: Collection[int] | None = None, picked: Collection[int] = ()
) -> list[list[DrawnTile]]:
    """The box from its back row to its front, by default as a turn starts."""
    board = board_of(rules)
    standing = tiles_of(board.start) if open_tiles is None else open_tiles
    found: dict[int, list[DrawnTile]] = {}
    for tile in board.tiles.values():
        if tile.id in picked:
            state = "picked"
        elif tile.id in standing:
            state = "open"
        else:
            state = "shut"
        found.setdefault(tile.row, []).append(DrawnTile(tile.number, state))
    return [found[row] for row in sorted(found, reverse=True)]


def first_moves(rules: Rules, *roll: int) -> list[tuple[int, ...]]:
    board = board_of(rules)
    return [tiles_of(move) for move in board.moves(board.start, roll)]


def ways(rules: Rules, *roll: int) -> str:
    """Every move for a first roll, as a phrase: "8 or 2 + 6"."""
    moves = first_moves(rules, *roll)
    names = [" + ".join(map(str, move)) for move in moves]
    return any_of(names)


def dead_first_totals(rules: Rules) -> list[int]:
    """The totals that end a turn on its first roll, however the two dice make them."""
    playable = {sum(roll) for roll in ROLLS[2] if first_moves(rules, *roll)}
    return sorted({sum(roll) for roll in ROLLS[2]} - playable)


def score(rules: Rules, *open_tiles: int) -> int:
    return board_of(rules).score(mask_of(open_tiles))


def full_score(rules: Rules) -> int:
    return board_of(rules).full_score
