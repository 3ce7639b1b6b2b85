"""The line of play that hindsight allowed on a day's dice, for its review."""

from typing import TypedDict

from shutbox.formats.record import Played
from shutbox.game.board import Board
from shutbox.game.daily import Day
from shutbox.game.standings import Turn
from shutbox.language.messages import tr
from shutbox.web.day.hindsight import Line, hindsight_line
from shutbox.web.words import move_label


class HindsightStep(TypedDict):
    roll: list[int]
    text: str
    departs: bool
    """This is where the line first leaves the player's own."""


class HindsightRound(TypedDict):
    heading: str
    steps: list[HindsightStep]
    """Empty if the player's own score could not be bettered."""


class Hindsight(TypedDict):
    summary: str
    rounds: list[HindsightRound]


def hindsight_view(played: Played, day: Day) -> Hindsight:
    lines = [hindsight_line(day, turn.round) for turn in played.turns]
    lowest = sum(line.score for line in lines)
    if lowest == played.match.totals[0]:
        summary = tr(
            "Even knowing every roll to come, nobody could have beaten {lowest}.", lowest=lowest
        )
    else:
        summary = tr(
            "Knowing every roll to come, the lowest total was {lowest}. Here is how.", lowest=lowest
        )
    rounds = zip(played.turns, lines, strict=True)
    return {"summary": summary, "rounds": [_round(played.match.board, *each) for each in rounds]}


def _round(board: Board, turn: Turn, line: Line) -> HindsightRound:
    if line.score == turn.score:
        return {
            "heading": tr(
                "Round {round}: {score} couldn’t be bettered", round=turn.round, score=turn.score
            ),
            "steps": [],
        }
    own_steps = [(step.roll, step.move) for step in turn.steps]
    departure = next(index for index, step in enumerate(line.steps) if step != own_steps[index])
    steps = [
        HindsightStep(
            roll=list(roll),
            text=tr("Shut {move}", move=move_label(board, move)) if move else tr("Nothing fits"),
            departs=index == departure,
        )
        for index, (roll, move) in enumerate(line.steps)
    ]
    return {
        "heading": tr(
            "Round {round}: {best} instead of {score}",
            round=turn.round,
            best=line.score,
            score=turn.score,
        ),
        "steps": steps,
    }
