"""Histories for tests: their files and their totals, without a browser."""

import json
from calendar import timegm
from datetime import UTC, datetime
from random import Random

from shutbox.formats.record import DAY_SETUP, Action, Record
from shutbox.game.daily import Day
from tests.support.fixtures import FIXTURES
from tests.support.matches import call, random_action

HISTORY_V1 = (FIXTURES / "history-v1.json").read_text()
DAY = 24 * 60 * 60
NOW = 20_820 * DAY
"""2 January 2027."""
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2**60,
    1.5,
    "",
    "x",
    "self",
    "computer",
    "a|b",
    [],
    [[]],
    {},
    {"0": 0},
]


def compact(data):
    return json.dumps(data, separators=(",", ":"))


def history_file(records):
    """In version 1, with nothing but the matches."""
    lines = ",\n".join(map(compact, records))
    return f'{{"kind":"shutbox-history","version":1,"matches":[\n{lines}\n]}}\n'


def spoilt(data, random, odd):
    """With one value, at any depth, replaced."""
    if not data or not isinstance(data, dict | list):
        return odd
    place = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data[place] = odd if random.random() < 0.2 else spoilt(data[place], random, odd)
    return data


def days_box(date, hour=12, offset=0):
    """Played to the end, starting at this hour of its date on a clock `offset` ahead of UTC."""
    started = timegm(date.timetuple()) + int(hour * 3600) - 60 * offset
    played = Record(f"day-{date}", started, DAY_SETUP, day=Day(date, offset)).played()
    while not (match := played.match).over:
        action = random_action(match, Random(0))
        if action.kind == "roll":
            action = Action("roll", played.record.given_roll(match, len(action.numbers)))
        played = played.then(action)
    return played.record


def answered(name, attachment=None, **arguments):
    reply = call(name, attachment, **arguments)
    if isinstance(reply, dict) and "error" in reply:
        raise ValueError(reply["error"]["message"])
    return reply


def read_file(content, ours=None):
    """Its matches, unchecked, and its summary."""
    content = content.encode() if isinstance(content, str) else content
    summary, matches = answered("filing.read", content, ours=ours or {}), []
    while batch := call("filing.read_on"):
        matches += batch
    assert len(matches) == summary["count"]
    return matches, summary


def add_tally(totals, tally, sign=1):
    for name, counters in tally.items():
        row = totals.setdefault(name, {})
        for counter, amount in counters.items():
            row[counter] = row.get(counter, 0) + sign * amount
            if not row[counter]:
                del row[counter]
        if not row:
            del totals[name]


def totals_of(entries):
    totals = {}
    for entry in entries:
        add_tally(totals, entry["counts"])
    return totals


def filed(*records, offset=0):
    """An entry for each record, whatever its id."""
    return [
        entry
        for record in records
        for entry in StoredHistory(offset).file([record.to_json()]).oldest_first
    ]


class StoredHistory:
    """One device's record. Like js/store/, it only stores what the engine's calls tell it to."""

    def __init__(self, offset=0, you="me", now=NOW):
        self.offset = offset
        """The minutes that this device's clock is ahead of UTC."""
        self.now, self._spare_you = now, you
        self.entries, self.facts, self.totals, self.aside = {}, {}, {}, []

    @classmethod
    def of(cls, *records, **device):
        """With these matches, a second apart, each under an id of its own."""
        return cls(**device).file(
            record._replace(id=f"m{number}", started=record.started + number).to_json()
            for number, record in enumerate(records)
        )

    @property
    def oldest_first(self):
        """Those that count."""
        kept = [each for each in self.entries.values() if each["record"]["log"]]
        counted = [entry for entry in kept if not entry["deleted"]]
        return sorted(counted, key=lambda entry: (entry["record"]["started"], entry["key"]))

    @property
    def records(self):
        return [entry["record"] for entry in self.oldest_first]

    @property
    def people(self):
        return self.summary()["people"]

    def summary(self, today=None):
        today = today or datetime.fromtimestamp(self.now + 60 * self.offset, UTC).date()
        subjects = {
            part
            for key in self.facts
            if key.startswith(("link|", "status|"))
            for part in key.split("|")
        }
        totals = self._met(subjects) | self._rows("totals", "days", "chase", "all")
        known = {"facts": self.facts, "totals": totals, "latest": self.oldest_first[:-31:-1]}
        return answered("summary.summarise", **known, today=str(today), offset=self.offset)

    def file(self, records):
        self._combine("played", [{"record": each, "revision": self.now} for each in records])
        return self

    def change(self, changes):
        self._combine("played", changes=changes)
        return self

    def upgrade(self, stored=(), older=()):
        """Takes in an earlier release's entries, and its localStorage."""
        self._combine("stored", stored, older=older)
        return self

    def load(self, content):
        """Imports a file, and gives the news. A refusal raises ValueError."""
        before = self._knowledge()
        matches, summary = read_file(content, self.facts)
        effects = self._combine("file", matches, summary["facts"])
        known = {"before": before, "after": self._knowledge()}
        return answered("importing.news", **known, rules=summary["rules"], **effects)

    def export(self):
        matches = [
            entry["record"] | {name: entry[name] for name in ("offset", "revision", "owner")}
            for entry in self.entries.values()
        ]
        return compact(
            {"kind": "shutbox-history", "version": 3, "facts": self.facts, "matches": matches}
        )

    def clear(self):
        self.entries, self.totals = {}, {}
        amendments = ("deleted|", "seat|")
        self.facts = {key: self.facts[key] for key in self.facts if not key.startswith(amendments)}

    def options(self, id, under_way=None):
        known = self._knowledge() | {"under_way": under_way}
        return answered("people.options", id=id, **known)

    def merge(self, id, into, under_way=None):
        known = self._knowledge() | {"under_way": under_way}
        return self.change(answered("people.merge", id=id, into=into, **known))

    def opened(self, key):
        return answered("mending.opened", entry=self.entries[key], people=self.people)

    def correct(self, key, round, seat, score):
        place = {"record": self.entries[key]["record"], "round": round, "seat": seat}
        return self.file([answered("mending.corrected", **place, score=score)])

    def reseat(self, key, seat, person):
        known = {"entry": self.entries[key], "people": self.people}
        return self.change(answered("mending.reseat", **known, seat=seat, person=person))

    def overview(self, player="", rules="", baked=None):
        latest = self.oldest_first[-1]["counts"] if self.entries else {}
        known = {"totals": self.totals, "people": self.people}
        shown = call("progress.overview", **known, latest=latest, player=player, rules=rules)
        if shown:
            choice = {"player": shown["player"]["id"], "rules": shown["rules"]["id"]}
            shown["progress"] = call("progress.given_away", **known, **choice, baked=baked or {})
        return shown

    def table(self, game="", person="", period=None, by="wins"):
        choice = {"period": period, "game": game, "person": person, "by": by}
        return answered("progress.table", totals=self.totals, people=self.people, **choice)

    def summaries(self):
        """Oldest first."""
        return answered("progress.summaries", entries=self.oldest_first, people=self.people)

    def _knowledge(self):
        return {"facts": self.facts, "totals": self._rows("met")}

    def _rows(self, *kinds):
        return {name: dict(row) for name, row in self.totals.items() if name.split("|")[0] in kinds}

    def _met(self, ids):
        return {name: row for name, row in self._rows("met").items() if name[4:] in ids}

    def _combine(self, origin, matches=(), theirs=None, older=(), changes=None):
        """As store/combining.js. Nothing is stored unless all of it is."""
        arriving = {"theirs": theirs or {}, "older": older, "changes": changes or {}}
        you = self._spare_you if matches else ""
        made = answered("filing.combine_facts", ours=self.facts, **arriving, now=self.now, you=you)
        facts, entries, effects = made["facts"], dict(self.entries), []

        def send(origin, matches):
            arrivals = list(map(self._arrival, matches))
            while arrivals:
                batch = arrivals[:20]
                ids = [each["record"].get("id") for each in batch if type(each["record"]) is dict]
                held = [entry for entry in entries.values() if entry["record"]["id"] in ids]
                reply = answered(
                    "filing.combine_matches", arrivals=batch, origin=origin, held=held, facts=facts
                )
                facts.update(reply["names"])
                entries.update({entry["key"]: entry for entry in reply["entries"]})
                effects.extend(reply["effects"])
                self.aside += reply["unreadable"]
                del arrivals[: reply["done"]]

        send(origin, matches)
        send("stored", [self.entries[key] for key in made["to_count_again"] if key in self.entries])
        for key, entry in entries.items():
            if entry is not self.entries.get(key):
                add_tally(self.totals, self.entries.get(key, {}).get("counts", {}), -1)
                add_tally(self.totals, entry["counts"])
        self.facts, self.entries = facts, entries
        return {effect: effects.count(effect) for effect in ("added", "corrected", "deleted")}

    def _arrival(self, match):
        usual = {"revision": 0, "owner": "", "number": 0}
        offset = self.offset if match.get("offset") is None else match["offset"]
        given = {name: match.get(name, usual[name]) for name in usual}
        return {"record": match["record"], "offset": offset, **given}


def overview(*records, **choice):
    """Of these matches, oldest first."""
    return StoredHistory.of(*records).overview(**choice)


def stored_database(version):
    return json.loads((FIXTURES / f"history-database-v{version}.json").read_text())
