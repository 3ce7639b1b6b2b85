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


class Browser:
    """One that is not `awake` takes no steps. One that is not `connected` plays on alone.

    With `dead_socket` it still believes the last thing that the relay told it.
    """

    def __init__(self, room, id):
        self.room, self.id, self.person = room, id, ""
        self.held, self.since, self.filed, self.history = [], {}, [], {}
        self.contact = {"on_arrival": None, "seen_with": {}, "unconfirmed": ""}
        self.awake, self.connected, self.dead_socket = True, True, False
        self.due, self.shown = None, None
        self._heard, self._reports = set(), []

    def step(self, texts=(), **intent):
        """Returns the refusal, if there is one."""
        if intent.get("do") in ("play", "pick"):
            intent.setdefault("place", self.shown["place"])
        if intent.get("do") == "vote":
            intent.setdefault("against", self.shown["wait"]["against"])
        texts = [*self.held, *(each for each in texts if each not in self.held)]
        self._heard.update(map(tuple, texts))
        self._reports = self._relay_reports()
        reply = self.ask_engine(texts, intent or None)
        self.held = [texts[index] for index in reply["kept"]]
        if reply["written"]:
            self.held.append([self.id, reply["written"]])
            self.room.said.append(self.held[-1])
            self._heard.add(tuple(self.held[-1]))
        if self in self.room.present:
            self.room.publish(self)
        self.history |= {record["id"]: record for record in reply["for_history"]}
        self.history = {id: record for id, record in self.history.items() if record["log"]}
        self.filed, self.since, self.due = reply["filed"], reply["since"], reply["due"]
        self.shown = reply["view"]
        return reply["refusal"]

    def ask_engine(self, texts, intent):
        reader = self.reader | {"person": self.person, "contact": self.contact}
        moment = {"now": self.room.now, "hidden": False, "since": self.since}
        reply = call(
            "room.step",
            link=self.room.link,
            reader=reader,
            texts=texts,
            moment=moment | {"relays": self._reports},
            intent=intent,
        )
        self.person, self.contact = reply["person"], reply["contact"]
        return reply

    @property
    def reader(self):
        match = self.shown and self.shown["match"]
        every_turn = [match["progress"][0] if match else 0, 9999]
        own = {"id": self.id, "secret": f"secret {self.id}", "active": True}
        return own | {"seen": every_turn, "filed": self.filed}

    def catch_up(self):
        """Like the page, it asks the engine only when there is news."""
        if self._reports != self._relay_reports() or not self._has_heard_all():
            self.step(list(self.room.relay.values()))

    def _has_heard_all(self):
        return self._heard.issuperset(map(tuple, self.room.relay.values()))

    def _relay_reports(self):
        if self.dead_socket:
            delivered = [self.id, self.text] in self.room.relay.values()
            return [report | {"has_own_document": delivered} for report in self._reports]
        if self not in self.room.present:
            return []
        # A relay sends a document back only after all that it received earlier.
        echoed = self._has_heard_all()
        here = [each.id for each in self.room.present]
        return [{"markers": [self.room.marker], "here": here, "has_own_document": echoed}]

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
        matches = [Record.from_json(record).played().match for record in records]
        return [None if match.winner is None else match.names[match.winner] for match in matches]

    def act(self):
        """One tap of Roll, with the best move before it."""
        move = self.view["moves"][0] if self.view["moves"] else None
        dice = move["then"]["dice"] if move else self.view["dice"]
        actions = [{"do": "shut", "tiles": move["pick"]["tiles"]}] if move else []
        actions += [{"do": "roll", "dice": [dice[0]["count"]]}] if dice else []
        return self.do("play", actions=actions)

    def forged(self, *entries, **changes):
        """Its next document, as a cheat would write it."""
        document = json.loads(self.text) | changes
        document["serial"] += 1
        document["hands"][-1]["log"] += entries
        return [self.id, json.dumps(document)]


class Room:
    def __init__(self, link=f"3.{HOST}.{HOST}"):
        self.link = call("room.read_link", link=link)
        self.now, self.browsers = 1_800_000_000, []
        self.said = []
        """Every document that was ever written."""
        self.relay, self.marker = {}, "first"
        self.reached_relay = set()

    @property
    def present(self):
        return [b for b in self.browsers if b.awake and b.connected and not b.dead_socket]

    def publish(self, browser):
        """Its own document, and on topics of its own any other that the relay lacks."""
        for author, text in browser.held:
            if [author, text] not in self.relay.values():
                self.relay[author, browser.id] = [author, text]
                self.reached_relay.add((author, text))

    def lose_everything(self):
        self.relay, self.marker = {}, f"after {self.marker}"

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
