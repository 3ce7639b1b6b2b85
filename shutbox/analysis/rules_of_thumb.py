"""Simple ways of playing. All roll one die when they may and the open tiles add up to 6 or less."""

from collections.abc import Sequence

from shutbox.analysis.strategy import Strategy
from shutbox.game.tiles import Tiles
from shutbox.variants.kit import Roll


def _highest_tile(_open_tiles: Tiles, _roll: Roll, legal: Sequence[Tiles]) -> Tiles:
    return max(legal, key=lambda move: sorted(move, reverse=True))


def _fewest_tiles(_open_tiles: Tiles, _roll: Roll, legal: Sequence[Tiles]) -> list[Tiles]:
    fewest = min(map(len, legal))
    return [move for move in legal if len(move) == fewest]


def _few_and_big(open_tiles: Tiles, roll: Roll, legal: Sequence[Tiles]) -> Tiles:
    return _highest_tile(open_tiles, roll, _fewest_tiles(open_tiles, roll, legal))


def _most_tiles(_open_tiles: Tiles, _roll: Roll, legal: Sequence[Tiles]) -> list[Tiles]:
    most = max(map(len, legal))
    return [move for move in legal if len(move) == most]


def _high_total_else_lowest(_open_tiles: Tiles, roll: Roll, legal: Sequence[Tiles]) -> Tiles:
    total = frozenset({sum(roll)})
    return total if sum(roll) in (7, 8, 9) and total in legal else min(legal, key=min)


def _smallest_tile(_open_tiles: Tiles, _roll: Roll, legal: Sequence[Tiles]) -> Tiles:
    return min(legal, key=lambda move: (min(move), len(move)))


HIGHEST_TILE = Strategy(_highest_tile)
FEWEST_TILES = Strategy(_fewest_tiles)
FEW_AND_BIG = Strategy(_few_and_big)
"""The strategy page's headline advice."""
MANY_TILES = Strategy(_most_tiles)
AT_RANDOM = Strategy(lambda _open_tiles, _roll, legal: legal)
THAI_CUSTOM = Strategy(_high_total_else_lowest)
"""How the Thai style is usually played."""
GENTLE = Strategy(_smallest_tile)
"""The computer's level for children: it gets rid of its smallest tile first, as beginners do."""
