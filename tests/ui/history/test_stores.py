"""The record outlasts a lost store, a full one, a second tab, a wrong clock and a reload."""

import json
from datetime import date

import pytest
from playwright.sync_api import expect

from shutbox.formats.seats import Seat
from tests.support.devices import IPHONE
from tests.support.histories import days_box
from tests.support.history_panel import HistoryPanel, store_version_1
from tests.support.matches import scripted
from tests.support.native import HOLD
from tests.support.storage_faults import (
    BLOCK_DATABASE,
    FILL_DATABASE,
    FILL_LOCAL_STORAGE,
    HOLD_A_CALL,
    held,
)
from tests.support.stored_device import restored_player

DELETE_DATABASE = """site => new Promise((onsuccess) => Object.assign(
  indexedDB.deleteDatabase(`shutbox:${new URL(site).pathname}:history`), { onsuccess },
)).then(() => {})"""


def lose(player, url, script):
    player.recorded().page.goto(f"{url}licences/idb.txt")
    player.page.evaluate(script, url)


def expect_line_up(player, *names):
    player.press("New game").press("With friends here")
    expect(player.page.locator(".seat-list .name")).to_have_text(list(names))


@pytest.fixture
def regular(new_player, url):
    """Three days' boxes, and a match between Ann and Bo, who has since become Robert."""
    player = new_player(timezone_id="UTC", script=HOLD_A_CALL)
    player.page.clock.set_fixed_time("2026-12-25T18:00:00Z")
    player.visit(url).choose("With friends here", names=["Ann", "Bo"])
    player.score_43().press("Next turn").roll(1, 2).pick(1, 2).roll(1, 1).press("Play again")
    history = HistoryPanel(player).open()
    history.import_records([days_box(date(2026, 12, day)).to_json() for day in (23, 24, 25)])
    history.edit("Bo").give_name("Robert")
    expect(player.page.locator("#today-status")).to_have_text("Done · 3 days")
    return player


def test_with_local_storage_cleared_the_page_is_rebuilt_from_the_database(regular, url):
    lose(regular, url, "() => localStorage.clear()")
    regular.page.add_init_script(HOLD)
    regular.page.goto(url)
    regular.press("New game").press("With friends here").page.evaluate("releaseEngine()")
    expect(regular.page.locator(".seat-list .name")).to_have_text(["Ann", "Robert"])
    expect(regular.page.locator("#today-status")).to_have_text("Done · 3 days")
    expect(regular.notices).to_be_empty()


def test_with_the_database_cleared_the_people_stay_and_the_page_says_what_is_gone(regular, url):
    lose(regular, url, DELETE_DATABASE)
    expect(regular.visit(url).notices).to_contain_text("has cleared your past matches")
    expect(regular.page.locator("#today-status")).to_have_text("To play")
    expect_line_up(regular.recorded().reload(), "Ann", "Robert")
    expect(regular.notices).to_be_empty()


def test_somebody_just_added_keeps_their_seat_while_the_record_takes_them_in(new_player, url):
    player = new_player(script=HOLD_A_CALL + "holdWhen('summary.summarise')").visit(url)
    other_tab = new_player(beside=player).visit(url)
    other_tab.page.evaluate("holding = null")
    for each in (other_tab, player):
        each.press("New game").press("With friends here")
    held(player.seat("Ann")).page.get_by_label("Somebody new").fill("Bo")
    assert player.press("Add").seated() == ["Ann", "Bo"]
    expect(other_tab.page.locator(".people-picker .name")).to_have_text(["Ann", "Bo"])


@pytest.mark.full
def test_two_tabs_change_the_record_at_once_and_each_sees_it_all(new_player, regular, url):
    here, there = HistoryPanel(regular), HistoryPanel(new_player(beside=regular).visit(url)).open()
    here.tab("Table").player.recorded().page.evaluate("holdWhen('filing.combine_facts')")
    there.edit("Robert")
    held(here.edit("Ann").give_name("Annie"))
    there.player.give_name("Bob")
    regular.page.evaluate("release()")
    for tab in (here, there):
        tab.expect_table("1 Bob 1 1 42.0 0", "2 Annie 1 0 43.0 0")


@pytest.mark.full
def test_a_days_box_that_misses_its_filing_is_filed_from_the_home_page(new_player, url):
    player = new_player(timezone_id="UTC", script=FILL_DATABASE)
    player.page.clock.set_fixed_time("2026-12-25T12:00:00Z")
    HistoryPanel(player.visit(url)).open().import_records([days_box(date(2026, 12, 24)).to_json()])
    player.visit(f"{url}?day=today").page.evaluate("roomFor = 0")
    expect(player.play_unaided().notices).to_contain_text("Your history could not be saved.")
    assert player.phase == "match-over"
    expect(player.visit(url).page.locator("#today-status")).to_have_text("Done · 2 days")


@pytest.mark.full
def test_a_flight_that_skips_a_date_keeps_the_streak(new_player, url):
    player = new_player(timezone_id="Pacific/Auckland")
    player.page.clock.set_fixed_time("2026-12-26T08:00:00+13:00")
    in_los_angeles = [days_box(date(2026, 12, day), 20, -480).to_json() for day in (23, 24)]
    HistoryPanel(player.visit(url)).open().import_records(in_los_angeles)
    expect(player.page.locator("#today-status")).to_have_text("To play · 2 days")


@pytest.mark.full
def test_what_was_played_on_a_clock_years_ahead_is_not_tonights_and_holds_no_streak(
    new_player, url
):
    player = new_player(timezone_id="UTC")
    player.page.clock.set_fixed_time("2030-12-25T20:00:00Z")
    records = [days_box(date(2030, 12, day)).to_json() for day in (24, 25)]
    rivals = scripted(8, 43, seats=(Seat("Ann"), Seat("Bo"))).to_json()
    history = HistoryPanel(player.visit(url)).open()
    history.import_records([*records, rivals | {"started": records[-1]["started"] + 60}])
    history.tab("Table").dialog.get_by_label("When", exact=True).select_option(label="Tonight")
    expect(history.standings).to_have_count(2)

    player.press("Close").page.clock.set_fixed_time("2026-12-25T20:00:00Z")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.page.locator("#today-status")).to_have_text("To play")
    expect(HistoryPanel(player.score_43()).open().dialog.locator("h3")).to_contain_text("You")
    expect(history.tab("Table").dialog.get_by_label("When", exact=True)).to_have_value("tonight")
    expect(history.standings).to_have_count(0)


@pytest.mark.full
def test_with_local_storage_full_a_result_is_kept_and_its_old_save_cannot_replace_it(
    new_player, url
):
    player = new_player(script=FILL_LOCAL_STORAGE).visit(url)
    player.choose("With a real box", names=["Ann", "Bo"], rounds=1).write_down(5).stored()
    player.page.evaluate("window.name = 'full'")
    HistoryPanel(player.write_down(9)).open().expect_matches("Ann wins!")
    expect(player.visit(url).page.locator("#pad-score")).to_be_hidden()
    HistoryPanel(player).open().expect_matches("Ann wins!")


@pytest.mark.full
@pytest.mark.parametrize(
    "fault", [FILL_DATABASE + "roomFor = 0", BLOCK_DATABASE], ids=["full", "blocked"]
)
def test_without_the_database_people_and_matches_wait_and_are_exported(new_player, url, fault):
    player = new_player(script=fault).visit(url).choose("On your own", names=["Ann"]).score_43()
    expect(player.notices).to_contain_text("could not be saved. The browser’s storage is")
    history = HistoryPanel(player.reload()).open()
    expect(history.note).to_contain_text("1 match is waiting to be saved")
    file = history.exported()
    expect(history.status).to_contain_text("with 1 match.")
    HistoryPanel(new_player().visit(url)).open().choose(file).expect_matches("Ann")


@pytest.mark.full
def test_a_database_that_is_too_full_to_upgrade_is_still_exported(new_player, url):
    player = new_player(script=FILL_DATABASE + "roomFor = 0").visit(url)
    store_version_1(player, copies=1)
    assert len(HistoryPanel(player).open().export()) == 4


@pytest.mark.parametrize(
    "call",
    ["filing.combine_matches", pytest.param("summary.summarise", marks=pytest.mark.full)],
)
def test_an_upgrade_that_is_cut_off_goes_on_next_time(new_player, url, call):
    once = f"if (location.search) holdWhen('{call}');"
    player = restored_player("51fef65", new_player, url, script=HOLD_A_CALL + once)
    held(player.visit(f"{url}?first")).visit(url)
    expect_line_up(player, "Ann", "Robert")
    expect(player.page.locator("#chosen-game")).to_contain_text("Full house")
    history = HistoryPanel(player.press("Close")).open()
    history.expect_figures({"Matches": "5", "Turns": "9"})
    assert len(history.export()) == 9


@pytest.mark.full
def test_a_long_upgrade_that_is_cut_off_half_way_counts_each_match_once(new_player, url):
    once = "if (!window.name) holdWhen('summary.summarise');"
    player = new_player(script=HOLD_A_CALL + once).visit(url)
    store_version_1(player, copies=100)
    held(player).page.evaluate("window.name = 'again'")
    history = HistoryPanel(player.reload()).open()
    expect(history.tab("Table").standings.first).to_be_visible()
    history.tab("You").dialog.get_by_label("Player", exact=True).select_option(label="Åsa 🎲")
    history.expect_figures({"Matches": "100", "Turns": "100"})
    assert len(history.export()) == 400


@pytest.mark.full
def test_during_an_upgrade_nobody_is_taken_for_a_guest_or_a_newcomer(new_player, url):
    script = f"{HOLD_A_CALL} holdWhen('summary.summarise'); navigator.standalone = true;"
    player = restored_player("51fef65", new_player, url, **IPHONE | {"script": script})
    held(player.visit(url)).press("New game").press("With friends here")
    player.page.evaluate("release()")
    expect(player.page.locator(".seat-list .name")).to_have_text(["Ann", "Robert"])
    expect(player.notices).not_to_contain_text("Did you copy your record")


@pytest.mark.parametrize("query", ["", pytest.param("?day=2026-12-01", marks=pytest.mark.full)])
def test_a_save_that_an_older_release_set_aside_is_offered_again(player, url, query):
    name = query.replace("?day=", "day:") or "match"
    save = player.visit(url + query).press("Roll two dice").stored(name)
    dice = player.dice
    lose(player, url, "() => localStorage.clear()")
    player.visit(url).store(json.dumps(save), "aside:newer:a")
    player.store(json.dumps(scripted(8).to_json()), "aside:newer:b")
    with player.reload().page.expect_navigation():
        player.button("Open it").click()
    expect(player.game).to_have_attribute("data-roll", dice)
    expect(player.notices).not_to_contain_text("aside")
    HistoryPanel(player).open().expect_matches("Final score: 8")


@pytest.mark.full
def test_a_streak_or_a_league_with_no_recent_export_earns_a_reminder_once_a_month(new_player, url):
    player = new_player(timezone_id="UTC")
    invitation = player.page.locator(".invite")

    def play_on(day):
        player.page.clock.set_fixed_time(f"{day}T20:00:00Z")
        player.visit(url).choose("On your own").score_43()
        expect(player.page.locator("#result")).to_be_visible()

    player.page.clock.set_fixed_time("2026-12-25T20:00:00Z")
    rivals = scripted(8, 43, seats=(Seat("Ann"), Seat("Bo"))).to_json()
    history = HistoryPanel(player.visit(url)).open()
    history.import_records([days_box(date(2026, 12, day)).to_json() for day in range(18, 26)])
    play_on("2026-12-25")
    player.press("Keep a copy")
    expect(player.button("Export")).to_be_visible()
    history.import_records([rivals | {"id": f"m{number}"} for number in range(15)])
    play_on("2027-01-20")
    expect(invitation).to_have_count(0)
    history.open().export()
    play_on("2027-02-10")
    expect(invitation).to_have_count(0)
    play_on("2027-02-25")
    expect(invitation).to_contain_text("lives only in this browser")
