"""The points that a player's choices give away, which luck does not touch."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from shutbox.analysis.judge import Choice, PlayedTurn, in_points, judged, played_turns
from shutbox.analysis.rules_of_thumb import FEWEST_TILES, HIGHEST_TILE
from shutbox.analysis.solver import solve
from shutbox.analysis.strategy import odds_of, strategy_distribution
from shutbox.analysis.winning import can_play_to_win, goal_in_force
from shutbox.formats.record import Record
from shutbox.game.board import board_of
from shutbox.game.match import Match
from shutbox.game.rules import Rules

_RULES_OF_THUMB = {"highest-tile": HIGHEST_TILE, "fewest-tiles": FEWEST_TILES}


class JudgedTurn(NamedTuple):
    seat: int
    mistakes: list[Choice]
    """Each is valued in points."""


def judged_turns(record: Record) -> Iterator[JudgedTurn]:
    """Each turn that a person on this device finished roll by roll, with no help."""
    setup = record.setup
    for played in played_turns(record):
        by_a_person = setup.seats[played.turn.seat].kind == "person"
        helped = any(decision.helped for decision in played.decisions)
        if by_a_person and not helped and _can_judge(played.opening, setup.goal):
            yield JudgedTurn(played.turn.seat, list(_mistakes(played, setup.goal)))


@lru_cache(maxsize=8)
def given_away_by_rules_of_thumb(rules: Rules) -> dict[str, Fraction]:
    """By each of them, in an average turn. None of them says how to play a back row."""
    if board_of(rules).has_back_row:
        return {}
    par = solve(rules).odds().mean_score
    return {
        id: odds_of(strategy_distribution(rules, strategy)).mean_score - par
        for id, strategy in _RULES_OF_THUMB.items()
    }


def _can_judge(opening: Match, setting: str) -> bool:
    """A big box is solved for score alone, as solving it for each other goal would hold up play."""
    if len(opening.standings.waiting) > 2 and setting == "auto" and can_play_to_win(opening):
        return False  # Solving several later seats for every match would hold up History.
    if not opening.board.is_big or setting == "score":
        return True
    return setting == "auto" and not (can_play_to_win(opening) or opening.recipe.must_shut)


def _mistakes(played: PlayedTurn, setting: str) -> Iterator[Choice]:
    """Points that bought the best chance of winning, or of shutting the box, were well spent."""
    opening = played.opening
    for_score = solve(opening.rules).plan
    for decision in played.decisions:
        costs = for_score.costs(decision.position, decision.roll)
        # This test comes first because it is cheap: most turns then need no plan for winning.
        loses_points = not for_score.equal(costs[decision.chosen], min(costs.values()))
        if loses_points and judged(opening, goal_in_force(opening, setting), decision).cost:
            yield in_points(opening.rules, decision)
