"""What is said of those whom a room has played on past. They are never the reader."""

from collections.abc import Sequence

from shutbox.formats.record import Played
from shutbox.language.messages import all_of, plural, tr
from shutbox.web.play.narration import won_by_shutting
from shutbox.web.words import Who


def still_to_finish(played: Played, cast: Sequence[Who]) -> str:
    return plural(
        len(played.absent),
        "There is no winner until {names} has played.",
        "There is no winner until {names} have played.",
        names=all_of(cast[seat].label for seat in sorted(played.absent)),
    )


def absent_needs(played: Played, seat: int, name: str, total: int) -> str:
    """What would put this absent seat ahead of the leader, where one figure can say it."""
    match, recipe = played.match, played.match.recipe
    if match.winner is None:
        return ""
    # Anywhere else, their turns could end the match sooner, or change what the others scored.
    has_set_end = recipe.counts == "total" and not match.standings.first_tie_break
    if won_by_shutting(match) and (has_set_end or recipe.must_shut):
        return tr("{name} needs to shut the box sooner than the leader did.", name=name)
    turns_left = recipe.rounds - sum(turn.seat == seat for turn in played.turns)
    if not has_set_end or recipe.points_can_change:
        return tr("{name} has {total} so far, with more to play.", name=name, total=total)
    allowed = match.totals[match.winner] - total - 1
    if allowed > 0:
        return plural(
            turns_left,
            "With {count} turn to play, {name} needs {score} or less to go ahead.",
            "With {count} turns to play, {name} needs {score} or less in all to go ahead.",
            name=name,
            score=allowed,
        )
    if recipe.shut_wins or allowed == 0:
        return tr("{name} needs a shut box to go ahead.", name=name)
    if allowed == -1:
        return tr("Only shut boxes can keep {name} in the running.", name=name)
    return tr("{name} can’t win now.", name=name)
