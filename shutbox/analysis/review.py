"""Splits each turn exactly: result = par + luck + mistakes, in the unit of the turn's goal."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from shutbox.analysis.judge import Choice, Decision, PlayedTurn, judged, played_turns
from shutbox.analysis.solver import solve
from shutbox.analysis.winning import can_play_to_win, goal_in_force, plan_for
from shutbox.formats.record import Record
from shutbox.game.match import Match
from shutbox.game.rules import Rules
from shutbox.game.standings import Turn
from shutbox.game.tiles import Mask
from shutbox.variants.kit import Roll


class Event(NamedTuple):
    """One thing that moved the best-play value of a turn."""

    kind: str
    """ "dice" (choosing how many), "roll" or "move"."""
    roll: Roll
    move: Mask
    before: Fraction
    after: Fraction
    choice: Choice | None = None

    @property
    def change(self) -> Fraction:
        return self.after - self.before


class TurnReview(NamedTuple):
    turn: Turn
    goal: str
    settled: bool
    """It was judged for score because winning no longer depended on it."""
    par: Fraction
    result: Fraction
    events: list[Event]

    @property
    def luck(self) -> Fraction:
        return sum((event.change for event in self.events if event.kind == "roll"), Fraction())

    @property
    def mistakes(self) -> Fraction:
        return sum((event.change for event in self.events if event.kind != "roll"), Fraction())

    @property
    def choices(self) -> list[Choice]:
        return [event.choice for event in self.events if event.choice]


def review(record: Record, from_round: int = 1, seat: int | None = None) -> list[TurnReview]:
    """Every finished turn that was played roll by roll, or only those of one seat."""
    return [
        _reviewed(played, record.setup.goal)
        for played in played_turns(record)
        if played.turn.round >= from_round and seat in (None, played.turn.seat)
    ]


def costliest_first(match: Match, turns: list[TurnReview]) -> list[tuple[TurnReview, Choice]]:
    def size(choice: Choice) -> Fraction:
        """Points are set against an untouched box's score, to compare them with chances."""
        return choice.cost / match.board.full_score if choice.goal == "score" else choice.cost

    mistakes = [(turn, choice) for turn in turns for choice in turn.choices if choice.cost]
    return sorted(mistakes, key=lambda mistake: size(mistake[1]), reverse=True)


def with_main_goal(turns: list[TurnReview]) -> list[TurnReview]:
    """Points and chances cannot be added up together, so these share the goal of most turns."""
    goals = [turn.goal for turn in turns]
    main_goal = max(goals, key=goals.count)
    return [turn for turn in turns if turn.goal == main_goal]


def luck_grade(rules: Rules, turns: list[TurnReview]) -> int:
    """From -2 to 2, for turns that share a goal.

    Luck is 0 within half its standard deviation, and extreme beyond one and a half.
    """
    # What the choices did is taken out of the result, so the rest is the dice.
    luck = sum(turn.result - turn.par - turn.mistakes for turn in turns)
    if turns[0].goal == "score":
        luck, variance = -luck, len(turns) * _variance_of_score(rules)
    else:
        variance = sum((turn.par * (1 - turn.par) for turn in turns), Fraction())
    # Squares are compared, because a square root would not be exact.
    size = sum(luck**2 > Fraction(halves, 2) ** 2 * variance for halves in (1, 3))
    return size if luck > 0 else -size


@lru_cache(maxsize=4)
def _variance_of_score(rules: Rules) -> Fraction:
    average, scores = solve(rules).odds().mean_score, solve(rules).distribution()
    return sum((chance * (n - average) ** 2 for n, chance in scores.items()), Fraction())


def _reviewed(played: PlayedTurn, setting: str) -> TurnReview:
    opening = played.opening
    goal = goal_in_force(opening, setting)
    plan = plan_for(opening, goal)
    return TurnReview(
        played.turn,
        goal,
        settled=setting == "auto" and goal != "win" and can_play_to_win(opening),
        par=plan.value(plan.before_roll(plan.board.start)),
        result=plan.value(plan.final(played.turn.score)),
        events=list(_events(played, goal)),
    )


def _events(played: PlayedTurn, goal: str) -> Iterator[Event]:
    plan = plan_for(played.opening, goal)
    rolls = (step.roll for step in played.turn.steps)
    for decision in played.decisions:
        event = _decision_event(played.opening, goal, decision)
        if event.kind == "move" or event.choice:
            yield event
        if event.kind == "dice":
            roll = next(rolls)
            after_roll = plan.value(plan.after_roll(decision.position, roll))
            yield Event("roll", roll, 0, event.after, after_roll)


def _decision_event(opening: Match, goal: str, decision: Decision) -> Event:
    values = plan_for(opening, goal).values(decision.position, decision.roll)
    best, chosen = next(iter(values.values())), values[decision.chosen]
    choice = judged(opening, goal, decision) if len(values) > 1 else None
    if decision.roll:
        return Event("move", decision.roll, decision.chosen, best, chosen, choice)
    return Event("dice", (), 0, best, chosen, choice)
