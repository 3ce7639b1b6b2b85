"""One position in practice, with all that is shown once it is answered."""

from typing import TypedDict

from shutbox.analysis.bad_habits import HABITS, habit_of
from shutbox.analysis.drills import Spot, choice_at
from shutbox.game.board import Board
from shutbox.game.dice import ROLLS, WAYS
from shutbox.game.tiles import Mask, tiles_of
from shutbox.language.messages import all_of, any_of, number, plural, tr, tr_as, tr_later
from shutbox.web.play.ranking import Ranking
from shutbox.web.study.chosen import Chosen, query_from
from shutbox.web.study.positions import position_fields
from shutbox.web.study.puzzle import Puzzle, answer_label, puzzle_view
from shutbox.web.study.revision import Revision
from shutbox.web.words import move_label, sentences

_ORIGINS = {
    "match": tr_later("This one caught you out in a game."),
    "practice": tr_later("You missed this one before. Have another go."),
}


class SpotView(TypedDict):
    open: list[int]
    roll: list[int]


class Outcome(TypedDict):
    id: int
    """Its answer's, in the puzzle."""
    label: str
    odds: list[str]
    best: list[bool]
    habit: str
    """The id of the habit that it shows. Empty for a right answer."""
    lesson: str
    """What to say after it is chosen."""
    leaves: str
    """Which rolls could be played after it."""


class Question(TypedDict):
    spot: SpotView
    origin: str
    """Empty unless it is one of the player's own mistakes."""
    spoken: str
    """The position, for a screen reader."""
    puzzle: Puzzle
    heading: str
    columns: list[str]
    outcomes: list[Outcome]
    query: str
    """Opens the same position in the advisor."""


def question_view(revision: Revision, chosen: Chosen, spot: Spot) -> Question:
    ranking = Ranking.of(revision.rules, revision.goal)
    board, choice = ranking.board, choice_at(revision.rules, revision.goal, spot)
    figures = (
        ranking.moves(*spot)
        if spot.roll
        else {each["count"]: (each["odds"], each["best"]) for each in ranking.dice(spot.position)}
    )
    right = [answer for answer in choice.values if not choice.cost_of(answer)]
    if spot.roll:
        best = any_of(move_label(board, answer) for answer in right)
        best_way = tr("It’s best to shut {best}.", best=best)
    else:
        best_way = (
            tr("It’s best to roll one die.") if right == [1] else tr("It’s best to roll two dice.")
        )

    def outcome(answer: int) -> Outcome:
        habit = habit_of(board, choice._replace(chosen=answer))
        odds, stars = figures[answer]
        return {
            "id": answer,
            "label": answer_label(board, choice, answer),
            "odds": odds,
            "best": stars,
            "habit": habit or "",
            "leaves": _rolls_left(board, spot.position ^ answer, ranking)
            if spot.roll
            else _playable(board, spot.position, answer),
            "lesson": sentences(best_way, tr(HABITS[habit].advice)) if habit else "",
        }

    note, puzzle = revision.note_on(spot), puzzle_view(board, choice)
    dice = tr("Dice: {dice}.", dice=all_of(spot.roll)) if spot.roll else ""
    return {
        "spot": {"open": list(tiles_of(spot.position)), "roll": list(spot.roll)},
        "origin": tr(_ORIGINS[note.source]) if note else "",
        "spoken": sentences(
            tr("Open: {tiles}.", tiles=move_label(board, spot.position)), dice, puzzle["prompt"]
        ),
        "puzzle": puzzle,
        "heading": tr_as("verb", "Shut") if spot.roll else tr_as("verb", "Roll"),
        "columns": ranking.columns,
        "outcomes": [outcome(answer) for answer in figures],
        "query": query_from(position_fields(*spot) | chosen),
    }


def _rolls_left(board: Board, position: Mask, ranking: Ranking) -> str:
    if not position:
        return tr("The box is shut.")
    return _playable(board, position, ranking.dice(position)[0]["count"])


def _playable(board: Board, position: Mask, dice: int) -> str:
    dead = {roll: ways for roll, ways in ROLLS[dice].items() if not board.moves(position, roll)}
    ways = WAYS - sum(dead.values())
    if dice == 1:
        fit = plural(
            ways // 6,
            "With one die, {count} roll in 6 fits.",
            "With one die, {count} rolls in 6 fit.",
        )
    else:
        fit = plural(ways, "{count} roll in 36 fits.", "{count} rolls in 36 fit.")
    totals = sorted({sum(roll) for roll in ROLLS[dice] if roll not in dead})
    names_totals = totals and dead and board.recipe.adds_the_dice
    return sentences(
        fit, tr("You can play {totals}.", totals=any_of(totals)) if names_totals else ""
    )


def standing(revision: Revision) -> str:
    book, waiting = revision.notebook, len(revision.notes)
    parts = []
    if book.answered:
        right, answered = number(book.right), number(book.answered)
        parts.append(tr("{right} of {answered} right.", right=right, answered=answered))
    if waiting:
        parts.append(plural(waiting, "{count} mistake to retry.", "{count} mistakes to retry."))
    return sentences(*parts)
