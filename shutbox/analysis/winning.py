"""Playing to win the match, and which goal is in force for a turn."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import lcm

from shutbox.analysis.plan import Plan
from shutbox.analysis.solver import solve
from shutbox.game.board import board_of
from shutbox.game.dice import WAYS
from shutbox.game.match import Match
from shutbox.game.prospects import is_last_round
from shutbox.game.rules import MOST_SEATS, Rules
from shutbox.variants.kit import require_choice

_SHARES = lcm(*range(1, MOST_SEATS + 1))
"""A win in this many parts divides evenly among any number of tied seats."""


def win_chance(match: Match, rivals: str = "score") -> Fraction | None:
    """The chance that the seat on turn wins with best play, before or after its roll.

    None unless this is a deciding turn. A tie for first counts as an equal share. `rivals` is what
    later seats play for: "score", the lowest mean score, or "win", which needs just two players.
    """
    require_choice("rivals", rivals, ("score", "win"))
    still_in = len(match.standings.contenders)
    if rivals == "win" and still_in > 2:
        raise ValueError(
            f"rivals='win' is solved for two players only, but {still_in} are still in"
        )
    if still_in > MOST_SEATS:
        raise ValueError(f"winning is solved for up to {MOST_SEATS} players, not for {still_in}")
    if not is_deciding(match):
        return None
    rival_to_come = len(match.standings.waiting) > 1
    if rivals == "win" and rival_to_come:
        seat, rival = match.standings.waiting
        gap = match.totals[rival] - match.totals[seat]
        plan = _plan_against_best_reply(match.rules, match.recipe.shut_wins, gap)
    else:
        plan = plan_for(match, "win")
    if roll := match.unplayed_roll:
        return plan.value(plan.after_roll(match.position, roll))
    return plan.value(plan.before_roll(match.position))


def is_deciding(match: Match) -> bool:
    contested = 2 <= len(match.standings.contenders) <= MOST_SEATS
    return contested and match.recipe.plays_to_win and is_last_round(match)


def is_settled(match: Match) -> bool:
    """Whether this deciding turn can no longer change the seat's chance of winning."""
    plan = plan_for(match, "win")
    return plan.equal(plan.final(0), plan.final(match.board.full_score))


def goal_in_force(match: Match, setting: str) -> str:
    """The goal for the turn being played. A setting other than "auto" fixes it."""
    if setting != "auto":
        return setting
    if is_deciding(match) and not is_settled(match):
        return "win"
    return "shut" if match.recipe.must_shut else "score"


def plan_for(match: Match, goal: str) -> Plan:
    if goal != "win":
        return solve(match.rules, goal).plan
    standings = match.standings
    points_above = {
        seat: match.totals[seat] - match.totals[match.seat] for seat in standings.contenders
    }
    finished = sorted(gap for seat, gap in points_above.items() if seat not in standings.waiting)
    to_play = sorted(points_above[seat] for seat in standings.waiting[1:])
    return _winning_plan(match.rules, match.recipe.shut_wins, tuple(finished), tuple(to_play))


@lru_cache(maxsize=2)
def _plan_against_best_reply(rules: Rules, shut_wins: bool, gap: int) -> Plan:
    """For the first of two players, whose rival has `gap` points more.

    The rival's turn is solved afresh for each score that this player could leave them to beat.
    """
    board = board_of(rules)
    certainty: int = _SHARES * WAYS ** board.start.bit_count()

    def losses(score: int) -> tuple[int, int]:
        if shut_wins and score == 0:
            return 0, score
        reply = _winning_plan(rules, shut_wins, finished=(score - gap,), to_play=())
        rival_wins = reply.value(reply.before_roll(board.start))
        return int(rival_wins * certainty), score

    return Plan(board, losses, certainty)


@lru_cache(maxsize=MOST_SEATS)
def _winning_plan(
    rules: Rules, shut_wins: bool, finished: tuple[int, ...], to_play: tuple[int, ...]
) -> Plan:
    """`finished` and `to_play` hold how many points each rival has more than the seat on turn."""
    board = board_of(rules)
    scale: int = WAYS ** board.start.bit_count()
    rival = solve(rules, "score").distribution() if to_play else {}
    if shut_wins:
        rival.pop(0, None)  # A rival who shuts the box is neither beaten nor tied.
    rival_scores = list(rival)
    # below[n]: the ways that a rival makes one of the n lowest of those scores.
    below = [0, *accumulate(int(chance * scale) for chance in rival.values())]
    certainty: int = _SHARES * scale ** len(to_play)

    def winning_parts(score: int) -> int:
        if shut_wins and score == 0:
            return certainty
        if any(gap < score for gap in finished):
            return 0
        # by_ties[k]: the ways that exactly k later seats tie and all the others do worse.
        by_ties = [1]
        for gap in to_play:
            better = below[bisect_left(rival_scores, score - gap)]
            no_worse = below[bisect_right(rival_scores, score - gap)]
            does_worse, does_the_same = below[-1] - no_worse, no_worse - better
            following = [0] * (len(by_ties) + 1)
            for ties, ways in enumerate(by_ties):
                following[ties] += ways * does_worse
                following[ties + 1] += ways * does_the_same
            by_ties = following
        sharing = 1 + finished.count(score)
        return sum(ways * (_SHARES // (sharing + ties)) for ties, ways in enumerate(by_ties))

    return Plan(board, lambda score: (certainty - winning_parts(score), score), certainty)
