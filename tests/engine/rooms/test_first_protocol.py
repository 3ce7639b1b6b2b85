"""Rooms of protocol 1. The fixture is every step of two matches that 72768b4 played."""

import json

from shutbox.formats.record import Record
from shutbox.formats.seats import identities, with_identities
from tests.support.fixtures import FIXTURES
from tests.support.members import HOST, Browser, Room

PLAYED = json.loads((FIXTURES / "room-evening-v1.json").read_text())
LINK = f"1.{HOST}.{HOST}"


def test_a_new_copy_writes_byte_for_byte_what_an_old_one_would():
    """So the two cannot tell each other apart, in any seat."""
    room, (creation, *steps) = Room(LINK), PLAYED["steps"]
    room.browsers += [Browser(room, f"{number:032x}") for number in range(3)]
    room.browsers[0].step([PLAYED["said"][creation["writes"]]])
    for step in steps:
        browser, intent = room.browsers[step["who"]], step.get("intent", {})
        if intent.get("do") == "rematch":
            intent = {"do": "ready"}
        if intent.get("do") == "vote":
            room.wait(61)
        said = len(room.said)
        assert not browser.step([PLAYED["said"][index] for index in step["hears"]], **intent)
        expected = [PLAYED["said"][step["writes"]]] if "writes" in step else []
        assert room.said[said:] == expected


def test_its_matches_open_whole_and_in_order():
    bob = Browser(Room(LINK), f"{1:032x}")
    bob.step(PLAYED["said"])
    first, second = bob.history.values()
    for filed, released in zip((first, second), PLAYED["records"], strict=True):
        record = Record.from_json(released)._replace(started=filed["started"])
        seats = with_identities(record.setup.seats, identities(record.setup.seats))
        assert filed == record._replace(setup=record.setup._replace(seats=seats)).to_json()
    assert PLAYED["records"][0]["started"] == first["started"] < second["started"]
