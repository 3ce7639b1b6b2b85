"""Nobody wins by another's absence. A room's dice cannot be loaded, so any result must do."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.history_panel import HistoryPanel
from tests.support.rooms import (
    MORTAL_SOCKETS,
    agree,
    let_pass,
    open_room,
    own_turn,
    person,
    play_on,
    play_out,
    play_turn,
    room_status,
    set_hidden,
    sit,
    start,
    wait_for_offer,
    with_house_rules,
)

ONE_TURN = "tiles=12&scoring=digital&shut_wins=false"
"""Ties are rare with such scores."""


def restart(relays):
    for relay in relays:
        relay.stop()
        relay.start()


def go_away(player):
    player.page.goto("about:blank")


def fall_silent(player):
    player.page.evaluate("silent = true; sockets.forEach(socket => socket.dead = true)")
    return player


def reconnect(player):
    player.page.evaluate("silent = false; dispatchEvent(new Event('online'))")
    return player


def expect_a_leader(player, absent):
    expect(player.page.locator("#result h2")).to_contain_text("lead")
    expect(player.page.locator("#result")).to_contain_text(absent.name)
    expect(player.page.locator('#seats [data-status="winner"]')).to_have_count(0)


def newest_in_history(player):
    text = HistoryPanel(player.recorded()).open("Matches").matches.first.inner_text()
    player.press("Close")
    return text


def expect_one_winner(players):
    """Plays any tie-break. Then the card, Review and History of each name the same winner."""
    for player in players:
        expect(player.page.locator("#scoreboard")).not_to_contain_text("Yet to finish")
    agree(players[-1], players)
    play_out(players)
    (name,) = players[0].page.locator('#seats [data-status="winner"] .name').all_text_contents()
    for player in players:
        said = re.compile(f"{name} wins" + ("|You win" if player.name == name else ""))
        expect(player.page.locator("#result h2")).to_have_text(said)
        expect(player.press("Review").page.locator("#review")).to_contain_text(said)
        assert said.search(newest_in_history(player.press("Close")))


def test_after_a_silent_drop_there_is_a_leader_and_then_one_winner(phone, url):
    ann = phone(script=with_house_rules(ONE_TURN)).visit(url)
    _, bob = start(open_room(ann, lambda: phone(script=MORTAL_SOCKETS), guests=1)[0])
    play_turn([ann, bob])
    own_turn(fall_silent(bob))
    expect(wait_for_offer(ann, bob).button("Play on")).to_be_in_viewport(ratio=1)
    expect_a_leader(ann.press("Play on"), bob)
    assert not re.search("You win|wins", newest_in_history(ann))
    shared = ann.press("Share").page.locator(".sharing textarea")
    expect(shared).to_have_value(re.compile("Guest 1 Yet to finish"))
    expect(ann.press("Review").page.locator("#review")).not_to_contain_text("You win")

    expect_one_winner([ann.press("Close"), reconnect(bob)])


@pytest.mark.full
def test_somebody_who_returns_to_an_emptied_relay_only_leads(room, relays):
    (ann, bob), link = room(ONE_TURN)
    go_away(start([ann, bob])[1])
    expect_a_leader(play_on(own_turn(ann), bob), bob)
    go_away(ann)
    restart(relays)
    expect_a_leader(own_turn(play_on(bob.visit(link), ann, 21)), ann)
    expect_one_winner([ann.visit(link), bob])


@pytest.mark.full
def test_those_who_stay_play_on_after_a_restart_and_keep_their_places(room, relays):
    (ann, bob, cy), link = room(ONE_TURN, guests=2)
    play_turn(start([ann, bob, cy]))
    go_away(bob)
    restart(relays)
    let_pass(9, ann, cy)
    for player in (ann, cy):
        expect(person(player, bob.name)).to_contain_text("Away")
    own_turn(play_on(cy, bob, 21))
    for player in (ann, cy):
        expect_a_leader(player, bob)
    expect_one_winner([own_turn(bob.visit(link)), ann, cy])
    expect(bob.page.locator("#scoreboard")).not_to_contain_text("Left")


@pytest.mark.full
def test_a_match_is_finished_without_somebody_who_has_had_their_turn(room, relays):
    (ann, bob, cy), link = room(ONE_TURN, guests=2)
    play_turn(start([ann, bob, cy]))
    go_away(ann)
    restart(relays)
    let_pass(9, bob, cy)
    play_turn([bob, cy])
    play_turn([bob, cy])
    expect_one_winner([ann.visit(link), bob, cy])


@pytest.mark.full
def test_nameless_players_keep_their_numbers_and_colours_when_the_host_leaves(room, phone):
    (host,), link = room(ONE_TURN, guests=0)
    guests = []
    for name in ("Player 2", "Player 3"):
        guests.append(phone().visit(link).press("Take a seat"))
        guests[-1].name = name
        expect(person(host, name)).to_contain_text("Here")
    host.press("Leave the room").press("Leave")
    play_out(start(guests))
    expect_one_winner(guests)
    colours = "rows => rows.map(row => row.dataset.colour)"
    for guest in guests:
        assert [row[0] for row in guest.scores()] == ["Player 2", "Player 3"]
        for rows in ("#room-people li", "#seats li"):
            assert guest.page.locator(rows).evaluate_all(colours) == ["1", "2"]


@pytest.mark.full
def test_review_names_the_only_player_who_rolled(room):
    ann, bob = start(room(ONE_TURN)[0])
    play_turn([ann, bob])
    bob.press("Leave the room").press("Leave")
    expect(ann.page.locator("#result h2")).to_contain_text("win")
    HistoryPanel(bob.recorded()).open().open_match().press("Review")
    expect(bob.page.locator("#review h3").first).to_contain_text("Player 1")


@pytest.mark.full
def test_somebody_who_left_while_offline_comes_back_only_to_watch(room, relays):
    (ann, bob), link = room(ONE_TURN)
    start([ann, bob])
    for relay in relays:
        relay.stop()
    ann.press("Leave the room").press("Leave")
    expect(ann.notices).to_contain_text("the others were not told")
    restart(relays)
    go_away(ann)
    expect(ann.visit(link).button("Take a seat")).to_be_enabled()
    assert "Your turn" not in ann.page.title() + ann.game.inner_text()
    let_pass(9, bob)
    expect(person(bob, ann.name)).to_contain_text("Left")


@pytest.mark.full
def test_a_latecomers_main_button_takes_a_seat(room, phone):
    players, link = room(ONE_TURN)
    play_out(start(players))
    late = phone(viewport={"width": 320, "height": 568}).visit(link)
    expect(late.page.locator(".main-actions .primary:visible")).to_have_text("Take a seat")
    expect(late.button("Take a seat")).to_be_in_viewport(ratio=1)
    late.press("Take a seat")
    expect(person(players[0], "Player 3")).to_contain_text("Ready")


@pytest.mark.full
def test_a_slow_player_loses_nothing_and_the_others_start_another_match(room):
    ann, bob, cy = start(room(ONE_TURN, guests=2)[0])
    expect(ann.page).to_have_title(re.compile("^Your turn"))
    let_pass(11, bob)
    expect(bob.page.locator("#wait")).to_contain_text("Waiting for Player 1.")
    expect(bob.button("Play on")).to_be_hidden()
    agree(own_turn(play_on(bob, ann)), [cy])
    agree(own_turn(cy), [bob])
    for player in (bob, cy):
        expect_a_leader(player, ann)
        player.press("Play again")
    expect(room_status(bob)).to_contain_text("2 of 3 ready")
    let_pass(46, bob)
    bob.press("Start without them").expect_phase("roll")
    assert [row[0] for row in bob.scores()] == [bob.name, cy.name]

    expect(own_turn(ann).page.locator("#scoreboard li")).to_have_count(3)
    if ann.phase == "match-over":
        assert re.search("win", newest_in_history(ann))
        history = HistoryPanel(cy).open("Matches")
        expect(history.matches.last).to_contain_text("win")


@pytest.mark.full
def test_an_absent_host_is_waited_for_once_and_catches_up(room):
    players, link = room("tiles=3&rounds=3&shut_wins=false")
    host, guest = start(players)
    set_hidden(guest, True)
    expect(person(host, guest.name)).to_contain_text("Away")
    set_hidden(guest, False)
    go_away(host)
    expect(person(guest, host.name)).to_contain_text("Away")
    play_on(guest, host, 21)
    for _ in range(3):
        own_turn(guest)
    expect_a_leader(guest, host)
    host.visit(link)
    # Between its own turns it is shown the guest's, so it takes more than three goes.
    while host.page.locator("#scoreboard li:first-child .rounds > *").count() < 3:
        own_turn(host)
    if host.page.locator("#next-turn").is_visible():  # A tie.
        host.press("Next turn")
    for player in (host, guest):
        expect(player.page.locator("#scoreboard .rounds > *")).to_have_count(6)
    expect(guest.page.locator("#scoreboard")).not_to_contain_text("Yet to finish")
    assert [row[2:5] for row in host.scores()] == [row[2:5] for row in guest.scores()]


@pytest.mark.full
def test_a_late_turn_that_ties_calls_a_player_back_from_the_next_match(phone, url):
    ann = phone(script=with_house_rules("tiles=3&shut_wins=false")).visit(url)
    players, link = open_room(ann, lambda: phone(script=MORTAL_SOCKETS), guests=1)
    _, bob = start(players)
    while True:  # Until Bob, unheard, ties with Ann. More than one match in three does.
        play_turn(players)
        if len({row[2] for row in own_turn(fall_silent(bob)).scores()}) == 1:
            break
        agree(reconnect(bob), players)
        for player in players:
            player.press("Play again")
        for player in players:
            player.expect_phase("roll")
    go_away(bob)
    expect(person(ann, bob.name)).to_contain_text("Away")
    expect_a_leader(play_on(ann, bob, 21), bob)

    cy = phone().visit(link)
    expect(room_status(cy)).to_contain_text("Take a seat")
    expect(person(ann, sit(cy, "Cy").name)).to_contain_text("Ready")
    let_pass(21, ann.press("Play again"), cy)
    for player in (ann, cy):
        expect(player.page.locator("#seats .name")).to_have_text([ann.name, cy.name])
    play_out([ann, cy])

    bob.visit(link)
    ann.press("Finish that match")
    expect(ann.page.locator("#seats .name")).to_have_text([ann.name, bob.name])
    play_out(players)
    assert ann.scores() == bob.scores()
