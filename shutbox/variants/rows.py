"""One row of tiles, or the two-row box."""

from collections.abc import Iterator

from shutbox.language.messages import tr_later
from shutbox.variants.kit import Tile, Variant, changes, one_of

_BACK = 10
"""A back tile's id is its number plus this."""


def _one_row(size: int) -> Iterator[Tile]:
    return (Tile(number, number) for number in range(1, size + 1))


def _two_rows(size: int) -> Iterator[Tile]:
    for front in range(1, size + 1):
        back = size + 1 - front
        yield Tile(front, front, weight=2)
        yield Tile(_BACK + back, back, row=1, cover=front)


ROWS = one_of(
    "rows",
    tr_later("Rows"),
    Variant(1, tr_later("One row"), tr_later("The usual box."), apply=changes(lay_out=_one_row)),
    Variant(
        2,
        tr_later("Two rows"),
        tr_later("1 to 9 in front, 9 to 1 behind. Front tiles score double."),
        tr_later("two rows"),
        changes(lay_out=_two_rows),
        forces={
            "tiles": 9,
            "style": "classic",
            "one_die": "total-six-may",
            "max_tiles": None,
            "scoring": "golf",
            "start": None,
            "first_tile": None,
            "unlucky": None,
        },
        because=tr_later("The two-row box has its own rule for this."),
    ),
)
