"""The record moves between devices, and they come to agree."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.devices import INSTALLED, IPHONE
from tests.support.fixtures import FIXTURES
from tests.support.history_panel import HistoryPanel

SAME = "The same person"
CLIPBOARD = ["clipboard-read", "clipboard-write"]
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files }) => (window.sent = await files[0].text());"""


def on_the_pad(player, *scores):
    player.choose("With a real box", names=["Ann", "Bo"], rounds=1).write_down(*scores)
    return HistoryPanel(player).open()


def keep_house_rules(player, game):
    player.open_choices().press(game).page.get_by_label("Keep these as our house rules").check()
    expect(player.press("Play with these rules").page.locator("#choices")).to_be_hidden()
    return player


def expect_house_rules(player, game):
    player.press("Close").press("New game").press("With friends here")
    expect(player.page.locator("#chosen-game")).to_have_text(f"Game: {game}")


def paste(player, text):
    player.page.get_by_label("Paste a record").fill(text)
    player.button("Open").click()


@pytest.fixture
def strangers(new_player, url):
    """Two phones, on each of which somebody typed Ann and Bo, and played."""
    return [on_the_pad(new_player().visit(url), *scores) for scores in ((5, 9), (7, 3))]


def test_the_same_names_typed_on_two_phones_are_asked_about_once(strangers):
    one, other = strangers
    one.take_from(other, SAME, SAME)
    expect(one.status).to_have_text("Imported 1 match.")
    other.take_from(one)
    for phone in strangers:
        phone.expect_table("1 Ann 2 1 6.0 0", "1 Bo 2 1 6.0 0")
    expect(one.take_from(other).status).to_have_text("Everything in it is here already.")


@pytest.mark.full
def test_two_with_one_name_stay_two_and_a_double_tap_answers_one_question(strangers):
    one, other = strangers
    one.choose(other.exported()).player.button("Two people").dblclick(delay=60)
    expect(one.question).to_be_visible()
    one.player.press("Two people")
    expect(one.status).to_have_text("Imported 1 match. New here: Ann and Bo.")
    expect(other.take_from(one).tab("Table").standings).to_have_count(4)


@pytest.mark.full
def test_a_name_and_a_picture_both_travel_after_each_phone_has_merged_the_others(strangers):
    one, other = strangers
    files = [phone.exported() for phone in strangers]
    # So its merge comes after the rename, which it has not heard of and must not undo.
    other.player.page.clock.set_fixed_time("2031-01-01T12:00:00Z")
    for phone, file in zip(strangers, reversed(files), strict=True):
        phone.choose(file).player.press(SAME).press(SAME)
        expect(phone.status).to_have_text("Imported 1 match.")
    one.edit("Bo").give_name("Robert")
    other.edit("Bo").page.get_by_role("radio", name="🐸").check()
    other.player.press("Save")
    expect(other.take_from(one).status).to_contain_text("called Robert.")
    expect(one.take_from(other).status).to_contain_text("Robert has a new picture.")
    for phone in strangers:
        phone.expect_table("1 Ann 2 1 6.0 0", "1 Robert 2 1 6.0 0")
        phone.player.press("Close").press("New game").press("With a real box")
        expect(phone.player.page.locator(".seat-list li")).to_contain_text(["Ann", "Robert 🐸"])


@pytest.mark.full
def test_a_correction_and_a_deletion_travel_whatever_the_clocks_say(new_player, url):
    ahead, behind = new_player(), new_player()
    ahead.page.clock.set_fixed_time("2031-01-01T12:00:00Z")
    one, other = on_the_pad(ahead.visit(url), 5, 9), HistoryPanel(behind.visit(url)).open()
    one.open_match()
    one.correct(9, 8).close_match()
    other.take_from(one).open_match()
    other.correct(5, 20).close_match()
    expect(other.take_from(one).status).to_have_text("Everything in it is here already.")
    expect(one.take_from(other).status).to_have_text("1 match was corrected.")
    one.expect_table("1 Bo 1 1 8.0 0", "2 Ann 1 0 20.0 0")
    expect(ahead.page.locator("#result")).to_contain_text("Bo wins!")

    expect(one.open_match().press("Delete this match").button("Undo")).to_be_visible()
    expect(other.take_from(one.close_match()).status).to_have_text("1 match was deleted.")
    other.expect_matches()


def test_one_import_makes_a_new_phone_the_same_as_the_old(new_player, url):
    old, new = new_player().visit(url), new_player().visit(url)
    old.roll(4, 5).pick(1, 8).roll(1, 1).pick(2).roll(1, 1).stored()
    old.visit(f"{url}practice/")
    expect(old.page.locator("#standing")).to_have_text("1 mistake to retry.")
    keep_house_rules(old.visit(url), "Full house").choose("With friends here", names=["Bo", "Ann"])
    history = HistoryPanel(old).open()
    file = history.exported()
    expect(history.status).to_contain_text("Look in your downloads for “shut-the-box-")

    history = HistoryPanel(new).open().choose(file)
    expect(history.status).to_have_text(
        "Imported 1 match. New here: Ann and Bo. The house rules are now “Full house”. "
        "Its practice has been added."
    )
    assert json.loads(history.exported()) == json.loads(file)
    history.expect_figures({"Matches": "1"})
    expect_house_rules(new, "Full house")
    assert new.seated() == ["Bo", "Ann"]
    new.visit(f"{url}practice/?tiles=9")
    expect(new.page.locator("#standing")).to_have_text("1 mistake to retry.")


@pytest.mark.full
def test_a_phone_with_its_own_house_rules_is_asked_until_it_answers(new_player, player, url):
    theirs = HistoryPanel(keep_house_rules(player, "Full house")).open()
    for answers, game in ((["Take the file’s"], "Full house"), (["Keep these"], "Thai style")):
        ours = HistoryPanel(keep_house_rules(new_player().visit(url), "Thai style")).open()
        expect(ours.choose(theirs.exported()).question).to_contain_text("“Full house”")
        ours.player.page.keyboard.press("Escape")
        ours.take_from(theirs, *answers).take_from(theirs)
        expect_house_rules(ours.player, game)


@pytest.mark.full
def test_games_with_no_name_join_yours_only_if_you_say_so(new_player, player, url):
    friend = HistoryPanel(player.score_43()).open()
    for answer, matches in ((SAME, "2"), ("Two people", "1")):
        ours = HistoryPanel(new_player().visit(url).score_43()).open()
        ours.take_from(friend, answer).expect_figures({"Matches": matches})


@pytest.mark.full
def test_where_a_download_is_blocked_the_record_can_be_sent_or_copied(new_player, url):
    player = new_player(script=SHARE_SHEET).visit(url).score_43()
    history = HistoryPanel(player).open()
    file = history.exported().decode()
    assert player.press("Send").page.wait_for_function("() => window.sent").json_value() == file
    expect(player.press("Copy as text").page.get_by_role("textbox")).to_have_value(file)


def test_an_iphone_carries_its_record_into_the_installed_copy(new_player, url):
    safari = new_player(**IPHONE, permissions=CLIPBOARD).visit(url)
    history = HistoryPanel(safari).open().choose((FIXTURES / "history-51fef65.json").read_bytes())
    expect(history.status).to_contain_text("Imported 9 matches.")
    safari.press("Close").score_43().press("Install")
    expect(safari.page.locator("#form-dialog")).to_contain_text("Add to Home Screen")
    expect(safari.press("Copy").button("Copied")).to_be_visible()

    installed = new_player(**INSTALLED).visit(url).press("Paste")
    paste(installed, safari.page.evaluate("navigator.clipboard.readText()"))
    history = HistoryPanel(installed)
    expect(history.status).to_contain_text("Imported 10 matches.")
    expect(history.dialog).not_to_contain_text("Safari may clear")
    history.expect_figures({"Matches": "6"})
    expect(installed.press("Close").reload().notices).to_be_empty()


@pytest.mark.full
def test_the_installed_copy_opens_a_pasted_link_to_this_site_only(new_player, url):
    player = new_player(**INSTALLED).visit(url).press("New game").press("Open a pasted link")
    for text, refusal in ((" ", "Paste something first"), (f"{url}../other/", "another site")):
        paste(player, text)
        expect(player.page.locator("#form-dialog")).to_contain_text(refusal)
    paste(player, "hello")
    expect(HistoryPanel(player).status).to_contain_text("It is not a Shut the Box history file.")
    player.page.locator("#history").get_by_role("button", name="Paste").click()
    paste(player, f"I scored 12. Can you beat it?\n{url}?tiles=10")
    expect(player.page.locator("#rack .tile")).to_have_count(10)
    expect(player.page.locator("dialog[open]")).to_have_count(0)
