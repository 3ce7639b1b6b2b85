"""What the computer does next."""

from typing import NamedTuple

from shutbox.analysis.rules_of_thumb import GENTLE
from shutbox.analysis.strategy import chosen_dice, chosen_moves
from shutbox.analysis.winning import plan_for
from shutbox.game.match import Match
from shutbox.game.tiles import Mask


class Intention(NamedTuple):
    move: Mask
    """0 if there is no roll to play."""
    dice: int
    """How many to roll after the move. 0 if the next roll is not this seat's."""


def intention(match: Match, goal: str, gentle: bool) -> Intention:
    board, position, roll = match.board, match.position, match.unplayed_roll
    plan = plan_for(match, goal)
    move = 0
    if roll and gentle:
        (move,) = chosen_moves(board, GENTLE, position, roll)
    elif roll:
        move = plan.best_answer(position, roll)
    after = position ^ move
    if not after or (move and match.dice_will_pass):
        return Intention(move, 0)
    if gentle:
        return Intention(move, chosen_dice(board, GENTLE, after))
    return Intention(move, plan.best_answer(after, ()))
