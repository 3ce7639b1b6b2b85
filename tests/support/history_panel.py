"""Uses the History panel, and leaves a database on the device as a release would have."""

import json
import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.histories import history_file, stored_database
from tests.support.matches import rewritten


class HistoryPanel:
    """Each method goes to the tab that it needs."""

    def __init__(self, player):
        page = player.page
        self.player = player
        self.dialog = page.locator("#history")
        self.note = page.locator("#history-note")
        self.status = page.locator("#history-status")
        self.field = page.locator("#history-file")
        self.matches = page.locator("#history-content > .match-list li")
        self.standings = page.locator("#history-table .standing")
        self.match = page.locator("#past-match")
        self.question = page.locator("#confirm")

    def open(self, tab=None):
        self.player.press("History")
        return self.tab(tab) if tab else self

    def tab(self, name):
        tab = self.dialog.get_by_role("tab", name=self.player.words(name), exact=True)
        if tab.get_attribute("aria-selected") != "true":
            tab.click()
        expect(self.note).not_to_have_text(self.player.words("Reading your history…"))
        return self

    def expect_figures(self, figures):
        self.tab("You")
        for label, value in figures.items():
            figure = self.dialog.locator(f'#history-results dt:text-is("{label}") + dd')
            expect(figure).to_have_text(value)

    def expect_table(self, *rows):
        """Each row is its cells with spaces between, such as "1 Ann 2 2 7.5 0"."""
        patterns = [re.compile(r"\s*".join(map(re.escape, row.split())) + "$") for row in rows]
        expect(self.tab("Table").standings).to_have_text(patterns)

    def start_season(self):
        self.tab("Table").player.press("Start a new season")
        self.question.get_by_role("button", name=self.player.words("Start a new season")).click()
        expect(self.dialog.locator(".champion")).to_be_visible()
        return self

    def expect_matches(self, *texts):
        """Newest first, some words of each."""
        expect(self.tab("Matches").matches).to_have_count(len(texts))
        if texts:
            expect(self.matches).to_contain_text(list(texts))

    def open_match(self, text=""):
        """The newest with these words."""
        self.tab("Matches").matches.filter(has_text=text).first.get_by_role("button").click()
        expect(self.match.locator("#delete-match")).to_be_visible()
        return self.player

    def close_match(self):
        self.match.get_by_role("button", name=self.player.words("Close")).click()
        expect(self.match).to_be_hidden()
        return self

    def correct(self, old, new):
        """A score of the match that is open."""
        self.match.get_by_role("button", name=f"Correct {old} (").click()
        self.player.page.get_by_label("Score (").fill(str(new))
        self.player.press("Correct it")
        expect(self.match.get_by_role("button", name=f"Correct {new} (")).to_be_visible()
        return self

    def edit(self, name):
        """Opens a person's dialog, with all its parts unfolded."""
        everybody = self.tab("Table").dialog.locator("#history-people")
        everybody.evaluate("each => (each.open = true)")
        everybody.get_by_role("button", name=name, exact=True).first.click()
        return self.player.unfold_person()

    def choose(self, content):
        content = content.encode() if isinstance(content, str) else content
        file = {"name": "h.json", "mimeType": "text/plain", "buffer": content}
        expect(self.tab("Backup").field).to_have_value("")
        self.field.set_input_files(file)
        return self

    def import_records(self, records):
        self.choose(history_file(records))
        expect(self.status).to_contain_text(f"Imported {len(records):,} match")
        return self

    def take_from(self, other, *answers):
        """Imports another device's export, and answers its questions in turn."""
        self.choose(other.exported())
        for answer in answers:
            self.player.press(answer)
        expect(self.field).to_have_value("")
        return self

    def download(self, button):
        with self.player.page.expect_download() as download:
            self.player.press(button)
        return download.value.path().read_bytes()

    def exported(self):
        return self.tab("Backup").download("Export")

    def export(self):
        """The records of its matches, in today's version."""
        return records_in(json.loads(self.exported()))

    def clear(self):
        self.tab("Backup").player.press("Clear history").press("Delete them all")
        expect(self.status).to_have_text("The history is cleared.")
        return self


def records_in(file):
    beside = ("offset", "revision", "owner")
    return [
        rewritten({key: value for key, value in match.items() if key not in beside})
        for match in file["matches"]
    ]


_STORE = """async ([site, version, entries, totals]) => {
  const name = `shutbox:${new URL(site).pathname}:history`;
  indexedDB.deleteDatabase(name);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    const matches = opening.result.createObjectStore("matches", { keyPath: "id" });
    matches.createIndex("order", ["started", "id"]);
    for (const entry of JSON.parse(entries)) matches.put(entry);
    const store = opening.result.createObjectStore("totals");
    for (const key in totals) store.put(totals[key], key);
  };
  await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
  opening.result.close();
}"""


def store_database(player, version, entries, totals):
    """Leaves the game meanwhile, because it may open the database itself at any moment."""
    site = player.page.url
    player.page.goto(f"{site}licences/idb.txt")
    player.page.evaluate("localStorage.clear()")
    player.page.evaluate(_STORE, [site, version, json.dumps(entries), totals])
    player.visit(site)


def store_version_1(player, copies):
    entries = [
        entry | {"id": id, "record": entry["record"] | {"id": id}}
        for entry in stored_database(1)
        for id in (f"{entry['id']}{copy}" for copy in range(copies))
    ]
    totals = sum((Counter(entry["tally"]) for entry in entries), Counter())
    store_database(player, 1, entries, {"all": totals})
