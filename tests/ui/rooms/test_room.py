"""Friends in a room, through real brokers on loopback."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.history_panel import HistoryPanel
from tests.support.rooms import (
    agree,
    on_turn,
    person,
    play_out,
    play_turn,
    room_status,
    sit,
    start,
    with_house_rules,
)

SHORT = "tiles=6&shut_wins=false"
NOTE_ASKING_TO_KEEP = """
window.askedToKeepIn = [];
navigator.storage.persist = async () => askedToKeepIn.push(game.dataset.phase);
"""
LONG = "tiles=3&rounds=5&shut_wins=false"


def known(player):
    """What the page knows of the device's record."""
    return json.loads(player.recorded().page.evaluate("localStorage['shutbox:/pub/box/:summary']"))


def filed_records(player, count):
    matches_in_history(player, count)
    records = HistoryPanel(player).export()
    player.press("Close")
    return records


def matches_in_history(player, count):
    matches = HistoryPanel(player).open("Matches").matches
    expect(matches).to_have_count(count)
    return matches


@pytest.mark.full
def test_six_play_five_rounds_and_a_seventh_watches(room, phone):
    players, link = room(LONG, guests=5)
    expect(players[5].page.locator("#lobby")).to_contain_text("5 rounds")
    seventh = phone().visit(link)
    expect(room_status(seventh)).to_contain_text("Every seat is taken")
    play_out(start(players))
    agree(players[0], [seventh])
    scores = players[0].scores()
    assert all(each.scores() == scores for each in [*players, seventh])
    assert len(scores) == 6
    assert all(score.isdigit() for row in scores for score in row[2:7])
    expect(seventh.button("Play again")).to_be_disabled()


@pytest.mark.full
def test_a_room_takes_the_house_rules_and_a_known_person_and_changes_neither(phone, url):
    host = phone(script=with_house_rules(SHORT) + NOTE_ASKING_TO_KEEP).visit(url)
    host.choose("For children", names=["Tom"]).roll(1, 2)
    host.press("Grown-ups").press("Play online")
    expect(host.page.locator("#room-rules")).to_contain_text("6 tiles")
    assert host.seated() == ["You"]
    link = host.page.get_by_role("textbox", name="Room link").input_value()
    host.name = "Ann"
    host.page.get_by_role("textbox", name="Somebody new").fill("Ann")
    guest = sit(phone().visit(link), "<b>Bo</b>")
    expect(person(host, "<b>Bo</b>")).to_contain_text("Here")
    expect(host.page.get_by_role("textbox", name="Somebody new")).to_have_value("Ann")
    start([host, guest])

    host.press("Roll two dice").press("Shut the best for me")
    assert host.tiles("picked")
    for tile in host.tiles("picked"):
        expect(guest.tile(tile)).to_have_attribute("data-state", "picked")
    # The move is made with no second look at the hint, which the reload must have remembered.
    host.reload().page.locator("#roll-two:visible, #roll-one:visible").first.click()
    agree(host.settled(), [guest])
    play_out([host, guest])
    expect(guest.page.locator("#room-people")).to_contain_text("1 win")

    host.press("Change the rules").press("Standard").press("Play with these rules")
    expect(guest.page.locator("#room-rules")).to_have_text("Next rules: Standard.")
    people = known(host)["people"]
    assert sorted(each["name"] for each in people.values()) == ["", "Ann", "Tom"]  # With "You".
    assert known(host)["facts"]["rules"][1] == SHORT
    (record,) = filed_records(host, 1)
    assert people[record["setup"]["seats"][0]["id"]]["name"] == "Ann"
    assert record["log"].split()[1].endswith("*")
    assert host.page.evaluate("askedToKeepIn") == ["match-over"]

    host.press("Leave the room").press("Leave")
    expect(person(guest, "Ann")).to_contain_text("Left")
    expect(host.game).to_have_attribute("data-roll", "1,2")
    expect(host.notices).to_be_empty()
    expect(host.page.locator("#room-bar")).to_be_hidden()


@pytest.mark.full
def test_a_second_match_with_new_rules_a_latecomer_and_a_corrected_name(room, phone, relays):
    (host, guest), link = room(SHORT)
    expect(guest.page.locator("#relay-names")).to_contain_text(str(relays[1].websocket_port))
    assert violations(host.page) == []
    play_turn(start([host, guest]))
    assert violations(guest.page) == []
    latecomer = phone(viewport={"width": 390, "height": 720}).visit(link)
    expect(room_status(latecomer)).to_contain_text("You are watching")
    expect(person(sit(latecomer, "Cy"), "Cy")).to_contain_text("Plays next")
    play_out([host, guest])
    expect(guest.page.get_by_role("textbox", name="Room link")).to_have_value(link)
    guest.press("Review")
    expect(guest.page.locator("#review")).to_contain_text("Player 1")
    guest.press("Close").press("Play again")
    expect(room_status(host)).to_have_text("Next match: 2 of 3 ready.")

    host.press("Change the rules").press("Standard").press("Play with these rules")
    expect(room_status(guest)).to_contain_text("The host has changed the game")
    latecomer.press("Change who you are").rename("Cy", "Cyd")
    expect(person(host, "Cyd")).to_be_visible()
    latecomer.press("Play again").button("Leave the room").scroll_into_view_if_needed()
    guest.press("Play again")
    host.press("Play again")
    latecomer.expect_phase("roll")
    expect(latecomer.page.locator("#rack")).to_be_in_viewport(ratio=1)
    assert len(latecomer.tiles("open")) == 9
    host.expect_phase("roll")
    is_won_at_once = host.finish_turn().phase == "match-over"
    host.press("Leave the room").press("Leave")
    unfinished = matches_in_history(host, 2).filter(has_text=re.compile("not finished", re.I))
    expect(unfinished).to_have_count(0 if is_won_at_once else 1)


@pytest.mark.full
def test_the_four_sided_box(room):
    players = start(room("tiles=6&passing=roll", guests=2)[0])
    expect(players[2].page.locator("#seats .small-tiles")).to_have_count(3)
    play_turn(players)
    assert on_turn(players) is players[1]
    rows = players[0].page.locator("#seats").inner_text()
    expect(players[2].page.locator("#seats")).to_have_text(rows, use_inner_text=True)
    play_out(players)
    for player in players:
        expect(player.page.locator('#seats [data-status="winner"]')).to_have_count(1)


@pytest.mark.full
def test_two_rows(room):
    host, guest = start(room("rows=2")[0])
    host.press("Roll two dice")
    expect(host.page.locator("#solving")).to_be_hidden()
    host.press("Shut the best for me").press("Roll two dice")
    agree(host, [guest])
    assert guest.tiles("shut")
    expect(guest.page.locator("#rack .tile")).to_have_count(18)


@pytest.mark.full
def test_help_is_a_room_setting(room):
    (host, guest), _ = room()
    host.page.get_by_label("Allow the odds").uncheck()
    expect(guest.page.locator("#room-rules")).to_contain_text("hints are off")
    expect(guest.page.get_by_label("Allow the odds")).to_be_hidden()
    host.store('{"odds": true}', "settings")
    start([host.reload(), guest])[0].press("Roll two dice")
    for hidden in (host.button("Shut the best for me"), host.page.locator("#odds")):
        expect(hidden).to_be_hidden()


@pytest.mark.full
def test_nobody_falls_out_by_accident(room, url):
    (host, guest), link = room()
    roll = start([host, guest])[0].press("Roll two dice").dice
    host.page.locator('.prose a[href^="#"]').first.click()
    expect(host.page).to_have_url(link)
    expect(host.game).to_have_attribute("data-roll", roll)

    host.page.get_by_role("link", name="Rules", exact=True).first.click()
    expect(person(guest, "Player 1")).to_contain_text("Away")
    host.page.locator(".brand").click()
    host.ready().press("Back to the room")
    expect(host.game).to_have_attribute("data-roll", roll)
    host.page.go_back()
    expect(host.game).to_have_attribute("data-roll", "")
    host.press("Back to the room")
    expect(person(guest, "Player 1")).to_contain_text("Here")
    host.press("Leave the room").press("Leave")
    expect(host.button("Play online")).to_be_focused()
    expect(host.visit(url).notices).to_be_empty()


def test_the_match_on_this_device_is_put_away_while_a_room_opens(phone, url):
    player = phone()
    held = []
    player.page.route("**/game-rooms*.js", lambda route: held.append(route))
    player.page.goto(f"{url}#room=4.{'a' * 32}.{'b' * 32}")
    expect(player.game).to_have_attribute("data-opening", "unknown")
    expect(player.button("Roll two dice")).to_be_hidden()
    expect(player.page.locator("#box")).to_be_hidden()
    player.game.press("r")
    held[0].abort()
    expect(player.notices).to_contain_text("could not be opened")
    player.settled().expect_phase("roll")


@pytest.mark.full
def test_closing_an_empty_room_asks_first_and_needs_no_relay(room, relays):
    (host,), _ = room(guests=0)
    host.press("Leave the room")
    expect(host.page.locator("#confirm")).to_contain_text("Close this room?")
    for relay in relays:
        relay.stop()
    host.press("Close it")
    expect(host.button("Play online")).to_be_focused()
    expect(host.notices).to_be_empty()


@pytest.mark.full
def test_a_refusal_goes_with_the_next_move(room):
    host, _ = start(room("tiles=12&shut_wins=false")[0])
    host.page.evaluate("""() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function ({ request }) {
        const stale = request.replace(/"place":"[^"]+"/, '"place":"stale"');
        if (stale !== request) Worker.prototype.postMessage = postMessage;
        postMessage.call(this, { request: stale });
      };
    }""")
    host.press("Roll two dice")
    expect(host.notices).to_contain_text("That could not be done. The match has moved on.")
    expect(host.press("Roll two dice").notices).to_be_empty()


@pytest.mark.full
def test_a_reload_and_a_second_tab_keep_the_seat_and_the_roll(room, phone):
    (host, guest), link = room("tiles=12&shut_wins=false")
    roll = start([host, guest])[0].press("Roll two dice").dice
    expect(host.reload().game).to_have_attribute("data-roll", roll)
    expect(host.button("Shut the best for me")).to_be_enabled()

    second = phone(beside=host).visit(link)
    expect(room_status(host)).to_contain_text("another tab")
    expect(host.button("Shut the best for me")).to_be_disabled()
    expect(second.game).to_have_attribute("data-roll", roll)
    agree(second.press("Shut the best for me").press("Roll two dice"), [host, guest])
    host.press("Play in this tab")
    expect(room_status(second)).to_contain_text("another tab")
    expect(room_status(host)).to_be_empty()
    play_out([host, guest])
