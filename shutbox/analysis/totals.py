"""The total of several turns, and how a score ranks among those that could have come."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import lcm

Distribution = Mapping[int, Fraction]
"""The chance of each score, lowest score first."""


def total_distribution(scores: Distribution, rounds: int) -> dict[int, Fraction]:
    """The chance of each total of this many turns, each of which has these scores."""
    # Whole numbers of ways add up many times faster than fractions do.
    all_ways = lcm(*(chance.denominator for chance in scores.values()))
    ways_to_score = {score: int(chance * all_ways) for score, chance in scores.items()}
    ways_to_total = Counter({0: 1})
    for _ in range(rounds):
        following: Counter[int] = Counter()
        for total, ways_so_far in ways_to_total.items():
            for score, ways in ways_to_score.items():
                following[total + score] += ways_so_far * ways
        ways_to_total = following
    return {
        total: Fraction(ways, all_ways**rounds) for total, ways in sorted(ways_to_total.items())
    }


def chance_above(scores: Distribution, score: int) -> Fraction:
    """The chance of doing worse than this score."""
    return sum((chance for each, chance in scores.items() if each > score), Fraction())


def quantile(scores: Distribution, share: Fraction) -> int:
    """The lowest score that at least this share of results equal or beat. A half is the median."""
    so_far = Fraction()
    for score, chance in scores.items():
        so_far += chance
        if so_far >= share:
            return score
    raise ValueError(f"a share cannot be above 1, as {share} is")
