"""The form that the advisor and practice share."""

from shutbox.analysis.solver import GOALS
from shutbox.formats.links import text_of, values_from
from shutbox.language.messages import tr
from shutbox.variants import SETTINGS, TURN_SETTINGS
from shutbox.variants.settle import settle
from shutbox.web.setup.settings import Form, setting_view
from shutbox.web.study.chosen import Chosen, goal_of


def form_of(chosen: Chosen) -> Form:
    """The menus for the goal and for every turn rule."""
    variants, forced = settle(TURN_SETTINGS, values_from(chosen))
    goal = setting_view(SETTINGS["goal"])
    goal["legend"] = tr("Play for")
    goal["variants"] = [each for each in goal["variants"] if each["value"] in GOALS]
    values = {each.field: text_of(each, variants[each.field].value) for each in TURN_SETTINGS}
    return {
        "settings": [goal, *(setting_view(each, variants[each.field]) for each in TURN_SETTINGS)],
        "values": {"goal": goal_of(chosen)} | values,
        "forced": forced,
    }
