"""What else could have been scored on a day's dice."""

from functools import cache
from typing import NamedTuple

from shutbox.analysis.solver import solve
from shutbox.game.board import board_of
from shutbox.game.daily import ROUNDS, Day
from shutbox.game.rules import Rules
from shutbox.game.tiles import Mask
from shutbox.variants.kit import Roll


class Line(NamedTuple):
    """One way to play a round: each roll with the tiles that it shut, which are none if dead."""

    score: int
    steps: tuple[tuple[Roll, Mask], ...]


def perfect_total(day: Day) -> int:
    """The day's challenge."""
    return sum(perfect_score(day, round) for round in range(1, ROUNDS + 1))


def perfect_score(day: Day, round: int) -> int:
    """Best play for score, which cannot see the rolls to come."""
    plan = solve(Rules(), "score").plan
    position, number = plan.board.start, 1
    while position:
        roll = day.roll(round, number, next(iter(plan.dice_costs(position))))
        move = next(iter(plan.move_costs(position, roll)), 0)
        if not move:
            break
        position, number = position ^ move, number + 1
    return plan.board.score(position)


def hindsight_line(day: Day, round: int) -> Line:
    """The play that scores lowest, for somebody who knows every roll to come."""
    board = board_of(Rules())

    @cache
    def best_from(position: Mask, number: int) -> Line:
        if not position:
            return Line(0, ())
        lines = []
        for count in board.dice(position):
            roll = day.roll(round, number, count)
            moves = board.moves(position, roll)
            if not moves:
                lines.append(Line(board.score(position), ((roll, 0),)))
            for move in moves:
                rest = best_from(position ^ move, number + 1)
                lines.append(Line(rest.score, ((roll, move), *rest.steps)))
        return min(lines, key=lambda line: line.score)

    return best_from(board.start, 1)
