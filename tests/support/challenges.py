"""Challenges for tests, made and played through the page's calls."""

from shutbox.formats.record import Record
from tests.support.histories import NOW, answered
from tests.support.matches import act, page_action, random_action, scripted


def link_of(record, reply_to=None, name=""):
    """`name` is that of the device's owner."""
    people = {"me": {"name": name, "is_you": True}} if name else {}
    reply_to = reply_to and reply_to.to_json()
    made = answered("challenge.link", record=record.to_json(), people=people, reply_to=reply_to)
    return made["text"]


def opened(text, now=NOW):
    return answered("challenge.opened", text=text, now=now)


def accepting(text, now=NOW):
    return {"do": "start", "id": opened(text)["id"], "started": now, "challenge": text}


def accepted(text, now=NOW):
    """The friend's record, before its first roll."""
    reply = act(scripted(), accepting(text, now))
    assert not reply["refusal"]
    return Record.from_json(reply["record"])


def played_out(record, random, most_actions=2000):
    """At random, on the dice that the record is given."""
    played = record.played()
    while not (match := played.match).over and len(played.record.log) < most_actions:
        action = random_action(match, random)
        if action.kind == "roll":
            given = record.given_roll(match, len(action.numbers))
            action = action._replace(numbers=given or action.numbers)
        played = played.then(action)
    return played.record


def copying(record):
    """The same choices. The page's own dice are all ones, and only their count matters."""
    taps = map(page_action, record.log)
    return [tap | {"dice": [1] * len(tap["dice"])} if "dice" in tap else tap for tap in taps]
