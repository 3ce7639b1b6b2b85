"""Every choice in a position, best first, with its odds under each goal."""

from functools import lru_cache

from shutbox.analysis.plan import Cost, Plan
from shutbox.analysis.solver import solve
from shutbox.game.board import Board, board_of
from shutbox.game.rules import Rules
from shutbox.game.tiles import Mask
from shutbox.variants.kit import Roll
from shutbox.web.shapes import DiceOption
from shutbox.web.words import dice_label, goal_value, measure

Ranked = dict[int, tuple[list[str], list[bool]]]
"""For each move or number of dice: its figure in each column, and whether that is the best."""


class Ranking:
    """Each figure assumes best play for its own goal. With no plans, nothing is given away."""

    def __init__(self, board: Board, goal: str = "", plans: dict[str, Plan] | None = None) -> None:
        self.board = board
        self.goal = goal
        self.plans = plans or {}
        self.dice = lru_cache(maxsize=512)(self._dice)
        self._figure = lru_cache(maxsize=1024)(self._write_figure)

    @classmethod
    def of(cls, rules: Rules, goal: str, winning_plan: Plan | None = None) -> "Ranking":
        plans = {each: solve(rules, each).plan for each in ("shut", "score")}
        if winning_plan:
            plans["win"] = winning_plan
        return cls(board_of(rules), goal, plans)

    @property
    def columns(self) -> list[str]:
        return [measure(goal) for goal in self.plans]

    def moves(self, position: Mask, roll: Roll) -> Ranked:
        costs = {goal: plan.move_costs(position, roll) for goal, plan in self.plans.items()}
        order = costs[self.goal] if costs else sorted(self.board.moves(position, roll))
        return {move: self._figures(costs, move) for move in order}

    def _dice(self, position: Mask) -> list[DiceOption]:
        costs = {goal: plan.dice_costs(position) for goal, plan in self.plans.items()}
        order = costs[self.goal] if costs else self.board.dice(position)
        ranked = {count: self._figures(costs, count) for count in order}
        return [
            {"count": count, "label": dice_label(count), "odds": odds, "best": best}
            for count, (odds, best) in ranked.items()
        ]

    def deciding_goal(self, position: Mask, roll: Roll) -> str:
        """The goal that puts the best move first: the score, where all moves share one chance."""
        if self.goal in ("", "score"):
            return self.goal
        plan = self.plans[self.goal]
        costs = list(plan.move_costs(position, roll).values())
        all_alike = plan.equal(costs[0], costs[-1])
        decided = plan.value(costs[0]) in (0, 1)
        return "score" if all_alike and (len(costs) > 1 or decided) else self.goal

    def winning_differs(self, position: Mask, roll: Roll) -> bool:
        """Whether each best move (or, with no roll, number of dice) for score wins less often."""
        if self.goal != "win" or not position:
            return False
        win, score = self.plans["win"], self.plans["score"]
        by_win, by_score = (
            plan.move_costs(position, roll) if roll else plan.dice_costs(position)
            for plan in (win, score)
        )
        lowest = [choice for choice, cost in by_score.items() if cost == min(by_score.values())]
        return not any(win.equal(by_win[choice], min(by_win.values())) for choice in lowest)

    def _figures(
        self, costs: dict[str, dict[int, Cost]], choice: int
    ) -> tuple[list[str], list[bool]]:
        plans = self.plans.items()
        return (
            [self._figure(goal, costs[goal][choice]) for goal in self.plans],
            [plan.equal(costs[goal][choice], min(costs[goal].values())) for goal, plan in plans],
        )

    def _write_figure(self, goal: str, cost: Cost) -> str:
        return goal_value(goal, self.plans[goal].value(cost))
