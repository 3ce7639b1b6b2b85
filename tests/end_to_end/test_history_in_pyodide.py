"""Every History call runs in Pyodide, with only the modules that the site ships."""

from playwright.sync_api import expect

from tests.support.histories import history_file, stored_database
from tests.support.history_panel import HistoryPanel, store_version_1
from tests.support.matches import rewritten


def test_an_old_history_is_counted_merged_with_a_file_and_exported(player):
    store_version_1(player, copies=1)
    history = HistoryPanel(player.score_43()).open()
    expect(history.matches).to_have_count(5)
    history.expect_figures({"Best score": "8", "Matches": "3"})

    records = [entry["record"] for entry in stored_database(2)["matches"]]
    history.choose(history_file(records).encode("utf-32"))
    expect(history.status).to_have_text("Imported 6 matches.")
    assert ',"Annie",2,2,"7.5",0' in history.download("Download the table").decode()
    assert ',"Åsa 🎲","8","",1' in history.download("Download the matches").decode()
    history.choose(history_file(records).encode("utf-16"))
    expect(history.status).to_contain_text("Already here: 6.")
    history.choose("[" * 100_000)
    expect(history.status).to_contain_text("It is not a Shut the Box history file")
    imported = [*map(rewritten, records)]
    assert [record for record in history.export() if record in imported] == imported
