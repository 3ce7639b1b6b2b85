"""Export, Import and Clear, also when an import is cut off."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.histories import HISTORY_V1, history_file
from tests.support.history_panel import HistoryPanel
from tests.support.matches import rewritten, scripted
from tests.support.storage_faults import FILL_DATABASE, HOLD_A_CALL, held

MANY = [scripted(43).to_json() | {"id": f"m{number}"} for number in range(550)]


def test_history_counts_exports_merges_refuses_and_clears(player, tmp_path):
    player.score_43().press("Play again").roll(6, 6)
    player.page.goto(f"{player.page.url}?tiles=10")
    player.ready().press("Start a new game")
    history = HistoryPanel(player.reload()).open("Matches")
    expect(history.matches).to_have_count(2)
    history.expect_figures({"Matches": "1", "Wins": "–", "Turns": "1", "Average": "43.0"})

    history.choose(HISTORY_V1.replace("r61", "r71"))
    expect(history.status).to_contain_text("in match 3. Details: action 3 (r71) is illegal")
    big = tmp_path / "big.json"
    big.write_bytes(b" " * 64_000_001)
    history.field.set_input_files(big)
    expect(history.status).to_contain_text("limit of 64 MB. Nothing was changed.")
    history.choose("")
    expect(history.status).to_contain_text("It is empty.")
    assert len(history.export()) == 2
    history.choose(HISTORY_V1.replace("\n", "\r\n").encode("utf-16"))
    expect(history.status).to_contain_text("Imported 4 matches. New here: ")

    exported = history.export()
    assert exported[:4] == [*map(rewritten, json.loads(HISTORY_V1)["matches"])]
    history.choose("\ufeff" + history_file([*exported, scripted().to_json()]))
    expect(history.status).to_have_text("Everything in it is here already.")

    player.press("Clear history").press("Cancel")
    history.open_match().press("Delete this match")
    expect(history.close_match().matches).to_have_count(5)
    expect(history.clear().tab("Matches").dialog).to_contain_text("Nothing yet")
    history.import_records(exported)


@pytest.fixture
def importing(new_player, url):
    """Stopped part of the way through a long file."""
    player = new_player(script=HOLD_A_CALL + "holdWhen('filing.combine_matches', 3)").visit(url)
    history = HistoryPanel(player).open()
    history.choose(history_file(MANY))
    held(player)
    expect(history.dialog.locator("#history-meter")).to_contain_text("of 550")
    return history


def test_a_cancelled_import_changes_nothing(importing):
    importing.player.press("Cancel the import").page.evaluate("release()")
    expect(importing.status).to_have_text("The import was cancelled. Nothing was changed.")
    expect(importing.player.button("Import")).to_be_focused()
    assert importing.export() == []


@pytest.mark.full
def test_the_game_goes_on_during_an_import(importing):
    player = importing.player.press("Close")
    player.score_43().page.evaluate("release()")
    expect(player.notices).to_contain_text("Imported 550 matches.")
    importing.open().expect_figures({"Matches": "551"})
    expect(player.notices).not_to_contain_text("Imported")
    assert len({record["id"] for record in importing.export()}) == 551


@pytest.mark.full
def test_copies_of_a_match_far_apart_in_a_file_are_merged(player):
    first, last = (
        [MANY[0] | {"log": log} for log in logs] for logs in (["r11"], ["r66", "r11 s2"])
    )
    history = HistoryPanel(player).open()
    history.choose(history_file([*first, *MANY[1:], *last]))
    expect(history.status).to_contain_text("Imported 550 matches.")
    assert history.export()[0]["log"] == "r11 s2"
    expect(history.tab("You").dialog).to_contain_text("1,099 rolls")


@pytest.mark.full
def test_a_reload_half_way_through_an_import_changes_nothing(importing, url):
    importing.player.visit(url).page.evaluate("holding = null")
    assert importing.open().export() == []
    importing.import_records(MANY)


@pytest.mark.full
def test_a_match_that_another_tab_finishes_during_an_import_is_not_written_over(new_player, url):
    player = new_player(script=HOLD_A_CALL).visit(url).roll(1, 1)
    player.page.evaluate("holdWhen('filing.combine_matches')")
    history = HistoryPanel(player).open().choose(history_file([player.stored()["record"]]))
    finished = new_player(beside=held(player)).visit(url).pick(2).roll(1, 1).stored()["record"]
    player.page.evaluate("release()")
    expect(history.status).to_contain_text("Imported 1 match.")
    assert history.export() == [finished]


@pytest.mark.full
def test_storage_that_fills_up_in_an_import_is_named_and_nothing_stays(new_player, url):
    player = new_player(script=FILL_DATABASE + "roomFor = 520").visit(url)
    history = HistoryPanel(player).open()
    history.choose(history_file(MANY))
    expect(history.status).to_contain_text("The browser’s storage is full. Nothing was changed.")
    assert history.export() == []


def test_bad_entries_in_an_older_save_are_set_aside_and_stop_nothing(player):
    good, save = scripted(8).to_json(), player.roll(1, 1).stored()
    bad = [good | {"id": "bad", "log": "r45 s1"}, {}, None, good | {"id": "new", "version": 99}]
    player.store(json.dumps(save | {"version": 4, "unfiled": [*bad, good]}))
    player.reload().pick(2).roll(1, 1)
    expect(player.notices.get_by_text("is damaged")).to_have_count(3)
    expect(player.notices.get_by_text("a newer version")).to_have_count(1)
    history = HistoryPanel(player).open()
    assert [record["log"] for record in history.export()] == [good["log"], "r11 s2 r11"]
    aside = player.page.evaluate("Object.entries(localStorage).filter(([k]) => /aside/.test(k))")
    kept = [json.loads(text) for _, text in aside]
    assert sorted(kept, key=bad.index) == bad
