"""Whatever is too much to solve between two taps is solved in slices, while play goes on."""

from collections.abc import Sequence

from shutbox.analysis.contest import Stage
from shutbox.analysis.plan import Plan
from shutbox.analysis.solver import GOALS, solve
from shutbox.analysis.strategy import Spread
from shutbox.analysis.winning import can_play_to_win, contest_of, plan_for
from shutbox.game.match import Match

_POSITIONS_IN_A_SLICE = 1000


def odds_are_ready(match: Match) -> bool:
    if _next_of_later_seats(match):
        return False
    return not match.board.is_big or all(job.progress == 1 for job in _jobs(match, GOALS))


def solve_some(match: Match, goals: Sequence[str] = GOALS) -> float:
    """Does one slice of the work that the match's odds need. Returns the share that is done.

    For a box's odds apart from any match, pass a solo match that has not begun.
    """
    if stage := _next_of_later_seats(match):
        contest_of(match)[0].chances(stage)
        return 0
    jobs = _jobs(match, goals)
    for finished, work in enumerate(jobs):
        if work.progress < 1:
            work.advance(_POSITIONS_IN_A_SLICE)
            return (finished + work.progress) / len(jobs)
    return 1


def _next_of_later_seats(match: Match) -> Stage | None:
    """A rival's turn that must be solved before this one can be played to win."""
    if not can_play_to_win(match):
        return None
    contest, stage = contest_of(match)
    return next(contest.unsolved_after(stage), None)


def _jobs(match: Match, goals: Sequence[str]) -> list[Plan | Spread]:
    jobs: list[Plan | Spread] = [plan_for(match, goal) for goal in goals]
    if match.over:
        # The chance of each score ranks a result.
        jobs.append(solve(match.rules).spread)
    if can_play_to_win(match):
        jobs.append(plan_for(match, "win"))
    return jobs
