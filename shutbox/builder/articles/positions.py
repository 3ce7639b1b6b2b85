"""The positions that the rules and strategy pages teach from, found by search. Standard rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from shutbox.analysis.rounding import rounded_down
from shutbox.analysis.rules_of_thumb import FEW_AND_BIG
from shutbox.analysis.solver import Solution
from shutbox.analysis.strategy import Odds, chosen_dice, chosen_moves
from shutbox.analysis.winning import plan_for
from shutbox.game.board import board_of
from shutbox.game.dice import ROLLS, WAYS
from shutbox.game.match import Match
from shutbox.game.rules import Format
from shutbox.game.tiles import Mask, Tiles, mask_of, tiles_of
from shutbox.variants.kit import Roll

_ONE_ROLL_PER_TOTAL = {sum(roll): roll for roll in ROLLS[2]}


class Position(NamedTuple):
    open_tiles: tuple[int, ...]
    roll: Roll

    @property
    def query(self) -> str:
        """For a link to practice or the advisor."""
        roll = f"&roll={','.join(map(str, self.roll))}" if self.roll else ""
        return f"open={','.join(map(str, self.open_tiles))}{roll}"


class Option(NamedTuple):
    """Each figure assumes best play for its own goal afterwards."""

    tiles: Tiles
    shut_chance: Fraction
    mean_score: Fraction


class Dilemma(NamedTuple):
    position: Position
    options: list[Option]
    """The best chance of shutting first."""

    @property
    def for_shut(self) -> Option:
        return self.options[0]

    @property
    def for_score(self) -> Option:
        return min(self.options, key=lambda option: option.mean_score)


class DiceChoice(NamedTuple):
    position: Position
    one: Odds
    two: Odds

    @property
    def total(self) -> int:
        return sum(self.position.open_tiles)

    @property
    def one_shuts_more(self) -> bool:
        return self.one.shut_chance > self.two.shut_chance

    @property
    def one_scores_less(self) -> bool:
        return self.one.mean_score < self.two.mean_score


class WinningChoice(NamedTuple):
    choice: Dilemma
    to_beat: int
    win_chances: dict[Tiles, Fraction]

    @property
    def for_win(self) -> Option:
        return max(self.choice.options, key=lambda option: self.win_chances[option.tiles])

    @property
    def gain(self) -> Fraction:
        return self.win_chances[self.for_win.tiles] - self.win_chances[self.choice.for_score.tiles]


class AdviceMiss(NamedTuple):
    """A roll at which the headline advice is not the best move for a low score."""

    position: Position
    advised: Tiles
    best: Tiles
    cost: Fraction
    chance: Fraction
    """That it comes up in a turn which is played by that advice."""


class ExampleStep(NamedTuple):
    position: Position
    shut: Tiles


class TeachingPositions:
    def __init__(self, shut: Solution, score: Solution) -> None:
        self._shut, self._score = shut, score
        self._rules = shut.rules
        self._box = board_of(shut.rules).start

    @cached_property
    def first_rolls(self) -> dict[int, Dilemma]:
        return {total: self._choice(self._box, roll) for total, roll in _ONE_ROLL_PER_TOTAL.items()}

    @cached_property
    def choices(self) -> list[Dilemma]:
        """Every position and two-dice total that offers more than one move."""
        return [
            self._choice(position, roll)
            for position in range(1, self._box + 1)
            for roll in _ONE_ROLL_PER_TOTAL.values()
            if len(board_of(self._rules).moves(position, roll)) > 1
        ]

    @property
    def advice_records(self) -> dict[str, Fraction]:
        """In what share of the choices each piece of advice agrees with best play for shutting."""
        highest = fewest = 0
        for choice in self.choices:
            top = choice.for_shut.shut_chance
            every = [option.tiles for option in choice.options]
            best = [option.tiles for option in choice.options if option.shut_chance == top]
            if max(map(max, best)) == max(map(max, every)):
                highest += 1
            if min(map(len, best)) == min(map(len, every)):
                fewest += 1
        count = len(self.choices)
        return {"highest": Fraction(highest, count), "fewest": Fraction(fewest, count)}

    @property
    def goals_agree(self) -> Fraction:
        agreeing = sum(choice.for_shut == choice.for_score for choice in self.choices)
        return Fraction(agreeing, len(self.choices))

    @cached_property
    def goals_differ(self) -> Dilemma:
        """Where playing for score gives up the most chance of shutting."""
        return max(self.choices, key=lambda c: c.for_shut.shut_chance - c.for_score.shut_chance)

    @cached_property
    def winning_differs(self) -> WinningChoice:
        """Where the second of two players gains the most by playing to win, not for score."""
        return max(self._winning_choices(), key=lambda found: found.gain)

    @cached_property
    def dice_choices(self) -> list[DiceChoice]:
        found = []
        board = board_of(self._rules)
        with_a_choice = [tiles_of(each) for each in board.positions if len(board.dice(each)) > 1]
        for tiles in sorted(with_a_choice, key=lambda tiles: (sum(tiles), tiles)):
            shut, score = dict(self._shut.dice(tiles)), dict(self._score.dice(tiles))
            one, two = (Odds(shut[n].shut_chance, score[n].mean_score) for n in (1, 2))
            found.append(DiceChoice(Position(tiles, ()), one, two))
        return found

    @cached_property
    def advice_misses(self) -> list[AdviceMiss]:
        """Those that cost the most in an average turn come first."""
        board, plan, misses = board_of(self._rules), self._score.plan, []
        reached: dict[Mask, Fraction] = defaultdict(Fraction, {self._box: Fraction(1)})
        for position in reversed(board.positions[1:]):
            ways_by_total: Counter[int] = Counter()
            rolls = ROLLS[chosen_dice(board, FEW_AND_BIG, position)]
            for roll, ways in rolls.items():
                ways_by_total[sum(roll)] += ways
            for total, roll in {sum(roll): roll for roll in rolls}.items():
                values = plan.values(position, roll)
                chance = reached[position] * Fraction(ways_by_total[total], WAYS)
                if not (values and chance):
                    continue
                (advised,), best = (
                    chosen_moves(board, FEW_AND_BIG, position, roll),
                    next(iter(values)),
                )
                reached[position ^ advised] += chance
                if cost := values[advised] - values[best]:
                    moves = frozenset(tiles_of(advised)), frozenset(tiles_of(best))
                    misses.append(
                        AdviceMiss(Position(tiles_of(position), roll), *moves, cost, chance)
                    )
        return sorted(misses, key=lambda miss: miss.cost * miss.chance, reverse=True)

    def example(self, *steps: tuple[Roll, tuple[int, ...]]) -> tuple[list[ExampleStep], Match]:
        """A turn played through the engine, so that a page cannot show an illegal one."""
        match = Match.start(self._rules, Format(), [""])
        shown = []
        for roll, tiles in steps:
            shown.append(ExampleStep(Position(tiles_of(match.position), roll), frozenset(tiles)))
            match = match.roll(*roll)
            if tiles:
                match = match.shut(*tiles)
        return shown, match

    def _choice(self, position: Mask, roll: Roll) -> Dilemma:
        tiles = tiles_of(position)
        scores = dict(self._score.moves(tiles, roll))
        options = [
            Option(move, odds.shut_chance, scores[move].mean_score)
            for move, odds in self._shut.moves(tiles, roll)
        ]
        return Dilemma(Position(tiles, roll), options)

    def _winning_choices(self) -> Iterator[WinningChoice]:
        start = Match.start(self._rules, Format(), ["", ""])
        small = [choice for choice in self.choices if len(choice.position.open_tiles) <= 5]
        for to_beat in range(1, rounded_down(self._score.odds().mean_score)):
            second = start.standings._replace(totals=(to_beat, 0), waiting=(1,))
            plan = plan_for(replace(start, standings=second), "win")
            for choice in small:
                values = plan.values(mask_of(choice.position.open_tiles), choice.position.roll)
                chances = {frozenset(tiles_of(move)): value for move, value in values.items()}
                yield WinningChoice(choice, to_beat, chances)
