"""What the tiles left open score."""

from collections.abc import Sequence

from shutbox.variants.kit import Tile, Variant, changes, one_of


def _golf(tiles: Sequence[Tile]) -> int:
    return sum([tile.number * tile.weight for tile in tiles])


def _digital(tiles: Sequence[Tile]) -> int:
    return int("".join([str(tile.number) for tile in tiles]) or 0)


SCORING = one_of(
    "scoring",
    "Scoring",
    Variant("golf", "Golf", "Add up the tiles left open.", "", changes(score=_golf)),
    Variant(
        "missionary",
        "Missionary",
        "Count the tiles left open.",
        "Missionary scoring",
        changes(score=len),
    ),
    Variant(
        "digital",
        "Digital",
        "Read the open tiles as one number: 1, 2 and 5 is 125.",
        "Digital scoring",
        changes(score=_digital),
    ),
)
