"""One turn of a review, roll by roll."""

from fractions import Fraction
from typing import Literal, TypedDict

from shutbox.analysis.judge import Choice
from shutbox.analysis.review import Event, TurnReview
from shutbox.analysis.rounding import fixed, percent
from shutbox.game.board import Board
from shutbox.game.match import Match
from shutbox.language.messages import all_of, plural_amount, tr, tr_later
from shutbox.web.play.scoreboard import round_name
from shutbox.web.study.luck import effects
from shutbox.web.study.puzzle import answer_label, cost_amount
from shutbox.web.words import Who, goal_value, measure, move_label, sentences

PointKind = Literal["start", "roll", "choice", "mistake"]

_JUDGED_FOR = {
    "score": tr_later("Judged for the lowest average."),
    "shut": tr_later("Judged for the best chance to shut the box."),
    "win": tr_later("Judged for the best chance to win."),
}
_CHANCE_WENT = {
    "shut": tr_later("The chance to shut went from {before} to {after}."),
    "win": tr_later("The chance to win went from {before} to {after}."),
}


class ChartPoint(TypedDict):
    kind: PointKind
    what: str
    value: float
    text: str


class TurnStory(TypedDict):
    name: str
    sentence: str
    goal: str
    measure: str
    points: list[ChartPoint]


def turn_story(match: Match, who: Who, turn: TurnReview) -> TurnStory:
    def point(kind: PointKind, what: str, value: Fraction) -> ChartPoint:
        text = goal_value(turn.goal, value, 1)
        return {"kind": kind, "what": what, "value": float(value), "text": text}

    points = [point("start", tr("Before the first roll"), turn.par)]
    for event in turn.events:
        points.append(point(_kind_of(event), _what_happened(match.board, event), event.after))
    return {
        "name": round_name(match, turn.turn.round) or tr("The turn"),
        "sentence": _summary(match, who, turn),
        "goal": _how_judged(match, turn),
        "measure": measure(turn.goal, match.recipe.highest_wins),
        "points": points,
    }


def _kind_of(event: Event) -> PointKind:
    if event.kind == "roll":
        return "roll"
    return "mistake" if event.choice and event.choice.cost else "choice"


def _what_happened(board: Board, event: Event) -> str:
    if event.kind == "roll":
        return tr("Rolled {dice}", dice=all_of(event.roll))
    if event.choice is None:
        return tr("Shut {move} (forced)", move=move_label(board, event.move))
    told = _choice_made(board, event.choice)
    return f"{told} · {tr('With help')}" if event.choice.helped else told


def _choice_made(board: Board, choice: Choice) -> str:
    chosen, best = (answer_label(board, choice, each) for each in (choice.chosen, choice.best))
    if choice.roll and choice.cost:
        return tr("Shut {chosen} ({best} was better)", chosen=chosen, best=best)
    if choice.roll:
        return tr("Shut {chosen} (best)", chosen=chosen)
    if choice.chosen == 1:
        return tr("Chose one die (two were better)") if choice.cost else tr("Chose one die (best)")
    return tr("Chose two dice (one was better)") if choice.cost else tr("Chose two dice (best)")


def _how_judged(match: Match, turn: TurnReview) -> str:
    parts = []
    if turn.settled:
        parts.append(tr("Winning no longer depended on this turn."))
    if turn.goal == "score" and match.recipe.highest_wins:
        parts.append(tr("Judged for the most points on average."))
    else:
        parts.append(tr(_JUDGED_FOR[turn.goal]))
    return sentences(*parts)


def _summary(match: Match, who: Who, turn: TurnReview) -> str:
    score = turn.turn.score
    if match.recipe.highest_wins:
        scored = who.says(
            tr("You left {n} standing."),
            tr("{name} left {n} standing."),
            tr("The computer left {n} standing."),
            n=score,
        )
    else:
        scored = who.says(
            tr("You scored {points}."),
            tr("{name} scored {points}."),
            tr("The computer scored {points}."),
            points=score,
        )
    if turn.goal == "score":
        against = tr("Perfect play averages {average}.", average=fixed(turn.par, 1))
    else:
        before, after = percent(turn.par, 1), percent(turn.result, 1)
        against = tr(_CHANCE_WENT[turn.goal], before=before, after=after)
    dice, choices = effects([turn])
    return sentences(scored, against, dice.sentence, choices.sentence, _points_lost_aside(turn))


def _points_lost_aside(turn: TurnReview) -> str:
    """A choice that could not change the turn's chance is judged in points instead."""
    lost = sum((each.cost for each in turn.choices if each.goal != turn.goal), Fraction())
    if not lost:
        return ""
    return plural_amount(
        cost_amount("score", lost),
        "Where that chance was not at stake, they cost {amount} points on average.",
    )
