"""A pub's league: the scoreboard on a television, the table, and seasons."""

import json

import pytest
from playwright.sync_api import expect

from shutbox import Format
from shutbox.formats.seats import Seat
from tests.support.axe import violations
from tests.support.history_panel import HistoryPanel
from tests.support.layout import faults_on
from tests.support.matches import scripted

TELEVISION = {"width": 1920, "height": 1080}
LAPTOP = {"width": 1366, "height": 768}
NAMES = ["Bartholomew Featherstone", "Christopher", *(f"Player {n}" for n in range(3, 21))]
MISPLACED = """(rows) => rows.filter((row) => {
  const { top, bottom } = row.getBoundingClientRect();
  const spills = (part) => {
    const own = part.getBoundingClientRect();
    return own.height && (own.top < top - 1 || own.bottom > bottom + 1);
  };
  return top < 0 || bottom > innerHeight || [...row.children].some(spills);
}).map((row) => row.textContent)"""


def on_the_pad(names, rounds, scores):
    setup = {"dice": "pad", "format": Format(rounds=rounds, shut_wins=False)}
    turns = [f"p{score}" for score in scores]
    return scripted(*turns, seats=tuple(map(Seat, names)), **setup).to_json()


def pick(player, label, option):
    player.page.get_by_label(label, exact=True).select_option(label=option)


def test_a_season_is_kept_with_its_champion_and_can_be_reopened(player):
    history, two = HistoryPanel(player).open(), ["Ann", "Bo"]
    history.import_records([on_the_pad(two, 1, (5, 9))])
    # The night's first match is set up before anybody thinks of the season.
    player.press("Close").choose("With a real box", names=two, rounds=1).stored()
    history.open().start_season()
    expect(history.dialog.locator(".champion")).to_have_text("Champion: Ann")
    expect(player.page.get_by_label("When", exact=True)).to_be_focused()
    player.press("Close").write_down(20, 3)
    history.open().expect_table("1 Ann 1 1 5.0 0", "2 Bo 1 0 9.0 0")
    pick(player, "When", "This season")
    history.expect_table("1 Bo 1 1 3.0 0", "2 Ann 1 0 20.0 0")
    pick(player, "When", "Season 1")
    player.press("Reopen this season")
    history.expect_table("1 Bo 2 1 6.0 0", "2 Ann 2 1 12.5 0")


@pytest.mark.full
def test_a_season_ranked_by_average_is_copied_exported_and_cleared(new_player, player, url):
    nights = enumerate([(5, 6), (5, 6), (40, 3)])
    history = HistoryPanel(player).open()
    history.import_records([on_the_pad(["Ann", "Bo"], 1, s) | {"id": f"m{n}"} for n, s in nights])
    history.expect_table("1 Ann 3 2 16.7 0", "2 Bo 3 1 5.0 0")
    other = HistoryPanel(new_player().visit(url)).open().take_from(history)
    pick(history.tab("Table").player, "Ranked by", "Average")
    history.expect_table("1 Bo 3 1 5.0 0", "2 Ann 3 2 16.7 0")
    history.start_season().player.press("Copy the standings")
    expect(player.page.get_by_label("The standings")).to_have_value(
        "Shut the Box · Season 1 · Champion: Bo\n"
        "1. Bo: won 1 of 3, average 5.0\n2. Ann: won 2 of 3, average 16.7"
    )
    expect(other.take_from(history).status).to_have_text("The seasons have been updated.")
    pick(other.tab("Table").player, "When", "Season 1")
    expect(other.dialog.locator(".champion")).to_have_text("Champion: Bo")
    assert b"season|" not in other.clear().exported()


@pytest.mark.full
def test_the_scoreboard_follows_turns_a_correction_and_a_leaver(new_player, url):
    player = new_player(viewport=TELEVISION).visit(url)
    page = player.page

    def expect_board(*rows):
        expect(page.locator("#scoreboard :is(.place, .name, small)")).to_have_text(
            [cell for row in rows for cell in row.split("|")]
        )

    player.choose("With a real box", names=["Ann", "Bo", "Cy"], rounds=2).write_down(20, 7)
    expect_board("1|Bo|", "2|Ann|Next", "|Cy|To play")
    page.get_by_role("button", name="Correct 20 (Ann, ").click()
    page.get_by_label("Score (Ann · ").fill("2")
    player.press("Correct it")
    expect_board("1|Ann|Next", "2|Bo|", "|Cy|To play")
    player.write_down(9).press("Players").press("Leave: Ann").press("Leave the match")
    page.keyboard.press("Escape")
    player.write_down(30, 4)
    expect_board("1|Cy|Winner", "2|Bo|", "|Ann|Left")
    assert not violations(page)


@pytest.mark.full
def test_every_row_of_the_scoreboard_is_on_the_screen(player):
    save, rows = player.choose("With a real box").stored(), player.page.locator("#scoreboard li")
    for count, rounds in ((2, 20), (6, 5), (10, 20), (11, 1), (20, 20)):
        record = on_the_pad(NAMES[:count], rounds, [38] * (count * rounds - 1))
        player.store(json.dumps(save | {"record": record, "view": None}))
        expect(player.reload().page.locator("#scoreboard li")).to_have_count(count)
        for size in (TELEVISION, LAPTOP):
            player.page.set_viewport_size(size)
            assert rows.evaluate_all(MISPLACED) == []
            assert faults_on(player.page, "#pad-next") == []


@pytest.mark.full
def test_a_table_of_twenty_fits_a_television_and_keeps_its_columns_on_a_phone(player):
    history = HistoryPanel(player).open().import_records([on_the_pad(NAMES, 1, range(3, 23))])
    expect(history.tab("Table").standings).to_have_count(20)
    expect(history.standings.first).to_have_css("display", "table-row")
    assert faults_on(player.page, "") == []
    for size in (TELEVISION, LAPTOP):
        player.page.set_viewport_size(size)
        assert history.standings.evaluate_all(MISPLACED) == []
