"""How many tiles the box has."""

from shutbox.language.messages import plural, tr_later
from shutbox.variants.kit import Setting, Variant, changes, whole_number_check

MOST_TILES = 12
_USUAL = 9
_LINES = {
    6: tr_later("A first box, for children."),
    9: tr_later("The usual box."),
    10: tr_later("One more tile, and harder to shut."),
    12: tr_later("Sold as Full house. Very hard to shut."),
}


def _variant(size: int, _earlier: object = None) -> Variant:
    label = plural(size, "{count} tile", "{count} tiles")
    phrase = "" if size == _USUAL else label
    return Variant(size, label, _LINES.get(size, ""), phrase, changes(size=size))


TILES = Setting(
    "tiles",
    tr_later("Tiles"),
    _USUAL,
    lambda: map(_variant, _LINES),
    whole_number_check("tiles", 1, MOST_TILES),
    _variant,
)
