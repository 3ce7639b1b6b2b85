"""Sets of tiles as bit masks: the tile with id n is bit n - 1. On one row, an id is the number."""

from collections.abc import Iterable
from functools import lru_cache

Mask = int
Tiles = frozenset[int]


def mask_of(tiles: Iterable[int]) -> Mask:
    mask = 0
    for tile in tiles:
        mask |= 1 << (tile - 1)
    return mask


@lru_cache(maxsize=4096)
def tiles_of(mask: Mask) -> tuple[int, ...]:
    """The ids in a mask, lowest first."""
    return tuple(bit + 1 for bit in range(mask.bit_length()) if mask & (1 << bit))
