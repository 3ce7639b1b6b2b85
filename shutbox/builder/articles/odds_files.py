"""The full odds table as CSV and JSON, with exact fractions."""

import csv
import io
import json
from fractions import Fraction

from shutbox.analysis.solver import GOALS
from shutbox.builder.articles.rule_sets import RuleSet
from shutbox.formats.untrusted import Json
from shutbox.game.rules import Rules, values_of

_LEADING = ("tiles", "style", "one_die", "max_tiles", "scoring")
"""Any other rule comes after the figures, so that a column never changes its place."""


def as_json(rule_sets: list[RuleSet]) -> bytes:
    return json.dumps(_rows(rule_sets), indent=1).encode() + b"\n"


def as_csv(rule_sets: list[RuleSet]) -> bytes:
    rows = _rows(rule_sets)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    return "; ".join(map(str, value)) if isinstance(value, list) else value


def _rows(rule_sets: list[RuleSet]) -> list[Json]:
    rows = []
    for rule_set in rule_sets:
        rules = rules_as_json(rule_set.rules)
        for goal in GOALS:
            row = {name: rules[name] for name in _LEADING}
            row["goal"] = goal
            row |= exact_figures(**getattr(rule_set, goal)._asdict())
            row["games"] = rule_set.game_names
            rows.append(row | rules)
    return rows


def rules_as_json(rules: Rules) -> Json:
    return {
        name: sorted(value) if isinstance(value, frozenset) else value
        for name, value in values_of(rules).items()
    }


def exact_figures(**figures: Fraction) -> Json:
    """Each figure as a number, and again as a fraction in text."""
    exact = {f"{name}_exact": str(value) for name, value in figures.items()}
    return {name: float(value) for name, value in figures.items()} | exact
