"""How well one player chooses under one set of rules, and how that has changed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypedDict

from shutbox.analysis.given_away import given_away_by_thumbs
from shutbox.analysis.rounding import fixed
from shutbox.analysis.slips import SLIPS
from shutbox.analysis.solver import solve
from shutbox.formats.history_tally import PARTS_OF_A_POINT, Tally, rows_of, rules_with_id
from shutbox.formats.links import query_of, settings_id
from shutbox.formats.setup import Setup
from shutbox.game.rules import Rules
from shutbox.web.words import counted

_MOST_POINTS = 12
_FEWEST_TURNS_IN_A_POINT = 5
_RECENT_TURNS = 100
# A habit is named only if it keeps happening, and costs a noticeable share of an average score.
_FEWEST_TURNS_FOR_A_HABIT = 10
_FEWEST_TIMES = 3
_LEAST_SHARE_OF_PAR = Fraction(1, 200)

_THUMBS = {"highest-tile": "Always the highest tile", "fewest-tiles": "Always the fewest tiles"}


class ProgressPoint(TypedDict):
    first: int
    last: int
    """Days since 1970."""
    turns: int
    value: float
    text: str


class Yardstick(TypedDict):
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
    yardsticks: list[Yardstick]
    habit: CostliestHabit | None


class _Spell(NamedTuple):
    """One or more days of unhelped turns."""

    first: int
    last: int
    counts: Counter[str]

    @property
    def turns(self) -> int:
        return self.counts["turns"]

    def given_away(self, slips: Sequence[str] = tuple(SLIPS)) -> Fraction:
        """In an average turn. The page adds in floating point, so a huge sum may be a float."""
        parts = sum(int(self.counts[f"cost|{slip}"]) for slip in slips)
        return Fraction(parts, PARTS_OF_A_POINT * self.turns)


_Days = Sequence[tuple[int, Mapping[str, int]]]


def progress_view(totals: Tally, rules_id: str, player: str) -> Progress:
    rules, rows = rules_with_id(rules_id), rows_of(totals, "choices", rules_id, player)
    days = sorted((int(day), counts) for (day,), counts in rows if counts.get("turns"))
    par = solve(rules).odds().mean_score
    progress = Progress(
        par=f"Perfect play averages {fixed(par, 1)} a turn.",
        summary="Finish a turn without hints, and this shows what your choices cost, luck aside.",
        points=[],
        yardsticks=[],
        habit=None,
    )
    if days:
        recent = _spells(days[::-1], _RECENT_TURNS)[0]
        progress["summary"] = _summary(recent)
        progress["points"] = [_point(spell) for spell in _chart_spells(days)]
        progress["yardsticks"] = [
            {"label": _THUMBS[id], "value": float(value), "text": _points(value)}
            for id, value in given_away_by_thumbs(rules).items()
        ]
        progress["habit"] = _habit(recent, rules, par)
    return progress


def _spells(days: _Days, least: int) -> list[_Spell]:
    """Each has at least this many turns, but for the last."""
    spells: list[_Spell] = []
    for day, counts in days:
        first, _, gathered = (
            spells.pop() if spells and spells[-1].turns < least else (day, day, Counter[str]())
        )
        for counter, amount in counts.items():
            gathered[counter] += amount
        spells.append(_Spell(first, day, gathered))
    return spells


def _chart_spells(days: _Days) -> list[_Spell]:
    turns = sum(counts["turns"] for _, counts in days)
    least = max(_FEWEST_TURNS_IN_A_POINT, -(-turns // _MOST_POINTS))
    spells = _spells(days, least)
    if len(spells) > 1 and 2 * spells[-1].turns < least:
        before, scrap = spells[-2:]
        spells[-2:] = [_Spell(before.first, scrap.last, before.counts + scrap.counts)]
    return spells


def _point(spell: _Spell) -> ProgressPoint:
    value = spell.given_away()
    return {
        "first": spell.first,
        "last": spell.last,
        "turns": spell.turns,
        "value": float(value),
        "text": _points(value),
    }


def _summary(recent: _Spell) -> str:
    turns = "turn" if recent.turns == 1 else counted(recent.turns, "turn")
    if not recent.given_away():
        return f"Not a point given away in the last {turns} without hints."
    return f"{_points(recent.given_away())} points a turn, over the last {turns} without hints."


def _habit(recent: _Spell, rules: Rules, par: Fraction) -> CostliestHabit | None:
    repeated = [id for id in SLIPS if recent.counts[f"times|{id}"] >= _FEWEST_TIMES]
    if not repeated or recent.turns < _FEWEST_TURNS_FOR_A_HABIT:
        return None
    id = max(repeated, key=lambda each: recent.given_away([each]))
    if (cost := recent.given_away([id])) < par * _LEAST_SHARE_OF_PAR:
        return None
    times = counted(recent.counts[f"times|{id}"], "time")
    return {
        "name": SLIPS[id].name,
        "evidence": f"It happened {times} in the last {counted(recent.turns, 'turn')}, "
        f"and cost {_points(cost)} points a turn.",
        "advice": SLIPS[id].advice,
        "query": f"habit={id}&{query_of(Setup(rules))}",
    }


def _points(value: Fraction) -> str:
    return fixed(value, 2 if value < 100 else 0)


def baked_rules_of_thumb(rules: Rules) -> dict[str, dict[str, str]]:
    """For the build. Working these out in a browser would take most of History's first opening."""
    given_away = given_away_by_thumbs(rules)
    return {settings_id(Setup(rules)): {id: str(points) for id, points in given_away.items()}}
