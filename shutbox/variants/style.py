"""What a roll shuts."""

from math import prod

from shutbox.language.messages import tr_later
from shutbox.variants.kit import Demand, Roll, Variant, changes, one_of

_NO_TILE_LIMIT = {"max_tiles": None}
_TWO_DICE_ONLY = {"max_tiles": None, "one_die": "never"}


def _sum(roll: Roll) -> Demand:
    return Demand(sum(roll), " + ".join(map(str, roll)))


def _product(roll: Roll) -> Demand:
    return Demand(prod(roll), " × ".join(map(str, roll)))


def _thai(roll: Roll) -> Demand:
    return _any_of(roll, *({die} for die in roll))


def _young(roll: Roll) -> Demand:
    return _any_of(roll, *({die} for die in roll), set(roll))


def _exact(roll: Roll) -> Demand:
    return _any_of(roll, set(roll)) if _are_different(roll) else _any_of(roll)


def _difference(roll: Roll) -> Demand:
    if not _are_different(roll):
        return _any_of(roll)
    low, high = sorted(roll)
    demand = _any_of(roll, set(roll), {high - low})
    return demand._replace(workings=(*demand.workings, (f"{high} − {low}", high - low)))


def _are_different(roll: Roll) -> bool:
    return len(set(roll)) == 2


def _any_of(roll: Roll, *others: set[int]) -> Demand:
    """The tile for the roll's total, or one of these other sets of tiles."""
    total = _sum(roll)
    options = {tuple(sorted(tiles)) for tiles in [{total.total}, *others]}
    workings = ((total.working, total.total),) if len(roll) == 2 else ()
    return Demand(sets=tuple(sorted(options)), workings=workings)


STYLE = one_of(
    "style",
    tr_later("What a roll shuts"),
    Variant(
        "classic",
        tr_later("Classic"),
        tr_later("Any open tiles that add up to the roll."),
        apply=changes(demand=_sum, adds_the_dice=True),
    ),
    Variant(
        "thai",
        tr_later("Thai"),
        tr_later("Exactly one tile: either die’s number, or their total."),
        tr_later("Thai style"),
        changes(demand=_thai),
        _TWO_DICE_ONLY,
        tr_later("Thai style always uses two dice, and shuts one tile."),
    ),
    Variant(
        "young",
        tr_later("Young players"),
        tr_later("The total’s tile, one die’s tile, or both dice’s tiles."),
        tr_later("young players’ style"),
        changes(demand=_young),
        _NO_TILE_LIMIT,
        tr_later("Young players never shut more than two tiles."),
    ),
    Variant(
        "exact",
        tr_later("Total or both dice"),
        tr_later("The total’s tile, or both dice’s tiles. A double takes only the total."),
        tr_later("the total or both dice"),
        changes(demand=_exact),
        _NO_TILE_LIMIT,
        tr_later("This style never shuts more than two tiles."),
    ),
    Variant(
        "difference",
        tr_later("Take-aways"),
        tr_later("The total’s tile, both dice’s tiles, or one die taken from the other."),
        tr_later("take-aways"),
        changes(demand=_difference),
        _NO_TILE_LIMIT,
        tr_later("Take-aways never shuts more than two tiles."),
    ),
    Variant(
        "product",
        tr_later("Times tables"),
        tr_later("Multiply the dice, and shut any tiles that add up to the answer."),
        tr_later("the dice multiplied"),
        changes(demand=_product),
        _TWO_DICE_ONLY,
        tr_later("Times tables always uses two dice, and any number of tiles."),
    ),
)
