"""When the dice pass to the next player."""

from shutbox.variants.kit import Variant, changes, one_of

PASSING = one_of(
    "passing",
    "Passing the dice",
    Variant("turn", "After a whole turn", "One row of tiles, shared."),
    Variant(
        "roll",
        "After every roll",
        "Everyone has a row of their own, as on a four-sided box.",
        "a row each",
        changes(passes_each_roll=True, plays_to_win=False),
        since=2,
    ),
)
