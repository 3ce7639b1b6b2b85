"""How much the site helps. These change no rule, but travel in links with the rules."""

from shutbox.language.messages import tr_later
from shutbox.variants.kit import YES_OR_NO, Variant, one_of

GOAL = one_of(
    "goal",
    tr_later("What the computer and the hints aim for"),
    Variant(
        "auto",
        tr_later("Whatever the match needs"),
        tr_later("To win in a deciding round, else to do well."),
    ),
    Variant("score", tr_later("Lowest score"), tr_later("Always the lowest average.")),
    Variant(
        "shut", tr_later("Shutting the box"), tr_later("Always the best chance of shutting it.")
    ),
)
SUMS = one_of(
    "sums",
    tr_later("Adding up"),
    Variant(
        True, tr_later("Add the dice for me"), tr_later("The number to make shows on the felt.")
    ),
    Variant(False, tr_later("Don’t add the dice"), tr_later("The player works it out.")),
    words=YES_OR_NO,
)
GREYING = one_of(
    "greying",
    tr_later("Tiles that don’t fit"),
    Variant(
        True, tr_later("Grey them out"), tr_later("Only the tiles that can be used stay bright.")
    ),
    Variant(
        False,
        tr_later("Don’t grey out tiles"),
        tr_later("The player finds which ones fit."),
    ),
    words=YES_OR_NO,
)
HINTS = one_of(
    "hints",
    tr_later("Hints"),
    Variant(True, tr_later("Offer hints and odds"), tr_later("They stay hidden until asked for.")),
    Variant(False, tr_later("No hints or odds"), tr_later("Nothing gives the best move away.")),
    words=YES_OR_NO,
)
