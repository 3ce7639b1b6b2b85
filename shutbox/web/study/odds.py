"""The odds page's picker, for a mix of rules that the build did not bake."""

from shutbox.analysis.solver import solve
from shutbox.formats.links import rules_from
from shutbox.web.study.rule_odds import RuleOdds, rule_odds


def of(fields: dict[str, str]) -> RuleOdds:
    rules = rules_from(fields)
    return rule_odds(rules, solve(rules, "shut").odds(), solve(rules, "score").odds())
