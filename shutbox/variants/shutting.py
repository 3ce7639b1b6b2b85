"""What shutting the box does to the match."""

from collections.abc import Sequence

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
    "A shut box doubles the others’ scores",
    Variant(False, "No doubling", "Everyone keeps their own score."),
    Variant(
        True,
        "Double them",
        "Every other score of that round counts twice.",
        "a shut box doubles the rest",
        _doubling,
        {"shut_wins": False},
        "With doubling, a shut box scores 0 and play goes on.",
        since=2,
    ),
    words=YES_OR_NO,
)
SHUT_WINS = one_of(
    "shut_wins",
    "Shutting the box",
    Variant(True, "Wins at once", "The whole match ends there.", apply=changes(shut_wins=True)),
    Variant(False, "Play goes on", "It is simply the best score.", "playing on after a shut box"),
    words=YES_OR_NO,
)
