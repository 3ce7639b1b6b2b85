"""Export, Import and Clear, also when storage fails."""

import json
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.support.histories import HISTORY_V1, days_box, history_file
from tests.support.history_panel import HistoryPanel
from tests.support.matches import rewritten, scripted

MANY = [scripted(43).to_json() | {"id": f"m{number}"} for number in range(550)]

HOLD_A_CALL = """const { postMessage } = Worker.prototype;
window.holdWhen = (call, times = 1) => (window.holding = { call, times });
Worker.prototype.postMessage = function (message) {
  const send = () => postMessage.call(this, message);
  const named = window.holding && message.request?.includes(`"call":"${holding.call}"`);
  if (named && --holding.times === 0) window.release = send;
  else send();
};"""
FILL_STORAGE = """const { put } = IDBObjectStore.prototype;
window.roomFor = Infinity;
IDBObjectStore.prototype.put = function (...given) {
  if (roomFor-- <= 0) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, given);
};"""
FILE_BEHIND_ITS_BACK = """(record) => {
  indexedDB.open(`shutbox:${location.pathname}:history`).onsuccess = ({ target: { result } }) => {
    const matches = result.transaction("matches", "readwrite").objectStore("matches");
    matches.put({ id: record.id, started: record.started, record }).onsuccess = release;
  };
}"""
BLOCK_DATABASE = (
    """IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };"""
)


def test_history_counts_exports_merges_refuses_and_clears(player, tmp_path):
    player.score_43().press("Play again").roll(6, 6)
    player.page.goto(f"{player.page.url}?tiles=10")
    player.ready().press("Start a new game")
    history = HistoryPanel(player.reload()).open()
    expect(history.matches).to_have_count(2)
    history.expect_figures({"Matches": "1", "Wins": "–", "Turns": "1", "Average": "43.0"})
    expect(history.dialog).to_contain_text("3 rolls")

    history.choose(HISTORY_V1.replace("r61", "r71"))
    expect(history.status).to_contain_text("in match 3. Details: action 3 (r71) is illegal")
    big = tmp_path / "big.json"
    big.write_bytes(b" " * 64_000_001)
    history.field.set_input_files(big)
    expect(history.status).to_contain_text("limit of 64 MB. Nothing was changed.")
    history.choose("")
    expect(history.status).to_contain_text("It is empty.")
    expect(history.matches).to_have_count(2)
    history.choose(HISTORY_V1.replace("\n", "\r\n").encode("utf-16"))
    expect(history.status).to_have_text("Imported 4 matches.")

    exported = history.export()
    assert exported[:4] == [*map(rewritten, json.loads(HISTORY_V1)["matches"])]
    history.choose("\ufeff" + history_file([*exported, scripted().to_json()]))
    expect(history.status).to_have_text(
        "Imported 0 matches. Already here: 6. Left out, with nothing played: 1."
    )

    player.press("Clear history").press("Cancel")
    expect(history.matches).to_have_count(6)
    history.clear()
    expect(history.dialog).to_contain_text("Nothing yet")


@pytest.mark.full
def test_a_refusal_outlasts_the_opening_of_the_history(new_player, url):
    player = new_player(script=HOLD_A_CALL + "holdWhen('progress.overview')").visit(url)
    history = HistoryPanel(player.press("History"))
    player.page.wait_for_function("() => Boolean(window.release)")
    history.choose("name,score")
    expect(history.status).to_contain_text("Checking every move")
    player.page.evaluate("release()")
    expect(history.dialog).to_contain_text("Nothing yet")
    expect(history.status).to_contain_text("was not imported. It is not a Shut the Box history")


@pytest.fixture
def importing(new_player, url):
    """Stopped part of the way through a long file."""
    player = new_player(script=HOLD_A_CALL + "holdWhen('history.merge', 3)").visit(url)
    history = HistoryPanel(player).open()
    history.choose(history_file(MANY))
    player.page.wait_for_function("() => Boolean(window.release)")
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
    expect(history.status).to_contain_text("where the file differs: 1.")
    expect(history.dialog).to_contain_text("1,099 rolls")
    assert history.export()[0]["log"] == "r11 s2"


@pytest.mark.full
def test_a_match_that_another_tab_files_during_an_import_is_not_written_over(new_player, url):
    player = new_player(script=HOLD_A_CALL + "holdWhen('history.merge')").visit(url).roll(1, 1)
    history = HistoryPanel(player).open()
    history.choose(history_file([player.stored()["record"]]))
    player.page.wait_for_function("() => Boolean(window.release)")
    finished = player.stored()["record"] | {"log": "r11 s2 r11"}
    player.page.evaluate(FILE_BEHIND_ITS_BACK, finished)
    expect(history.status).to_contain_text("Imported 0 matches. Kept as on this device")
    assert history.export() == [finished]


@pytest.mark.full
def test_storage_that_fills_up_in_an_import_is_named_and_nothing_stays(new_player, url):
    player = new_player(script=FILL_STORAGE + "roomFor = 520").visit(url)
    history = HistoryPanel(player).open()
    history.choose(history_file(MANY))
    expect(history.status).to_contain_text("The browser’s storage is full. Nothing was changed.")
    assert history.export() == []


@pytest.mark.full
def test_matches_that_could_not_be_filed_are_shown_exported_and_cleared(new_player, url):
    player = new_player(script=FILL_STORAGE + "roomFor = 0").visit(url).score_43()
    expect(player.notices).to_contain_text("added to your history. The browser’s storage is full")
    box = days_box(date(2026, 12, 5)).to_json()
    player.store(json.dumps({"unfiled": [box]}), "day:2026-12-05")
    history = HistoryPanel(player.reload()).open()
    history.expect_figures({"Matches": "2", "Turns": "6"})
    assert [record["log"] for record in history.export()] == [box["log"], "r11 s2 r11"]
    history.clear()
    expect(history.dialog).to_contain_text("Nothing yet")
    expect(HistoryPanel(player.press("Close").reload()).open().dialog).to_contain_text(
        "Nothing yet"
    )


def test_bad_entries_in_a_save_are_set_aside_and_stop_nothing(player):
    good, save = scripted(8).to_json(), player.roll(1, 1).stored()
    bad = [good | {"id": "bad", "log": "r45 s1"}, {}, None, good | {"id": "new", "version": 99}]
    player.store(json.dumps(save | {"unfiled": [*bad, good]}))
    player.reload().pick(2).roll(1, 1)
    expect(player.notices.get_by_text("is damaged")).to_have_count(3)
    expect(player.notices.get_by_text("a newer version")).to_have_count(1)
    history = HistoryPanel(player).open()
    assert [record["log"] for record in history.export()] == [good["log"], "r11 s2 r11"]
    aside = player.page.evaluate("Object.entries(localStorage).filter(([k]) => /aside/.test(k))")
    kept = [json.loads(text) for _, text in aside]
    assert sorted(kept, key=bad.index) == bad


@pytest.mark.full
def test_with_the_database_blocked_the_matches_at_hand_can_still_be_exported(new_player, url):
    history = HistoryPanel(new_player(script=BLOCK_DATABASE).visit(url).score_43()).open()
    expect(history.note).to_contain_text("The browser’s storage is blocked")
    history.expect_figures({"Matches": "1"})
    assert len(history.export()) == 1
    expect(history.status).to_contain_text("Any others could not be read")


@pytest.mark.full
def test_safaris_warning_is_not_shown_on_the_home_screen(new_player, url):
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"
    player = new_player(user_agent=iphone).visit(url)
    expect(HistoryPanel(player).open().dialog).to_contain_text("add this site to your Home Screen")
    player.page.add_init_script("navigator.standalone = true")
    expect(HistoryPanel(player.reload()).open().dialog).not_to_contain_text("Safari may clear")
