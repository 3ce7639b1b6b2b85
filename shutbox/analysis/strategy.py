"""Any way of playing a turn, and the exact distribution of its final scores."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm
from typing import NamedTuple

from shutbox.analysis.rounding import fixed, percent
from shutbox.game.board import Board, board_of
from shutbox.game.dice import ROLLS, WAYS
from shutbox.game.referee import IllegalMove
from shutbox.game.rules import Rules
from shutbox.game.tiles import Mask, Tiles, tiles_of
from shutbox.language.messages import all_of
from shutbox.variants.kit import Roll


class Odds(NamedTuple):
    shut_chance: Fraction
    mean_score: Fraction

    def __str__(self) -> str:
        return f"{percent(self.shut_chance)} chance to shut, mean score {fixed(self.mean_score)}"

    def __repr__(self) -> str:
        return f"<Odds: {self}>"


def one_die_at_six(numbers: Iterable[int]) -> int:
    return 1 if sum(numbers) <= 6 else 2


class Strategy(NamedTuple):
    """`move(open_tiles, roll, legal)` returns a legal move, or a list to pick from at random.

    `dice(open_tiles)` returns 1 or 2, and is asked only where the rules leave a choice.
    """

    move: Callable[[Tiles, Roll, Sequence[Tiles]], Tiles | Sequence[Tiles]]
    dice: Callable[[Tiles], int] = one_die_at_six


def strategy_distribution(rules: Rules, strategy: Strategy) -> dict[int, Fraction]:
    """The chance of each final score from the start of a turn, lowest score first."""
    board = board_of(rules)
    rolls = [*ROLLS[1], *ROLLS[2]]
    most_moves = max(len(board.candidates(*each)) for each in product(rolls, (False, True)))
    # A roll's chance in this many parts divides evenly among any moves picked from at random.
    even_split = lcm(*range(1, most_moves + 1))

    def branches(position: Mask) -> Iterator[tuple[Mask, int]]:
        for roll, ways in ROLLS[chosen_dice(board, strategy, position)].items():
            moves = chosen_moves(board, strategy, position, roll) or [0]
            for move in moves:
                yield move, ways * even_split // len(moves)

    return Spread(board, branches, WAYS * even_split).distribution


class _SoFar(NamedTuple):
    """It is replaced whole, so two threads that work at once only repeat each other's work."""

    positions_done: int
    ways_to_reach: Counter[Mask]
    ways_to_score: Counter[int]


class Spread:
    """Works out how a turn's final scores are spread, all at once or a slice at a time.

    `branches` gives each move from a position (0 for a dead roll) and its chance, out of `parts`.
    The turn is taken up at `start`, which by default is its beginning.
    """

    def __init__(
        self,
        board: Board,
        branches: Callable[[Mask], Iterable[tuple[Mask, int]]],
        parts: int,
        start: Mask | None = None,
    ) -> None:
        first = board.start if start is None else start
        self._board = board
        self._branches = branches
        self._parts = parts
        self._all_ways: int = parts ** first.bit_count()
        self._so_far = _SoFar(0, Counter({first: self._all_ways}), Counter())

    @property
    def progress(self) -> float:
        done = self._so_far.positions_done
        return done / len(self._board.positions) if done else 0

    def advance(self, count: int) -> None:
        """Follow every move out of this many more positions, from the fullest to the shut box."""
        done, ways_to_reach, ways_to_score = self._so_far
        ways_to_reach, ways_to_score = ways_to_reach.copy(), ways_to_score.copy()
        positions = self._board.positions[::-1][done : done + count]
        for position in positions:
            if position not in ways_to_reach:
                continue
            ending_here = ways_to_reach.pop(position)
            one_part = ending_here // self._parts
            branches = self._branches(position) if position else ()
            for move, parts in branches:
                if move:
                    ways_to_reach[position ^ move] += one_part * parts
                    ending_here -= one_part * parts
            ways_to_score[self._board.score(position)] += ending_here
        self._so_far = _SoFar(done + len(positions), ways_to_reach, ways_to_score)

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        self.advance(len(self._board.positions))
        scores = sorted(self._so_far.ways_to_score.items())
        return {score: Fraction(ways, self._all_ways) for score, ways in scores if ways}


def odds_of(distribution: Mapping[int, Fraction]) -> Odds:
    mean = sum((score * chance for score, chance in distribution.items()), Fraction())
    return Odds(distribution.get(0, Fraction()), mean)


def chosen_dice(board: Board, strategy: Strategy, position: Mask) -> int:
    allowed = board.dice(position)
    if len(allowed) == 1:
        return allowed[0]
    if strategy.dice is one_die_at_six:
        return one_die_at_six(board.showing(position))  # A back tile's id is not its number.
    count = strategy.dice(frozenset(tiles_of(position)))
    if count not in allowed:
        raise IllegalMove(f"the strategy asked for {count!r} dice, but a roll is one die or two")
    return count


def chosen_moves(board: Board, strategy: Strategy, position: Mask, roll: Roll) -> list[Mask]:
    """The moves that a strategy picks among. Empty if the roll is dead."""
    legal = {frozenset(tiles_of(move)): move for move in board.moves(position, roll)}
    if not legal:
        return []
    choice = strategy.move(frozenset(tiles_of(position)), roll, list(legal))
    picks = choice if isinstance(choice, list | tuple) else [choice]
    moves = [legal.get(frozenset(pick), 0) for pick in picks if isinstance(pick, frozenset | set)]
    if not picks or len(moves) < len(picks) or not all(moves):
        raise IllegalMove(
            f"the strategy chose {choice!r}, which is not a legal set of tiles for a roll of "
            f"{all_of(roll)} with {all_of(tiles_of(position))} open"
        )
    return list(dict.fromkeys(moves))
