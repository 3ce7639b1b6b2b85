"""What shutting the box does to the match."""

from collections.abc import Sequence

from shutbox.language.messages import tr_later
from shutbox.variants.kit import YES_OR_NO, MatchRecipe, Variant, changes, one_of


def _doubling(recipe: MatchRecipe) -> MatchRecipe:
    def points(scores: Sequence[int], full: int) -> list[int]:
        plain = recipe.points(scores, full)
        if 0 not in scores:
            return list(plain)
        # In a race a shut box earns points too, and those are not doubled.
        return [each if score == 0 else 2 * each for score, each in zip(scores, plain, strict=True)]

    return recipe._replace(points=points, points_can_change=True, plays_to_win=False)


SHUT_DOUBLES = one_of(
    "shut_doubles",
    tr_later("A shut box doubles the others’ scores"),
    Variant(False, tr_later("No doubling"), tr_later("Everyone keeps their own score.")),
    Variant(
        True,
        tr_later("Double them"),
        tr_later("Every other score of that round counts twice."),
        tr_later("a shut box doubles the rest"),
        _doubling,
        {"shut_wins": False},
        tr_later("With doubling, a shut box scores 0 and play goes on."),
    ),
    words=YES_OR_NO,
)
SHUT_WINS = one_of(
    "shut_wins",
    tr_later("Shutting the box"),
    Variant(
        True,
        tr_later("Wins at once"),
        tr_later("The whole match ends there."),
        apply=changes(shut_wins=True),
    ),
    Variant(
        False,
        tr_later("Play goes on"),
        tr_later("It is simply the best score."),
        tr_later("playing on after a shut box"),
    ),
    words=YES_OR_NO,
)
