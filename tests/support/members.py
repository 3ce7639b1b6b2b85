"""A room with no browser: members who reach the engine as the page does, a relay and a clock.

The page checks signatures, so here each text comes with its author.
"""

import json
from functools import cache

from shutbox.formats.links import query_of
from shutbox.formats.record import Record
from shutbox.formats.setup import Setup
from shutbox.web.rooms import player_log
from tests.support.matches import call

HOST = "0" * 32

# A browser keeps only its own player's hash chains, but this process plays for everyone.
player_log.own_chain = cache(player_log.own_chain)


def winner_of(record):
    """None if anybody was played past."""
    return None if "a" in record["log"].split() else Record.from_json(record).played().match.winner


class Browser:
    """One that is not `awake` takes no steps. One that is not `connected` plays on alone.

    With `dead_socket` it still believes the last thing that the relay told it.
    """

    def __init__(self, room, id):
        self.room, self.id = room, id
        self.held, self.since, self.memory, self.history = [], {}, {}, {}
        self.awake, self.connected, self.dead_socket = True, True, False
        self.due, self.shown = None, None
        self.looks_on = True
        """Whether it leaves each finished turn at once."""
        self._heard, self._here = set(), None

    def step(self, texts=(), **intent):
        """Returns the refusal, if there is one."""
        if intent.get("do") in ("play", "pick"):
            intent.setdefault("place", self.shown["place"])
        if intent.get("do") == "go_on":
            intent.setdefault("wait", (self.shown["wait"] or {"key": ""})["key"])
        texts = [*self.held, *(each for each in texts if each not in self.held)]
        self._heard.update(map(tuple, texts))
        self._here = self._presence()
        reply = call(
            "room.step",
            link=self.room.link,
            reader={
                "id": self.id,
                "secret": f"secret {self.id}",
                "active": True,
                "memory": self.memory,
            },
            texts=texts,
            moment={"now": self.room.now, "here": self._here, "since": self.since},
            intent=intent or None,
        )
        assert "error" not in reply, reply
        self.held = [texts[index] for index in reply["kept"]]
        if reply["written"]:
            self.held.append([self.id, reply["written"]])
            self.room.said.append(self.held[-1])
            self._heard.add(tuple(self.held[-1]))
        if self in self.room.present:
            self.room.publish(self)
        self.history |= {record["id"]: record for record in reply["for_history"]}
        self.memory, self.since, self.due = reply["memory"], reply["since"], reply["due"]
        self.shown = reply["view"]
        self.room.watch(self, reply)
        is_between_turns = self.view and self.view["phase"] == "turn-over"
        if self.looks_on and is_between_turns and intent.get("do") != "look_on":
            self.step(do="look_on", turns=self.shown["match"]["turns"])
        return reply["refusal"]

    def catch_up(self):
        """Like the page, it asks the engine only when there is news."""
        news = [each for each in self.room.relay.values() if tuple(each) not in self._heard]
        if news or self._here != self._presence():
            self.step(news)

    def _presence(self):
        if self.dead_socket:
            return self._here
        return [each.id for each in self.room.present] if self in self.room.present else None

    def do(self, what, **details):
        refusal = self.step(do=what, **details)
        assert not refusal, refusal
        return self

    @property
    def text(self):
        return next((text for author, text in self.held if author == self.id), None)

    @property
    def view(self):
        return self.shown["match"] and self.shown["match"]["view"]

    @property
    def on_turn(self):
        return self.shown["stage"] == "playing" and self.view["actor"] == "person"

    @property
    def offer(self):
        return self.shown["wait"]["offer"] if self.shown["wait"] else ""

    @property
    def notes(self):
        return {person["label"]: ", ".join(person["notes"]) for person in self.shown["people"]}

    @property
    def statuses(self):
        return [row["status"] for row in self.view["scores"]]

    @property
    def winners(self):
        """From its History, oldest first. None is a match that was not finished."""
        records = sorted(self.history.values(), key=lambda record: record["started"])
        return [
            None if (seat := winner_of(record)) is None else record["setup"]["seats"][seat]["name"]
            for record in records
        ]

    def act(self):
        """One tap of Roll, with the best move before it."""
        move = self.view["moves"][0] if self.view["moves"] else None
        dice = move["then"]["dice"] if move else self.view["dice"]
        actions = [{"do": "shut", "tiles": move["pick"]["tiles"]}] if move else []
        actions += [{"do": "roll", "dice": [dice[0]["count"]]}] if dice else []
        return self.do("play", actions=actions)

    def forged(self, *tokens, **changes):
        """Its next document, as a cheat would write it."""
        document = json.loads(self.text) | changes
        document["serial"] += 1
        document["logs"][-1]["tokens"] += "".join(f" {token}" for token in tokens)
        return [self.id, json.dumps(document)]


class Room:
    def __init__(self, link=f"4.{HOST}.{HOST}"):
        self.link = call("room.read_link", link=link)
        self.now, self.browsers = 1_800_000_000, []
        self.said = []
        """Every document that was ever written."""
        self.relay = {}
        self.watch = lambda browser, reply: None
        """It is shown every answer of the engine's."""

    @property
    def present(self):
        return [b for b in self.browsers if b.awake and b.connected and not b.dead_socket]

    def publish(self, browser):
        """Its own document, and on topics of its own any other that the relay lacks."""
        for author, text in browser.held:
            if [author, text] not in self.relay.values():
                self.relay[author, browser.id] = [author, text]

    def lose_everything(self):
        self.relay = {}

    def arrive(self, id=None):
        self.browsers.append(Browser(self, id or f"{len(self.browsers):032x}"))
        self.browsers[-1].step(list(self.relay.values()))
        return self.browsers[-1]

    def sync(self):
        """Those present hear all that they know between them, until nobody adds to it."""
        for _ in range(30):
            said = len(self.said)
            for browser in self.present:
                self.publish(browser)
            for browser in self.present:
                browser.catch_up()
            if said == len(self.said):
                return self
        raise AssertionError("the room never falls quiet")

    def wait(self, seconds):
        """Wakes each browser only when it asked to be woken, as the page does."""
        until = self.sync().now + seconds
        while due := [b for b in self.browsers if b.awake and b.due and b.due <= until]:
            first, said = min(due, key=lambda each: each.due), len(self.said)
            self.now = max(self.now, first.due)
            first.step()
            if said != len(self.said):
                self.sync()
        self.now = until
        return self

    def play(self, until=lambda view: False):
        """Until the match is over, or waits for someone who is not present."""
        while mover := next((each for each in self.present if each.on_turn), None):
            if until(mover.view):
                break
            mover.act()
            for browser in self.present:
                if browser is not mover:
                    browser.step([[mover.id, mover.text]])
        return self

    def rematch(self, *browsers):
        for browser in browsers or self.present:
            browser.do("ready")
        return self.wait(5)


def lobby(names, **setup):
    """`names` can be a number, for players who give none. Returns the room, then its browsers."""
    names = [""] * names if isinstance(names, int) else names.split()
    room = Room()
    room.arrive().do("create", query=query_of(Setup(**setup)), name=names[0])
    for name in names[1:]:
        room.arrive().do("sit", name=name)
    return room.sync(), *room.browsers


def started(names, **setup):
    room, host, *guests = lobby(names, **setup)
    host.do("start")
    return room.sync(), host, *guests
