"""A match's review: a verdict, luck against choices, the costliest mistakes, then each turn."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypedDict

from shutbox.analysis.judge import Choice
from shutbox.analysis.review import TurnReview, costliest_first, luck_grade, review, with_main_goal
from shutbox.analysis.rounding import fixed, percent
from shutbox.formats import share
from shutbox.formats.links import query_of
from shutbox.formats.record import Record
from shutbox.formats.setup import Setup
from shutbox.game.match import Match
from shutbox.language.messages import (
    plural,
    tr,
    tr_later,
)
from shutbox.web.day.hindsight_view import Hindsight, hindsight_view
from shutbox.web.play.narration import headline, match_name
from shutbox.web.play.scoreboard import round_name
from shutbox.web.play.skill import MOST_ROUNDS
from shutbox.web.study.luck import effects
from shutbox.web.study.puzzle import Puzzle, puzzle_view, what_it_costs
from shutbox.web.study.turn_story import TurnStory, turn_story
from shutbox.web.words import Who, move_label, sentences

_MISTAKES_SHOWN = 3

_DICE = {
    -2: tr_later("Cruel dice."),
    -1: tr_later("Unkind dice."),
    0: tr_later("Fair dice."),
    1: tr_later("Kind dice."),
    2: tr_later("Golden dice."),
}
_CHANCE_IN_ONE_TURN = {
    "shut": tr_later("What each did to the chance to shut."),
    "win": tr_later("What each did to the chance to win."),
}
_CHANCE_IN_AN_AVERAGE_TURN = {
    "shut": tr_later("What each did to the chance to shut in an average turn."),
    "win": tr_later("What each did to the chance to win in an average turn."),
}
_SOME_TURNS = {
    "score": tr_later("This covers the turns that were played for points: {count} of {turns}."),
    "shut": tr_later("This covers the turns that were played to shut the box: {count} of {turns}."),
    "win": tr_later("This covers the turns that were played to win: {count} of {turns}."),
}


class Bar(TypedDict):
    gain: float
    """From -1 (the most harm in this picture) to 1."""
    text: str


class Mistake(TypedDict):
    round: str
    """Empty in a match of one round."""
    text: str
    puzzle: Puzzle


class PlayerReview(TypedDict):
    label: str
    colour: int
    verdict: str
    summary: str
    bars: list[Bar]
    caption: str
    mistakes: list[Mistake]
    turns: list[TurnStory]


class Review(TypedDict):
    name: str
    result: str
    note: str
    players: list[PlayerReview]
    is_solo: bool
    hindsight: Hindsight | None
    """For a finished box of the day."""
    practice: str
    """The query that opens practice under this match's rules."""
    packed: str


def review_view(record: Record, cast: Sequence[Who]) -> Review:
    played, setup = record.played(), record.setup
    match = played.match
    first_round = max(1, match.standings.round - MOST_ROUNDS + 1)
    turns = review(record, first_round)
    # The reader came for their own turns, so those go first.
    order = sorted(range(len(cast)), key=lambda seat: setup.seats[seat].kind != "person")
    by_seat = {seat: [each for each in turns if each.turn.seat == seat] for seat in order}
    note = plural(
        MOST_ROUNDS, "This covers the last {count} round.", "This covers the last {count} rounds."
    )
    return {
        "name": match_name(record),
        "result": headline(played, cast) if match.over else tr("An unfinished match"),
        "note": note if first_round > 1 else "",
        "players": [_player(match, cast[seat], own) for seat, own in by_seat.items() if own],
        "is_solo": len(cast) == 1,
        "hindsight": hindsight_view(played, record.day) if record.day and match.over else None,
        "practice": query_of(Setup(setup.rules, goal=setup.goal)),
        "packed": share.pack(record),
    }


def _player(match: Match, who: Who, turns: list[TurnReview]) -> PlayerReview:
    choices = [choice for turn in turns for choice in turn.choices]
    mistakes = costliest_first(match, turns)
    pictured = with_main_goal(turns)
    of_dice, of_choices = effects(pictured, are_all=len(pictured) == len(turns))
    longest = max(abs(of_dice.gain), abs(of_choices.gain)) or 1
    choices_mattered_more = abs(of_choices.gain) > abs(of_dice.gain)
    dice = tr(_DICE[luck_grade(match.rules, pictured)])
    return {
        "label": who.label,
        "colour": who.colour,
        "verdict": sentences(dice, _verdict(len(choices), len(mistakes), choices_mattered_more)),
        "summary": _summary(choices),
        "bars": [
            {"gain": float(effect.gain / longest), "text": effect.sentence}
            for effect in (of_dice, of_choices)
        ],
        "caption": _caption(match, pictured, len(turns)),
        "mistakes": [_mistake(match, *mistake) for mistake in mistakes[:_MISTAKES_SHOWN]],
        "turns": [turn_story(match, who, turn) for turn in turns],
    }


def _verdict(choices: int, mistakes: int, choices_mattered_more: bool) -> str:
    if not choices:
        return tr("Every move was forced.")
    if not mistakes:
        return tr("Perfectly played.")
    if choices_mattered_more:
        return tr("The choices made the difference.")
    if mistakes == 1:
        return tr("One choice to look at again.")
    return tr("Some choices to look at again.")


def _summary(choices: list[Choice]) -> str:
    if not choices:
        return ""
    best = sum(not choice.cost for choice in choices)
    helped = sum(choice.helped for choice in choices)
    accuracy = percent(Fraction(best, len(choices)), 0)
    return sentences(
        tr(
            "Best choices: {best} of {choices} ({accuracy}).",
            best=best,
            choices=len(choices),
            accuracy=accuracy,
        ),
        tr("Made with help: {helped}.", helped=helped) if helped else "",
    )


def _caption(match: Match, pictured: list[TurnReview], turn_count: int) -> str:
    goal = pictured[0].goal
    par = fixed(sum((turn.par for turn in pictured), Fraction()), 1)
    if goal != "score":
        captions = _CHANCE_IN_ONE_TURN if len(pictured) == 1 else _CHANCE_IN_AN_AVERAGE_TURN
        caption = tr(captions[goal])
    elif match.recipe.highest_wins:
        caption = tr("Against perfect play’s average of {par} left standing.", par=par)
    else:
        caption = tr("Against perfect play’s average of {par}.", par=par)
    if len(pictured) == turn_count:
        return caption
    return sentences(caption, tr(_SOME_TURNS[goal], count=len(pictured), turns=turn_count))


def _mistake(match: Match, turn: TurnReview, choice: Choice) -> Mistake:
    if choice.roll:
        made = tr("The move was {tiles}.", tiles=move_label(match.board, choice.chosen))
    else:
        made = tr("One die was rolled.") if choice.chosen == 1 else tr("Two dice were rolled.")
    cost = sentences(made, what_it_costs(choice.goal, choice.cost))
    return {
        "round": round_name(match, turn.turn.round),
        "text": sentences(cost, tr("Made with help.") if choice.helped else ""),
        "puzzle": puzzle_view(match.board, choice),
    }
