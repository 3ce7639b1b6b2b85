"""A box too big to solve between two taps is solved in slices, while play goes on."""

from collections.abc import Callable, Sequence

from shutbox.analysis.plan import Plan
from shutbox.analysis.solver import GOALS, solve
from shutbox.analysis.strategy import Spread
from shutbox.analysis.winning import is_deciding, plan_for
from shutbox.game.match import Match

_POSITIONS_IN_A_SLICE = 1000

_Job = Callable[[], Plan | Spread]


def odds_are_ready(match: Match) -> bool:
    return not match.board.is_big or all(job().progress == 1 for job in _jobs(match, GOALS))


def solve_some(match: Match, goals: Sequence[str] = GOALS) -> float:
    """Does one slice of the work that the match's odds need. Returns the share that is done.

    For a box's odds apart from any match, pass a solo match that has not begun.
    """
    jobs = _jobs(match, goals)
    for finished, job in enumerate(jobs):
        work = job()
        if work.progress < 1:
            work.advance(_POSITIONS_IN_A_SLICE)
            return (finished + work.progress) / len(jobs)
    return 1


def _jobs(match: Match, goals: Sequence[str]) -> list[_Job]:
    """They are functions, because setting up a plan for winning needs the jobs before it done."""

    def plan(goal: str) -> _Job:
        return lambda: plan_for(match, goal)

    jobs = [plan(goal) for goal in goals]
    if match.over or is_deciding(match):
        # The chance of each score ranks a result, and foresees what a rival will score.
        jobs.append(lambda: solve(match.rules).spread)
    if is_deciding(match):
        jobs.append(plan("win"))
    return jobs
