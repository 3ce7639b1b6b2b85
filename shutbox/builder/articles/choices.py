"""The settings as the articles name them, and links into the game that carry them."""

from itertools import combinations

from shutbox.formats.links import query_of, text_of
from shutbox.formats.setup import Setup
from shutbox.game.games import NamedGame
from shutbox.variants import SETTINGS, TURN_SETTINGS
from shutbox.variants.aids import GREYING, HINTS, SUMS
from shutbox.web.setup.settings import SettingView, setting_view

SWITCHES = (SUMS, GREYING, HINTS)
"""The help that a teacher can turn off."""
LEADING = ("tiles", "one_die", "style")
"""Where leaflets differ most. The odds page shows these first, and bakes every mix of them."""


def turn_menu() -> dict[str, SettingView]:
    return {setting.field: setting_view(setting) for setting in TURN_SETTINGS}


def query(**values: object) -> str:
    return query_of(Setup().with_values(values))


def fields(**values: object) -> str:
    """As `query`, but with exactly these settings, even where they are the usual ones."""
    return "&".join(f"{name}={text_of(SETTINGS[name], value)}" for name, value in values.items())


def class_queries(game: NamedGame) -> dict[str, str]:
    """A link's query for each set of switches turned off, keyed by their fields in order.

    Each gives the whole game: a rule that it leaves out is the standard one on every device.
    """
    fields = [switch.field for switch in SWITCHES]
    values = Setup(game.rules, game.format).values
    return {
        " ".join(off): query(**values | dict.fromkeys(off, False))
        for count in range(len(fields) + 1)
        for off in combinations(fields, count)
    }
