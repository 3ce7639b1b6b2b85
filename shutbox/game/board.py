"""A `Rules` compiled to data: the tiles, and each position's dice, moves and score."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from shutbox.game.dice import ROLLS
from shutbox.game.rules import Rules, settled
from shutbox.game.tiles import Mask, mask_of
from shutbox.variants.kit import Attempt, Roll, Tile, TurnRecipe
from shutbox.variants.size import MOST_TILES

Candidates = tuple[tuple[Mask, Mask], ...]
"""Pairs of a guard and a move. The move is legal where `position & guard == move`."""
Outcomes = tuple[tuple[Candidates, int], ...]
"""Rolls that offer the same moves, merged, each with its ways in 36."""
Compiled = tuple[Mask, int, tuple[Outcomes, ...]]
"""A position, its score, and the outcomes of each number of dice allowed."""

_SMALL = 4
"""Most moves use a small tile, so positions that agree on those share one short list of moves."""


class Board:
    """Nothing is worked out until it is asked for, so play never waits on a big box."""

    def __init__(self, rules: Rules) -> None:
        self.recipe = settled(rules).recipe(TurnRecipe())
        self.tiles = {tile.id: tile for tile in self.recipe.lay_out(self.recipe.size)}
        self.start: Mask = mask_of(self.recipe.start or self.tiles)
        self._bits = [
            (mask_of([tile.id]), mask_of([tile.cover]) if tile.cover else 0, tile)
            for tile in self.tiles.values()
        ]
        self._faces = [(bit | cover, bit, tile.number) for bit, cover, tile in self._bits]
        self._small = self._guard([tile for tile in self.tiles.values() if tile.number <= _SMALL])
        self._candidates: dict[tuple[Roll, bool], Candidates] = {}
        self._sets: dict[int, list[tuple[Tile, ...]]] = {}
        self._outcomes: dict[tuple[Mask, bool, tuple[int, ...]], tuple[Outcomes, ...]] = {}
        self._compiled: list[Compiled] = []
        self.full_score = self.score(self.start)

    @property
    def is_big(self) -> bool:
        """Whether solving it takes too long to fit between two taps."""
        return len(self.tiles) > MOST_TILES

    @property
    def has_back_row(self) -> bool:
        return any(tile.cover for tile in self.tiles.values())

    def open_tiles(self, position: Mask) -> list[Tile]:
        return [tile for bit, _, tile in self._bits if position & bit]

    def showing(self, position: Mask) -> list[int]:
        """The numbers on the open tiles that nothing covers."""
        return [number for guard, bit, number in self._faces if position & guard == bit]

    def score(self, position: Mask) -> int:
        return self.recipe.score(self.open_tiles(position))

    def dice(self, position: Mask) -> tuple[int, ...]:
        """The numbers of dice that may be rolled next, in tie-break order. None on a shut box."""
        return self.recipe.dice.allowed(self.showing(position)) if position else ()

    def moves(self, position: Mask, roll: Roll) -> list[Mask]:
        """The sets that may be shut, in tie-break order: fewer tiles, then higher tiles."""
        candidates = self.candidates(roll, position == self.start)
        return [move for guard, move in candidates if position & guard == move]

    def candidates(self, roll: Roll, opening: bool) -> Candidates:
        opening = opening and bool(self.recipe.bans)  # Only a ban can tell the first move apart.
        if (roll, opening) not in self._candidates:
            self._candidates[roll, opening] = tuple(
                (self._guard(tiles), mask_of([tile.id for tile in tiles]))
                for tiles in self._sets_for(roll)
                if not (self.recipe.bans and self._ban(Attempt(tiles, roll, opening)))
            )
        return self._candidates[roll, opening]

    def banned(self, position: Mask, roll: Roll) -> dict[Mask, str]:
        """The moves that would be legal but for a ban, each with the reason."""
        reasons = {}
        for tiles in self._sets_for(roll) if self.recipe.bans else ():
            move = mask_of(tile.id for tile in tiles)
            reason = self._ban(Attempt(tiles, roll, position == self.start))
            if reason and position & self._guard(tiles) == move:
                reasons[move] = reason
        return reasons

    @cached_property
    def positions(self) -> list[Mask]:
        """Every way that the tiles can stand, each after all that it can lead to."""
        found = [0]
        for bit, cover, _ in sorted(self._bits, key=lambda each: each[1], reverse=True):
            if self.start & bit:
                # Back tiles come first, and a front tile stands only where those behind it do.
                behind = sum(other for other, covered_by, _ in self._bits if covered_by == bit)
                found += [each | bit for each in found if cover or each & behind == behind]
        return sorted(found)

    @cached_property
    def scores(self) -> list[int]:
        """Every score that a position has, lowest first."""
        return sorted(set(map(self.score, self.positions)))

    def compiled(self, first: int, stop: int) -> list[Compiled]:
        """A run of `positions`, as the solver reads them."""
        done = len(self._compiled)
        fresh = [
            (each, self.score(each), self.outcomes(each, self.dice(each)))
            for each in self.positions[done:stop]
        ]
        self._compiled[done : done + len(fresh)] = fresh  # Another thread may have added them.
        return self._compiled[first:stop]

    def outcomes(self, position: Mask, counts: tuple[int, ...]) -> tuple[Outcomes, ...]:
        """One for each of these numbers of dice."""
        small, opening = position & self._small, position == self.start
        if (found := self._outcomes.get((small, opening, counts))) is None:
            found = self._outcomes[small, opening, counts] = tuple(
                self._narrowed(self._merged[opening, count], small) for count in counts
            )
        return found

    def _narrowed(self, outcomes: Outcomes, small: Mask) -> Outcomes:
        """Without the moves that these small tiles rule out."""
        mask = self._small
        return _merging(
            (tuple([each for each in candidates if not (small ^ each[1]) & each[0] & mask]), ways)
            for candidates, ways in outcomes
        )

    @cached_property
    def _merged(self) -> dict[tuple[bool, int], Outcomes]:
        return {
            (opening, count): _merging((self.candidates(r, opening), n) for r, n in rolls.items())
            for opening in (False, True)
            for count, rolls in ROLLS.items()
        }

    def _sets_for(self, roll: Roll) -> list[tuple[Tile, ...]]:
        demand = self.recipe.demand(roll)
        if not demand.total:
            on_the_box = (each for each in demand.sets if self.tiles.keys() >= set(each))
            return sorted((tuple(self.tiles[n] for n in each) for each in on_the_box), key=_order)
        if demand.total not in self._sets:
            tiles = sorted(self.tiles.values(), key=lambda tile: tile.number)
            self._sets[demand.total] = sorted(_adding_up_to(demand.total, tiles), key=_order)
        return self._sets[demand.total]

    def _ban(self, attempt: Attempt) -> str:
        return next(filter(None, (ban(attempt) for ban in self.recipe.bans)), "")

    @staticmethod
    def _guard(tiles: Sequence[Tile]) -> Mask:
        return mask_of([each for tile in tiles for each in (tile.id, tile.cover) if each])


def _merging(outcomes: Iterable[tuple[Candidates, int]]) -> Outcomes:
    ways_to: dict[Candidates, int] = {}
    for candidates, ways in outcomes:
        ways_to[candidates] = ways_to.get(candidates, 0) + ways
    return tuple(ways_to.items())


def _adding_up_to(total: int, tiles: Sequence[Tile]) -> Iterator[tuple[Tile, ...]]:
    """`tiles` are lowest first."""
    for index, tile in enumerate(tiles):
        if tile.number == total:
            yield (tile,)
        elif 2 * tile.number <= total:
            for rest in _adding_up_to(total - tile.number, tiles[index + 1 :]):
                yield (tile, *rest)


def _order(tiles: tuple[Tile, ...]) -> tuple[int, list[int]]:
    return len(tiles), [-tile.number for tile in reversed(tiles)]


# Bounded, so that a tab which tries every rule set does not keep them all.
board_of = lru_cache(maxsize=32)(Board)
