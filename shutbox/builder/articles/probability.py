"""The figures for the lesson in probability and its worksheet. All are for the standard rules."""

from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cache
from math import lcm, prod
from typing import NamedTuple

from shutbox.analysis.experiment import RULES, WAYS_OF_PLAYING
from shutbox.analysis.rounding import percent, rounded
from shutbox.analysis.solver import solve
from shutbox.analysis.strategy import strategy_distribution
from shutbox.analysis.totals import quantile, total_distribution
from shutbox.formats.untrusted import Json
from shutbox.game.board import board_of
from shutbox.game.dice import FACES, ROLLS, WAYS
from shutbox.game.tiles import Mask, mask_of, tiles_of
from shutbox.language.messages import any_of, tr
from shutbox.web.play.box import box_view


class Chance(NamedTuple):
    """A fraction as a class writes it: 2/36 is not cancelled down."""

    ways: int
    out_of: int

    @property
    def value(self) -> Fraction:
        return Fraction(self.ways, self.out_of)


class Branch(NamedTuple):
    total: int
    """What the dice make."""
    chance: Chance
    shut: tuple[int, ...]
    then: "Tree | None"
    """None once the box is shut."""


class Route(NamedTuple):
    """One way from the root of a tree to a shut box."""

    branches: tuple[Branch, ...]

    @property
    def chance(self) -> Chance:
        steps = [branch.chance for branch in self.branches]
        return Chance(prod(step.ways for step in steps), prod(step.out_of for step in steps))


class Tree(NamedTuple):
    dice: int
    branches: list[Branch]
    stuck: Chance
    """Of any other roll."""

    @property
    def routes(self) -> list[Route]:
        found = []
        for branch in self.branches:
            onward = branch.then.routes if branch.then else [Route(())]
            found += [Route((branch, *route.branches)) for route in onward]
        return found

    @property
    def chance(self) -> Chance:
        """Of shutting the box: the sum of the routes, over their common denominator."""
        out_of = lcm(*(route.chance.out_of for route in self.routes))
        return Chance(int(sum(route.chance.value for route in self.routes) * out_of), out_of)


class UsableRolls(NamedTuple):
    totals: list[int]
    chance: Chance


def tree(open_tiles: Collection[int], dice: int) -> Tree:
    """Rolling this many dice first, and then playing perfectly to shut the box."""
    plan, position = solve(RULES, "shut").plan, mask_of(open_tiles)
    out_of = len(FACES) ** dice
    branches = []
    for total, move, ways in _best_moves(position, dice):
        left = position ^ move
        then = tree(tiles_of(left), plan.best_answer(left, ())) if left else None
        branches.append(Branch(total, Chance(ways, out_of), tiles_of(move), then))
    return Tree(dice, branches, Chance(out_of - sum(b.chance.ways for b in branches), out_of))


def usable_rolls(open_tiles: Collection[int], dice: int = 2) -> UsableRolls:
    usable = list(_best_moves(mask_of(open_tiles), dice))
    all_ways = sum(ways for _, _, ways in usable)
    return UsableRolls([total for total, _, _ in usable], Chance(all_ways, len(FACES) ** dice))


def _best_moves(position: Mask, dice: int) -> Iterator[tuple[int, Mask, int]]:
    """Each total that has a move, with its best move and the ways that these dice can make it."""
    plan = solve(RULES, "shut").plan
    ways_in_36: Counter[tuple[int, Mask]] = Counter()
    for roll, ways in ROLLS[dice].items():
        if move := plan.best_answer(position, roll):
            ways_in_36[sum(roll), move] += ways
    for (total, move), ways in sorted(ways_in_36.items()):
        yield total, move, ways * len(FACES) ** dice // WAYS


def grid() -> Json:
    """What the grid of rolls shows in every position, so that it needs no Python.

    `answer_for` gives an index into `answers`, by the open tiles, such as "1,2,4".
    """
    board = board_of(RULES)
    answers: list[Json] = []
    answer_for = {}
    for open_tiles in map(tiles_of, board.positions):
        answer = _grid_answer(open_tiles)
        if answer not in answers:
            answers.append(answer)
        answer_for[",".join(map(str, open_tiles))] = answers.index(answer)
    tiles = box_view(board, board.start)["tiles"]
    return {"tiles": tiles, "answers": answers, "answer_for": answer_for}


def _grid_answer(open_tiles: Collection[int]) -> Json:
    totals, chance = usable_rolls(open_tiles)
    if not open_tiles:
        words = tr("No tile is open. Tap one to stand it up.")
    elif not totals:
        words = tr("Two dice never make so little, so no roll can be used.")
    elif chance.value == 1:
        words = tr("Every roll can be used.")
    else:
        words = tr("You can use a roll of {totals}.", totals=any_of(totals))
    return {"totals": totals, "ways": chance.ways, "equals": _other_forms(chance), "words": words}


def _other_forms(chance: Chance) -> str:
    """What follows the fraction, such as "= 1/6 ≈ 16.7%"."""
    value = chance.value
    sign = "=" if rounded(value, 3) == value else "≈"
    cancels_down = 1 < value.denominator < chance.out_of
    if cancels_down:
        return f"= {value} {sign} {percent(value, 1)}"
    return f"{sign} {percent(value, 1)}"


@cache
def shut_chance(way: str) -> Fraction:
    return strategy_distribution(RULES, WAYS_OF_PLAYING[way])[0]


def usual_shuts(way: str, turns: int) -> tuple[int, int]:
    """At least 9 in 10 runs of this many turns shut the box between these numbers of times."""
    chance = shut_chance(way)
    shuts = total_distribution({0: 1 - chance, 1: chance}, turns)
    return quantile(shuts, Fraction(1, 20)), quantile(shuts, Fraction(19, 20))
