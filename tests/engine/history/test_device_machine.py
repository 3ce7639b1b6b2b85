"""Weeks of play on one device, in any order: History tells what each result's card told."""

from datetime import UTC, datetime
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from shutbox.formats.links import read_query, setup_from
from shutbox.formats.record import Record
from shutbox.web.setup.starting import is_childrens_game
from tests.support.histories import DAY
from tests.support.household import Household
from tests.support.matches import call
from tests.support.runs import is_full_run

GAMES = [
    "tiles=6",
    "tiles=6&scoring=missionary&shut_wins=no",
    "tiles=6&rounds=2&shut_doubles=yes",
    "tiles=6&length=tournament&limit=20",
    "tiles=6&passing=roll",
]
FIRST_BOX = "tiles=6&length=first-to-shut&sums=no"
IDS = ["a", "b", "c", "d", "e"]
randoms = st.integers(0, 99).map(Random)
seated = st.lists(st.sampled_from([*IDS, ""]), min_size=1, max_size=3, unique=True)


class OneDevice(RuleBasedStateMachine):
    @initialize(house_rules=st.sampled_from(GAMES))
    def a_family_arrives(self, house_rules):
        self.home = Household()
        self.history = self.home.history
        self.names = {id: id.upper() for id in IDS}
        self.history.change({f"name|{id}": name for id, name in self.names.items()})
        self.really = {id: id for id in IDS}
        self.players = {self.home.table.id: [""]}
        """By match, who sat down to it."""
        self.finished = {}
        """By match, the log that History should hold."""
        self.choose_rules(house_rules, keep=True)

    def start(self, way, rules, ids, rounds=None, dice="site"):
        ids = list(dict.fromkeys(self.really.get(id, id) for id in ids))
        seats = [self.home.seat(id) for id in ids]
        self.home.start(
            {"way": way, "rules": rules, "rounds": rounds, "seats": seats, "dice": dice}
        )
        self.players[self.home.table.id] = ids
        return self.home.table.played.record.setup

    def note_result(self, table):
        if table.played.match.over:
            self.finished[table.id] = table.save["record"]["log"]
        else:
            self.finished.pop(table.id, None)

    @property
    def setup(self):
        return self.home.table.played.record.setup

    @rule(
        way=st.sampled_from(["alone", "computer", "friends", "box"]),
        ids=seated,
        rounds=st.sampled_from([None, 1, 2]),
        dice=st.sampled_from(["pad", "pad", "own"]),
        random=randoms,
    )
    def new_game(self, way, ids, rounds, dice, random):
        ids = {"alone": ids[:1], "computer": [*ids, "computer"]}.get(way, ids)
        dice = dice if way == "box" else "site"
        setup = self.start(way, self.house_rules, ids, rounds, dice)
        assert (setup.rules, setup.aids) == (self.house.rules, self.house.aids)
        assert not setup.children
        assert (setup.format.length, setup.dice) == (self.house.format.length, dice)
        self.play(random, random.choice([2, 999, 999]))

    @rule(ids=seated)
    def play_with_children(self, ids):
        self.start("children", FIRST_BOX, ids)

    @rule(rules=st.sampled_from([*GAMES, FIRST_BOX]))
    def follow_a_link(self, rules):
        linked = setup_from(read_query(rules))
        assert self.start("link", rules, [""]) == linked._replace(
            children=is_childrens_game(linked)
        )

    @rule(rules=st.sampled_from(GAMES), keep=st.booleans())
    def choose_rules(self, rules, keep):
        current = self.setup.to_json()
        query = call("panel.preview", fields=read_query(rules), current=current)["query"]
        self.start("rule-choices", query, self.players[self.home.table.id], dice=current["dice"])
        if keep:
            self.house_rules, self.house = query, setup_from(read_query(rules))

    @rule()
    def play_again(self):
        ids, setup = self.players[self.home.table.id], self.setup
        self.home.start()
        self.players[self.home.table.id] = ids
        assert self.setup._replace(seats=()) == setup._replace(seats=())

    @precondition(lambda self: not self.home.table.played.match.over)
    @rule(random=randoms, most_actions=st.sampled_from([1, 999]))
    def play(self, random, most_actions):
        self.home.table.play(random, most_actions)
        self.note_result(self.home.table)

    @precondition(lambda self: self.setup.dice == "pad" and self.home.table.played.turns)
    @rule(random=randoms, take_back=st.booleans())
    def correct_a_score(self, random, take_back):
        table = self.home.table
        turn, before = random.choice(table.played.turns), table.save["record"]
        score = random.choice(
            [each for each in table.played.match.board.scores if each != turn.score]
        )
        table.act({"do": "correct", "round": turn.round, "seat": turn.seat, "score": score})
        if take_back:
            table.act({"do": "undo"})
            assert table.save["record"] == before
        self.note_result(table)

    @precondition(lambda self: self.home.table.view["can_take_back"])
    @rule()
    def take_back(self):
        self.home.table.act({"do": "undo"})
        self.note_result(self.home.table)

    @rule(id=st.sampled_from(IDS))
    def rename(self, id):
        id = self.really[id]
        self.names[id] = f"{id.upper()} {self.history.now % 1000}"
        self.history.change({f"name|{id}": self.names[id]})
        self.home.table.act()

    @rule(id=st.sampled_from(IDS), into=st.sampled_from(IDS))
    def merge(self, id, into):
        id, into = self.really[id], self.really[into]
        tables = ({self.really.get(each) for each in ids} for ids in self.players.values())
        if id == into or any({id, into} <= table for table in tables):
            return  # The page offers nobody whom they have played.
        self.really = {each: into if now == id else now for each, now in self.really.items()}
        self.history.merge(id, into, self.home.table.save["record"])
        self.home.table.act()

    @rule()
    def reload(self):
        view = self.home.table.view
        self.home.table.reload()
        assert self.home.table.view == view

    @rule(days=st.integers(1, 9), offset=st.sampled_from([0, 60, -480]), random=randoms)
    def come_back_for_the_days_box(self, days, offset, random):
        self.history.now += days * DAY
        self.history.offset = offset
        table = self.home.days_box(datetime.fromtimestamp(self.history.now, UTC).date())
        table.play(random, 999)
        self.players[table.id] = [""]
        self.note_result(table)

    @rule()
    def clear(self):
        self.history.clear()
        self.finished = {}

    @invariant()
    def history_tells_what_happened(self):
        records = self.history.records
        logs = {record["id"]: record["log"] for record in records}
        assert len(logs) == len(records), "a match was filed twice"
        assert self.finished.items() <= logs.items()
        for record, summary in zip(records, self.history.summaries(), strict=True):
            self.check_people(record, summary)
            if record == self.home.table.save["record"] and record["id"] in self.finished:
                self.check_against_the_card(summary)

    def check_people(self, record, summary):
        ids = self.players[record["id"]]
        named = {self.names[self.really[id]] for id in ids if id in IDS}
        listed = {player["label"] for player in summary["players"]}
        assert (named <= listed, len(listed)) == (True, len(ids))
        assert len(Record.from_json(record).setup.seats) == len(ids)

    def check_against_the_card(self, summary):
        card = self.home.table.view["result"]
        if not card["table"]:
            assert card["figure"]["value"] in card["share"]
            assert summary["result"] == self.home.table.view["title"]
            return
        placings = [(each["label"], each["value"], each["tie_break"]) for each in card["table"]]
        listed = [(each["label"], each["score"], each["tie_break"]) for each in summary["players"]]
        assert (summary["result"], listed) == (card["heading"], placings)
        winner = card["table"][0]
        if winner["value"] == "Shut!":
            assert "shut the box and won" in card["share"]
        else:
            assert all(f" {each['value']}" in card["share"] for each in card["table"])
        in_a_sentence = {"You": "I ", "Computer": "The computer", "Gentle computer": "The computer"}
        label = winner["label"]
        in_a_list = "Me " if label == "You" else label
        assert in_a_list in card["share"] or in_a_sentence[label] in card["share"]


TestOneDevice = OneDevice.TestCase
TestOneDevice.settings = settings(max_examples=150 if is_full_run() else 12, stateful_step_count=40)
