"""The odds page's answers about more than one turn. All suppose perfect play."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from shutbox.analysis.solver import solve
from shutbox.analysis.totals import quantile, total_distribution
from shutbox.analysis.winning import contest_of
from shutbox.builder.articles.rule_sets import solved
from shutbox.game.match import Match
from shutbox.game.rules import Format, Rules


@cache
def one_round_by_seat(shut_wins: bool, players: int = 2) -> list[Fraction]:
    """The chances of players who all play to win the standard game."""
    contest, stage = contest_of(Match.start(Rules(), Format(shut_wins=shut_wins), [""] * players))
    return list(contest.chances(stage)[1:])


def first_to_shut_by_seat(rules: Rules, players: int) -> list[Fraction]:
    """A seat gets its go only if all before it missed. A round that all miss changes nothing."""
    miss = 1 - solved(rules).shut.shut_chance
    gets_a_go = [miss**seat for seat in range(players)]
    return [chance / sum(gets_a_go) for chance in gets_a_go]


def shut_within(turns: int) -> dict[int, Fraction]:
    """The chance of having shut the standard box by each turn, up to this one."""
    miss = 1 - solved(Rules()).shut.shut_chance
    return {turn: 1 - miss**turn for turn in range(1, turns + 1)}


def first_turn_with(chances: Mapping[int, Fraction], in_ten: int) -> int:
    return next(turn for turn, chance in chances.items() if chance >= Fraction(in_ten, 10))


@cache
def totals(rounds: int) -> dict[int, Fraction]:
    """On the standard box, playing for score."""
    return total_distribution(solve(Rules()).distribution(), rounds)


def total_reached(rounds: int, times: int, out_of: int) -> int:
    """The lowest total that is equalled or beaten in at least this share of matches."""
    return quantile(totals(rounds), Fraction(times, out_of))
