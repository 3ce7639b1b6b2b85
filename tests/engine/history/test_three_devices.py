"""Three devices with wrong clocks play, mend their records and exchange files, in any order."""

import sys
from collections import Counter
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from shutbox.formats.people import identity_now
from shutbox.formats.record import Record
from shutbox.web.history.identities import members_by_person
from tests.support.histories import DAY, NOW, StoredHistory
from tests.support.household import Household
from tests.support.runs import is_full_run

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
NOTHING_NEW = ["Everything in it is here already."]
clock_errors = st.sampled_from([0, 3600, -20 * DAY, 4 * 365 * DAY, -NOW])
anywhere = {"device": st.integers(0, 2), "random": st.integers(0, 9999).map(Random)}


class Person(NamedTuple):
    group: frozenset
    name: str
    picture: int | None
    away: bool


def people_of(history):
    """By every identity, including those that were merged away."""
    people = history.people
    return {
        member: Person(frozenset(group), each["name"], each.get("picture"), "away" in each)
        for id, group in members_by_person(people).items()
        for each in [people[id]]
        for member in group
    }


def matches_of(history):
    return {each["key"]: (each["record"], each["seats"]) for each in history.oldest_first}


def without(mapping, keys):
    return {key: value for key, value in mapping.items() if key not in keys}


def named(history):
    return [id for id, each in history.people.items() if each["name"] and "same_as" not in each]


def everybody(history):
    return sorted(members_by_person(history.people))


def pick(random, options):
    return random.choice(list(options)) if options else None


class ThreeDevices(RuleBasedStateMachine):
    @initialize(errors=st.lists(clock_errors, min_size=3, max_size=3), moved=st.booleans())
    def they_begin(self, errors, moved):
        """The third may be the first one's new phone, and so share its own player."""
        self.homes = [Household(f"d{n}", now=NOW + error + n) for n, error in enumerate(errors)]
        self.files = []
        self.absorbed = [set(), set(), set()]
        """The files that each has written or read since it was last cleared."""
        self.taken_away = set()
        """The matches that anybody has deleted or taken back."""
        for device in range(2 if moved else 3):
            self.play(device, Random(device), "alone", 999)
            self.add_somebody(device, Random(device))
            self.add_somebody(device, Random(device + 1))
            self.play(device, Random(device), "box", 999)
        for device in (2, 1, 0):
            self.send(device, Random(0), sender=(device + 1) % 3)

    def change_person(self, device, id, changes, **expected):
        """It holds at once, and touches nothing else."""
        history = self.homes[device].history
        people, matches = people_of(history), matches_of(history)
        history.change(changes)
        person = people[id]._replace(**expected)
        assert people_of(history) == people | dict.fromkeys(person.group, person)
        assert matches_of(history) == matches

    @rule(**anywhere)
    def add_somebody(self, device, random):
        history = self.homes[device].history
        id, name = f"p{device}-{len(history.facts)}-{history.now}", random.choice(NAMES)
        history.now += 3
        assert history.change({f"name|{id}": name}).people[id]["name"] == name

    @rule(**anywhere)
    def rename(self, device, random):
        id, name = pick(random, everybody(self.homes[device].history)), random.choice(NAMES)
        self.change_person(device, id, {f"name|{id}": name}, name=name)

    @rule(**anywhere)
    def choose_a_picture(self, device, random):
        if id := pick(random, named(self.homes[device].history)):
            picture = random.randrange(3)
            self.change_person(device, id, {f"picture|{id}": picture}, picture=picture)

    @rule(**anywhere)
    def put_away_remove_or_bring_back(self, device, random):
        home = self.homes[device]
        if not (id := pick(random, named(home.history))):
            return
        people = people_of(home.history)
        if people[id].away:
            self.change_person(device, id, {f"status|{id}": ""}, away=False)
        elif home.history.options(id, home.table.save["record"])["has_matches"]:
            self.change_person(device, id, {f"status|{id}": "away"}, away=True)
        else:
            home.history.change({f"status|{id}": "removed"})
            assert people_of(home.history) == without(people, people[id].group)

    @rule(**anywhere)
    def merge(self, device, random):
        history, table = self.homes[device].history, self.homes[device].table.save["record"]
        id, people = pick(random, everybody(history)), people_of(history)
        if other := id and pick(random, history.options(id, table)["could_be"]):
            one, kept = people[id], people[other["id"]]
            one, kept = (one, kept) if kept.name else (kept, one)
            picture = one.picture if kept.picture is None else kept.picture
            both = Person(one.group | kept.group, kept.name, picture, kept.away)
            history.merge(id, other["id"], table)
            assert people_of(history) == people | dict.fromkeys(both.group, both)

    @rule(**anywhere)
    def undo_a_merge(self, device, random):
        history = self.homes[device].history
        people = history.people
        if alias := pick(random, [id for id in people if "same_as" in people[id]]):
            id, before = people[alias]["same_as"], people_of(history)
            group = before[id].group
            undoing = history.options(id)["aliases"][sorted(group - {id}).index(alias)]
            after = people_of(history.change(undoing["changes"]))
            assert id not in after or alias not in after[id].group
            assert without(after, group) == without(before, group)

    @rule(
        **anywhere,
        way=st.sampled_from(["alone", "computer", "friends", "box", "box"]),
        most_actions=st.sampled_from([1, 999, 999]),
    )
    def play(self, device, random, way, most_actions):
        home = self.homes[device]
        ids = [*named(home.history), ""]
        ids = random.sample(ids, min(len(ids), random.choice([2, 2, 3])))
        ids = {"alone": [""], "computer": [ids[0], "computer"]}.get(way, ids)
        before, dice = matches_of(home.history), "pad" if way == "box" else "site"
        seats = list(map(home.seat, ids))
        home.start({"way": way, "rules": "tiles=6", "rounds": 1, "seats": seats, "dice": dice})
        self.finish(home, home.table, random, most_actions)
        assert before.keys() <= matches_of(home.history).keys()

    @rule(**anywhere)
    def play_a_days_box(self, device, random):
        home = self.homes[device]
        home.history.now += random.choice([60, DAY])
        self.finish(home, home.days_box(date(2027, 1, 2) + timedelta(random.randrange(2))), random)

    def finish(self, home, table, random, most_actions=999):
        table.play(random, most_actions)
        assert (table.save["record"] in home.history.records) == table.played.match.over

    @rule(**anywhere)
    def take_back_the_last_score(self, device, random):
        home = self.homes[device]
        record = home.table.save["record"]
        key = f"{record['id']}:{record['started']}"
        if home.table.view["can_take_back"] and home.table.played.match.over:
            home.table.act({"do": "undo"})
            self.taken_away.add(key)
            assert key not in matches_of(home.history)
            if random.random() < 0.5 and home.table.save["record"]["log"]:
                home.table.play(random, 999)
                assert home.history.entries[key]["record"] == home.table.save["record"]

    @rule(**anywhere)
    def correct(self, device, random):
        history = self.homes[device].history
        before = matches_of(history)
        on_the_pad = [key for key in before if before[key][0]["setup"]["dice"] == "pad"]
        if key := pick(random, on_the_pad):
            turn = random.choice(Record.from_json(before[key][0]).played().turns)
            score = random.randrange(22)
            after = matches_of(history.correct(key, turn.round, turn.seat, score))
            turns = Record.from_json(after[key][0]).played().turns
            assert turn._replace(score=score)[:3] in [each[:3] for each in turns]
            assert (after[key][1], without(after, [key])) == (
                before[key][1],
                without(before, [key]),
            )

    @rule(**anywhere)
    def reseat(self, device, random):
        history = self.homes[device].history
        before = matches_of(history)
        if not (key := pick(random, before)):
            return
        opened, people = history.opened(key), people_of(history)
        seat = random.choice([n for n, row in enumerate(opened["scores"]) if row["is_person"]])
        expected, person = opened["people"], pick(random, everybody(history))
        if person in expected:
            expected[expected.index(person)] = expected[seat]
        expected[seat] = person
        history.reseat(key, seat, person)
        assert without(matches_of(history), [key]) == without(before, [key])
        # A merge from another device takes effect if this seat was all that stood in its way.
        if people_of(history) == people:
            assert history.opened(key)["people"] == expected

    @rule(**anywhere)
    def delete_or_undo(self, device, random):
        history = self.homes[device].history
        before = matches_of(history)
        played = [key for key, entry in history.entries.items() if entry["record"]["log"]]
        deleted = [key for key in played if key not in before]
        if key := pick(random, deleted if deleted and random.random() < 0.4 else played):
            self.taken_away.add(key)
            after = matches_of(history.change({f"deleted|{key}": key in before}))
            assert after.keys() == before.keys() ^ {key}
            assert without(after, [key]) == without(before, [key])

    @rule(**anywhere)
    def clear(self, device, random):
        if random.random() < 0.3:
            self.homes[device].history.clear()
            self.absorbed[device] = set()

    @rule(**anywhere, sender=anywhere["device"])
    def send(self, device, random, sender):
        self.files.append(self.homes[sender].history.export())
        self.absorbed[sender].add(self.files[-1])
        self.take_in(device, self.files[-1], random)

    @rule(**anywhere)
    def import_an_old_file(self, device, random):
        self.take_in(device, random.choice(self.files), random)

    def take_in(self, device, file, random=None):
        history = self.homes[device].history
        people, matches = people_of(history), matches_of(history)
        news = history.load(file)
        if file in self.absorbed[device]:
            assert (people_of(history), matches_of(history)) == (people, matches)
            assert (news["sentences"], news["namesakes"]) == (NOTHING_NEW, [])
        self.absorbed[device].add(file)
        message = " ".join(news["sentences"])
        self.check_matches_are_told(matches, matches_of(history), message)
        if "more change" not in message:
            self.check_people_are_named(people, people_of(history), news["sentences"])
        for namesake in news["namesakes"] if random else []:
            history.change({namesake["link"]: random.choice([namesake["known"], ""])})

    def check_matches_are_told(self, before, after, message):
        gone = before.keys() - after.keys()
        assert gone <= self.taken_away
        corrected = [key for key in before.keys() & after.keys() if before[key] != after[key]]
        for keys, one, several in [
            (after.keys() - before.keys(), "Imported 1 match.", "Imported {} matches."),
            (corrected, "1 match was corrected.", "{} matches were corrected."),
            (gone, "1 match was deleted.", "{} matches were deleted."),
        ]:
            assert not keys or (one if len(keys) == 1 else several.format(len(keys))) in message

    def check_people_are_named(self, before, after, sentences):
        told = " ".join(each for each in sentences if not each.startswith("New here"))
        for id, was in before.items():
            now = after.get(id)
            # Somebody with no name who joins them is told of in a sentence of their own.
            known = was.group | {each for each in before if before[each].name or not was.name}
            if now and not was.name:
                now = now._replace(picture=was.picture)
            if now and now._replace(group=now.group & known) == was:
                continue
            assert (was.name or "no name") in told, (was, now)

    @rule(random=anywhere["random"])
    def everybody_exchanges(self, random):
        pairs = [(one, other) for one in range(3) for other in range(3) if one != other]
        for device, sender in random.sample(pairs, len(pairs)):
            self.take_in(device, self.homes[sender].history.export())
        first, *others = (home.history for home in self.homes)
        for other in others:
            assert (other.entries, other.totals) == (first.entries, first.totals)
            assert people_of(other) == people_of(first)
            if other.facts["you"] == first.facts["you"]:
                assert (other.table(), other.summaries()) == (first.table(), first.summaries())

    @rule(device=anywhere["device"])
    def a_new_phone_counts_it_all_again(self, device):
        old, new = self.homes[device].history, StoredHistory()
        new.load(old.export())
        assert (new.totals, new.table(), new.summaries()) == (
            old.totals,
            old.table(),
            old.summaries(),
        )

    @invariant()
    def each_table_has_different_people_and_the_ranking_counts_them(self):
        for history in (home.history for home in self.homes):
            people, played = history.people, Counter()
            for entry in history.oldest_first:
                seats = entry["record"]["setup"]["seats"]
                ids = [entry["seats"].get(str(n), seat.get("id")) for n, seat in enumerate(seats)]
                seated = [identity_now(people, id) for id in ids if id in people]
                assert len(set(seated)) == len(seated)
                if len(seats) > 1 and Record.from_json(entry["record"]).played().match.over:
                    played.update(seated)
            rows = {row["player"]["id"]: row["played"] for row in history.table()["rows"]}
            assert {id: rows[id] for id in rows if not id.startswith("seat-")} == played

    def teardown(self):
        if hasattr(self, "absorbed") and not sys.exception():
            self.everybody_exchanges(Random(0))
            self.a_new_phone_counts_it_all_again(0)


TestThreeDevices = ThreeDevices.TestCase
TestThreeDevices.settings = settings(
    max_examples=100 if is_full_run() else 8, stateful_step_count=50
)
