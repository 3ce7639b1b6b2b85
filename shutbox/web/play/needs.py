"""What the seat on turn needs, from whether each possible score would win, tie or lose."""

from shutbox.game.match import Match
from shutbox.game.prospects import Band, bands, is_last_round
from shutbox.language.messages import tr, tr_later
from shutbox.web.words import Who, sentences

_AT_MOST = {
    "win": (
        tr_later("You need {score} or less to win."),
        tr_later("{name} needs {score} or less to win."),
        tr_later("The computer needs {score} or less to win."),
    ),
    "on": (
        tr_later("You need {score} or less to stay in."),
        tr_later("{name} needs {score} or less to stay in."),
        tr_later("The computer needs {score} or less to stay in."),
    ),
    "lead": (
        tr_later("You need {score} or less to set the score to beat."),
        tr_later("{name} needs {score} or less to set the score to beat."),
        tr_later("The computer needs {score} or less to set the score to beat."),
    ),
    "under": (
        tr_later("You need {score} or less to stay under {limit}."),
        tr_later("{name} needs {score} or less to stay under {limit}."),
        tr_later("The computer needs {score} or less to stay under {limit}."),
    ),
}
_AT_LEAST = {
    "win": (
        tr_later("You need {score} or more to win."),
        tr_later("{name} needs {score} or more to win."),
        tr_later("The computer needs {score} or more to win."),
    ),
    "lead": (
        tr_later("You need {score} or more to set the score to beat."),
        tr_later("{name} needs {score} or more to set the score to beat."),
        tr_later("The computer needs {score} or more to set the score to beat."),
    ),
    "reached": (
        tr_later("You need {score} or more to reach {limit}."),
        tr_later("{name} needs {score} or more to reach {limit}."),
        tr_later("The computer needs {score} or more to reach {limit}."),
    ),
}
_A_SHUT_BOX = {
    "win": (
        tr_later("You need a shut box to win."),
        tr_later("{name} needs a shut box to win."),
        tr_later("The computer needs a shut box to win."),
    ),
    "tie": (
        tr_later("You need a shut box to tie."),
        tr_later("{name} needs a shut box to tie."),
        tr_later("The computer needs a shut box to tie."),
    ),
    "on": (
        tr_later("You need a shut box to stay in."),
        tr_later("{name} needs a shut box to stay in."),
        tr_later("The computer needs a shut box to stay in."),
    ),
    "lead": (
        tr_later("You need a shut box to set the score to beat."),
        tr_later("{name} needs a shut box to set the score to beat."),
        tr_later("The computer needs a shut box to set the score to beat."),
    ),
}
_DONE_ENOUGH = {
    "win": (
        tr_later("You have done enough to win!"),
        tr_later("{name} has done enough to win!"),
        tr_later("The computer has done enough to win!"),
    ),
    "on": (
        tr_later("You have done enough to stay in."),
        tr_later("{name} has done enough to stay in."),
        tr_later("The computer has done enough to stay in."),
    ),
}
_CANNOT_WIN = (
    tr_later("You can’t win now. Play for pride."),
    tr_later("{name} can’t win now."),
    tr_later("The computer can’t win now."),
)
_WHATEVER_HAPPENS = {
    "win": (
        tr_later("You can’t lose now."),
        tr_later("{name} can’t lose now."),
        tr_later("The computer can’t lose now."),
    ),
    "lose": _CANNOT_WIN,
    "behind": _CANNOT_WIN,
}
_DRAWS = ("tie", "level")


def need(match: Match, who: Who, odds_ready: bool) -> str:
    """For a match of several seats. A lone player has a `challenge` instead."""
    if len(match.standings.departed) == len(match.names) - 1:
        return tr("Everyone else has left. Finish the match to win.")
    if len(match.standings.contenders) == 1:
        return tr("Nobody else is still in. Finish the match to win.")
    if (odds_ready or not match.board.is_big) and _has_a_score_to_aim_at(match):
        return _score_needed(match, who) or _aim(match)
    return _aim(match)


def _aim(match: Match) -> str:
    recipe = match.recipe
    if match.standings.first_tie_break and recipe.highest_wins:
        return tr("Tie-break: highest total wins.")
    if match.standings.first_tie_break:
        return tr("Tie-break: lowest total wins.")
    if recipe.counts == "total" and recipe.rounds == 1:
        return tr("Lowest score wins.")
    return tr(recipe.aim, limit=recipe.limit)


def _has_a_score_to_aim_at(match: Match) -> bool:
    standings, recipe = match.standings, match.recipe
    may_be_doubled_later = recipe.points_can_change and len(standings.waiting) > 1
    opens_last_round = is_last_round(match) and len(standings.waiting) == len(standings.contenders)
    return not (recipe.must_shut or may_be_doubled_later or opens_last_round)


def _score_needed(match: Match, who: Who) -> str:
    recipe, found = match.recipe, bands(match)
    if len(found) == 1:
        certainty = _WHATEVER_HAPPENS.get(found[0].fate)
        return who.says(*map(tr, certainty)) if certainty else ""
    if not _better_scores_do_better(found, recipe.highest_wins):
        return ""
    # Winning by a shut box goes without saying, unless nothing else will do.
    wordings = _AT_LEAST if recipe.highest_wins else _AT_MOST
    if recipe.shut_wins and found[0].only_shut and found[1].fate in wordings:
        found = found[1:]
    if found[0].only_shut:
        wordings = _A_SHUT_BOX
    if len(found) == 1 or found[0].fate not in wordings:
        return ""
    wanted, next_best = found[:2]
    if wanted.fate == "under" and not match.totals[match.seat]:
        return ""  # The match's own aim already names the limit.
    if wanted.fate == "lead" and _a_rival_is_sure_to_match(match, wanted.worst):
        return ""
    if wanted.fate in _DONE_ENOUGH and _is_within(match, wanted):
        return who.says(*map(tr, _DONE_ENOUGH[wanted.fate]))
    needs = who.says(*map(tr, wordings[wanted.fate]), score=wanted.worst, limit=recipe.limit)
    one_score_draws = next_best.fate in _DRAWS and next_best.best == next_best.worst
    return sentences(needs, tr("{score} ties.", score=next_best.best) if one_score_draws else "")


def _better_scores_do_better(found: list[Band], highest_wins: bool) -> bool:
    """Not so in a race with doubling, where a shut box can do worse than a lesser score."""
    limit = ("reached", "under") if highest_wins else ("under", "reached")
    best_first = ("win", "tie", "on", "lead", "level", "behind", *limit, "lose")
    fates = [band.fate for band in found]
    return fates == [fate for fate in best_first if fate in fates]


def _a_rival_is_sure_to_match(match: Match, points: int) -> bool:
    """Whether a seat that has yet to finish does as well as these points, shutting nothing more."""
    board, recipe, totals = match.board, match.recipe, match.totals
    sign = -1 if recipe.highest_wins else 1
    for rival in match.standings.waiting[1:]:
        (standing,) = recipe.points([board.score(match.sides[rival].position)], board.full_score)
        if sign * (totals[rival] + standing) <= sign * (totals[match.seat] + points):
            return True
    return False


def _is_within(match: Match, band: Band) -> bool:
    """Whether the tiles as they stand would already score in this band, or better."""
    board = match.board
    (points,) = match.recipe.points([board.score(match.position)], board.full_score)
    return points >= band.worst if match.recipe.highest_wins else points <= band.worst
