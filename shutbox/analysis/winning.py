"""Playing to win the match, and which goal is in force for a turn."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate

from shutbox.analysis.contest import SHARES, Contest, Stage, contest_for
from shutbox.analysis.plan import Plan
from shutbox.analysis.solver import solve
from shutbox.game.dice import WAYS
from shutbox.game.match import Match
from shutbox.game.prospects import is_last_round
from shutbox.game.rules import MOST_SEATS
from shutbox.variants.kit import require_choice

MOST_WORK = 3_000_000
"""The most positions that `win_chance` solves for the seats still to come."""
MOST_WORK_IN_A_GAME = 75_000
"""Any more would hold up a turn on a phone, which is then played for score."""


def win_chance(match: Match, rivals: str = "win") -> Fraction | None:
    """The chance that the seat on turn wins with best play, before or after its roll.

    None unless this is a deciding turn. A tie for first counts as an equal share. `rivals` is what
    later seats play for: to "win", or for the lowest mean "score".
    """
    require_choice("rivals", rivals, ("win", "score"))
    still_in = len(match.standings.contenders)
    if still_in > MOST_SEATS:
        raise ValueError(f"winning is solved for up to {MOST_SEATS} players, not for {still_in}")
    if not is_deciding(match):
        return None
    contest, stage = contest_of(match)
    if rivals == "win" and contest.work(stage) > MOST_WORK:
        raise ValueError(
            f"this could take {contest.work(stage):,} positions to solve, and the limit is "
            f"{MOST_WORK:,}: win_chance(match, rivals='score') is much cheaper"
        )
    plan = contest.plan(stage) if rivals == "win" else _plan_against_low_scorers(match)
    if roll := match.unplayed_roll:
        return plan.value(plan.after_roll(match.position, roll))
    return plan.value(plan.before_roll(match.position))


def contest_of(match: Match) -> tuple[Contest, Stage]:
    contest = contest_for(match.rules, match.recipe.shut_wins)
    return contest, contest.stage_of(match)


def can_play_to_win(match: Match) -> bool:
    """Whether the game gives this turn a chance of winning. Where it does, the chance is exact."""
    if not is_deciding(match):
        return False
    contest, stage = contest_of(match)
    return contest.work(stage) <= MOST_WORK_IN_A_GAME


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
    if can_play_to_win(match) and not is_settled(match):
        return "win"
    return "shut" if match.recipe.must_shut else "score"


def plan_for(match: Match, goal: str) -> Plan:
    if goal != "win":
        return solve(match.rules, goal).plan
    contest, stage = contest_of(match)
    return contest.plan(stage)


def _plan_against_low_scorers(match: Match) -> Plan:
    rules, board, standings = match.rules, match.board, match.standings
    shut_wins = match.recipe.shut_wins
    points_above = {
        seat: match.totals[seat] - match.totals[match.seat] for seat in standings.contenders
    }
    finished = [gap for seat, gap in points_above.items() if seat not in standings.waiting]
    to_play = [points_above[seat] for seat in standings.waiting[1:]]
    scale: int = WAYS ** board.start.bit_count()
    rival = solve(rules, "score").distribution() if to_play else {}
    if shut_wins:
        rival.pop(0, None)  # A rival who shuts the box is neither beaten nor tied.
    rival_scores = list(rival)
    # below[n]: the ways that a rival makes one of the n lowest of those scores.
    below = [0, *accumulate(int(chance * scale) for chance in rival.values())]
    certainty: int = SHARES * scale ** len(to_play)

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
        return sum(ways * (SHARES // (sharing + ties)) for ties, ways in enumerate(by_ties))

    return Plan(board, lambda score: (certainty - winning_parts(score), score), certainty)
