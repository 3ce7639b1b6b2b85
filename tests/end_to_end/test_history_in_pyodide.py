"""Every History call runs in Pyodide, with only the modules that the site ships."""

from playwright.sync_api import expect

from tests.support.histories import history_file, stored_database
from tests.support.history_panel import HistoryPanel, store_version_1
from tests.support.matches import rewritten


def test_an_old_history_is_counted_merged_with_a_file_and_exported(player):
    store_version_1(player, copies=1)
    history = HistoryPanel(player.score_43()).open("Matches")
    expect(history.matches).to_have_count(5)
    history.expect_figures({"Best score": "8", "Matches": "3"})

    records = [entry["record"] for entry in stored_database(2)["matches"]]
    history.choose(history_file(records).encode("utf-32"))
    expect(history.status).to_contain_text("Imported 6 matches.")
    assert ',"Annie",2,2,"7.5",0' in history.tab("Table").download("Download the table").decode()
    assert ',"Åsa 🎲","8","",1' in history.tab("Matches").download("Download the matches").decode()
    history.choose(history_file(records).encode("utf-16"))
    expect(history.status).to_contain_text("here already")
    history.choose("[" * 100_000)
    expect(history.status).to_contain_text("It is not a Shut the Box history file")
    imported = [*map(rewritten, records)]
    assert [record for record in history.export() if record in imported] == imported

    history.edit("Åsa 🎲").merge_into("Annie")
    history.open_match("Final score: 43").press("This was somebody else").press("Annie")
    expect(history.match).to_contain_text("Annie")
