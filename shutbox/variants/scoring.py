"""What the tiles left open score."""

from collections.abc import Sequence

from shutbox.language.messages import tr_later
from shutbox.variants.kit import Tile, Variant, changes, one_of


def _golf(tiles: Sequence[Tile]) -> int:
    return sum([tile.number * tile.weight for tile in tiles])


def _digital(tiles: Sequence[Tile]) -> int:
    return int("".join([str(tile.number) for tile in tiles]) or 0)


SCORING = one_of(
    "scoring",
    tr_later("Scoring"),
    Variant(
        "golf", tr_later("Golf"), tr_later("Add up the tiles left open."), "", changes(score=_golf)
    ),
    Variant(
        "missionary",
        tr_later("Missionary"),
        tr_later("Count the tiles left open."),
        tr_later("Missionary scoring"),
        changes(score=len),
    ),
    Variant(
        "digital",
        tr_later("Digital"),
        tr_later("Read the open tiles as one number: 1, 2 and 5 is 125."),
        tr_later("Digital scoring"),
        changes(score=_digital),
    ),
)
