"""The result of Today's box."""

from fractions import Fraction
from typing import Literal

from shutbox.analysis.review import TurnReview, review
from shutbox.analysis.rounding import percent
from shutbox.formats.record import Played
from shutbox.game.daily import Day
from shutbox.language.messages import tr
from shutbox.web.day.hindsight import perfect_total
from shutbox.web.shapes import Figure, Result

_SMALL_LOSS = 2
"""Points, on average, that a round's choices gave away."""


def day_result(played: Played, day: Day, solo: Result) -> Result:
    turns = review(played.record)
    total, perfect = played.match.totals[0], perfect_total(day)
    choices = [choice for each in turns for choice in each.choices]
    best = sum(not choice.cost for choice in choices)
    accuracy = percent(Fraction(best, len(choices)) if choices else 1, 0)
    faultless = best == len(choices)
    heading, mood = _verdict(total, perfect, faultless)
    marks = [_mark(each) for each in turns]

    if faultless:
        lines = [tr("Not one mistake all day. Well played!")]
    else:
        lines = [tr("You made the best choice in {best} of {all}.", best=best, all=len(choices))]
    late = ""
    if day.is_late(played.record.started):
        late = tr("This box was played late.")
        lines.append(late)
    scores = tr(
        "Total {total} · perfect play {perfect} · best choices {accuracy}",
        total=total,
        perfect=perfect,
        accuracy=accuracy,
    )
    return {
        "heading": heading,
        "mood": mood,
        "figure": {"label": tr("Total"), "value": str(total)},
        "lines": lines,
        "skill": None if faultless else solo["skill"],
        "next_box": None,
        "beside": [
            {"label": tr("Perfect play on these dice"), "value": str(perfect)},
        ],
        "table": [],
        "marks": marks,
        "share": "\n".join(["".join(mark["value"] for mark in marks), scores, late]).strip(),
        "link": f"day={day.date.isoformat()}",
        "personal": None,
    }


def _verdict(
    total: int, perfect: int, faultless: bool
) -> tuple[str, Literal["won", "level", "lost"]]:
    if total < perfect:
        return tr("You beat perfect play!"), "won"
    if total == perfect:
        return tr("You matched perfect play!"), "won"
    if faultless:
        # Two moves can be equally good on average, and yet fare differently on these dice.
        return tr("Faultless!"), "level"
    return tr("Not this time"), "lost"


def _mark(turn: TurnReview) -> Figure:
    """How well the round was played, which gives no roll away. Each has a shape of its own."""
    if not turn.turn.score:
        return {"value": "⭐", "label": tr("Shut the box")}
    if not turn.mistakes:
        return {"value": "🟢", "label": tr("No mistakes")}
    if turn.mistakes < _SMALL_LOSS:
        return {"value": "🔶", "label": tr("A small slip")}
    return {"value": "🟥", "label": tr("A costly choice")}
