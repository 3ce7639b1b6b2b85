"""Shut the Box, solved exactly. The names exported here are the whole public library."""

from shutbox.analysis.solver import Solution, score_distribution, solve
from shutbox.analysis.strategy import Odds, Strategy
from shutbox.analysis.winning import win_chance
from shutbox.game.match import Match
from shutbox.game.referee import IllegalMove
from shutbox.game.rules import Format, Rules

__all__ = [
    "Format",
    "IllegalMove",
    "Match",
    "Odds",
    "Rules",
    "Solution",
    "Strategy",
    "score_distribution",
    "solve",
    "win_chance",
]
