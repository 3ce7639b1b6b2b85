"""The "Rule choices" panel: what can be chosen, a mix's exact odds, and what is wrong with it."""

from fractions import Fraction
from typing import TypedDict

from shutbox.analysis.readiness import odds_are_ready, solve_some
from shutbox.analysis.rounding import fixed, percent
from shutbox.analysis.solver import solve
from shutbox.formats.links import fields_of, query_of, setup_from, values_from
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredSetup
from shutbox.game.games import GAMES, game_key, game_name
from shutbox.game.rules import FORMAT_FIELDS, RULE_FIELDS, recipe_of
from shutbox.language.messages import plural_amount, tr, tr_later
from shutbox.variants import AID_SETTINGS, MATCH_SETTINGS, SETTINGS, TURN_SETTINGS
from shutbox.variants.settle import settle
from shutbox.web.setup.settings import SettingView, setting_view, unforced
from shutbox.web.setup.starting import playable
from shutbox.web.words import one_in

_TOO_MANY_TURNS = 25
_GROUPS = {
    tr_later("The turn"): TURN_SETTINGS,
    tr_later("The match"): MATCH_SETTINGS,
    tr_later("Help"): AID_SETTINGS,
}


class GroupView(TypedDict):
    name: str
    settings: list[SettingView]


class GameOffer(TypedDict):
    key: str
    name: str
    line: str
    group: str
    fields: dict[str, str]


class Menu(TypedDict):
    games: list[GameOffer]
    groups: list[GroupView]
    chosen: dict[str, str]


class ChildrensMenu(TypedDict):
    games: list[GameOffer]
    aids: list[SettingView]
    chosen: dict[str, str]


class Preview(TypedDict):
    setup: StoredSetup
    fields: dict[str, str]
    """What would be played, which differs from what was chosen where a rule forces it."""
    forced: dict[str, str]
    name: str
    game: str | None
    progress: float
    """Below 1, the odds are still to come: ask again."""
    odds: str
    warnings: list[str]
    query: str
    same_game: bool
    """Whether the match could go on under these choices."""


def menu(setup: StoredSetup) -> Menu:
    return {
        "games": _offers(),
        "groups": [
            {"name": tr(name), "settings": [setting_view(setting) for setting in settings]}
            for name, settings in _GROUPS.items()
        ],
        "chosen": unforced(Setup.from_json(setup), tuple(SETTINGS)),
    }


def for_children() -> ChildrensMenu:
    switches = [setting for setting in AID_SETTINGS if isinstance(setting.default, bool)]
    return {
        "games": [offer for offer in _offers() if offer["group"] == "children"],
        "aids": [setting_view(setting) for setting in switches],
        "chosen": unforced(Setup(), tuple(setting.field for setting in switches)),
    }


def _offers() -> list[GameOffer]:
    return [
        {
            "key": key,
            "name": tr(game.name),
            "line": tr(game.line),
            "group": game.group,
            "fields": unforced(Setup(game.rules, game.format), RULE_FIELDS + FORMAT_FIELDS),
        }
        for key, game in GAMES.items()
    ]


def preview(fields: dict[str, str], current: StoredSetup) -> Preview:
    before = Setup.from_json(current)
    setup = playable(setup_from(fields, before))
    game = game_key(setup.rules, setup.format)
    alone = Setup(setup.rules).start()
    progress = 1 if odds_are_ready(alone) else solve_some(alone)
    view = Preview(
        setup=setup.to_json(),
        fields=fields_of(setup),
        forced=settle(SETTINGS.values(), values_from(fields)).forced,
        name=game_name(setup.rules, setup.format),
        game=game,
        progress=progress,
        odds="",
        warnings=[],
        query=query_of(setup),
        same_game=(setup.rules, setup.format) == (before.rules, before.format),
    )
    if progress == 1:
        shut_chance = solve(setup.rules, "shut").odds().shut_chance
        mean_score = solve(setup.rules, "score").odds().mean_score
        view["odds"] = tr(
            "Perfect play shuts the box {shut_chance} of the time, or averages {mean_score}.",
            shut_chance=percent(shut_chance),
            mean_score=fixed(mean_score),
        )
        view["warnings"] = [line for line in _warnings(setup, shut_chance, mean_score) if line]
    return view


def _warnings(setup: Setup, shut_chance: Fraction, mean_score: Fraction) -> list[str]:
    recipe = recipe_of(setup.format)
    if not shut_chance:
        shutting = tr("This box can never be shut, so it is played for score alone.")
    elif recipe.must_shut and 1 / shut_chance > _TOO_MANY_TURNS:
        turns = one_in(shut_chance)
        shutting = plural_amount(
            turns, "This could take all night: even perfect play takes {amount} turns on average."
        )
    else:
        shutting = ""
    helps_rivals = recipe.highest_wins and recipe.points_can_change
    doubling = tr("In a race, doubling the others’ scores helps them.") if helps_rivals else ""
    length = _length_warning(setup, shut_chance, mean_score) if recipe.has_limit else ""
    return [shutting, doubling, length]


def _length_warning(setup: Setup, shut_chance: Fraction, mean_score: Fraction) -> str:
    recipe = recipe_of(setup.format)
    full = setup.start().board.full_score
    mean = full - mean_score if recipe.highest_wins else mean_score
    if mean >= recipe.limit:
        return tr(
            "This match will be very short: even perfect play averages {mean} a turn, "
            "and the limit is {limit}.",
            mean=fixed(mean, 0),
            limit=recipe.limit,
        )
    soon_shut = recipe.shut_wins and shut_chance * _TOO_MANY_TURNS >= 1
    if recipe.limit / mean > _TOO_MANY_TURNS and not soon_shut:
        rounds = fixed(recipe.limit / mean, 0)
        return plural_amount(
            rounds,
            "This match could be long: reaching {limit} takes about {amount} rounds.",
            limit=recipe.limit,
        )
    return ""
