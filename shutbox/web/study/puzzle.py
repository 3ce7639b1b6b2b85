"""One choice, set on a small box to be tried."""

from fractions import Fraction
from typing import TypedDict

from shutbox.analysis.judge import Choice
from shutbox.analysis.rounding import fixed, rounded
from shutbox.game.board import Board
from shutbox.game.tiles import tiles_of
from shutbox.language.messages import (
    plural_amount,
    tr,
    tr_later,
)
from shutbox.web.play.box import box_view
from shutbox.web.play.narration import what_to_shut
from shutbox.web.shapes import BoxView
from shutbox.web.words import dice_label, goal_value, move_label, sentences

_CUTS = {
    "shut": tr_later("That cuts the chance to shut the box from {best} to {given}."),
    "win": tr_later("That cuts the chance to win from {best} to {given}."),
}


class Answer(TypedDict):
    id: int
    """The move, or the number of dice."""
    tiles: list[int]
    """Empty for a number of dice."""
    label: str
    right: bool
    verdict: str


class Puzzle(BoxView):
    prompt: str
    answers: list[Answer]


def puzzle_view(board: Board, choice: Choice) -> Puzzle:
    def answer(option: int) -> Answer:
        return {
            "id": option,
            "tiles": list(tiles_of(option)) if choice.roll else [],
            "label": answer_label(board, choice, option),
            "right": not choice.cost_of(option),
            "verdict": _verdict(choice, option),
        }

    position, roll = choice.open_tiles, choice.roll
    return Puzzle(
        **box_view(board, position, roll),
        prompt=what_to_shut(board, position, roll) if roll else tr("One die or two?"),
        answers=[answer(option) for option in sorted(choice.values)],
    )


def answer_label(board: Board, choice: Choice, option: int) -> str:
    return move_label(board, option) if choice.roll else dice_label(option)


def cost_amount(goal: str, cost: Fraction) -> str:
    """In points, or in percentage points for a chance."""
    amount = cost if goal == "score" else 100 * cost
    return fixed(amount) if rounded(amount, 2) else f"<{fixed(Fraction(1, 100))}"


def what_it_costs(goal: str, cost: Fraction) -> str:
    amount = cost_amount(goal, cost)
    if goal == "score":
        return plural_amount(amount, "That costs {amount} points on average.")
    if goal == "shut":
        return plural_amount(
            amount, "That takes {amount} percentage points off the chance to shut the box."
        )
    return plural_amount(amount, "That takes {amount} percentage points off the chance to win.")


def _verdict(choice: Choice, option: int) -> str:
    cost, goal = choice.cost_of(option), choice.goal
    if not cost:
        return tr("Yes! Nothing beats that here.")
    best, given = (goal_value(goal, choice.values[each]) for each in (choice.best, option))
    if goal == "score" or best == given:
        return sentences(tr("Not quite."), what_it_costs(goal, cost))
    return sentences(tr("Not quite."), tr(_CUTS[goal], best=best, given=given))
