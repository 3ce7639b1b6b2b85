"""One device as its page keeps it: a match, a day's box, people, house rules and History.

Like the page, it decides nothing itself. It stores what the engine's calls return.
"""

import json

from shutbox.formats.record import Record
from tests.support.histories import DAY, StoredHistory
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
        timed = [action | {"at": home.now, "offset": home.history.offset} for action in actions]
        reply = call("play.act", **self.save, actions=timed, people=home.people)
        assert reply["refusal"] == ""
        self.save = {key: reply[key] for key in self.save}
        self.view = reply["view"]
        home.history.file(reply["for_history"])

    def play(self, random, most_actions):
        played, actions = self.played, []
        choose = random_score if played.record.setup.dice == "pad" else random_action
        while not played.match.over and len(actions) < most_actions:
            action = choose(played.match, random)
            if played.record.day and action.kind == "roll":
                dice = played.record.days_roll(played.match, len(action.numbers))
                action = action._replace(numbers=dice)
            played = played.then(action)
            actions.append(page_action(action))
        self.act(*actions)

    def reload(self):
        self.save = json.loads(json.dumps(self.save))
        self.act()


class Household:
    def __init__(self):
        self.now = 20_820 * DAY
        self.people = {}
        self.house_rules = "tiles=9"
        self.history = StoredHistory()
        self.table = Table(self, scripted().to_json())

    def seat(self, id):
        """For a person's identity, "computer", or "" for a guest."""
        if id in self.people:
            return {"name": self.people[id]["name"], "kind": "person", "id": id}
        return {"name": "", "kind": id or "person"}

    def start(self, choice=None):
        self.now += 60
        action = {"do": "start", "id": f"m{self.now}", "started": self.now}
        self.table.act(action | {"choice": choice} if choice else action)

    def change_person(self, id, **change):
        self.now += 1
        self.people = self.people | {id: self.people[id] | change | {"changed": self.now}}
        self.table.act()

    def days_box(self, date):
        return Table(self, call("day.open_day", query="day=today", today=date)["record"])
