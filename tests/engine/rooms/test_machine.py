"""People come, go, sleep and vote, messages arrive in any order, and the relay loses them all."""

import json

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from shutbox import Format, Rules
from shutbox.formats.record import Record
from shutbox.formats.setup import Setup
from shutbox.web.rooms.merge import merger_for
from tests.support.members import Browser, started
from tests.support.runs import is_full_run

SETUPS = [
    Setup(Rules(tiles=3), Format(shut_wins=False)),
    Setup(Rules(tiles=4), Format(passing="roll")),
    Setup(Rules(tiles=3), Format(length="tournament", limit=8, shut_wins=False)),
]
MOST_BROWSERS = 7
anyone = st.integers(0, MOST_BROWSERS - 1)
heard = st.booleans()


def entries_in(text):
    """For each entry in a document: its match, its place and its token."""
    for log in json.loads(text)["hands"]:
        if log["depth"]:
            yield log["deal"], "0 open", "joined"
        for line in log["log"]:
            yield log["deal"], *line.rsplit(" ", 1)


class AnyRoom(RuleBasedStateMachine):
    """One browser, `steady`, never leaves, answers every warning, and sleeps only if all do."""

    @initialize(count=st.integers(2, 5), setup=st.sampled_from(SETUPS), steady=anyone)
    def begin(self, count, setup, steady):
        self.room, *players = started(count, rules=setup.rules, format=setup.format)
        self.steady = players[steady % count]
        self.removals, self.published_moves = set(), set()
        publish = self.room.publish

        def publish_and_check(browser):
            before = set(self.room.reached_relay)
            publish(browser)
            for author, text in self.room.reached_relay - before:
                self.check_removals(author, text)

        self.room.publish = publish_and_check
        for author, text in self.room.reached_relay:
            self.check_removals(author, text)

    def check_removals(self, author, text):
        """No removal undoes what had reached the relay before it, or is of the steady player."""
        for match, place, token in entries_in(text):
            removal = (token[1:], match, place)
            if token.startswith("d") and removal not in self.removals:
                self.removals.add(removal)
                assert removal not in self.published_moves
                assert token[1:] != self.steady.id
            elif not token.startswith(("d", "q")):
                self.published_moves.add((author, match, place))

    def awake(self, number):
        awake = [each for each in self.room.browsers if each.awake]
        return awake[number % len(awake)]

    def spread(self, at_once):
        if at_once:
            self.room.sync()

    def tap(self, browser, times):
        for _ in range(times):
            if browser.on_turn:
                browser.act()

    @rule(at_once=heard)
    def join(self, at_once):
        if len(self.room.browsers) < MOST_BROWSERS:
            self.room.arrive().step(do="sit", name="")
            self.spread(at_once)

    @rule(who=anyone, at_once=heard)
    def leave(self, who, at_once):
        if (browser := self.awake(who)) is not self.steady:
            browser.do("leave")
            self.spread(at_once)

    @rule(who=anyone, state=st.sampled_from(["asleep", "cut off", "back", "back"]))
    def sleep_or_wake(self, who, state):
        browser = self.room.browsers[who % len(self.room.browsers)]
        if browser is not self.steady:
            browser.awake, browser.connected = state != "asleep", state == "back"
            browser.step()

    @rule(who=anyone, taps=st.integers(1, 3), at_once=heard)
    def play(self, who, taps, at_once):
        movers = [each for each in self.room.browsers if each.awake and each.on_turn]
        if movers:
            self.tap(movers[who % len(movers)], taps)
        self.spread(at_once)

    @rule()
    def play_out(self):
        self.room.sync().play()

    @rule(who=st.sets(anyone, min_size=1), at_once=heard)
    def rematch(self, who, at_once):
        for number in sorted(who):
            self.get_in(self.awake(number))
        self.spread(at_once)

    @rule(setup=st.sampled_from(SETUPS), at_once=heard)
    def change_the_rules(self, setup, at_once):
        host = self.room.browsers[0]
        if host.awake and "rules" in host.shown["can"]:
            host.do("rules", setup=setup.to_json())
            self.spread(at_once)

    @rule(who=st.sets(anyone, min_size=1), at_once=heard)
    def vote(self, who, at_once):
        for browser in map(self.awake, sorted(who)):
            if browser.offer:
                browser.step(do="vote")
        self.spread(at_once)

    @rule(taps=st.integers(0, 3))
    def go_on_while_the_mover_is_cut_off(self, taps):
        for mover in [each for each in self.room.sync().present if each.on_turn]:
            mover.connected = mover is self.steady
            self.tap(mover, taps)
        self.time_passes(1, 25)
        self.vote(range(MOST_BROWSERS), at_once=True)
        self.time_passes(1, 4)

    @rule(at_once=heard)
    def the_relay_loses_everything(self, at_once):
        self.room.lose_everything()
        self.spread(at_once)

    @rule(who=st.sets(anyone, min_size=1, max_size=2))
    def some_miss_the_end_and_come_back_alone_to_an_empty_relay(self, who):
        room = self.room.sync()
        early = [each for each in map(self.awake, sorted(who)) if each is not self.steady]
        self.set_awake(early, False)
        room.sync().play()
        late = room.present
        self.set_awake(late, False)
        room.lose_everything()
        self.set_awake(early, True)
        for _ in range(2):
            room.sync().play().wait(25)
            for browser in room.present:
                if browser.offer:
                    browser.step(do="vote")
            room.wait(5)
        self.set_awake(late, True)
        room.sync()

    def set_awake(self, browsers, awake):
        for browser in browsers:
            browser.awake = awake
            browser.step()

    @rule(who=anyone, back=st.lists(st.integers(1, 12), min_size=1, max_size=4))
    def deliver_out_of_order(self, who, back):
        said, browser = self.room.said, self.awake(who)
        if browser.connected:
            browser.step([said[-1 - each % len(said)] for each in back])

    @rule(times=st.integers(1, 3), seconds=st.sampled_from([4, 25]))
    def time_passes(self, times, seconds):
        for _ in range(times):
            self.room.wait(seconds)
            if self.steady.shown["warning"]:
                self.steady.do("stay")

    @invariant()
    def honest_players_never_halt_the_room(self):
        assert self.steady.shown["stage"] != "halted"

    def teardown(self):
        self.those_present_can_finish_another_match()
        for browser in self.room.browsers:
            browser.awake = browser.connected = True
        self.room.sync().sync()
        self.all_agree()

    def get_in(self, browser):
        for what in ("sit", "ready"):
            if what in browser.shown["can"]:
                browser.step(do=what, name="")

    def those_present_can_finish_another_match(self):
        room = self.room
        if len(room.present) < 2:
            room.arrive()
        began = room.wait(1).now
        for _ in range(40):
            for browser in room.present:
                self.get_in(browser)
                if browser.offer:
                    browser.step(do="vote")
            room.sync().play().wait(25)
            self.honest_players_never_halt_the_room()
            new = [each for each in self.steady.history.values() if each["started"] >= began]
            if any(Record.from_json(record).played().match.over for record in new):
                return
        raise AssertionError(f"the room is stuck: {self.steady.shown['wait']}")

    def all_agree(self):
        """With each other, and with what each would make of the same documents from scratch."""
        logs = {}
        for browser in self.room.browsers:
            wins = [(each["label"], each["wins"]) for each in browser.shown["people"]]
            assert wins == [(each["label"], each["wins"]) for each in self.steady.shown["people"]]
            for id, record in browser.history.items():
                logs.setdefault(id, []).append(record["log"])
        for versions in logs.values():
            assert all(max(versions, key=len).startswith(log) for log in versions)
        merger_for.cache_clear()
        for browser in self.room.browsers:
            afresh = Browser(self.room, browser.id)
            afresh.step(self.room.said[::-1])
            assert afresh.history == browser.history


TestAnyRoom = AnyRoom.TestCase
TestAnyRoom.settings = settings(max_examples=200 if is_full_run() else 8, stateful_step_count=20)
