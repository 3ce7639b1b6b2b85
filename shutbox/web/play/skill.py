"""Luck or skill, in one line for the card."""

from fractions import Fraction

from shutbox.analysis.judge import Choice
from shutbox.analysis.review import TurnReview, costliest_first, luck_grade, review, with_main_goal
from shutbox.analysis.rounding import percent, rounded
from shutbox.formats.record import Played
from shutbox.game.rules import Rules
from shutbox.language.messages import plural, tr, tr_later
from shutbox.web.play.target import may_have_a_child
from shutbox.web.shapes import Skill

MOST_ROUNDS = 50
"""Of a longer match, only the last are looked at."""

_PERFECTLY_PLAYED = {
    -2: tr_later("Perfectly played, rotten dice"),
    -1: tr_later("Perfectly played, unkind dice"),
    0: tr_later("Perfectly played, middling dice"),
    1: tr_later("Perfectly played, kind dice"),
    2: tr_later("Perfectly played, golden dice"),
}


def own_turns(played: Played) -> list[TurnReview]:
    """Those of the one person at this device. A child is never told what perfect play would do."""
    record, match = played.record, played.match
    people = [n for n, seat in enumerate(record.setup.seats) if seat.kind == "person"]
    would_keep_waiting = record.is_very_long or (match.board.is_big and len(match.names) > 1)
    if len(people) != 1 or may_have_a_child(record.setup) or would_keep_waiting:
        return []
    return review(record, match.standings.round - MOST_ROUNDS + 1, people[0])


def skill_shown(played: Played) -> Skill | None:
    turns = own_turns(played)
    if not turns:
        return None
    if mistakes := costliest_first(played.match, turns):
        return {"line": _what_it_cost(mistakes[0][1]), "can_retry": True}
    if any(choice.helped for turn in turns for choice in turn.choices):
        return {"line": tr("Perfectly played, with a little help"), "can_retry": False}
    return perfectly_played(played.match.rules, turns)


def perfectly_played(rules: Rules, turns: list[TurnReview]) -> Skill:
    grade = luck_grade(rules, with_main_goal(turns))
    return {"line": tr(_PERFECTLY_PLAYED[grade]), "can_retry": False}


def _what_it_cost(choice: Choice) -> str:
    before, after = (percent(choice.values[each], 0) for each in (choice.best, choice.chosen))
    if choice.goal == "score" and choice.cost >= Fraction(1, 2):
        return plural(
            int(rounded(choice.cost, 0)),
            "One choice cost you about {count} point",
            "One choice cost you about {count} points",
        )
    if choice.goal != "score" and before != after:
        return tr("One choice cut your chance from {before} to {after}", before=before, after=after)
    return tr("Very nearly perfect")
