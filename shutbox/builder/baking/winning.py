"""Solves the second of two players' turn for every score to beat, ahead of any game."""

from itertools import product

from shutbox.analysis.contest import Stage, contest_for
from shutbox.builder.vendor import Files
from shutbox.game.board import board_of
from shutbox.game.rules import Rules

_MOST_POSITIONS = 350_000
"""Enough for twelve tiles. Two rows and Digital scoring would take minutes."""


def presolved(rules: Rules) -> Files:
    """The module that takes the place of analysis/presolved.py in the browser."""
    board = board_of(rules)
    scores = range(-1, board.full_score + 2)
    if len(scores) * len(board.positions) > _MOST_POSITIONS:
        return {}
    chances = {
        (shut_wins, score): contest_for(rules, shut_wins)
        .chances(Stage((score,), 1))[1]
        .as_integer_ratio()
        for shut_wins, score in product((True, False), scores)
    }
    return {"shutbox/analysis/presolved.py": f"LAST_SEAT = { {repr(rules): chances} }".encode()}
