"""The advisor's calls: links as people send them, and taps as people make them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Rules, solve
from shutbox.analysis import solver
from shutbox.analysis.rounding import fixed
from shutbox.variants import TURN_SETTINGS
from shutbox.web.study.advisor import advise, solve_more


def die(face):
    return {"do": "die", "face": face}


def flip(tile):
    return {"do": "flip", "tile": tile}


def typed(text):
    return {"do": "type", "text": text}


def choose(field, text):
    return {"do": "choose", "field": field, "text": text}


def after(query, *edits):
    """One call for each edit, as when the engine keeps up."""
    advice = advise(query)
    for edit in edits:
        advice = advise(query, advice["entry"], [edit])
    return advice


def value_of(advice, field):
    return advice["form"]["values"][field]


@pytest.mark.parametrize(
    "query",
    [
        "open=4, 2 ,1&roll= 4 3",
        "open=1 2 4&roll=7",
        "open=1, 2 and 4,&roll=3+4",
        "open=1,2,4&amp;roll=3,4).",
        "OPEN=１，２，４&Roll=3、4&fbclid=x&utm_source=mail",  # noqa: RUF001
        "open=1,2,4&roll=3,4&tiles=9&length=tournament&goal=auto",
    ],
)
def test_the_advisor_reads_any_spelling(query):
    plain = advise("open=1,2,4&roll=3,4")
    assert plain["answer"] == "With a roll of 7, shut 1, 2 and 4. That shuts the box!"
    as_entered = {"query": "", "entry": "", "faces": ""}
    assert advise(query) | as_entered == plain | as_entered


TYPE_BOTH = "The rules call for two dice here, so type both, each from 1 to 6, like 3,4."


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("open=1,13", "no tile 13"),
        ("open=1,x", "“x”"),
        ("open=2,2", "tile 2 is named twice"),
        *(
            (f"roll={roll}", f"“{roll}” can’t be used. {TYPE_BOTH}")
            for roll in ("3,7", "13", "34", "1", "1,2,3")
        ),
        ("roll=7&style=thai", f"“7” can’t be used. {TYPE_BOTH}"),
        ("roll=12&style=product", f"“12” can’t be used. {TYPE_BOTH}"),
        ("roll=3,4&one_die=always", "“3,4” can’t be used. The rules call for one die here"),
        ("tiles=13", "not 13"),
        ("style=chess", "'chess'"),
        ("goal=win", "'win'"),
        ("open=1&open=2", "given twice"),
        ("open=1&v=99", "newer version"),
        ("rows=2&open=1", "back 9 cannot be shut"),
    ],
)
def test_the_advisor_names_an_impossible_value(query, cause):
    advice = advise(query)
    assert cause in advice["problem"]
    assert (advice["answer"], advice["moves"], advice["dice"]) == ("", [], [])


def test_what_can_be_read_of_a_bad_link_is_kept():
    advice = after("open=1,2,4&style=chess&scoring=digital", flip(4))
    assert (advice["query"], advice["problem"]) == ("open=1,2&scoring=digital", "")
    assert "“colour”" in advise("open=1,2,4&colour=red")["warning"]


def test_the_figures_are_the_solvers():
    advice = advise("open=1,2,3,5,8,10&roll=4,6&tiles=10&max_tiles=2")
    ranked = solve(Rules(tiles=10, max_tiles=2)).moves([1, 2, 3, 5, 8, 10], (4, 6))
    assert [(move["tiles"], move["odds"][1]) for move in advice["moves"]] == [
        (sorted(tiles), fixed(odds.mean_score)) for tiles, odds in ranked
    ]
    assert advice["faces"] == [4, 6]
    assert advise("roll=10")["faces"] == []


def test_a_dead_roll_gives_the_score():
    assert advise("open=8,9&roll=3,4")["answer"].endswith("ends with a score of 17.")


def test_emptying_the_roll_forgets_its_first_die():
    assert "With a roll of 9" in after("", die(3), typed(""), die(4), die(5))["answer"]


@pytest.mark.parametrize("query", ["", "style=thai", "open=1,2,4"])
@pytest.mark.parametrize("edit", [die(1), die(3), typed("1,"), typed("3,")])
def test_the_first_of_two_dice_is_neither_a_roll_nor_an_error(query, edit):
    advice = after(query, edit)
    assert "other die" in advice["answer"]
    assert (advice["problem"], advice["moves"]) == ("", [])
    assert "roll" not in advice["query"]
    assert advice["may_be_one_die"] == (query == "open=1,2,4")


def test_one_die_is_a_whole_roll_where_it_must_be_or_the_player_says_so():
    assert after("open=1,2,4", die(3), {"do": "one-die"})["query"] == "open=1,2,4&roll=3"
    forced = after("open=1,2&one_die=total-six", die(3), die(2))
    assert (forced["faces"], forced["moves"][0]["tiles"]) == ([2], [2])


def test_changes_reach_the_address_while_the_roll_is_bad():
    advice = after("open=1,2,4", typed("3,9"), flip(4), choose("scoring", "digital"))
    assert "“3,9” can’t be used. Type one die or two, each from 1 to 6" in advice["problem"]
    assert advice["query"] == "open=1,2&scoring=digital"


def test_a_forced_setting_does_not_stick():
    thai = after("one_die=total-six", choose("style", "thai"))
    assert value_of(thai, "one_die") == "never"
    assert "Thai" in thai["form"]["forced"]["one_die"]
    for query, one_die in [(thai["query"], "total-six"), ("style=thai&one_die=never", "high-down")]:
        assert value_of(after(query, choose("style", "classic")), "one_die") == one_die


def test_a_setting_with_no_room_left_gives_way_and_says_so():
    advice = after("start=4,5,6,7,8,9&open=4,9", choose("tiles", "6"))
    assert advice["query"] == "open=1,2,3,4,5,6&tiles=6"
    assert "Tiles open at the start" in advice["warning"]


def test_a_tile_that_starts_shut_stays_shut_and_says_why():
    advice = after("start=1,3,5,7,9", flip(4))
    assert advice["entry"]["open"] == [1, 3, 5, 7, 9]
    assert "the 4 is shut from the start" in advice["warning"]


def test_every_offered_rule_has_a_control_and_gets_advice():
    menus = advise()["form"]["settings"]
    assert [each["field"] for each in menus[1:]] == [each.field for each in TURN_SETTINGS]
    for each in menus:
        for value in [variant["value"] for variant in each["variants"]]:
            advice = after("", choose(each["field"], value), die(3), die(4))
            assert value_of(advice, each["field"]) == value
            assert advice["answer"]
            assert not advice["problem"]
    (tiles,) = [each for each in advise("tiles=11")["form"]["settings"] if each["field"] == "tiles"]
    assert (tiles["variants"][-1]["value"], tiles["variants"][-1]["label"]) == ("11", "11 tiles")


def test_two_rows_answer_taps_before_they_are_solved():
    solver._solved.cache_clear()
    advice = after("rows=2", flip(19), flip(2), die(4), die(4))
    assert not {1, 2, 19} & set(advice["entry"]["open"])
    assert advice["solving"]
    assert not advice["moves"]
    assert solve(Rules(rows=2)).plan.progress == 0
    assert {1, 19} <= set(advise("", advice["entry"], [flip(1)])["entry"]["open"])
    while solve_more(advice["entry"]["chosen"]) < 1:
        pass
    assert "back 8" in [move["label"] for move in advise(advice["query"])["moves"]]


EDITS = st.one_of(
    st.integers(1, 6).map(die),
    st.integers(1, 9).map(flip),
    st.text("1247, x", max_size=4).map(typed),
    st.sampled_from([{"do": "reset"}, {"do": "one-die"}]),
    st.sampled_from(
        [("style", "thai"), ("style", "classic"), ("one_die", "always"), ("start", "1,3,5,7,9")]
    ).map(lambda pair: choose(*pair)),
)


@settings(max_examples=30)
@given(st.lists(EDITS, min_size=1, max_size=8))
def test_a_slow_engine_and_a_reload_change_nothing(edits):
    advice = after("open=1,2,4,8", *edits)
    assert advise("open=1,2,4,8", None, edits) == advice
    reloaded = advise(advice["query"])
    assert (reloaded["query"], reloaded["problem"]) == (advice["query"], "")
    assert reloaded["moves"] == advice["moves"]
