"""The card at the end of a match: the verdict, the score, how good it was, and the table."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from shutbox.analysis.rounding import percent
from shutbox.analysis.solver import solve
from shutbox.analysis.totals import Distribution, chance_above, total_distribution
from shutbox.formats.links import query_of
from shutbox.formats.record import Played
from shutbox.formats.setup import Setup
from shutbox.game.board import board_of
from shutbox.game.games import GAMES
from shutbox.game.match import Match
from shutbox.game.rules import Rules
from shutbox.language.messages import plural, tr
from shutbox.web.play.absence import absent_needs
from shutbox.web.play.narration import headline, scoring_note, shut_to_finish, won_by_shutting
from shutbox.web.play.outcome import outcome_of, told_to_a_friend, totals_apart
from shutbox.web.play.personal import personal_score
from shutbox.web.play.skill import skill_shown
from shutbox.web.play.target import Verdict, may_have_a_child, verdict
from shutbox.web.shapes import Figure, NextBox, Result
from shutbox.web.words import Who, move_label, one_in, sentences

_MOST_TOTALS = 1000
"""With more possible totals than this, ranking a match would keep the card waiting."""
_CLOSE_FINISH = 2


def result_view(played: Played, cast: Sequence[Who], odds_ready: bool) -> Result:
    match, setup = played.match, played.record.setup
    alone = len(cast) == 1
    outcome, figure = outcome_of(played, cast), _figure(played)
    judged = verdict(played, cast[0], odds_ready) if alone else _verdict_on_several(played, cast)
    is_praised = odds_ready and played.is_finished and not may_have_a_child(setup)
    praise = _praise(match) if is_praised and (alone or judged.mood != "lost") else ""
    lines = [
        judged.line,
        outcome["tie_break"],
        *(
            absent_needs(played, seat, cast[seat].label, totals_apart(played)[seat].regular)
            for seat in sorted(played.absent)
        ),
        _one_tile_left(played) if alone else _close_finish(played),
        praise,
        _doubling(match),
        "" if shut_to_finish(match) else scoring_note(match.board),
    ]
    if not alone:
        told = told_to_a_friend(played, cast)
    elif figure:
        told = tr("{label}: {value}.", label=figure["label"], value=figure["value"])
    else:
        told = ""
    return {
        "heading": judged.heading,
        "mood": judged.mood,
        "figure": figure,
        "lines": [line for line in lines if line],
        "skill": skill_shown(played) if odds_ready else None,
        "next_box": _next_box(match) if alone and shut_to_finish(match) else None,
        "beside": [],
        "table": outcome["table"],
        "share": sentences(told, praise),
        "link": query_of(setup),
        "personal": personal_score(played),
    }


def _verdict_on_several(played: Played, cast: Sequence[Who]) -> Verdict:
    match, setup = played.match, played.record.setup
    heading = headline(played, cast)
    if match.winner is None or played.absent:
        return Verdict(heading, "level")
    winner_is_here = setup.seats[match.winner].kind == "person"
    if winner_is_here:
        return Verdict(heading, "shut" if shut_to_finish(match) else "won")
    if all(seat.kind != "person" for seat in setup.seats):
        return Verdict(heading, "level")
    if may_have_a_child(setup):
        return Verdict(heading, "level", tr("Good try! Another go?"))
    return Verdict(heading, "lost")


def _next_box(match: Match) -> NextBox | None:
    """The first of these that has more tiles."""
    for game in (GAMES["standard"], GAMES["full-house"], GAMES["two-rows"]):
        if len(board_of(game.rules).tiles) > len(match.board.tiles):
            text = tr("Ready for a harder box? Next up: {game}.", game=tr(game.name))
            return {"text": text, "query": query_of(Setup(game.rules))}
    return None


def _figure(played: Played) -> Figure | None:
    match = played.match
    if match.winner is None or played.absent:
        return None
    total, rounds = str(totals_apart(played)[match.winner].regular), str(match.standings.round)
    if len(match.names) > 1:
        return None if won_by_shutting(match) else {"label": tr("Winning score"), "value": total}
    if match.recipe.counts == "total":
        return {"label": tr("Score"), "value": total}
    if match.recipe.counts == "lasted" and not won_by_shutting(match):
        return {"label": tr("Rounds lasted"), "value": rounds}
    return {"label": tr("Turns taken"), "value": rounds}


def _praise(match: Match) -> str:
    """How rare a shut box or a good score is. A poor one is left to the review."""
    if match.winner is None:
        return ""
    if shut_to_finish(match):
        chance = solve(match.rules, "shut").odds().shut_chance
        if not chance:
            return ""  # The score pad takes the players' word, even on a box that cannot be shut.
        return tr("Even perfect play shuts it only about 1 turn in {turns}.", turns=one_in(chance))
    if not _can_be_ranked(match):
        return ""
    rounds = match.recipe.rounds
    beaten = chance_above(_perfect_totals(match.rules, rounds), match.totals[match.winner])
    if beaten < Fraction(1, 2):
        return ""
    share = percent(beaten, 0)
    if len(match.names) > 1 and rounds == 1:
        return tr("The winning score beats {share} of perfectly played turns.", share=share)
    if len(match.names) > 1:
        return tr("The winning score beats {share} of perfectly played matches.", share=share)
    if rounds == 1:
        return tr("Better than {share} of perfectly played turns.", share=share)
    return tr("Better than {share} of perfectly played matches.", share=share)


def _can_be_ranked(match: Match) -> bool:
    """Whether the winner's total is simply the sum of a set number of turns."""
    recipe, rounds = match.recipe, match.standings.round
    if recipe.counts != "total" or rounds != recipe.rounds:
        return False
    if recipe.points_can_change or match.standings.departed:
        return False
    if rounds == 1:
        return True
    return not recipe.shut_wins and rounds * match.board.full_score <= _MOST_TOTALS


@lru_cache(maxsize=4)
def _perfect_totals(rules: Rules, rounds: int) -> Distribution:
    return total_distribution(solve(rules).distribution(), rounds)


def _one_tile_left(played: Played) -> str:
    if len(played.turns) != 1 or played.turns[0].left_open.bit_count() != 1:
        return ""
    tile = move_label(played.match.board, played.turns[0].left_open)
    return tr("Only the {tile} was left!", tile=tile)


def _close_finish(played: Played) -> str:
    match, standings = played.match, played.match.standings
    if match.winner is None or played.absent or won_by_shutting(match) or standings.first_tie_break:
        return ""
    rivals = {turn.seat for turn in standings.this_round} - {match.winner, *standings.departed}
    gaps = [abs(match.totals[seat] - match.totals[match.winner]) for seat in rivals]
    if not gaps or min(gaps) > _CLOSE_FINISH:
        return ""
    return plural(min(gaps), "Only {count} point in it!", "Only {count} points in it!")


def _doubling(match: Match) -> str:
    """Nothing else tells of it, when it comes in the last round."""
    scores = [turn.score for turn in match.standings.this_round]
    if match.recipe.points_can_change and 0 in scores and any(scores):
        return tr("A shut box doubled the other scores in the last round.")
    return ""
