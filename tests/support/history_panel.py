"""Uses the History panel, and leaves a database on the device as a release would have."""

import json
import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.histories import history_file, stored_database


class HistoryPanel:
    def __init__(self, player):
        self.player = player
        self.dialog = player.page.locator("#history")
        self.note = player.page.locator("#history-note")
        self.status = player.page.locator("#history-status")
        self.field = player.page.locator("#history-file")
        self.matches = player.page.locator(".match-list li")
        self.standings = player.page.locator("#history-table .standing")

    def open(self):
        self.player.press("History")
        expect(self.dialog.locator(".calendar")).to_be_visible()
        return self

    def expect_figures(self, figures):
        for label, value in figures.items():
            figure = self.dialog.locator(f'#history-results dt:text-is("{label}") + dd')
            expect(figure).to_have_text(value)

    def choose(self, content):
        content = content.encode() if isinstance(content, str) else content
        self.field.set_input_files({"name": "h.json", "mimeType": "text/plain", "buffer": content})

    def import_records(self, records):
        self.choose(history_file(records))
        expect(self.status).to_contain_text(f"Imported {len(records):,} match")

    def expect_table(self, *rows):
        """Each row is its cells with spaces between, such as "1 Ann 2 2 7.5 0"."""
        patterns = [re.compile(r"\s*".join(map(re.escape, row.split())) + "$") for row in rows]
        expect(self.standings).to_have_text(patterns)

    def download(self, button):
        with self.player.page.expect_download() as download:
            self.player.press(button)
        return download.value.path().read_bytes()

    def export(self):
        return json.loads(self.download("Export"))["matches"]

    def clear(self):
        self.player.press("Clear history").press("Delete them all")
        expect(self.status).to_have_text("The history is cleared.")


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
