"""The game shows a chance of winning only where it is exact."""

import pytest
from playwright.sync_api import expect

from tests.support.rooms import with_house_rules

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
OWN_TURN = "for your own turn, not for winning"


def odds_of_a_first_roll(player, seats):
    player.choose("With friends here", names=NAMES[:seats], rounds=1)
    return player.press("Show the odds").roll(4, 5).page.locator("#odds")


@pytest.mark.parametrize("seats", [2, pytest.param(3, marks=pytest.mark.full)])
def test_the_first_of_a_few_sees_a_chance_of_winning(player, seats):
    odds = odds_of_a_first_roll(player, seats)
    expect(odds.locator("thead")).to_contain_text("win", ignore_case=True)
    expect(odds).not_to_contain_text(OWN_TURN)


@pytest.mark.full
@pytest.mark.parametrize(("tiles", "seats"), [(9, 6), (12, 3)])
def test_an_early_seat_of_a_big_match_plays_for_score(new_player, url, tiles, seats):
    player = new_player(script=with_house_rules(f"tiles={tiles}")).visit(url)
    odds = odds_of_a_first_roll(player, seats)
    expect(player.tile(tiles)).to_be_visible()
    expect(odds).to_contain_text(OWN_TURN)
    expect(odds.locator("thead")).not_to_contain_text("win", ignore_case=True)


@pytest.mark.full
def test_four_computers_play_out_a_deciding_round(player):
    player.open_way("With friends here").page.locator("[name=rounds]:visible").select_option("1")
    for _ in range(4):
        player.press("Add the computer")
    expect(player.press("Start").page.locator("#chooser")).to_be_hidden()
    player.score_43().press("Next turn").score_43().press("Next turn")
    player.press("Skip").expect_phase("match-over")
    assert len(player.scores()) == 6
