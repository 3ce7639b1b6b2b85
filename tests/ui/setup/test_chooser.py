"""New game: who is playing, for how long, and under which rules."""

import pytest
from playwright.sync_api import expect


def expect_tiles(player, count):
    expect(player.page.locator("#rack button")).to_have_count(count)


def test_new_game_names_its_game_and_asks_only_during_a_match(player):
    player.choose("On your own").roll(4, 5).press("New game").press("On your own")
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
    player.set_up("Full house").choose("For children", names=["Tam"]).roll(1, 2).open_choices()
    expect(keep).not_to_be_checked()
    player.rename("Tam", "Tom").press("Play with these rules")
    expect(player.page.locator("#choices")).to_be_hidden()
    player.page.goto(f"{url}?tiles=10&hints=no")
    player.press("Start a new game")
    expect_tiles(player, 10)
    player.choose("On your own")
    expect_tiles(player, 12)
    expect(player.button("Show the odds")).to_be_visible()

    player.open_choices().press("Thai style")
    keep.uncheck()
    player.press("Play with these rules")
    expect_tiles(player, 9)
    expect_tiles(player.choose("With friends here"), 12)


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
