"""Every figure that a page may quote, from the solver."""

import tomllib
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from pathlib import Path

from shutbox.analysis import rules_of_thumb
from shutbox.analysis.rounding import fixed, percent
from shutbox.analysis.solver import solve
from shutbox.analysis.strategy import Odds, odds_of, strategy_distribution
from shutbox.analysis.totals import chance_above, quantile, total_distribution
from shutbox.builder.articles import choices, examples, match_odds, probability
from shutbox.builder.articles.my_box import my_box
from shutbox.builder.articles.positions import TeachingPositions
from shutbox.builder.articles.rule_sets import (
    CROSSED,
    crossed,
    distinct,
    of_named_games,
    offered,
    one_change,
    solved,
)
from shutbox.formats.untrusted import Json
from shutbox.game.games import GAMES
from shutbox.game.rules import RULE_FIELDS, Format, Rules, recipe_of
from shutbox.web.study.rule_odds import RuleOdds, rule_odds
from shutbox.web.words import one_in


class Facts:
    choices = choices
    examples = examples
    match_odds = match_odds
    probability = probability
    under = staticmethod(solved)
    my_box = staticmethod(my_box)
    one_in = staticmethod(one_in)
    match_recipe = staticmethod(recipe_of)

    def __init__(self, published: Path) -> None:
        self._published = published
        # These take the standard solutions before the other rule sets push them out of the cache.
        self.lessons = TeachingPositions(solve(Rules(), "shut"), solve(Rules(), "score"))
        self.distribution = solve(Rules(), "score").distribution()
        self.standard = solved(Rules())
        self.combinations = crossed(CROSSED)
        self.compared = one_change(CROSSED)
        self.every_rule_set = distinct([*self.combinations, *of_named_games()])

    @property
    def baked_odds(self) -> list[RuleOdds]:
        """What the picker shows without Python, starting with the standard rules."""
        likely = [*one_change(RULE_FIELDS), *crossed(offered(*choices.LEADING))]
        return [rule_odds(*each) for each in distinct([*likely, *self.every_rule_set])]

    def rule_of_thumb(self, name: str, rules: Rules | None = None) -> Odds:
        """`name` is that of a strategy in analysis/rules_of_thumb.py."""
        return odds_of(_scores_by(name, rules or Rules()))

    def never_plays_to_win(self, formats: Iterable[Format]) -> bool:
        return not any(recipe_of(format).plays_to_win for format in formats)

    def chance_of(self, scores: Iterable[int]) -> Fraction:
        """Standard rules, playing for the lowest score."""
        return sum((self.distribution.get(score, Fraction()) for score in scores), Fraction())

    @property
    def median(self) -> int:
        return quantile(self.distribution, Fraction(1, 2))

    def perfect_beats(self, rule_of_thumb: str, rounds: int) -> Fraction:
        """The chance that perfect play for score gets the lower total. A tie counts as half."""
        other = total_distribution(_scores_by(rule_of_thumb, Rules()), rounds)
        share = Fraction()
        for total, chance in match_odds.totals(rounds).items():
            share += chance * (chance_above(other, total) + other.get(total, Fraction()) / 2)
        return share

    def named_games_by_rules(self) -> dict[Rules, list[str]]:
        """The keys of the games that share each set of turn rules, and so share their odds."""
        keys: dict[Rules, list[str]] = {}
        for key, game in GAMES.items():
            keys.setdefault(game.rules, []).append(key)
        return keys

    @property
    def published(self) -> list[Json]:
        """Other people's figures, each with ours for the same rules and way of playing."""
        figures: list[Json] = tomllib.loads(self._published.read_text("utf-8"))["figure"]
        for figure in figures:
            rules = Rules(**figure["rules"])
            if "rule_of_thumb" in figure:
                odds = self.rule_of_thumb(figure["rule_of_thumb"], rules)
            else:
                odds = getattr(self.under(rules), figure["goal"])
            figure["ours"] = getattr(odds, figure["measure"])
            digits = figure["quoted"].rstrip("%")
            places = figure["places"] = len(digits.partition(".")[2])
            # The same digits, with this language's decimal mark.
            if figure["quoted"].endswith("%"):
                figure["quoted"] = percent(Fraction(digits) / 100, places)
            else:
                figure["quoted"] = fixed(Fraction(digits), places)
        return figures


@cache
def _scores_by(name: str, rules: Rules) -> dict[int, Fraction]:
    return strategy_distribution(rules, getattr(rules_of_thumb, name))
