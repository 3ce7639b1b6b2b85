"""When the dice pass to the next player."""

from shutbox.language.messages import tr_later
from shutbox.variants.kit import Variant, changes, one_of

PASSING = one_of(
    "passing",
    tr_later("Passing the dice"),
    Variant("turn", tr_later("After a whole turn"), tr_later("One row of tiles, shared.")),
    Variant(
        "roll",
        tr_later("After every roll"),
        tr_later("Everyone has a row of their own, as on a four-sided box."),
        tr_later("a row each"),
        changes(passes_each_roll=True, plays_to_win=False),
    ),
)
