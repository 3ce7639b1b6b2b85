"""A `Rules` compiled to data: the tiles, and each position's dice, moves and score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product

from shutbox.game.dice import ROLLS
from shutbox.game.rules import Rules, settled
from shutbox.game.tiles import Mask, mask_of
from shutbox.variants.kit import Attempt, Roll, Tile, TurnRecipe
from shutbox.variants.size import MOST_TILES

Candidates = tuple[tuple[Mask, Mask], ...]
"""Pairs of `involved` and `move`, where `involved` is the move's tiles and any that cover them.

A move is legal if its own tiles are the only involved ones open: `position & involved == move`.
"""
Outcomes = tuple[tuple[Candidates, int], ...]
"""Rolls that offer the same moves, merged, each with its ways in 36."""

LARGEST_SMALL_TILE = 3
"""Most moves use a small tile. So for each way that the small tiles can stand, `outcomes` keeps a
short list of the moves that they leave possible. benchmarks/solving.py measures the gain."""


class Board:
    """Nothing is worked out until it is asked for, so play never waits on a big box."""

    def __init__(self, rules: Rules) -> None:
        self.recipe = settled(rules).recipe(TurnRecipe())
        self.tiles = {tile.id: tile for tile in self.recipe.lay_out(self.recipe.size)}
        self.start: Mask = mask_of(self.recipe.start or self.tiles)
        self._bits = [(tile, mask_of([tile.id]), _cover(tile)) for tile in self.tiles.values()]
        small = [tile for tile in self.tiles.values() if tile.number <= LARGEST_SMALL_TILE]
        self._small_tiles = _involved(small)
        self._score_of: dict[Mask, int] = {}
        self._dice_of: dict[Mask, tuple[int, ...]] = {0: ()}
        self._candidates: dict[tuple[Roll, bool], Candidates] = {}
        self._sets_by_total: dict[int, list[tuple[Tile, ...]]] = {}
        self._outcomes: dict[tuple[Mask, bool, int], Outcomes] = {}
        self.full_score = self.score(self.start)

    @property
    def is_big(self) -> bool:
        """Whether solving it takes too long to fit between two taps."""
        return len(self.tiles) > MOST_TILES

    @property
    def has_back_row(self) -> bool:
        return any(tile.cover for tile in self.tiles.values())

    def open_tiles(self, position: Mask) -> list[Tile]:
        return [tile for tile, bit, _ in self._bits if position & bit]

    def showing(self, position: Mask) -> list[int]:
        """The numbers on the open tiles that nothing covers."""
        return [
            tile.number
            for tile, bit, cover in self._bits
            if position & bit and not position & cover
        ]

    def score(self, position: Mask) -> int:
        if position not in self._score_of:
            self._score_of[position] = self.recipe.score(self.open_tiles(position))
        return self._score_of[position]

    def dice(self, position: Mask) -> tuple[int, ...]:
        """The numbers of dice that may be rolled next, in tie-break order. () on a shut box."""
        if position not in self._dice_of:
            self._dice_of[position] = self.recipe.dice.allowed(self.showing(position))
        return self._dice_of[position]

    def moves(self, position: Mask, roll: Roll) -> list[Mask]:
        """The sets that may be shut, in tie-break order: fewer tiles, then higher tiles."""
        candidates = self.candidates(roll, opening=position == self.start)
        return [move for involved, move in candidates if position & involved == move]

    def candidates(self, roll: Roll, opening: bool) -> Candidates:
        """Every move that the roll could make. `opening` is true for a turn's first roll."""
        if not self.recipe.bans:
            opening = False  # Only a ban treats the first roll differently, so one list serves.
        if (roll, opening) not in self._candidates:
            self._candidates[roll, opening] = tuple(
                (_involved(tiles), mask_of([tile.id for tile in tiles]))
                for tiles in self._sets_for(roll)
                if not self._why_banned(Attempt(tiles, roll, opening))
            )
        return self._candidates[roll, opening]

    def banned(self, position: Mask, roll: Roll) -> dict[Mask, str]:
        """The moves that would be legal but for a ban, each with the reason."""
        if not self.recipe.bans:
            return {}
        reasons = {}
        for tiles in self._sets_for(roll):
            move = mask_of(tile.id for tile in tiles)
            reason = self._why_banned(Attempt(tiles, roll, position == self.start))
            if reason and position & _involved(tiles) == move:
                reasons[move] = reason
        return reasons

    @cached_property
    def positions(self) -> list[Mask]:
        """Every way that the tiles can stand, each after all that it can lead to."""
        behind = {cover: bit for _, bit, cover in self._bits if cover}
        columns = []
        for _, bit, cover in self._bits:
            if bit in behind:
                columns.append([0, behind[bit], behind[bit] | bit])
            elif self.start & bit and not cover:
                columns.append([0, bit])
        return sorted(map(sum, product(*columns)))

    @cached_property
    def scores(self) -> list[int]:
        """Every score that a position has, lowest first."""
        return sorted(set(map(self.score, self.positions)))

    def outcomes(self, position: Mask, dice: int) -> Outcomes:
        """What this many dice can offer. Each candidate must still be tried on the position."""
        key = (position & self._small_tiles, position == self.start, dice)
        if key not in self._outcomes:
            self._outcomes[key] = self._short_list(*key)
        return self._outcomes[key]

    def _short_list(self, small_open: Mask, opening: bool, dice: int) -> Outcomes:
        ways_to: Counter[Candidates] = Counter()
        for candidates, ways in self._all_outcomes[opening, dice].items():
            possible = [
                (involved, move)
                for involved, move in candidates
                if small_open & involved == self._small_tiles & move
            ]
            ways_to[tuple(possible)] += ways
        return tuple(ways_to.items())

    @cached_property
    def _all_outcomes(self) -> dict[tuple[bool, int], Counter[Candidates]]:
        found: dict[tuple[bool, int], Counter[Candidates]] = {}
        for opening, dice in product((False, True), ROLLS):
            found[opening, dice] = Counter()
            for roll, ways in ROLLS[dice].items():
                found[opening, dice][self.candidates(roll, opening)] += ways
        return found

    def _sets_for(self, roll: Roll) -> list[tuple[Tile, ...]]:
        demand = self.recipe.demand(roll)
        if not demand.total:
            on_the_box = [ids for ids in demand.sets if all(id in self.tiles for id in ids)]
            sets = (tuple(self.tiles[id] for id in ids) for ids in on_the_box)
            return sorted(sets, key=_tie_break_order)
        if demand.total not in self._sets_by_total:
            tiles = sorted(self.tiles.values(), key=lambda tile: tile.number)
            sums = _adding_up_to(demand.total, tiles)
            self._sets_by_total[demand.total] = sorted(sums, key=_tie_break_order)
        return self._sets_by_total[demand.total]

    def _why_banned(self, attempt: Attempt) -> str:
        for ban in self.recipe.bans:
            if reason := ban(attempt):
                return reason
        return ""


def _cover(tile: Tile) -> Mask:
    return mask_of([tile.cover]) if tile.cover else 0


def _involved(tiles: Sequence[Tile]) -> Mask:
    """These tiles, and any that cover them."""
    return mask_of([tile.id for tile in tiles] + [tile.cover for tile in tiles if tile.cover])


def _adding_up_to(total: int, tiles: Sequence[Tile]) -> Iterator[tuple[Tile, ...]]:
    """`tiles` are lowest first, so a tile above half of the total can have no partner after it."""
    for index, tile in enumerate(tiles):
        if tile.number == total:
            yield (tile,)
        elif 2 * tile.number <= total:
            for rest in _adding_up_to(total - tile.number, tiles[index + 1 :]):
                yield (tile, *rest)


def _tie_break_order(tiles: tuple[Tile, ...]) -> tuple[int, list[int]]:
    return len(tiles), [-tile.number for tile in reversed(tiles)]


# Bounded, so that a tab which tries every rule set does not keep them all.
board_of = lru_cache(maxsize=32)(Board)
