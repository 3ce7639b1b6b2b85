"""Best play for one turn, for the lowest mean score or the best chance of shutting the box."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from shutbox.analysis.plan import Cost, Plan
from shutbox.analysis.strategy import Odds, Spread, Strategy, strategy_distribution
from shutbox.game.board import board_of
from shutbox.game.dice import WAYS
from shutbox.game.referee import checked_position, checked_roll, roll_for_total
from shutbox.game.rules import Rules
from shutbox.game.tiles import Mask, Tiles, tiles_of
from shutbox.variants.kit import require_choice

GOALS = ("score", "shut")


class Solution:
    """Best play in every position of one rule set, for one goal. Made by `solve`."""

    def __init__(self, rules: Rules, goal: str) -> None:
        self.rules = rules
        self.goal = goal
        self._board = board_of(rules)
        if goal == "score":
            self.plan = Plan(self._board, lambda score: (score, int(score > 0)))
        else:
            self.plan = Plan(self._board, lambda score: (int(score > 0), score), certainty=1)
        self.spread = Spread(self._board, self.plan.branches, WAYS)

    def odds(self, open_tiles: Iterable[int] | None = None) -> Odds:
        """The odds before the roll, with these tiles open (by default, as a turn starts)."""
        return self._odds(self.plan.before_roll(self._position(open_tiles)))

    def moves(
        self, open_tiles: Iterable[int], roll: Iterable[int] | int
    ) -> list[tuple[Tiles, Odds]]:
        """Every legal move with the odds after it, best first. Empty if the roll is dead.

        `roll` is the dice, or their total where the rules ask for no more.
        """
        position = self._position(open_tiles)
        if isinstance(roll, int):
            roll = roll_for_total(self._board, position, roll)
        costs = self.plan.move_costs(position, checked_roll(self._board, position, roll))
        return [(frozenset(tiles_of(move)), self._odds(cost)) for move, cost in costs.items()]

    def dice(self, open_tiles: Iterable[int]) -> list[tuple[int, Odds]]:
        """Every allowed number of dice with its odds, best first."""
        costs = self.plan.dice_costs(self._position(open_tiles))
        return [(count, self._odds(cost)) for count, cost in costs.items()]

    def distribution(self, open_tiles: Iterable[int] | None = None) -> dict[int, Fraction]:
        """The chance of each final score, lowest first, from the same position as `odds`."""
        position = self._position(open_tiles)
        if position == self._board.start:
            return dict(self.spread.distribution)
        return Spread(self._board, self.plan.branches, WAYS, position).distribution

    def _position(self, open_tiles: Iterable[int] | None) -> Mask:
        if open_tiles is None:
            return self._board.start
        return checked_position(self._board, open_tiles)

    def _odds(self, cost: Cost) -> Odds:
        value, tie_loss = self.plan.value(cost), self.plan.tie_loss(cost)
        if self.goal == "score":
            return Odds(shut_chance=1 - tie_loss, mean_score=value)
        return Odds(shut_chance=value, mean_score=tie_loss)


def solve(rules: Rules | None = None, goal: str = "score") -> Solution:
    """Solve a rule set (by default, the standard one) for goal "score" or "shut"."""
    if not isinstance(rules, Rules | None):
        raise ValueError(f"rules must be a Rules, not {rules!r:.40}")
    if goal == "win":
        raise ValueError("goal 'win' depends on the other scores: use win_chance(match)")
    require_choice("goal", goal, GOALS)
    return _solved(rules or Rules(), goal)


def score_distribution(rules: Rules, strategy: Strategy | Solution) -> dict[int, Fraction]:
    """The chance of each final score from the start of a turn, lowest score first."""
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, not {rules!r:.40}")
    if isinstance(strategy, Solution):
        if strategy.rules != rules:
            raise ValueError("that solution is for other rules: use solve(rules)")
        return strategy.distribution()
    if not hasattr(strategy, "move"):
        raise ValueError(f"strategy must be a Strategy or a Solution, not {strategy!r:.40}")
    return strategy_distribution(rules, strategy)


# Bounded, so that a tab which tries every rule set does not keep them all.
_solved = lru_cache(maxsize=32)(Solution)
