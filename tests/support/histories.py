"""Histories for tests: their files and their totals, without a browser."""

import json
from calendar import timegm
from collections import Counter, defaultdict
from random import Random

from shutbox.formats.record import DAY_SETUP, Action, Record
from shutbox.game.daily import Day
from shutbox.web.history.file import compact
from tests.support.fixtures import FIXTURES
from tests.support.matches import call, random_action

HISTORY_V1 = (FIXTURES / "history-v1.json").read_text()
DAY = 24 * 60 * 60


def history_file(records):
    """In version 1, with nothing but the matches."""
    lines = ",\n".join(map(compact, records))
    return f'{{"kind":"shutbox-history","version":1,"matches":[\n{lines}\n]}}\n'


def days_box(date, hour=12, offset=0):
    """Played to the end, starting at this hour of its date on a clock `offset` ahead of UTC."""
    started = timegm(date.timetuple()) + int(hour * 3600) - 60 * offset
    played = Record(f"day-{date}", started, DAY_SETUP, day=Day(date, offset)).played()
    while not (match := played.match).over:
        action = random_action(match, Random(0))
        if action.kind == "roll":
            action = Action("roll", played.record.days_roll(match, len(action.numbers)))
        played = played.then(action)
    return played.record


def answered(name, attachment=None, **arguments):
    reply = call(name, attachment, **arguments)
    if isinstance(reply, dict) and "error" in reply:
        raise ValueError(reply["error"]["message"])
    return reply


def read_file(content):
    """Its matches, unchecked, and its people."""
    summary, matches = answered("history.read", content), []
    while batch := call("history.read_on"):
        matches += batch
    assert len(matches) == summary["count"]
    return matches, summary["people"]


def totals_of(entries):
    totals = defaultdict(Counter)
    for entry in entries:
        for row, counters in entry["counts"].items():
            totals[row].update(counters)
    return totals


def filed(*records, offset=0):
    """An entry for each record, whatever its id."""
    matches, entries = [{"record": record.to_json(), "offset": offset} for record in records], []
    while len(entries) < len(matches):
        batch = matches[len(entries) : len(entries) + 50]
        entries += answered("history.recount", matches=batch)["entries"]
    return entries


class StoredHistory:
    """One device's History. Like the page, it only stores what the engine's calls tell it to."""

    def __init__(self, offset=0):
        self.offset = offset
        """The minutes that this device's clock is ahead of UTC."""
        self.entries = {}
        self.aside = []
        self.verdicts = []
        """Of the last filing or import."""

    @classmethod
    def of(cls, *records):
        """With these matches, a second apart, each under an id of its own."""
        history = cls()
        history.file(
            record._replace(id=f"m{number}", started=record.started + number).to_json()
            for number, record in enumerate(records)
        )
        return history

    @property
    def oldest_first(self):
        return sorted(self.entries.values(), key=lambda entry: (entry["started"], entry["id"]))

    @property
    def records(self):
        return [entry["record"] for entry in self.oldest_first]

    @property
    def totals(self):
        return totals_of(self.entries.values())

    @property
    def matches(self):
        return [{"record": each["record"], "offset": each["offset"]} for each in self.oldest_first]

    def file(self, records):
        self._merge("history.file", [{"record": each, "offset": self.offset} for each in records])
        return self

    def load(self, content, people=None):
        """Imports a file, and gives the people afterwards. A refusal raises ValueError."""
        matches, theirs = read_file(content.encode() if isinstance(content, str) else content)
        for number, match in enumerate(matches, 1):
            match["number"] = number
            if match["offset"] is None:
                match["offset"] = self.offset
        self._merge("history.merge", matches)
        return call("history.people_after_import", ours=people or {}, theirs=theirs)

    def export(self, people=None):
        request = {"matches": self.matches, "people": people or {}, "so_far": None, "last": True}
        (text,) = call("history.write", **request)["texts"]
        return text.encode()

    def clear(self):
        self.entries = {}

    def people(self, known=None):
        """`known`, and anybody else whom History names, as the page learns them."""
        names = {id: name for entry in self.oldest_first for id, name in entry["names"].items()}
        learnt = {
            id: {"name": name, "colour": number % 12, "changed": 0}
            for number, (id, name) in enumerate(names.items())
        }
        return learnt | (known or {})

    def overview(self, people=None, player="", rules="", baked=None):
        latest = self.records[-1] if self.entries else None
        known = {"totals": self.totals, "people": self.people(people)}
        shown = call("progress.overview", **known, latest=latest, player=player, rules=rules)
        if shown:
            choice = {"player": shown["player"]["id"], "rules": shown["rules"]["id"]}
            shown["progress"] = call("progress.given_away", **known, **choice, baked=baked or {})
        return shown

    def table(self, people=None, game="", person="", period=None):
        choice = {"period": period, "game": game, "person": person}
        return call("progress.table", totals=self.totals, people=self.people(people), **choice)

    def summaries(self, people=None):
        """Oldest first."""
        return call("progress.summaries", records=self.records, people=self.people(people))

    def _merge(self, name, matches):
        entries, verdicts = dict(self.entries), []
        while len(verdicts) < len(matches):
            held = [entry["record"] for entry in entries.values()]
            reply = answered(name, matches=matches[len(verdicts) :], held=held)
            verdicts += reply["verdicts"]
            self.aside += reply["unreadable"]
            entries |= {entry["id"]: entry for entry in reply["entries"]}
            entries = {id: entry for id, entry in entries.items() if entry["record"]["log"]}
        self.entries, self.verdicts = entries, verdicts


def overview(*records, **choice):
    """Of these matches, oldest first."""
    return StoredHistory.of(*records).overview(**choice)


def stored_database(version):
    return json.loads((FIXTURES / f"history-database-v{version}.json").read_text())
