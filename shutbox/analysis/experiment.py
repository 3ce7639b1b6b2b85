"""Turns played with pretend dice, for the lesson in probability. Nothing else is simulated."""

from collections.abc import Sequence
from hashlib import sha256

from shutbox.analysis.rules_of_thumb import AT_RANDOM, HIGHEST_TILE, MANY_TILES
from shutbox.analysis.solver import solve
from shutbox.analysis.strategy import Strategy, chosen_dice, chosen_moves
from shutbox.game.board import board_of
from shutbox.game.dice import roll_from_digest
from shutbox.game.rules import Rules
from shutbox.game.tiles import Tiles, mask_of, tiles_of
from shutbox.variants.kit import Roll

RULES = Rules()


def _best_move(open_tiles: Tiles, roll: Roll, _legal: Sequence[Tiles]) -> Tiles:
    return frozenset(tiles_of(solve(RULES, "shut").plan.best_answer(mask_of(open_tiles), roll)))


def _best_dice(open_tiles: Tiles) -> int:
    return solve(RULES, "shut").plan.best_answer(mask_of(open_tiles), ())


WAYS_OF_PLAYING = {
    "highest": HIGHEST_TILE,
    "most": MANY_TILES,
    "random": AT_RANDOM,
    "perfect": Strategy(_best_move, _best_dice),
}


def shuts_the_box(strategy: Strategy, seed: str) -> bool:
    """Plays one turn. The seed decides its dice, and any pick among moves."""
    board = board_of(RULES)
    position = board.start
    while position:
        # No position comes twice in a turn, so each roll gets a hash of its own.
        dice_luck = sha256(f"{seed}|{position}|dice".encode()).digest()
        roll = roll_from_digest(dice_luck, chosen_dice(board, strategy, position))
        moves = chosen_moves(board, strategy, position, roll)
        if not moves:
            return False
        move_luck = sha256(f"{seed}|{position}|move".encode()).digest()
        position ^= moves[int.from_bytes(move_luck) % len(moves)]
    return True
