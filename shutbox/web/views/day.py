"""The result of Today's box."""

from fractions import Fraction

from shutbox.analysis.hindsight import hindsight_line, perfect_score
from shutbox.analysis.review import TurnReview, review
from shutbox.analysis.rounding import percent
from shutbox.formats.record import Played
from shutbox.game.daily import Day
from shutbox.web.views.shapes import Result
from shutbox.web.words import counted


def day_result(played: Played, day: Day) -> Result:
    turns = review(played.record)
    rounds = [each.turn.round for each in turns]
    choices = [choice for each in turns for choice in each.choices]
    best = sum(not choice.cost for choice in choices)
    accuracy = percent(Fraction(best, len(choices)) if choices else 1, 0)
    total, marks = played.match.totals[0], "".join(map(_mark, turns))
    heading = f"Box {day.number}{' (played late)' * day.is_late(played.record.started)}"
    return {
        "heading": heading,
        "figure": {"label": "Total", "value": str(total)},
        "lines": [
            f"You made the best choice {counted(best, 'time')} out of {len(choices)} ({accuracy})."
        ],
        "beside": [
            {
                "label": "Perfect play on these dice",
                "value": str(sum(perfect_score(day, number) for number in rounds)),
            },
            {
                "label": "Best with hindsight",
                "value": str(sum(hindsight_line(day, number).score for number in rounds)),
            },
        ],
        "table": [],
        "share": f"Shut the Box: {heading}\n{marks}\nTotal {total} · best choices {accuracy}",
        "link": f"day={day.date.isoformat()}",
        "personal": None,
    }


def _mark(turn: TurnReview) -> str:
    """How well the round was played, which gives no roll away."""
    if not turn.turn.score:
        return "⭐"
    return "🟩" if not turn.mistakes else "🟨" if turn.mistakes < 2 else "🟥"
