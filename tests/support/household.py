"""One device as its page keeps it: a match, a day's box, people, house rules and History.

Like the page, it decides nothing itself. It stores what the engine's calls return.
"""

import json

from shutbox.formats.record import Record
from tests.support.histories import StoredHistory
from tests.support.matches import call, page_action, random_action, random_score, scripted


class Table:
    def __init__(self, household, record):
        self._household = household
        self.save = {"record": record, "seen": 0, "corrections": []}
        self.act()

    @property
    def id(self):
        return self.save["record"]["id"]

    @property
    def played(self):
        return Record.from_json(self.save["record"]).played()

    def act(self, *actions):
        home = self._household
        timed = [
            action | {"at": home.history.now, "offset": home.history.offset} for action in actions
        ]
        reply = call("play.act", **self.save, actions=timed, people=home.history.people)
        assert reply["refusal"] == ""
        self.save = {key: reply[key] for key in self.save}
        self.view = reply["view"]
        if reply["for_history"]:
            home.history.file(reply["for_history"])

    def play(self, random, most_actions):
        played, actions = self.played, []
        choose = random_score if played.record.setup.dice == "pad" else random_action
        while not played.match.over and len(actions) < most_actions:
            action = choose(played.match, random)
            if played.record.day and action.kind == "roll":
                dice = played.record.given_roll(played.match, len(action.numbers))
                action = action._replace(numbers=dice)
            played = played.then(action)
            actions.append(page_action(action))
        self.act(*actions)

    def reload(self):
        self.save = json.loads(json.dumps(self.save))
        self.act()


class Household:
    def __init__(self, name="home", **clock):
        self.name = name
        self.history = StoredHistory(you=f"{name}-you", **clock)
        self.table = Table(self, scripted()._replace(id=name).to_json())

    def seat(self, id):
        """For a person's identity, "computer", or "" for a guest."""
        if person := self.history.people.get(id):
            return {"name": person["name"], "kind": "person", "id": id}
        return {"name": "", "kind": id or "person"}

    def start(self, choice=None):
        self.history.now += 60
        now = self.history.now
        action = {"do": "start", "id": f"{self.name}{now}", "started": now}
        self.table.act(action | {"choice": choice} if choice else action)

    def days_box(self, date):
        return Table(self, call("day.open_day", query="day=today", today=str(date))["record"])
