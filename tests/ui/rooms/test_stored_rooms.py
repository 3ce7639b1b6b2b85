"""Rooms that an earlier release stored."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.fixtures import FIXTURES
from tests.support.rooms import person


def reopened(player, url, fixture):
    # The keys in these samples are throwaways, for rooms that only ever existed on loopback.
    room = json.loads((FIXTURES / fixture).read_text())
    player.visit(url).store(json.dumps(room["stored"]), room["name"])
    player.page.goto("about:blank")
    return player.visit(url + room["link"])


@pytest.mark.full
def test_a_room_of_protocol_2_opens_whole(phone, url):
    player = reopened(phone(), url, "room-v2.json")
    expect(player.game).to_have_attribute("data-roll", "4,4")
    assert [row[:2] for row in player.scores()] == [["Player 1", "To play"], ["Guest 1", ""]]
    expect(person(player, "Guest 1")).to_contain_text("1 win")
    player.pick(8).press("Roll two dice")
    expect(player.tile(8)).to_have_attribute("data-state", "shut")


@pytest.mark.full
def test_a_version_1_room_opens_whole(phone, url):
    player = reopened(phone(), url, "room-v1.json")
    expect(player.game).to_have_attribute("data-roll", "4,5")
    assert [row[:2] for row in player.scores()] == [["Player 1", ""], ["Guest 1", "To play"]]
    assert player.scores()[0][2] == "7"
    player.pick(9).press("Roll two dice")
    expect(player.tile(9)).to_have_attribute("data-state", "shut")
