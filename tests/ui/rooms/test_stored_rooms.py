"""Rooms as each release has stored them."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.fixtures import FIXTURES
from tests.support.history_panel import HistoryPanel
from tests.support.rooms import person
from tests.support.stored_device import stored_device


def reopened(player, url, fixture):
    # The keys in these samples are throwaways, for rooms that only ever existed on loopback.
    room = json.loads((FIXTURES / fixture).read_text())
    player.visit(url).store(json.dumps(room["stored"]), room["name"])
    player.page.goto("about:blank")
    return player.visit(url + room["link"])


def expect_no_stored_room(player):
    player.page.wait_for_function("() => !/room/.test(Object.keys(localStorage))")


@pytest.mark.parametrize(
    ("fixture", "matches"),
    [
        ("room-v1.json", ["Not finished"]),
        pytest.param("room-v2.json", ["Guest 1: 9 You: 21"], marks=pytest.mark.full),
    ],
)
def test_an_older_link_files_its_matches_and_offers_a_new_room(phone, url, fixture, matches):
    player = reopened(phone(), url, fixture)
    expect(player.notices).to_contain_text("made by an older version")
    expect_no_stored_room(player)
    HistoryPanel(player.recorded()).open().expect_matches(*matches)
    player.press("Close").press("Make a new room")
    expect(player.page.get_by_role("textbox", name="Room link")).to_be_visible()
    assert "#room=4." in player.page.url


def test_the_last_room_of_51fef65_is_filed_unasked(player):
    for name, text in stored_device("51fef65")["local_storage"].items():
        if "room" in name:
            player.store(text, name)
    expect_no_stored_room(player.reload())
    expect(player.notices).to_be_empty()
    HistoryPanel(player.recorded()).open().expect_matches("Guest 1: 17 You: 29")


@pytest.mark.full
def test_a_room_of_protocol_4_opens_whole_with_empty_relays(phone, url):
    player = reopened(phone(), url, "room-v4.json")
    expect(player.game).to_have_attribute("data-roll", "6,2")
    assert player.scores() == [
        ["Player 1", "To play", "16", "16"],
        ["Guest 1", "Yet to finish", "–"],
    ]
    expect(person(player, "Guest 1")).to_contain_text("Away")
    player.pick(8).press("Roll two dice")
    expect(player.tile(8)).to_have_attribute("data-state", "shut")
