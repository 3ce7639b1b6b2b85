"""Rooms that an earlier release made or stored."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.fixtures import FIXTURES
from tests.support.rooms import person, sit, start, use_relays


@pytest.mark.full
def test_a_new_copy_plays_in_an_old_copys_room_and_not_the_other_way(
    relays, new_player, host, url, released_dist, options
):
    old_url = host.deploy(released_dist("ceb9ddb"), "/old/")
    use_relays(host, options.relays, relays)
    old = new_player(pyodide=True, reduced_motion="reduce").visit(old_url).press("Play online")
    old.name = "Player 1"
    link = old.page.get_by_role("textbox", name="Room link").input_value()
    new = sit(new_player().visit(link.replace(old_url, url)), "Bob")
    expect(person(old, "Bob")).to_contain_text("here")
    start([old, new])[0].press("Roll two dice")
    expect(new.game).to_have_attribute("data-roll", old.dice)
    new.press("Leave the room").press("Leave")
    expect(old.page.locator("#scoreboard")).to_contain_text("left")

    link = new.press("Play online").page.get_by_role("textbox", name="Room link").input_value()
    old.page.goto(link.replace(url, old_url))
    expect(old.notices).to_contain_text("Reload the page")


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
