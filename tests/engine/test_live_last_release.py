"""Rooms in which some players still run the last release, whose real engine answers for them."""

import json
import subprocess
import sys

import pytest

from shutbox import Format, Rules
from shutbox.formats.setup import Setup
from tests.support.matches import call
from tests.support.members import HOST, Browser, Room
from tests.support.releases import LAST, replies_of

SETUP = Setup(Rules(tiles=4), Format(shut_wins=False))
_ENGINE = f"""
import sys; sys.path.insert(0, {str(LAST.engine)!r})
from shutbox.web.api import handle
for line in sys.stdin:
    print(handle(line), flush=True)
"""


@pytest.fixture
def old_copy():
    command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", _ENGINE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as engine:

        class OldCopy(Browser):
            def ask_engine(self, texts, intent):
                here = self._reports[0]["here"] if self._reports else None
                clock = {"now": self.room.now, "here": here, "since": self.since}
                request = {"call": "room.step", "link": self.room.link, "reader": self.reader}
                request |= {"texts": texts, "clock": clock, "intent": intent}
                print(json.dumps(request), file=engine.stdin, flush=True)
                return json.loads(engine.stdout.readline())["result"]

        yield OldCopy


def test_old_and_new_copies_play_vote_and_play_again_in_a_room_that_an_old_one_made(old_copy):
    room = Room(f"2.{HOST}.{HOST}")
    ann = room.arrive(kind=old_copy).do("create", setup=SETUP.to_json(), name="Ann")
    bob = room.arrive().do("sit", name="Bob")
    cy = room.arrive(kind=old_copy).do("sit", name="Cy")
    room.sync()
    ann.do("start")
    room.sync().play().rematch()
    ann.awake = False
    room.wait(21)
    bob.do("vote")
    room.wait(5).play()
    ann.awake = True
    room.sync()
    assert cy.statuses[0] == "left"
    assert ann.winners == bob.winners == cy.winners
    assert [winner is None for winner in bob.winners] == [False, False]


def test_an_old_copy_that_is_invited_to_a_new_room_is_told_to_reload():
    link = call("room.new_link", secret=HOST, host=HOST)["text"]
    (reply,) = replies_of(LAST, [{"call": "room.read_link", "link": link}])
    assert "Reload the page" in reply["error"]["message"]
