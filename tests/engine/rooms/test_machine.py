"""Nobody wins by another's absence, whatever people and relays do.

People come, go, drop silently and play on. The relay loses, delays, reorders and forgets.
Every answer that the engine gives is checked, and each run is decided by its seed.
"""

from random import Random

import pytest

from shutbox import Format, Rules
from shutbox.formats.record import Action, Record
from shutbox.formats.setup import Setup
from shutbox.web.rooms import replay
from shutbox.web.rooms.member import Member
from tests.support.members import Browser, started, winner_of
from tests.support.runs import is_full_run

FORMATS = {
    "one round": Format(shut_wins=False),
    "rounds": Format(rounds=2, shut_wins=False),
    "a shut box wins": Format(rounds=2),
    "doubling": Format(rounds=2, shut_doubles=True),
    "tournament": Format(length="tournament", limit=10, shut_wins=False),
    "to a limit": Format(length="to-limit", limit=10, shut_wins=False),
    "race": Format(length="race", limit=10, shut_wins=False),
    "first to shut": Format(length="first-to-shut"),
    "passing": Format(passing="roll", shut_wins=False),
    "passing to a shut box": Format(passing="roll"),
    "passing in a tournament": Format(
        length="tournament", limit=10, shut_wins=False, passing="roll"
    ),
}
SMALL = Rules(tiles=4)
TINY = Rules(tiles=3, one_die="never")
"""Most first rolls are dead, so ties are common."""
MOST_BROWSERS = 7
DAY = 24 * 60 * 60


class Evening:
    def __init__(self, format, players, seed, rules=SMALL):
        self.random = Random(f"{format} {players} {seed}")
        self.room, *_ = started(players, rules=rules, format=format)
        self.room.watch = self.check_winners
        self.winners, self.told = {}, set()
        """The winner of each match, and who has been shown it."""

    def run(self, events):
        weights = {
            self.play: 8,
            self.play_out: 1,
            self.deliver_some: 3,
            self.room.sync: 3,
            self.room.lose_everything: 1,
            self.drop: 3,
            self.come_back: 2,
            self.play_on: 4,
            self.a_day_passes: 1,
            self.rematch: 2,
            self.join: 0.5,
            self.leave: 0.5,
            self.change_the_rules: 0.5,
        }
        for event in self.random.choices(list(weights), list(weights.values()), k=events):
            event()
        self.those_present_can_finish_another_match()
        self.room.now += DAY
        for browser in self.room.browsers:
            browser.awake, browser.connected, browser.dead_socket = True, True, False
        self.all_agree()
        self.every_match_can_be_finished()
        self.all_agree()

    def check_winners(self, browser, reply):
        for record in reply["for_history"]:
            self.note(("History", browser.id), record["id"], winner_of(record))
        if not (match := reply["view"]["match"]):
            assert reply["view"]["stage"] != "halted"
            return
        statuses, result = browser.statuses, match["view"]["result"]
        winner = statuses.index("winner") if "winner" in statuses else None
        assert bool(result and result["heading"].endswith(("win!", "wins!"))) == (
            winner is not None
        )
        assert winner == winner_of(match["record"])
        self.note(("card", browser.id), match["record"]["id"], winner)

    def note(self, where, match, winner):
        if winner is None:
            assert (where, match) not in self.told, "a winner was taken back"
        else:
            assert self.winners.setdefault(match, winner) == winner, "two winners"
            self.told.add((where, match))

    def some(self, most=MOST_BROWSERS):
        awake = [each for each in self.room.browsers if each.awake]
        return self.random.sample(awake, min(len(awake), self.random.randint(1, most)))

    def play(self):
        for browser in self.room.browsers:
            for _ in range(self.random.randint(0, 4)):
                if browser.awake and browser.on_turn:
                    browser.act()

    def play_out(self):
        self.room.sync().play()

    def deliver_some(self):
        """Late, out of order and with gaps."""
        recent = self.room.said[-20:]
        for browser in self.some(3):
            browser.step(self.random.choices(recent, k=3))

    def drop(self):
        for browser in self.some(2):
            how = self.random.choice(
                [("awake", False), ("connected", False), ("dead_socket", True)]
            )
            setattr(browser, *how)

    def come_back(self):
        browser = self.random.choice(self.room.browsers)
        browser.awake, browser.connected, browser.dead_socket = True, True, False
        browser.step()

    def play_on(self):
        self.room.wait(self.random.choice([21, 46]))
        for browser in self.some():
            if browser.offer:
                browser.do("go_on")

    def a_day_passes(self):
        self.room.lose_everything()
        self.room.now += DAY * self.random.choice([1, 30])
        for browser in self.room.browsers:
            browser.since, browser.due, browser.awake = {}, None, False
        self.come_back()
        self.come_back()

    def rematch(self):
        for browser in self.some():
            self.take(browser, self.random.choice(["resume", "ready"]), "sit")

    def join(self):
        if len(self.room.browsers) < MOST_BROWSERS:
            self.take(self.room.arrive(), "sit")

    def leave(self):
        for browser in self.some(1):
            browser.do("leave")

    def change_the_rules(self):
        host, format = self.room.browsers[0], self.random.choice(list(FORMATS.values()))
        if host.awake and "rules" in host.shown["can"]:
            host.step(do="rules", setup=Setup(SMALL, format).to_json())

    def take(self, browser, *offers):
        for offer in offers:
            if offer in browser.shown["can"]:
                browser.step(do=offer, name="")

    def those_present_can_finish_another_match(self):
        """With no help from anybody who is away."""
        room = self.room
        while len(room.present) < 2:
            self.come_back()
        began = room.wait(1).now
        for _ in range(60):
            for browser in room.present:
                self.take(browser, "sit", "ready", "go_on")
            room.sync().play().wait(50)
            for browser in room.present:
                for record in browser.history.values():
                    if record["started"] >= began and winner_of(record) is not None:
                        return
        raise AssertionError(
            f"the room is stuck: {[each.shown['status'] for each in room.present]}"
        )

    def every_match_can_be_finished(self):
        """Once everybody is back and takes their turns, no History is left with only a leader."""
        room = self.room
        for _ in range(60):
            room.sync().play().wait(50)
            if not any(each.on_turn or "resume" in each.shown["can"] for each in room.browsers):
                break
            for browser in room.browsers:
                self.take(browser, "resume")
        for browser in room.browsers:
            for record in browser.history.values():
                assert "a" not in record["log"].split(), "a match cannot be finished"

    def all_agree(self):
        """With each other, and with a browser that hears the same logs afresh and backwards."""
        room, logs = self.room.sync(), {}
        for browser in room.browsers:
            browser.step()
        room.sync()
        replay.replayer_for.cache_clear()
        for browser in room.browsers:
            afresh = Browser(room, browser.id)
            afresh.memory["resumed"] = browser.memory.get("resumed", "")
            afresh.step(browser.held[::-1])
            record = browser.shown["match"]["record"]
            assert afresh.shown["match"]["record"] == record
            logs.setdefault(record["id"], []).append(record["log"].split())
            for id, record in browser.history.items():
                assert winner_of(record) == self.winners.get(id)
        # They differ only in whom they play on past, as nobody is played past on their own screen.
        for versions in logs.values():
            proved = {tuple(log[: log.index("a")] if "a" in log else log) for log in versions}
            assert len(proved) == 1


@pytest.mark.parametrize("seed", range(10 if is_full_run() else 1))
@pytest.mark.parametrize("name", FORMATS)
def test_any_evening(name, seed):
    players = 2 + (list(FORMATS).index(name) + 3 * seed) % 5
    evening = Evening(FORMATS[name], players, seed)
    evening.run(60 if is_full_run() else 30)
    assert evening.winners


@pytest.mark.parametrize(
    "name", ["one round", "passing", *(["rounds", "tournament"] if is_full_run() else [])]
)
def test_evenings_with_ties(name):
    records = []
    for seed in range(15 if is_full_run() else 5):
        evening = Evening(FORMATS[name], 2 + seed % 5, seed, TINY)
        evening.run(30)
        records += evening.room.browsers[0].history.values()
    assert any(Record.from_json(each).played().match.standings.first_tie_break for each in records)


@pytest.fixture
def planted(monkeypatch):
    replay.replayer_for.cache_clear()
    yield monkeypatch.setattr
    replay.replayer_for.cache_clear()


def many_evenings():
    for seed in range(20):
        Evening(FORMATS["one round"], 3, seed).run(30)


def test_it_notices_if_playing_on_puts_a_player_out(planted):
    planted(replay, "Action", lambda _kind: Action("leave"))
    with pytest.raises(AssertionError, match=r"two winners|taken back"):
        many_evenings()


def test_it_notices_if_nobody_can_play_on(planted):
    planted(Member, "go_on", lambda _member: None)
    with pytest.raises(AssertionError, match="stuck"):
        many_evenings()
