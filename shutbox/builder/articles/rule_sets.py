"""Which rule sets the pages and the odds files list, and their odds."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from shutbox.analysis.solver import solve
from shutbox.analysis.strategy import Odds
from shutbox.game.games import GAMES, rules_name
from shutbox.game.rules import Rules
from shutbox.variants import SETTINGS
from shutbox.web.words import capital

CROSSED: dict[str, tuple[object, ...]] = {
    "tiles": (9, 10, 12),
    "style": ("classic", "thai", "young"),
    "one_die": ("high-down", "never", "total-six"),
    "max_tiles": (None, 2),
    "scoring": ("golf", "missionary", "digital"),
}
"""Every mix of these is listed. Every mix of all the rules would take hours to solve."""


class RuleSet(NamedTuple):
    rules: Rules
    shut: Odds
    """Under best play for shutting the box."""
    score: Odds
    """Under best play for the lowest mean score."""

    @property
    def name(self) -> str:
        return capital(rules_name(self.rules))

    @property
    def game_names(self) -> list[str]:
        return [game.name for game in GAMES.values() if game.rules == self.rules]


@cache
def solved(rules: Rules) -> RuleSet:
    return RuleSet(rules, solve(rules, "shut").odds(), solve(rules, "score").odds())


def crossed(values: dict[str, tuple[object, ...]]) -> list[RuleSet]:
    mixes = (dict(zip(values, mix, strict=True)) for mix in product(*values.values()))
    return distinct(solved(Rules(**mix)) for mix in mixes)  # type: ignore[arg-type]


def offered(*fields: str) -> dict[str, tuple[object, ...]]:
    return {field: tuple(each.value for each in SETTINGS[field].offered) for field in fields}


def one_change(fields: Iterable[str]) -> list[RuleSet]:
    """The standard rules, and then each way of changing just one of these fields."""
    changed = (each for field in fields for each in crossed(offered(field)))
    return distinct([solved(Rules()), *changed])


def of_named_games() -> list[RuleSet]:
    return distinct(solved(game.rules) for game in GAMES.values())


def distinct(rule_sets: Iterable[RuleSet]) -> list[RuleSet]:
    return list(dict.fromkeys(rule_sets))
