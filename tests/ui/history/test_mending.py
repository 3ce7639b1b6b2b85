"""Correcting, reseating and deleting a match, and mending the people."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from shutbox.formats.seats import Seat
from tests.support.histories import days_box
from tests.support.history_panel import HistoryPanel
from tests.support.matches import scripted
from tests.support.storage_faults import FILL_DATABASE


def history_of(player, *tables):
    """A match for each table of names, in which the first scored 8 and the others 43."""
    records = [
        scripted(8, *[43] * (len(names) - 1), seats=tuple(map(Seat, names))).to_json()
        | {"id": f"m{number}"}
        for number, names in enumerate(tables)
    ]
    return HistoryPanel(player).open().import_records(records)


def offered_to_merge(player):
    return player.unfold_person().page.locator("#form-dialog option").all_text_contents()[1:]


def test_a_wrong_result_is_corrected_reseated_deleted_and_brought_back(player):
    player.choose("With a real box", names=["Ann", "Bo"], rounds=1).write_down(5, 9)
    history = HistoryPanel(player.press("Play again")).open()
    history.expect_table("1 Ann 1 1 5.0 0", "2 Bo 1 0 9.0 0")
    history.open_match()
    history.correct(5, 20).close_match().expect_table("1 Bo 1 1 9.0 0", "2 Ann 1 0 20.0 0")

    history.open_match().press("Bo was somebody else").page.get_by_label("Somebody new").last.fill(
        "Cy"
    )
    player.press("Add")
    expect(history.match).to_contain_text("Cy wins!")
    player.press("Cy was somebody else").press("Ann")
    expect(history.match).to_contain_text("Ann wins!")
    history.close_match().expect_table("1 Ann 1 1 9.0 0", "2 Cy 1 0 20.0 0")

    history.open_match().button("Delete this match").dblclick()
    expect(player.button("Undo")).to_be_focused()
    history.close_match().expect_matches()
    HistoryPanel(player.press("Close").reload()).open("Matches")
    history.dialog.get_by_text("Deleted matches").click()
    history.dialog.get_by_role("button", name="Ann wins!").click()
    expect(player.press("Undo").button("Delete this match")).to_be_visible()
    history.close_match().expect_table("1 Ann 1 1 9.0 0", "2 Cy 1 0 20.0 0")


@pytest.mark.full
def test_a_match_that_is_still_on_the_table_follows_its_correction(new_player, player, url):
    player.choose("With a real box", names=["Ann", "Bo"], rounds=1).write_down(5, 9)
    other_tab = new_player(beside=player).visit(url)
    history = HistoryPanel(player).open()
    history.open_match()
    history.correct(5, 20)
    for each in (player, other_tab):
        expect(each.page.locator("#result")).to_contain_text("Bo wins!")
    history.close_match().player.press("Close").press("Play again")
    history.open().expect_matches("Bo wins!")


@pytest.mark.full
def test_a_seat_can_go_to_you_and_back_to_a_guest(player):
    history = history_of(player, ["", ""])
    history.open_match().press("Player 1 was somebody else").press("It was me")
    expect(history.match).to_contain_text("You win!")
    player.press("That was not me").press("It was a guest")
    expect(history.match).to_contain_text("Player 1 wins!")


@pytest.mark.full
def test_a_best_follows_a_deletion(player):
    history = history_of(player, [""])
    lately = player.press("Close").score_43().page.locator("#result .recent")
    expect(lately).to_contain_text("Best 8")
    player.press("Play again").score_43()
    history.open().open_match("Final score: 8").press("Delete this match")
    expect(lately).to_contain_text("Best 43")


@pytest.mark.full
@pytest.mark.parametrize("presses", [["Delete this match"], ["This was somebody else", "Ann"]])
def test_a_days_box_that_no_longer_counts_leaves_the_streak_and_can_be_played(
    new_player, url, presses
):
    player, christmas = new_player(timezone_id="UTC"), date(2026, 12, 25)
    player.page.clock.set_fixed_time("2026-12-25T12:00:00Z")
    history = history_of(player.visit(url), ["Ann"])
    history.import_records([days_box(christmas - timedelta(1)).to_json()])
    status = player.press("Close").page.locator("#today-status")
    player.visit(f"{url}?day=today").play_unaided()
    expect(status).to_have_text("Done · 2 days")
    history.open().open_match("Box 25")
    for name in presses:
        player.press(name)
    expect(status).to_have_text("To play · 1 day")
    player.expect_phase("roll")


@pytest.mark.full
def test_a_change_that_cannot_be_stored_says_so_and_is_made_later(new_player, url):
    player = new_player(script=FILL_DATABASE).visit(url)
    history = history_of(player, ["Ann", "Bo"])
    history.open_match().page.evaluate("roomFor = 0")
    expect(player.press("Delete this match").page.locator("#past-match")).to_contain_text(
        "could not be saved. The browser’s storage is full"
    )
    expect(HistoryPanel(player.visit(url)).open("Matches").dialog).to_contain_text("Nothing yet")


def test_a_merge_and_a_rename_show_at_once_and_the_merge_can_be_undone(player):
    history = history_of(player, ["Ann", "Bo"], ["Anm", "Bo"])
    history.edit("Anm").page.get_by_label("Really").select_option(label="Ann")
    player.press("Save")
    history.expect_table("1 Ann 2 2 8.0 0", "2 Bo 2 0 43.0 0")
    history.edit("Ann").give_name("bo")
    expect(player.page.locator("#form-dialog")).to_contain_text("Bo already plays here")
    player.give_name("Annie")
    history.expect_matches("Annie wins!", "Annie wins!")
    history.edit("Annie").press("Undo the merge with Anm")
    history.expect_table("1 Anm 1 1 8.0 0", "1 Annie 1 1 8.0 0", "3 Bo 2 0 43.0 0")


def test_two_who_sat_at_one_table_are_never_offered_as_one(player):
    history = history_of(player, ["Ann", "Bo", "Cy"], ["Di"], ["Ed"])
    assert offered_to_merge(history.edit("Bo")) == ["Di", "Ed", "You"]
    player.press("Cancel").press("Close").choose("With friends here", names=["Bo", "Di"])
    player.roll(4, 5).stored()
    player.press("New game").press("With friends here").press("Edit Bo")
    assert offered_to_merge(player) == ["Ed", "You"], "Di is at the table now"


@pytest.mark.full
def test_somebody_with_no_matches_is_removed_and_anybody_else_put_away(player):
    history = history_of(player, ["Ann", "Bo"])
    player.press("Close").choose("With friends here", names=["Ann", "Bo"])
    player.open_way("On your own").seat("Oops").press("Edit Oops").press("Remove")
    expect(player.page.locator(".seats-field")).not_to_contain_text("Oops")
    player.press("Close")
    history.open().edit("Bo")
    expect(player.button("Remove")).to_have_count(0)
    player.press("Put away")
    history.expect_table("1 Ann 1 1 8.0 0", "2 Bo 1 0 43.0 0")

    field = (
        player.press("Close")
        .press("New game")
        .press("With friends here")
        .page.locator(".seats-field")
    )
    expect(field.locator(".seat-list .name")).to_have_text(["Ann", "Player 2"])
    expect(player.button("Bo")).to_have_count(0)
    field.get_by_label("Find somebody").fill("b")
    player.press("Bo").press("Edit Bo").press("Bring back").press("Remove player 2")
    expect(player.button("Bo")).to_be_visible()


@pytest.mark.full
def test_you_can_join_a_person_or_take_a_name(player):
    history = history_of(player, ["Ann"], [""])
    history.tab("You").player.press("Edit You").merge_into("Ann")
    history.expect_figures({"Matches": "2"})
    player.press("Close").score_43()
    history.open().expect_figures({"Matches": "3"})
    player.press("Edit Ann").press("Undo the merge with the games that had no name")
    history.expect_figures({"Matches": "2"})
    player.press("Edit You").give_name("Kit")
    history.expect_matches("Kit", "Kit", "Ann")
