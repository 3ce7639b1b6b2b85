"""The turn rules and goal chosen on the advisor and practice pages, as the fields of a link.

They hold what the player chose, never what a rule forces, and leave out every default.
"""

from typing import NamedTuple

from shutbox.analysis.readiness import odds_are_ready
from shutbox.analysis.solver import GOALS
from shutbox.formats.links import (
    Fields,
    read_query,
    rules_from,
    text_of,
    unknown_fields,
    values_from,
)
from shutbox.formats.setup import Setup
from shutbox.game.games import rules_name
from shutbox.game.rules import Rules
from shutbox.language.messages import all_of, explanation, tr
from shutbox.variants import SETTINGS, TURN_SETTINGS
from shutbox.variants.kit import require_choice
from shutbox.variants.settle import settle
from shutbox.web.words import capital

Chosen = dict[str, str]


class Link(NamedTuple):
    fields: Fields
    chosen: Chosen
    faults: list[str]
    """Why parts of it could not be used."""
    warning: str


def read_link(query: str, also_known: tuple[str, ...]) -> Link:
    try:
        fields = read_query(query)
    except ValueError as error:
        return Link({}, {}, [explanation(error)], "")
    chosen, faults = _workable(fields)
    # The game's links spell out what a rule forces, though nobody chose it.
    rules = settle(TURN_SETTINGS, values_from(chosen))
    for name in rules.forced:
        if chosen.get(name) == text_of(SETTINGS[name], rules.values[name]):
            del chosen[name]
    unknown = all_of(tr("“{name}”", name=name) for name in unknown_fields(fields, also_known)[:3])
    warning = tr(
        "This page doesn’t know {unknown} in that link, so it was left out.", unknown=unknown
    )
    return Link(fields, chosen, list(faults.values()), warning if unknown else "")


def changed(chosen: Chosen, field: str, value: str) -> tuple[Chosen, str]:
    """The choices after one change, and what to say of any that it leaves no room for."""
    kept, faults = _workable(chosen | {field: value})
    legends = (tr(SETTINGS[name].legend) for name in faults)
    return kept, " ".join(
        tr(
            "Your choice of “{legend}” needs a tile that isn’t in play, so it’s back to the usual.",
            legend=legend,
        )
        for legend in legends
    )


def goal_of(chosen: Chosen) -> str:
    return chosen.get("goal", GOALS[0])


def basis_of(chosen: Chosen) -> str:
    rules = capital(rules_name(rules_from(chosen)))
    if goal_of(chosen) == "shut":
        return tr("{rules}, played for the best chance to shut the box.", rules=rules)
    return tr("{rules}, played for the lowest average.", rules=rules)


def is_solved(rules: Rules) -> bool:
    return odds_are_ready(Setup(rules).start())


def query_from(fields: Fields) -> str:
    return "&".join(f"{name}={text}" for name, text in fields.items())


def _workable(fields: Fields) -> tuple[Chosen, dict[str, str]]:
    """The settings that can be played together, and by field, what is wrong with the others."""
    kept: Chosen = {}
    faults = {}
    for setting in (each for each in TURN_SETTINGS if each.field in fields):
        given = {setting.field: fields[setting.field]}
        try:
            rules_from(kept | given)
        except ValueError as error:
            faults[setting.field] = explanation(error)
            continue
        value = setting.check(values_from(given)[setting.field])
        if value != setting.default:
            kept[setting.field] = text_of(setting, value)
    goal = fields.get("goal", "").lower()
    if goal not in ("", SETTINGS["goal"].default, GOALS[0]):
        try:
            require_choice("goal", goal, GOALS)
            kept["goal"] = goal
        except ValueError as error:
            faults["goal"] = explanation(error)
    return kept, faults
