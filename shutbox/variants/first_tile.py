"""A tile that the turn's first move must include."""

from shutbox.language.messages import Explained, tr, tr_later
from shutbox.variants.kit import Attempt, Setting, Values, Variant, bans, whole_number_check
from shutbox.variants.size import MOST_TILES

_ANY = Variant(None, tr_later("Any tiles"), tr_later("The usual first move."))


def _first(number: int) -> Variant:
    def ban(attempt: Attempt) -> str:
        missed = attempt.opening and all(tile.number != number for tile in attempt.tiles)
        return tr("The first move must include the {tile}.", tile=number) if missed else ""

    label = tr("The {tile}", tile=number)
    line = tr_later("A first roll that can’t use it scores every tile.")
    return Variant(number, label, line, tr("{tile} to go", tile=number), bans(ban))


def _variant(number: int | None, earlier: Values) -> Variant:
    if number is None:
        return _ANY
    open_at_the_start = earlier["start"] or range(1, earlier["tiles"] + 1)
    if number not in open_at_the_start:
        raise Explained(
            tr("The {tile} must go first, but it is not open at the start.", tile=number)
        )
    return _first(number)


FIRST_TILE = Setting(
    "first_tile",
    tr_later("The first move must include"),
    None,
    lambda: (_ANY, _first(2), _first(3)),
    whole_number_check("first_tile", 1, MOST_TILES, optional=True),
    _variant,
    {"any": None, "none": None},
)
