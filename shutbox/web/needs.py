"""What the seat on turn needs against its rivals. It is read off the fate of every score."""

from shutbox.game.match import Match
from shutbox.game.prospects import Band, bands, is_last_round
from shutbox.web.words import Who, sentences

_NEEDS = {
    "win": ("You need {score} to win.", "{name} needs {score} to win."),
    "tie": ("You need {score} to tie.", "{name} needs {score} to tie."),
    "on": ("You need {score} to stay in.", "{name} needs {score} to stay in."),
    "lead": ("You need {score} to take the lead.", "{name} needs {score} to take the lead."),
    "level": ("You need {score} to draw level.", "{name} needs {score} to draw level."),
    "under": (
        "You need {score} to stay under {limit}.",
        "{name} needs {score} to stay under {limit}.",
    ),
    "reached": ("You need {score} to reach {limit}.", "{name} needs {score} to reach {limit}."),
}
_NEEDS_TO_SET_THE_TOTAL = (
    "You need {score} to set the total to beat.",
    "{name} needs {score} to set the total to beat.",
)
_DONE_ENOUGH = {
    "win": ("You have done enough to win!", "{name} has done enough to win!"),
    "on": ("You have done enough to stay in.", "{name} has done enough to stay in."),
}
_CANNOT_WIN = ("You can’t win now. Play for pride.", "{name} can’t win now.")
_WHATEVER_HAPPENS = {
    "win": ("You can’t lose now.", "{name} can’t lose now."),
    "lose": _CANNOT_WIN,
    "behind": _CANNOT_WIN,
}
_DRAWS = ("tie", "level")


def need(match: Match, who: Who, odds_ready: bool) -> str:
    """For a match of several seats. A lone player has a `challenge` instead."""
    if len(match.standings.departed) == len(match.names) - 1:
        return "Everyone else has left. Finish the match to win."
    if len(match.standings.contenders) == 1:
        return "Nobody else is still in. Finish the match to win."
    if odds_ready and _has_a_score_to_aim_at(match):
        return _score_needed(match, who) or _aim(match)
    return _aim(match)


def _aim(match: Match) -> str:
    recipe = match.recipe
    if match.standings.first_tie_break and recipe.highest_wins:
        return "Tie-break: highest total wins."
    if match.standings.first_tie_break:
        return "Tie-break: lowest total wins."
    if recipe.counts == "total" and recipe.rounds == 1:
        return "Lowest score wins."
    return recipe.aim.format(limit=recipe.limit)


def _has_a_score_to_aim_at(match: Match) -> bool:
    standings, recipe = match.standings, match.recipe
    may_be_doubled_later = recipe.points_can_change and len(standings.waiting) > 1
    opens_last_round = is_last_round(match) and len(standings.waiting) == len(standings.contenders)
    return not (recipe.must_shut or may_be_doubled_later or opens_last_round)


def _score_needed(match: Match, who: Who) -> str:
    recipe, found = match.recipe, bands(match)
    if len(found) == 1:
        certainty = _WHATEVER_HAPPENS.get(found[0].fate)
        return who.says(*certainty) if certainty else ""
    if not _better_scores_do_better(found, recipe.highest_wins):
        return ""
    # Winning by a shut box goes without saying, unless nothing else will do.
    next_best_is_a_gain = found[1].fate in _NEEDS and found[1].fate not in _DRAWS
    if recipe.shut_wins and found[0].only_shut and next_best_is_a_gain:
        found = found[1:]
    if len(found) == 1 or found[0].fate not in _NEEDS:
        return ""
    wanted, next_best = found[:2]
    if wanted.fate == "under" and not match.totals[match.seat]:
        return ""  # The match's own aim already names the limit.
    if wanted.fate in _DONE_ENOUGH and _is_within(match, wanted):
        return who.says(*_DONE_ENOUGH[wanted.fate])
    wording = _NEEDS[wanted.fate]
    if wanted.fate == "lead" and match.standings.round > 1:
        wording = _NEEDS_TO_SET_THE_TOTAL  # A seat that is still to play may have a better total.
    needs = who.says(*wording, score=_scores_in(wanted, recipe.highest_wins), limit=recipe.limit)
    one_score_draws = next_best.fate in _DRAWS and next_best.best == next_best.worst
    return sentences(needs, f"{next_best.best} ties." if one_score_draws else "")


def _better_scores_do_better(found: list[Band], highest_wins: bool) -> bool:
    """Not so in a race with doubling, where a shut box can do worse than a lesser score."""
    limit = ("reached", "under") if highest_wins else ("under", "reached")
    best_first = ("win", "tie", "on", "lead", "level", "behind", *limit, "lose")
    fates = [band.fate for band in found]
    return fates == [fate for fate in best_first if fate in fates]


def _is_within(match: Match, band: Band) -> bool:
    """Whether the tiles as they stand would already score in this band, or better."""
    board = match.board
    (points,) = match.recipe.points([board.score(match.position)], board.full_score)
    return points >= band.worst if match.recipe.highest_wins else points <= band.worst


def _scores_in(band: Band, highest_wins: bool) -> str:
    if band.only_shut:
        return "a shut box"
    return f"{band.worst} or more" if highest_wins else f"{band.worst} or less"
