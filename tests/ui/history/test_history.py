"""What History shows, and that it agrees with itself and with what older versions stored."""

from calendar import timegm
from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from shutbox import Format, Rules
from shutbox.formats.seats import Seat
from tests.support import native
from tests.support.axe import violations
from tests.support.histories import DAY, days_box, history_file, stored_database
from tests.support.history_panel import HistoryPanel, store_database, store_version_1
from tests.support.matches import rewritten, scripted

SPOILT = """() => [...document.querySelectorAll("#history :is(dd, td, th, button, a, h3)")]
  .filter((each) => each.offsetParent)
  .filter((each) => !each.closest(".history-scroll"))
  .filter((each) => {
    const range = document.createRange();
    range.selectNodeContents(each);
    const { left, right } = range.getBoundingClientRect();
    const broken = each.matches("dd") && each.scrollWidth > each.clientWidth + 1;
    return broken || left < 0 || right > innerWidth;
  })
  .map((each) => each.textContent)"""


def test_the_tabs_follow_the_arrow_keys_and_the_last_match_picks_the_first(player):
    history, keyboard = HistoryPanel(player).open(), player.page.keyboard
    chosen = history.dialog.get_by_role("tab", selected=True)
    expect(chosen).to_have_text("You")
    chosen.focus()
    for key, name in (("ArrowLeft", "Backup"), ("ArrowRight", "You"), ("End", "Backup")):
        keyboard.press(key)
        expect(chosen).to_be_focused()
        expect(history.dialog.get_by_role("tabpanel")).to_have_accessible_name(name)
    history.import_records([scripted(8, 43, seats=(Seat("Ann"), Seat("Bo"))).to_json()])
    player.press("Close").press("History")
    expect(chosen).to_have_text("Table")


@pytest.mark.full
def test_a_version_1_database_opens_and_older_matches_page_in(player):
    store_version_1(player, copies=8)
    history = HistoryPanel(player).open("You")
    player.page.get_by_label("Player", exact=True).select_option(label="Åsa 🎲")
    history.expect_figures({"Matches": "8", "Wins": "8 of 8", "Turns": "8", "Average": "8.0"})
    for count in (15, 30):
        expect(history.tab("Matches").matches).to_have_count(count)
        player.press("Older matches")
    expect(history.matches).to_have_count(32)
    history.matches.last.get_by_role("button").click()
    player.press("Review")
    expect(player.page.locator("#review")).to_contain_text("Final score: 8")
    player.page.go_back()
    expect(player.page.locator("#review")).to_be_hidden()
    assert len(history.close_match().export()) == 32
    HistoryPanel(player.press("Close").reload()).open()
    history.expect_figures({"Matches": "16", "Turns": "16"})
    expect(history.dialog).to_contain_text("Not a point given away! This covers the last 16 turns")


@pytest.mark.full
def test_version_1_scores_count_as_personal_bests_without_history_being_opened(player):
    store_version_1(player, copies=1)
    card = player.score_43().page.locator("#result")
    expect(card).to_contain_text("Best 8")
    HistoryPanel(player).open().clear()
    expect(card).not_to_contain_text("Best 8")


def test_versions_2_and_3_open_alike_and_a_newer_database_is_left_alone(new_player, url):
    player = new_player(timezone_id="UTC").visit(url)
    for version in (2, 3):
        database = stored_database(version)
        store_database(player, version, database["matches"], database["totals"])
        history = HistoryPanel(player).open()
        history.expect_table("1 Annie 2 2 7.5 0", "2 You 1 1 6.0 0", "3 Bo 2 0 27.5 0")
        records = [rewritten(entry["record"]) for entry in database["matches"]]
        assert history.export() == records
        player.press("Close")

    store_database(player, 99, [], {})
    expect(history.open().note).to_contain_text("A newer version of this site")


@pytest.mark.full
def test_a_match_taken_back_stays_so_after_an_import_and_counts_once_when_finished(new_player, url):
    player = new_player().visit(url).choose("On your own", options=["Use my own dice"])

    def tap(*faces):
        for face in faces:
            player.press(f"Die showing {face}")

    tap(1, 1)
    player.pick(2)
    tap(1, 1)
    player.expect_phase("match-over")
    history = HistoryPanel(player).open()
    exported = history.export()
    player.press("Close").press("Take back")
    expect(history.open().dialog).to_contain_text("Nothing yet")
    expect(history.choose(history_file(exported)).status).to_contain_text("here already")
    player.press("Close")
    tap(1, 1)
    history.open().expect_figures({"Matches": "1", "Turns": "1"})


def test_a_match_under_way_is_in_no_count_and_no_export_and_survives_clear(new_player, url):
    player = new_player().visit(f"{url}?rounds=2").score_43()
    history = HistoryPanel(player).open()
    expect(history.dialog).to_contain_text("Nothing yet")
    assert history.export() == []
    history.clear()
    player.press("Close").press("Next turn").score_43()
    history.open().expect_figures({"Matches": "1", "Turns": "2"})


@pytest.mark.full
def test_games_played_before_the_engine_loaded_are_there_once(new_player, url):
    player = new_player(script=native.HOLD)
    player.page.goto(url)
    player.score_43().press("Play again").score_43().press("History")
    history = HistoryPanel(player)
    expect(history.note).to_have_text("Reading your history…")
    player.page.evaluate("releaseEngine()")
    history.expect_figures({"Matches": "2", "Turns": "2"})
    assert len(history.export()) == 2


def test_the_table_follows_the_period_and_the_game_and_downloads(new_player, url):
    player = new_player(timezone_id="UTC", locale="en-GB")  # Its weeks begin on Monday.
    player.page.clock.set_fixed_time(datetime(2026, 12, 19, 1, tzinfo=UTC))  # After a Friday night.
    ann_first, bo_first = (Seat("Ann"), Seat("Bo")), (Seat("Bo"), Seat("Ann"))
    nights = [
        ((11, 30), scripted(8, 43, seats=bo_first)),
        ((12, 13), scripted(8, 43, seats=bo_first)),
        ((12, 14), scripted(8, 43, seats=bo_first, format=Format(shut_wins=False))),
        ((12, 18), scripted(8, 43, seats=ann_first)),
    ]
    history = HistoryPanel(player.visit(url)).open()
    history.import_records(
        [
            record.to_json() | {"id": f"m{n}", "started": timegm((2026, *night, 22, 0, 0))}
            for n, (night, record) in enumerate(nights)
        ]
    )
    history.expect_table("1 Bo 4 3 16.8 0", "2 Ann 4 1 34.3 0")
    when = player.page.get_by_label("When", exact=True)
    when.select_option(label="Tonight")
    history.expect_table("1 Ann 1 1 8.0 0", "2 Bo 1 0 43.0 0")
    when.select_option(label="This week")
    history.expect_table("1 Ann 2 1 25.5 0", "1 Bo 2 1 25.5 0")
    when.select_option(label="This month")
    history.expect_table("1 Bo 3 2 19.7 0", "2 Ann 3 1 31.3 0")
    player.page.get_by_label("Game", exact=True).select_option(label="Standard")
    history.expect_table("1 Ann 2 1 25.5 0", "1 Bo 2 1 25.5 0")
    name = history.standings.get_by_role("button", name="Bo")
    name.click()
    expect(history.dialog.locator(".record li")).to_have_text("Ann Won 1, lost 1")
    expect(name).to_be_focused()
    assert history.download("Download the table").decode().endswith('1,"Bo",2,1,"25.5",0\r\n')
    rows = history.tab("Matches").download("Download the matches").splitlines()
    assert len(rows) == 1 + 2 * len(nights)


def family():
    """Long names, long numbers, a habit and a streak."""
    seats = (Seat("Bartholomew Featherstone"), Seat("<b>Bo</b>"), Seat(kind="computer"))
    digital = {"rules": Rules(12, scoring="digital"), "format": Format(rounds=2), "goal": "score"}
    records = [
        *[scripted(43, 8, 24, seats=seats)] * 12,
        scripted(*[43] * 6, seats=seats, **digital),
        *[scripted("r45 s2+3+4 r11")] * 12,
    ]
    dated = [
        record._replace(id=f"m{number}", started=1_790_000_000 + number * DAY)
        for number, record in enumerate(records)
    ]
    boxes = [days_box(date(2026, 12, day), 40 if day == 20 else 12) for day in (20, 23, 24)]
    return [record.to_json() for record in dated + boxes]


@pytest.mark.full
def test_every_tab_passes_axe_and_progress_leads_to_practice(new_player, url):
    player = new_player(timezone_id="UTC")
    player.page.clock.set_fixed_time(datetime(2026, 12, 25, 12, tzinfo=UTC))
    history = HistoryPanel(player.visit(url)).open()
    history.import_records(family())
    history.tab("Table").standings.get_by_role("button").first.click()
    expect(history.dialog.locator(".record")).to_contain_text("Computer Won 12, lost 0")
    for tab in ("Table", "Matches", "Backup", "You"):
        assert not violations(history.tab(tab).player.page), tab
    expect(history.dialog.get_by_role("img", name="Points given away per turn")).to_be_visible()
    expect(history.dialog.locator(".legend")).to_contain_text("Always the highest tile")
    history.dialog.get_by_role("link", name="Practise this").click()
    expect(player.page.locator("main")).to_contain_text("pending small tiles early")


@pytest.mark.full
def test_no_number_is_cut_on_a_small_screen_with_large_text(new_player, url):
    player = new_player(viewport={"width": 320, "height": 640}).visit(url)
    page, history = player.page, HistoryPanel(player).open()
    history.import_records(family()).tab("You")
    page.get_by_label("Player", exact=True).select_option(label="<b>Bo</b>")
    expect(history.dialog.locator("h3").first).to_contain_text("<b>Bo</b>")
    page.get_by_label("Rules", exact=True).select_option("scoring=digital&tiles=12")
    history.expect_figures({"Best score": "13456789101112"})
    for tab in ("You", "Table", "Matches"):
        history.tab(tab).player.unfold()
        for size in ("32px", "16px"):
            page.evaluate("size => (document.documentElement.style.fontSize = size)", size)
            assert page.evaluate(SPOILT) == []
            body = page.locator("#history-body")
            assert body.evaluate("body => body.scrollWidth <= body.clientWidth")
