"""A limit on the tiles that one roll may shut."""

from shutbox.variants.kit import Attempt, Variant, bans, one_of


def _at_most(most: int, label: str, line: str, phrase: str, since: int) -> Variant:
    def ban(attempt: Attempt) -> str:
        if len(attempt.tiles) <= most:
            return ""
        if most == 1:
            return "these rules allow at most 1 tile a roll"
        return f"these rules allow at most {most} tiles a roll"

    return Variant(most, label, line, phrase, bans(ban), since=since)


MAX_TILES = one_of(
    "max_tiles",
    "Tiles per roll",
    Variant(None, "Any number", "As many as add up to the roll."),
    _at_most(3, "At most three", "One, two or three tiles.", "at most three tiles", since=2),
    _at_most(2, "At most two", "A pub rule: one tile or two.", "at most two tiles", since=1),
    _at_most(1, "Just one", "Only the tile that matches the roll.", "one tile a roll", since=2),
    words={"any": None, "none": None},
)
