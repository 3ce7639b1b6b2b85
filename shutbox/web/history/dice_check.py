"""The site's dice beside fair ones."""

from collections import Counter
from fractions import Fraction
from math import isqrt
from typing import TypedDict

from shutbox.analysis.rounding import fixed, rounded_down, rounded_up
from shutbox.game.dice import FACES, ROLLS, WAYS
from shutbox.language.messages import plural, tr, tr_later
from shutbox.web.history.tally import Tally, row_of

_CHARTS = {
    ("person", 2): tr_later("Your rolls, two dice"),
    ("computer", 2): tr_later("The computer’s rolls, two dice"),
    ("person", 1): tr_later("Your rolls, one die"),
    ("computer", 1): tr_later("The computer’s rolls, one die"),
}


class DiceBar(TypedDict):
    total: int
    seen: int
    fair: float
    fair_text: str
    low: int
    high: int


class DiceChart(TypedDict):
    name: str
    summary: str
    bars: list[DiceBar]


class DiceCheck(TypedDict):
    verdict: str
    """Empty before the first roll."""
    charts: list[DiceChart]


def dice_check(totals: Tally) -> DiceCheck:
    charts = []
    dice_thrown = pips = 0
    for (roller, dice), name in _CHARTS.items():
        seen = Counter(
            {int(total): n for total, n in row_of(totals, "rolls", roller, str(dice)).items()}
        )
        dice_thrown += dice * seen.total()
        pips += sum(total * times for total, times in seen.items())
        if seen.total() >= WAYS:
            charts.append(_chart(name, dice, seen))
    return {"verdict": _verdict(dice_thrown, pips) if dice_thrown else "", "charts": charts}


def _verdict(dice: int, pips: int) -> str:
    """Fair dice stay within three standard deviations of their average all but 3 times in 1,000."""
    if dice < 2 * WAYS:
        return tr("It is too soon to say whether the dice are fair.")
    mean = Fraction(sum(FACES), len(FACES))
    variance = sum((face - mean) ** 2 for face in FACES) / len(FACES)
    if (pips - dice * mean) ** 2 <= 9 * dice * variance:
        return tr("The dice have been falling as fair dice do.")
    if pips > dice * mean:
        return tr("The dice have been running unusually high.")
    return tr("The dice have been running unusually low.")


def _chart(name: str, dice: int, seen: Counter[int]) -> DiceChart:
    fair: Counter[int] = Counter()
    for roll, ways in ROLLS[dice].items():
        fair[sum(roll)] += ways
    count = seen.total()
    bars = [_bar(total, seen[total], count, ways) for total, ways in sorted(fair.items())]
    rolls = plural(
        count,
        "{count} roll, averaging {average}; fair dice average {fair}.",
        "{count} rolls, averaging {average}; fair dice average {fair}.",
        average=_average(seen),
        fair=_average(fair),
    )
    usual = sum(bar["seen"] in range(bar["low"], bar["high"] + 1) for bar in bars)
    verdict = tr("Totals within the usual range: {usual} of {all}.", all=len(bars), usual=usual)
    return {"name": tr(name), "summary": f"{rolls} {verdict}", "bars": bars}


def _average(times_by_total: Counter[int]) -> str:
    pips = sum(total * times for total, times in times_by_total.items())
    return fixed(Fraction(pips, times_by_total.total()))


def _bar(total: int, seen: int, count: int, ways: int) -> DiceBar:
    """The usual range is two standard deviations either side of fair, widened to whole rolls."""
    fair = Fraction(count * ways, WAYS)
    two_deviations = Fraction(isqrt(4 * count * ways * (WAYS - ways)), WAYS)
    return {
        "total": total,
        "seen": seen,
        "fair": float(fair),
        "fair_text": fixed(fair, 1),
        "low": max(0, rounded_down(fair - two_deviations)),
        "high": min(count, rounded_up(fair + two_deviations)),
    }
