"""Finds the decisions in a match's log, and judges them. The review and History both ask here."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shutbox.analysis.solver import solve
from shutbox.analysis.winning import plan_for
from shutbox.formats.record import Action, Record
from shutbox.game.match import Match
from shutbox.game.rules import Rules
from shutbox.game.standings import Turn
from shutbox.game.tiles import Mask, mask_of
from shutbox.variants.kit import Roll


class Decision(NamedTuple):
    """A move for a roll or, with no roll, a number of dice. It may have been the only one."""

    position: Mask
    roll: Roll
    chosen: int
    helped: bool


class PlayedTurn(NamedTuple):
    opening: Match
    """The match as the turn began, which fixes the turn's goal."""
    turn: Turn
    decisions: list[Decision]


class Choice(NamedTuple):
    """A decision, with the value of each answer."""

    open_tiles: Mask
    roll: Roll
    goal: str
    """The turn's goal, or "score" where that goal could not tell the answers apart."""
    values: dict[int, Fraction]
    """By move or by number of dice, best first."""
    chosen: int
    helped: bool

    @property
    def best(self) -> int:
        return next(iter(self.values))

    def cost_of(self, answer: int) -> Fraction:
        return abs(self.values[answer] - self.values[self.best])

    @property
    def cost(self) -> Fraction:
        return self.cost_of(self.chosen)


def played_turns(record: Record) -> Iterator[PlayedTurn]:
    """Every finished turn that was played roll by roll."""
    # By seat, because turns overlap when the dice pass after every roll.
    under_way: dict[int, tuple[Match, list[Decision]]] = {}
    states = record.replay()
    match = next(states)
    for action, following in zip(record.log, states, strict=True):
        if action.kind in ("roll", "shut"):
            if not match.steps:
                under_way[match.seat] = match, []
            opening, decisions = under_way[match.seat]
            decisions.append(decision_at(match, action))
            turn = following.standings.last
            if turn and following.standings.turn_count > match.standings.turn_count:
                yield PlayedTurn(opening, turn, decisions)
        match = following


def judged(opening: Match, goal: str, decision: Decision) -> Choice:
    """The decision was a mistake if the result has a `cost`."""
    position, roll, chosen, helped = decision
    values = plan_for(opening, goal).values(position, roll)
    all_alike = len(set(values.values())) == 1
    if all_alike:
        return in_points(opening.rules, decision)
    return Choice(position, roll, goal, values, chosen, helped)


def in_points(rules: Rules, decision: Decision) -> Choice:
    position, roll, chosen, helped = decision
    return Choice(position, roll, "score", solve(rules).plan.values(position, roll), chosen, helped)


def decision_at(match: Match, action: Action) -> Decision:
    if action.kind == "shut":
        return Decision(match.position, match.unplayed_roll, mask_of(action.numbers), action.helped)
    return Decision(match.position, (), len(action.numbers), action.helped)
