"""One rule set's odds, as the odds page's picker shows them."""

from typing import TypedDict

from shutbox.analysis.rounding import fixed, percent
from shutbox.analysis.strategy import Odds
from shutbox.formats.links import fields_of, query_of
from shutbox.formats.setup import Setup
from shutbox.game.games import rules_name
from shutbox.game.rules import RULE_FIELDS, Rules, settled
from shutbox.language.messages import tr
from shutbox.web.words import capital, one_in


class RuleOdds(TypedDict):
    fields: dict[str, str]
    forced: dict[str, str]
    """The fields that another rule overrides, each with the reason."""
    name: str
    shut_chance: str
    how_often: str
    mean_score: str
    query: str


def rule_odds(rules: Rules, for_shut: Odds, for_score: Odds) -> RuleOdds:
    chance, fields = for_shut.shut_chance, fields_of(Setup(rules))
    if chance:
        how_often = tr("About 1 turn in\xa0{turns}", turns=one_in(chance))
    else:
        how_often = tr("It can never be shut")
    return {
        "fields": {name: fields[name] for name in RULE_FIELDS},
        "forced": settled(rules).forced,
        "name": capital(rules_name(rules)),
        "shut_chance": percent(chance),
        "how_often": how_often,
        "mean_score": fixed(for_score.mean_score),
        "query": query_of(Setup(rules)),
    }
