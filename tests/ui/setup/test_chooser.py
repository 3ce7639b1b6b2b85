"""New game: who is playing, for how long, and under which rules."""

import pytest
from playwright.sync_api import expect

from tests.support.runs import in_the_full_run


def expect_tiles(player, count):
    expect(player.page.locator("#rack button")).to_have_count(count)


def test_two_taps_start_a_game_as_it_was_last_played(player):
    round_name = player.page.locator("#round")
    player.press("New game").press("Against the computer")
    expect(round_name).to_contain_text("Round 1 of 5")
    expect(player.button("Roll two dice")).to_be_focused()
    player.choose("Against the computer", names=["Ann"], options=["Gentle"], rounds=3)
    player.press("New game").press("On your own")
    expect(player.page.locator("#chooser")).to_be_hidden()
    assert len(player.stored()["record"]["setup"]["seats"]) == 1
    player.reload().press("New game").press("Against the computer")
    expect(round_name).to_have_text("Standard · Round 1 of 3")
    seats = player.stored()["record"]["setup"]["seats"]
    assert [(seat["name"], seat["kind"]) for seat in seats] == [("Ann", "person"), ("", "gentle")]


@pytest.mark.full
def test_against_the_computer_always_seats_a_person(player):
    player.open_way("Against the computer").seat("Ann").press("Remove player 1")
    assert player.seated() == ["You"]
    expect(player.button("Remove player 1")).to_have_count(0)
    expect(player.press("Start").page.locator("#seats .name")).to_contain_text(["You", "Computer"])


def test_the_other_ways_ask_only_who_is_playing(player):
    chooser = player.press("New game").page.locator("#chooser")
    for way in ("With friends here", "With a real box", "For children"):
        expect(player.press(way).button("Start")).to_be_focused()
        expect(chooser.get_by_role("group", name="Who is playing?")).to_be_visible()
        expect(chooser.locator("select:visible, [type=radio]:visible")).to_have_count(0)
        player.press("Back")


def test_new_game_names_its_game_and_asks_only_during_a_match(player):
    player.choose("On your own").roll(4, 5).open_way("On your own")
    expect(player.page.locator("#chosen-game")).to_have_text("Game: Standard")
    player.page.get_by_role("radio", name="5 rounds").check()
    expect(player.page.locator("#chosen-game")).to_have_text("Game: Five-round match")
    player.press("Start").press("Cancel")
    assert player.dice == "4,5"
    player.press("Start").press("Start a new game").expect_phase("roll")
    expect(player.page.locator("#round")).to_contain_text("Round 1 of 5")


@pytest.mark.full
def test_each_way_remembers_its_own_people_and_dice(player):
    player.choose("With friends here", names=["Ann", "Bo", "Cy"])
    player.choose("Against the computer", names=["Dee"], options=["Use my own dice"])
    player.choose("For children", names=["Tam"])
    expect_tiles(player, 6)
    player.reload().choose("With friends here")
    assert list(player.totals()) == ["Ann", "Bo", "Cy"]
    expect_tiles(player, 9)
    assert list(player.choose("Against the computer").totals()) == ["Dee", "Computer"]
    expect(player.page.locator("#round")).to_contain_text("Round 1 of 5")
    expect(player.button("Die showing 1")).to_be_visible()


def test_only_a_change_that_is_kept_becomes_the_house_rules(player, url):
    keep = player.page.get_by_label("Keep these as our house rules")
    player.set_up("Full house", keep=True).choose("For children").roll(1, 2).open_choices()
    expect(keep).not_to_be_checked()
    player.press("Play with these rules")
    expect(player.page.locator("#choices")).to_be_hidden()
    player.page.goto(f"{url}?tiles=10&hints=no")
    player.press("Start a new game")
    expect_tiles(player, 10)
    player.choose("On your own")
    expect_tiles(player, 12)
    expect(player.button("Show the odds")).to_be_visible()

    player.open_choices().press("Thai style")
    expect(keep).not_to_be_checked()
    player.press("Play with these rules")
    expect_tiles(player, 9)
    expect_tiles(player.choose("With friends here"), 12)


@pytest.mark.parametrize("keep", [False, in_the_full_run(True)])
def test_a_small_box_with_no_sums_never_brings_the_childrens_screen(player, keep):
    player.set_up(options=["6 tiles", "Don’t add the dice"], keep=keep)
    assert not player.stored()["view"]["for_children"]
    expect_tiles(player.choose("On your own"), 6 if keep else 9)
    expect(player.button("Grown-ups")).to_be_hidden()
    expect(player.choose("For children").button("Grown-ups")).to_be_visible()


@pytest.mark.full
def test_saving_house_rules_changes_no_ways_length(player):
    player.choose("Against the computer", rounds=3).set_up(options=["12 tiles"], keep=True)
    for way, rounds in (("On your own", 1), ("Against the computer", 3)):
        expect_tiles(player.choose(way), 12)
        assert player.stored()["record"]["setup"]["format"]["rounds"] == rounds, way


def test_a_link_takes_nobody_from_the_last_match_and_asks_when_it_needs_several(player, url):
    player.choose("With a real box", names=["Ann", "Bo"], rounds=3)
    expect(player.page.locator("#round")).to_contain_text("Round 1 of 3")
    player.visit(f"{url}?tiles=6&length=first-to-shut")
    setup = player.stored()["record"]["setup"]
    assert (setup["seats"], setup["dice"]) == ([{"name": "", "kind": "person"}], "site")

    player.visit(f"{url}?tiles=10&passing=roll")
    expect(player.page.locator("#chosen-game")).to_have_text("Game: Four-sided box")
    player.seat("Bo", "Ann").press("Start")
    expect(player.page.locator("#seats .name")).to_have_text(["Bo", "Ann"])
