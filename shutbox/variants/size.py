"""How many tiles the box has."""

from shutbox.variants.kit import Setting, Variant, changes, whole_number_check

MOST_TILES = 12
_USUAL = 9
_LINES = {
    6: "A first box, for children.",
    9: "The usual box.",
    10: "One more tile, and harder to shut.",
    12: "Sold as Full house. Very hard to shut.",
}


def _variant(size: int, _earlier: object = None) -> Variant:
    label = f"{size} tiles" if size > 1 else "1 tile"
    phrase = "" if size == _USUAL else label
    return Variant(size, label, _LINES.get(size, ""), phrase, changes(size=size))


TILES = Setting(
    "tiles",
    "Tiles",
    _USUAL,
    tuple(map(_variant, _LINES)),
    whole_number_check("tiles", 1, MOST_TILES),
    _variant,
)
