"""Choices worth practising, weighed by how often they arise and what the tempting answer loses."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeVar

from shutbox.analysis.bad_habits import HABITS, habit_of
from shutbox.analysis.judge import Choice
from shutbox.analysis.plan import Plan
from shutbox.analysis.solver import solve
from shutbox.game.board import Board
from shutbox.game.dice import ROLLS, WAYS
from shutbox.game.rules import Rules
from shutbox.game.tiles import Mask
from shutbox.variants.kit import Roll

_LIKELIEST = 400
"""A big box has thousands of positions. This many are searched for moves, and as many for dice."""
_VISIBLE = {"score": Fraction(1, 100), "shut": Fraction(1, 10_000)}
"""A smaller loss would look like a tie in the table of odds."""

_Item = TypeVar("_Item")

SpotKey = tuple[Mask, tuple[Mask, ...] | None]
"""A position, with its moves once the dice are rolled."""


class Spot(NamedTuple):
    """Where a choice is made. With no roll, it is between one die and two."""

    position: Mask
    roll: Roll


class Drill(NamedTuple):
    spot: Spot
    chance: Fraction
    """Of meeting it in one perfectly played turn."""
    loss: Fraction
    """What the tempting answer loses: the best of those that show the habit."""
    dice: int = 0
    """The right number of dice, where that is the question."""


def choice_at(rules: Rules, goal: str, spot: Spot) -> Choice:
    """With the best answer chosen. A dead roll or a shut box has no answers."""
    values = solve(rules, goal).plan.values(spot.position, spot.roll)
    return Choice(spot.position, spot.roll, goal, values, next(iter(values), 0), helped=False)


def is_visible(choice: Choice, answer: int) -> bool:
    return choice.cost_of(answer) >= _VISIBLE[choice.goal]


def spot_key(board: Board, spot: Spot) -> SpotKey:
    """The same for spots that differ only in how the dice make the roll."""
    return spot.position, tuple(board.moves(*spot)) if spot.roll else None


@lru_cache(maxsize=2)
def drills_for(rules: Rules, goal: str) -> dict[str, list[Drill]]:
    """By the id of the habit that they test. Each has one clearly best answer among several."""
    plan = solve(rules, goal).plan
    found: dict[str, list[Drill]] = {habit: [] for habit in HABITS}
    judged: dict[SpotKey, tuple[int, dict[str, Fraction]]] = {}
    for spot, chance in _likely_spots(plan):
        key = spot_key(plan.board, spot)
        if key not in judged:
            choice = choice_at(rules, goal, spot)
            right_dice = 0 if spot.roll else choice.best
            judged[key] = right_dice, _losses_by_habit(plan.board, choice)
        dice, losses = judged[key]
        for habit, loss in losses.items():
            found[habit].append(Drill(spot, chance, loss, dice))
    return {habit: drills for habit, drills in found.items() if drills}


def drawn(
    board: Board, groups: Collection[Sequence[Drill]], seen: Sequence[Spot], luck: Fraction
) -> Spot:
    """Picks a group, then a number of dice, and then a drill by its weight.

    Groups are equally likely, as otherwise "take the biggest tile" would be nearly every answer.
    `luck` is from 0 up to 1. Spots in `seen`, latest last, come again only as a last resort.
    """
    age = {spot_key(board, spot): len(seen) - index for index, spot in enumerate(seen)}
    seen_positions = {spot.position for spot in seen}

    def is_fresh(spot: Spot) -> bool:
        return spot.position not in seen_positions or spot_key(board, spot) not in age

    unseen = ([drill for drill in group if is_fresh(drill.spot)] for group in groups)
    fresh = [group for group in unseen if group]
    if not fresh:
        spots = (drill.spot for group in groups for drill in group)
        return max(spots, key=lambda spot: age[spot_key(board, spot)])
    group, luck = _one_of(fresh, luck)
    # One die and two are equally likely too, as the costliest mistakes all have the same answer.
    dice, luck = _one_of(sorted({drill.dice for drill in group}), luck)
    return _by_weight([drill for drill in group if drill.dice == dice], luck).spot


def _one_of(items: Sequence[_Item], luck: Fraction) -> tuple[_Item, Fraction]:
    """An item, and what is left of `luck` for the next pick, again from 0 up to 1."""
    index, left = divmod(luck * len(items), 1)
    return items[index], left


def _by_weight(drills: Sequence[Drill], luck: Fraction) -> Drill:
    running_totals = list(accumulate(float(drill.chance) * float(drill.loss) for drill in drills))
    return drills[bisect_left(running_totals, float(luck) * running_totals[-1])]


def _losses_by_habit(board: Board, choice: Choice) -> dict[str, Fraction]:
    """What each habit's least bad answer loses. Empty if no answer is clearly the best."""
    wrong = list(choice.values)[1:]
    losses: dict[str, Fraction] = {}
    if wrong and is_visible(choice, wrong[0]):
        for answer in wrong:
            if habit := habit_of(board, choice._replace(chosen=answer)):
                losses.setdefault(habit, choice.cost_of(answer))
    return losses


def _likely_spots(plan: Plan) -> Iterator[tuple[Spot, Fraction]]:
    """Each with the chance that perfect play meets it in a turn."""
    board = plan.board
    # Chances are whole numbers out of `certainty`, as a turn has at most one roll for each tile.
    certainty = WAYS ** board.start.bit_count()
    reached = {board.start: certainty}
    for position in reversed(board.positions[1:]):
        if position not in reached:
            continue
        for move, ways in plan.branches(position):
            if move and move != position:
                share = reached[position] // WAYS * ways
                reached[position ^ move] = reached.get(position ^ move, 0) + share
    likeliest = sorted(reached, key=lambda position: reached[position], reverse=True)
    for position in likeliest[:_LIKELIEST]:
        best_dice = next(iter(plan.dice_costs(position)))
        for roll, ways in ROLLS[best_dice].items():
            yield Spot(position, roll), Fraction(reached[position] * ways, certainty * WAYS)
    with_a_choice_of_dice = [each for each in likeliest if len(board.dice(each)) > 1]
    for position in with_a_choice_of_dice[:_LIKELIEST]:
        yield Spot(position, ()), Fraction(reached[position], certainty)
