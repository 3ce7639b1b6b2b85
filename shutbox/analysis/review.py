"""Splits each turn exactly: result = par + luck + mistakes, in the unit of the turn's goal."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shutbox.analysis.judge import Choice, Decision, PlayedTurn, judged, played_turns
from shutbox.analysis.winning import goal_in_force, is_deciding, plan_for
from shutbox.formats.record import Record
from shutbox.game.match import Match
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
    rivals_to_come: bool
    """It was judged for winning, against players whose turns were still to be played."""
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


def review(record: Record, from_round: int = 1) -> list[TurnReview]:
    """Every finished turn that was played roll by roll."""
    return [
        _reviewed(played, record.setup.goal)
        for played in played_turns(record)
        if played.turn.round >= from_round
    ]


def _reviewed(played: PlayedTurn, setting: str) -> TurnReview:
    opening = played.opening
    goal = goal_in_force(opening, setting)
    plan = plan_for(opening, goal)
    return TurnReview(
        played.turn,
        goal,
        settled=setting == "auto" and goal != "win" and is_deciding(opening),
        rivals_to_come=goal == "win" and len(opening.standings.waiting) > 1,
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
