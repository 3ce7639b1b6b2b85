"""How well one player chooses under one set of rules, and how that has changed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypedDict

from shutbox.analysis.bad_habits import HABITS
from shutbox.analysis.given_away import given_away_by_rules_of_thumb
from shutbox.analysis.rounding import fixed, rounded_up
from shutbox.analysis.solver import solve
from shutbox.formats.links import query_of
from shutbox.formats.setup import Setup
from shutbox.game.rules import Rules
from shutbox.language.messages import (
    plural,
    plural_amount,
    tr,
    tr_later,
)
from shutbox.web.history.tally import PARTS_OF_A_POINT, Tally, rows_of, rules_id, rules_with_id
from shutbox.web.words import sentences

_MOST_POINTS = 12
_FEWEST_TURNS_IN_A_POINT = 5
_RECENT_TURNS = 100
# A habit is named only if it keeps happening, and costs a noticeable share of an average score.
_FEWEST_TURNS_FOR_A_HABIT = 10
_FEWEST_TIMES = 3
_LEAST_SHARE_OF_PAR = Fraction(1, 200)

_RULES_OF_THUMB = {
    "highest-tile": tr_later("Always the highest tile"),
    "fewest-tiles": tr_later("Always the fewest tiles"),
}

BakedRulesOfThumb = dict[str, dict[str, str]]
"""By the id of a rule set: the points that each rule of thumb gives away, as exact fractions."""


class ProgressPoint(TypedDict):
    first: int
    last: int
    """Days since 1970."""
    turns: int
    value: float
    text: str


class RuleOfThumb(TypedDict):
    label: str
    value: float
    text: str


class CostliestHabit(TypedDict):
    name: str
    evidence: str
    advice: str
    query: str
    """For the practice page."""


class Progress(TypedDict):
    par: str
    summary: str
    points: list[ProgressPoint]
    rules_of_thumb: list[RuleOfThumb]
    habit: CostliestHabit | None


class _Period(NamedTuple):
    """One or more days of unhelped turns."""

    first: int
    last: int
    counts: Counter[str]

    @property
    def turns(self) -> int:
        return self.counts["turns"]

    def given_away(self, habits: Iterable[str] = HABITS) -> Fraction:
        """In an average turn. The page adds in floating point, so a huge sum may be a float."""
        parts = sum(int(self.counts[f"cost|{habit}"]) for habit in habits)
        return Fraction(parts, PARTS_OF_A_POINT * self.turns)


_Days = Sequence[tuple[int, Mapping[str, int]]]


def baked_rules_of_thumb(rules: Rules) -> BakedRulesOfThumb:
    """For the build. Working these out in a browser would take most of History's first opening."""
    given_away = given_away_by_rules_of_thumb(rules)
    return {rules_id(rules): {id: str(points) for id, points in given_away.items()}}


def progress_view(totals: Tally, rule_set: str, player: str, baked: BakedRulesOfThumb) -> Progress:
    rules, rows = rules_with_id(rule_set), rows_of(totals, "choices", rule_set, player)
    days = sorted((int(day), counts) for (day,), counts in rows if counts.get("turns"))
    par = solve(rules).odds().mean_score
    progress = Progress(
        par=tr("Perfect play averages {average} a turn.", average=fixed(par, 1)),
        summary=tr(
            "Finish a turn without hints, and this shows what your choices cost, luck aside."
        ),
        points=[],
        rules_of_thumb=[],
        habit=None,
    )
    if days:
        recent = _recent(days)
        progress["summary"] = _summary(recent)
        progress["points"] = [_point(period) for period in _chart_periods(days)]
        progress["rules_of_thumb"] = _rules_of_thumb(rules, baked)
        progress["habit"] = _habit(recent, rules, par)
    return progress


def _period(days: _Days) -> _Period:
    total: dict[str, int] = {}
    for _, counts in days:
        for counter, amount in counts.items():
            total[counter] = total.get(counter, 0) + amount
    return _Period(days[0][0], days[-1][0], Counter(total))


def _recent(days: _Days) -> _Period:
    first, turns = len(days), 0
    while first > 0 and turns < _RECENT_TURNS:
        first -= 1
        turns += days[first][1]["turns"]
    return _period(days[first:])


def _chart_periods(days: _Days) -> list[_Period]:
    """Whole days, gathered so that each point of the chart stands for about as many turns."""
    all_turns = sum(counts["turns"] for _, counts in days)
    enough = max(_FEWEST_TURNS_IN_A_POINT, rounded_up(Fraction(all_turns, _MOST_POINTS)))
    starts, turns = [0], 0
    for index, (_, counts) in enumerate(days):
        if turns >= enough:
            starts.append(index)
            turns = 0
        turns += counts["turns"]
    # A last point of very few turns would jump about, so it joins the one before.
    if len(starts) > 1 and 2 * turns < enough:
        starts.pop()
    ends = [*starts[1:], len(days)]
    return [_period(days[start:end]) for start, end in zip(starts, ends, strict=True)]


def _point(period: _Period) -> ProgressPoint:
    value = period.given_away()
    return {
        "first": period.first,
        "last": period.last,
        "turns": period.turns,
        "value": float(value),
        "text": _points(value),
    }


def _rules_of_thumb(rules: Rules, baked: BakedRulesOfThumb) -> list[RuleOfThumb]:
    if rules_id(rules) in baked:
        given_away = {id: Fraction(text) for id, text in baked[rules_id(rules)].items()}
    else:
        given_away = given_away_by_rules_of_thumb(rules)
    return [
        {"label": tr(_RULES_OF_THUMB[id]), "value": float(value), "text": _points(value)}
        for id, value in given_away.items()
    ]


def _summary(recent: _Period) -> str:
    span = plural(
        recent.turns,
        "This covers the last {count} turn without hints.",
        "This covers the last {count} turns without hints.",
    )
    if not recent.given_away():
        return sentences(tr("Not a point given away!"), span)
    return sentences(
        plural_amount(_points(recent.given_away()), "That’s {amount} points a turn."), span
    )


def _habit(recent: _Period, rules: Rules, par: Fraction) -> CostliestHabit | None:
    repeated = [id for id in HABITS if recent.counts[f"times|{id}"] >= _FEWEST_TIMES]
    if not repeated or recent.turns < _FEWEST_TURNS_FOR_A_HABIT:
        return None
    id = max(repeated, key=lambda each: recent.given_away([each]))
    cost, times = recent.given_away([id]), recent.counts[f"times|{id}"]
    if cost < par * _LEAST_SHARE_OF_PAR:
        return None
    return {
        "name": tr(HABITS[id].name),
        "evidence": sentences(
            plural(times, "It happened {count} time lately.", "It happened {count} times lately."),
            plural_amount(_points(cost), "That’s {amount} points a turn."),
        ),
        "advice": tr(HABITS[id].advice),
        "query": f"habit={id}&{query_of(Setup(rules))}",
    }


def _points(value: Fraction) -> str:
    return fixed(value, 2 if value < 100 else 0)
