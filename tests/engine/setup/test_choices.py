"""What "Rule choices" says of a mix: its odds, what is forced, its warnings and its refusals."""

import pytest
from hypothesis import assume, given, settings

from shutbox import Format, Rules, solve
from shutbox.formats.links import fields_of
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.variants import SETTINGS
from tests.support import mixes
from tests.support.matches import call, can_be_played


def preview(seats=1, **fields):
    current = Setup(seats=(Seat(),) * seats)
    return call("panel.preview", fields=fields, current=current.to_json())


def test_it_states_odds_and_reasons():
    thai = preview(style="thai")
    assert ("8.00%" in thai["odds"], "13.76" in thai["odds"], thai["game"]) == (True, True, "thai")
    assert {"one_die", "max_tiles"} == thai["forced"].keys() - preview()["forced"].keys()


def test_it_offers_every_setting_and_each_offer_can_be_played():
    menu = call("panel.menu", setup=Setup().to_json())
    offered = [setting for group in menu["groups"] for setting in group["settings"]]
    assert [setting["field"] for setting in offered] == list(SETTINGS)
    for setting in offered:
        for variant in setting["variants"]:
            shown = preview(**{setting["field"]: variant["value"]})
            forced = setting["field"] in shown["forced"]
            assert forced or shown["fields"][setting["field"]] == variant["value"]


def test_children_are_offered_the_first_box_first_and_three_switches():
    menu = call("panel.for_children")
    names = [game["name"] for game in menu["games"]]
    assert names == ["First box", "Young players", "Take-aways", "Times tables"]
    assert menu["chosen"] == {"sums": "yes", "greying": "yes", "hints": "yes"}


@pytest.mark.parametrize(
    ("fields", "field", "chosen", "forced"),
    [
        ({"style": "thai"}, "one_die", "total-six", "never"),
        ({"style": "product"}, "max_tiles", "2", "any"),
        ({"rows": "2"}, "tiles", "12", "9"),
        ({"length": "first-to-shut"}, "shut_wins", "no", "yes"),
        ({"shut_doubles": "yes"}, "shut_wins", "yes", "no"),
        ({"length": "race"}, "rounds", "5", "1"),
    ],
)
def test_a_forced_setting_gives_its_reason_and_does_not_stick(fields, field, chosen, forced):
    shown = preview(**fields, **{field: chosen})
    assert shown["fields"][field] == forced
    assert shown["forced"][field].endswith(".")
    reopened = call("panel.menu", setup=shown["setup"])["chosen"]
    assert reopened == fields_of(Setup()) | fields


def test_what_only_an_overridden_variant_would_force_is_not_forced():
    shown = preview(length="first-to-shut", shut_doubles="yes")
    assert (shown["fields"]["shut_wins"], shown["fields"]["shut_doubles"]) == ("yes", "no")


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({}, ""),
        ({"length": "tournament"}, ""),
        ({"length": "tournament", "scoring": "digital"}, "very short"),
        ({"length": "first-to-shut", "tiles": "12"}, "211 turns on average"),
        ({"one_die": "always", "max_tiles": "1"}, "can never be shut"),
        ({"unlucky": "7", "start": "7"}, "can never be shut"),
        ({"length": "race", "limit": "200", "shut_doubles": "yes"}, "doubling the others’"),
        ({"length": "to-limit", "limit": "100", "scoring": "missionary"}, ""),
        (
            {"length": "to-limit", "limit": "100", "scoring": "missionary", "shut_wins": "no"},
            "takes about 46 rounds",
        ),
    ],
)
def test_it_warns_of_a_mix_that_plays_badly(fields, warning):
    warnings = preview(**fields)["warnings"]
    assert [warning in each for each in warnings] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"length": "first-to-shut", "one_die": "always", "max_tiles": "1"}, "never be shut"),
        ({"start": "7", "unlucky": "7", "seats": 2}, "No roll can shut a tile"),
        ({"start": "7", "one_die": "always", "length": "race"}, "No roll can shut a tile"),
        ({"length": "race", "rows": "2"}, "A race needs Golf scoring on one row"),
        ({"tiles": "6", "start": "4,5,6,7,8,9"}, "this box ends at 6"),
        ({"start": "7", "first_tile": "2"}, "The 2 must go first, but it is not open"),
    ],
)
def test_it_refuses_what_cannot_be_played(form, cause):
    assert cause in preview(**form)["error"]["message"]


@settings(max_examples=150)
@given(mixes.rules(most_tiles=7), mixes.formats)
def test_it_refuses_a_match_exactly_when_it_could_never_end(rules, format):
    assume(can_be_played(rules, format))
    always_tied = len(solve(rules).distribution()) == 1
    never_shut = not solve(rules, "shut").odds().shut_chance
    shown = preview(seats=2, **fields_of(Setup(rules, format)))
    endless = always_tied or (never_shut and format.length == "first-to-shut")
    assert ("error" in shown) == endless
    assert endless or ("can never be shut" in "".join(shown["warnings"])) == never_shut


def test_only_other_rules_need_a_new_match():
    assert preview(goal="shut", hints="no")["same_game"]
    others = [preview(tiles="10"), preview(rounds="2")]
    assert not any(each["same_game"] for each in others)


def test_a_mix_with_no_name_is_named_for_what_differs():
    fields = fields_of(Setup(Rules(12, first_tile=2), Format("to-limit", limit=100)))
    assert preview(**fields)["name"] == "12 tiles, 2 to go, to 100"
