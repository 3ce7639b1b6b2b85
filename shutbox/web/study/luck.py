"""What the dice did to a result and what the choices did, in a review's words."""

from fractions import Fraction
from typing import NamedTuple

from shutbox.analysis.review import TurnReview
from shutbox.analysis.rounding import fixed, rounded
from shutbox.language.messages import plural_amount, tr


class Effect(NamedTuple):
    gain: Fraction
    """Above 0 if it helped the player. It is in points, or in percentage points for a chance."""
    sentence: str


def effects(turns: list[TurnReview], are_all: bool = True) -> tuple[Effect, Effect]:
    """Of the dice and of the choices, over turns that share a goal.

    The dice's figure takes the rounding, so that the figures on show add up to the result.
    """
    goal = turns[0].goal
    # Points add up over a match. Chances do not, so they are averaged.
    scale = Fraction(1) if goal == "score" else Fraction(100, len(turns))
    par = scale * sum(turn.par for turn in turns)
    result = scale * sum(turn.result for turn in turns)
    mistakes = scale * sum(turn.mistakes for turn in turns)
    luck = rounded(result, 1) - rounded(par, 1) - rounded(mistakes, 1)
    if goal == "score":
        luck, mistakes = -luck, -mistakes  # Fewer points are a gain.
    return Effect(luck, _of_dice(goal, luck)), Effect(
        mistakes, _of_choices(goal, mistakes, are_all)
    )


def _of_dice(goal: str, gain: Fraction) -> str:
    amount = fixed(abs(gain), 1)
    if not gain:
        return tr("The dice made no difference.")
    if goal == "score" and gain > 0:
        return plural_amount(amount, "The dice saved {amount} points.")
    if goal == "score":
        return plural_amount(amount, "The dice cost {amount} points.")
    if gain > 0:
        return plural_amount(amount, "The dice added {amount} percentage points.")
    return plural_amount(amount, "The dice took away {amount} percentage points.")


def _of_choices(goal: str, gain: Fraction, are_all: bool) -> str:
    amount = fixed(abs(gain), 1)
    if not gain and goal != "score":
        return tr("The choices left that chance as it was.")
    if not gain:
        return (
            tr("The choices cost nothing.")
            if are_all
            else tr("In those turns, the choices cost nothing.")
        )
    if not rounded(gain, 1):
        return tr("The choices cost next to nothing.")
    if goal == "score":
        return plural_amount(amount, "The choices cost {amount} points.")
    return plural_amount(amount, "The choices took away {amount} percentage points.")
