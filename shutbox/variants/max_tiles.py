"""A limit on the tiles that one roll may shut."""

from shutbox.language.messages import plural, tr_later
from shutbox.variants.kit import Attempt, Variant, bans, one_of


def _at_most(most: int, label: str, line: str, phrase: str) -> Variant:
    def ban(attempt: Attempt) -> str:
        if len(attempt.tiles) <= most:
            return ""
        return plural(
            most,
            "These rules allow at most {count} tile a roll.",
            "These rules allow at most {count} tiles a roll.",
        )

    return Variant(most, label, line, phrase, bans(ban))


MAX_TILES = one_of(
    "max_tiles",
    tr_later("Tiles per roll"),
    Variant(None, tr_later("Any number"), tr_later("As many as add up to the roll.")),
    _at_most(
        3,
        tr_later("At most three"),
        tr_later("One, two or three tiles."),
        tr_later("at most three tiles"),
    ),
    _at_most(
        2,
        tr_later("At most two"),
        tr_later("A pub rule: one tile or two."),
        tr_later("at most two tiles"),
    ),
    _at_most(
        1,
        tr_later("Just one"),
        tr_later("Only the tile that matches the roll."),
        tr_later("one tile a roll"),
    ),
    words={"any": None, "none": None},
)
