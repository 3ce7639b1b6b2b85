"""Turns that begin with only some tiles open."""

from collections.abc import Iterable

from shutbox.language.messages import Explained, all_of, tr, tr_later
from shutbox.variants.kit import Setting, Values, Variant, changes, quoted, require_whole
from shutbox.variants.size import MOST_TILES

_ALL = Variant(None, tr_later("Every tile"), tr_later("The usual start."))


def _check(value: object) -> frozenset[int] | None:
    if value is None:
        return None
    tiles = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else []
    if not tiles:
        raise ValueError(f"start must be a set of one or more tiles, not {quoted(value)}")
    for tile in tiles:
        require_whole("each tile in start", tile, 1, MOST_TILES)
    return frozenset(tiles)


def _only(tiles: Iterable[int], label: str = "") -> Variant:
    start = frozenset(tiles)
    named = all_of(sorted(start))
    return Variant(
        start,
        label or named,
        "",
        tr("starting with {tiles}", tiles=named),
        changes(start=start),
    )


def _variant(start: frozenset[int] | None, earlier: Values) -> Variant:
    size = earlier["tiles"]
    if start and max(start) > size:
        raise Explained(
            tr(
                "The start includes the {tile}, but this box ends at {size}.",
                tile=max(start),
                size=size,
            )
        )
    return _ALL if start is None or len(start) == size else _only(start)


START = Setting(
    "start",
    tr_later("Tiles open at the start"),
    None,
    lambda: (
        _ALL,
        _only(range(4, 10), tr_later("4 to 9")),
        _only(range(1, 10, 2), tr_later("Odd tiles, 1 to 9")),
        _only(range(2, 10, 2), tr_later("Even tiles, 2 to 8")),
        _only([7], tr_later("The 7 alone")),
    ),
    _check,
    _variant,
    {"all": None, "none": None},
    many=True,
)
