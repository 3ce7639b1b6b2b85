"""Filling seats, and renaming and merging beside them."""

import pytest
from playwright.sync_api import expect

from shutbox.formats.seats import Seat
from tests.support.history_panel import HistoryPanel
from tests.support.matches import scripted

ALERT = ".seats-field [role=alert]"


def colours(player):
    return player.page.locator("#seats li").evaluate_all(
        "seats => Object.fromEntries(seats.map(s => [s.querySelector('.name').textContent,"
        " s.dataset.colour]))"
    )


def test_other_people_need_a_new_match_and_never_take_a_score(player):
    player.choose("With friends here", names=["Ann", "Bo"]).score_43()
    before = colours(player)
    player.open_way("With friends here").seat("Bo", "Cy").press("Start")
    expect(player.page.locator("#confirm")).to_contain_text("Give up this match")
    player.press("Cancel")
    assert player.totals() == {"Ann": "43", "Bo": "–"}
    player.press("Start").press("Start a new game")
    expect(player.page.locator("#seats .name")).to_have_text(["Bo", "Cy"])
    assert colours(player)["Bo"] == before["Bo"]
    assert colours(player)["Cy"] not in before.values()


def test_a_name_is_mended_mid_match(player):
    player.choose("With friends here", names=["Anm"]).score_43()
    player.open_way("With friends here").rename("Anm", "n" * 25)
    expect(player.page.locator("#form-dialog")).to_contain_text("the most is 24")
    player.give_name("  Ann ")
    expect(player.button("Edit Ann")).to_be_visible()
    player.press("Close")
    expect(player.page.locator("#seats .name")).to_have_text(["Ann", "Player 2"])
    assert player.reload().totals() == {"Ann": "43", "Player 2": "–"}


def test_typing_a_known_name_makes_nobody_and_a_typo_can_be_merged_away(player):
    player.choose("On your own", names=["Ann"]).choose("Against the computer", names=["Anm"])
    player.press("New game").press("With friends here")
    player.page.get_by_role("textbox", name="Somebody new").fill("ANN\u00a0")
    player.press("Start")
    expect(player.page.locator(ALERT)).to_contain_text("Ann already plays here")

    player.press("Back").press("Change: Against the computer").press("Edit Anm").merge_into("Ann")
    expect(player.button("Edit Ann")).to_be_visible()
    expect(player.button("Anm")).to_have_count(0)
    expect(player.page.locator("#seats .name").first).to_have_text("Ann")


@pytest.mark.full
def test_among_hundreds_the_recent_come_first_and_typing_finds_anybody(player):
    names = ["Zoë", *(f"Regular {number}" for number in range(499))]
    records = [
        scripted(43, seats=(Seat(name),))._replace(id=f"m{number}", started=1000 + number)
        for number, name in enumerate(names)
    ]
    HistoryPanel(player).open().import_records([record.to_json() for record in records])
    player.press("Close").press("New game").press("With friends here")
    offered, field = (player.page.locator(f".people-picker {each}") for each in (".name", "input"))
    expect(offered).to_have_text(names[:-13:-1])
    expect(field).to_be_in_viewport()
    field.fill("zoe")
    assert player.press("Zoë").seated() == ["Zoë", "Player 2"]


@pytest.mark.full
def test_leaving_joining_and_passing_the_start(player):
    seats = player.page.locator("#seats .name")
    player.choose("With friends here", names=["Ann", "Bo"], rounds=2)
    player.score_43().press("Next turn").press("Players").seat("Cy").press("Join")
    expect(seats).to_have_text(["Ann", "Bo", "Cy"])
    player.press("Players").press("Leave: Bo").press("Leave the match")
    expect(player.page.locator("#title")).to_contain_text("Cy’s turn")
    assert player.totals()["Ann"] == "43"
    player.roll(1, 2).pick(1, 2).roll(1, 1)
    player.press("Players").seat("Dee").press("Join the next match")
    expect(player.button("Remove: Dee")).to_be_visible()
    player.press("Close").reload().tap_through(["roll-two", "roll-one", "next-turn"])
    player.press("Play again")
    expect(seats).to_have_text(["Cy", "Ann", "Dee"])


@pytest.mark.full
def test_rule_choices_is_about_rules_and_seats_those_who_are_playing(player):
    page = player.choose("With friends here", names=["Ann", "Bo", "Cy"], rounds=2).page
    player.score_43().press("Next turn").press("Players").press("Leave: Bo")
    expect(page.locator("#confirm")).to_contain_text("can’t win")
    expect(player.press("Leave the match").message).to_contain_text("Bo")
    player.roll(1, 2).pick(3).roll(1, 1).pick(2).roll(1, 1).press("Next turn")
    player.press("Players").seat("Dee").press("Join the next match")
    expect(player.button("Remove: Dee")).to_be_visible()
    player.press("Close").open_choices()
    elsewhere = ".seats-field, [data-field=dice], [data-field=rounds]"
    expect(page.locator("#choices").locator(elsewhere)).to_have_count(0)
    player.press("Full house").press("Play with these rules").press("Start a new game")
    expect(page.locator("#seats .name")).to_have_text(["Ann", "Cy", "Dee"])


@pytest.mark.full
def test_join_asks_before_it_seats_nobody_in_particular_and_offers_no_leaver(player):
    player.choose("With friends here", names=["Ann", "Bo", "Kit"], rounds=2).roll(4, 5)
    player.press("Players").press("Leave: Kit").press("Leave the match").press("Players")
    expect(player.button("Join")).to_be_visible()
    expect(player.button("Kit")).to_have_count(0)
    player.press("Join").press("Cancel")
    assert len(player.stored()["record"]["setup"]["seats"]) == 3
    player.press("Join").press("Seat a guest")
    expect(player.page.locator("#seats li")).to_have_count(4)
