"""One position in practice, with all that is shown once it is answered."""

from typing import TypedDict

from shutbox.analysis.bad_habits import HABITS, habit_of
from shutbox.analysis.drills import Spot, choice_at
from shutbox.analysis.revision import Revision
from shutbox.game.tiles import tiles_of
from shutbox.variants.kit import listed
from shutbox.web.chosen import Chosen, query_from
from shutbox.web.positions import position_fields
from shutbox.web.views.puzzle import Puzzle, answer_label, puzzle_view
from shutbox.web.views.ranking import Ranking
from shutbox.web.words import move_label, sentences

_ORIGINS = {
    "match": "This one caught you out in a game.",
    "practice": "You missed this one before. Have another go.",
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
    best = listed((answer_label(board, choice, answer) for answer in right), "or")
    best_way = f"It’s best to shut {best}." if spot.roll else f"It’s best to roll {best}."

    def outcome(answer: int) -> Outcome:
        habit = habit_of(board, choice._replace(chosen=answer))
        odds, stars = figures[answer]
        return {
            "id": answer,
            "label": answer_label(board, choice, answer),
            "odds": odds,
            "best": stars,
            "habit": habit or "",
            "lesson": sentences(best_way, HABITS[habit].advice) if habit else "",
        }

    note, puzzle = revision.note_on(spot), puzzle_view(board, choice)
    dice = f"Dice: {listed(spot.roll)}." if spot.roll else ""
    return {
        "spot": {"open": list(tiles_of(spot.position)), "roll": list(spot.roll)},
        "origin": _ORIGINS[note.source] if note else "",
        "spoken": sentences(f"Open: {move_label(board, spot.position)}.", dice, puzzle["prompt"]),
        "puzzle": puzzle,
        "heading": "Shut" if spot.roll else "Roll",
        "columns": ranking.columns,
        "outcomes": [outcome(answer) for answer in figures],
        "query": query_from(position_fields(*spot) | chosen),
    }


def standing(revision: Revision) -> str:
    book, waiting = revision.notebook, len(revision.notes)
    score = f"{book.right:,} of {book.answered:,} right." if book.answered else ""
    if not waiting:
        return score
    to_retry = "1 mistake to retry." if waiting == 1 else f"{waiting} mistakes to retry."
    return sentences(score, to_retry)
