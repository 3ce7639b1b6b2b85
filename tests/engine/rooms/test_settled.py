"""A settled result stands, whatever the relay loses, and a browser that cannot know says so."""

import pytest

from shutbox import Format, Rules
from tests.support.members import lobby, started

ONE_ROUND = {"rules": Rules(tiles=6), "format": Format(shut_wins=False)}
LONG = {"rules": Rules(tiles=4), "format": Format(rounds=3, shut_wins=False)}


def go_away(*browsers):
    for browser in browsers:
        browser.awake = False
        browser.step()


def come_back(room, browser):
    browser.awake = True
    room.wait(90)


def ann_misses_the_end(winner):
    """Ann plays and goes. Bob finishes the match and goes too."""
    for seconds in range(20):
        room, ann, bob = lobby("Ann Bob", **ONE_ROUND)
        room.now += seconds  # The time is part of what decides the dice.
        ann.do("start")
        room.sync().play(until=lambda view: view["colour"] == 1)
        go_away(ann)
        room.play()
        go_away(bob)
        if bob.winners == [winner]:
            return room, ann, bob
    raise AssertionError(f"{winner} never won")


def test_whoever_missed_the_end_gets_the_result_from_the_relay():
    room, ann, _ = ann_misses_the_end("Bob")
    come_back(room, ann)
    assert (ann.winners, ann.shown["doubt"]) == (["Bob"], "")


def test_if_the_relay_has_lost_the_end_it_is_not_known_and_cannot_be_overturned():
    room, ann, bob = ann_misses_the_end("Bob")
    room.lose_everything()
    come_back(room, ann)
    assert "isn’t known whether this match has ended" in ann.shown["doubt"]
    assert (ann.offer, ann.history) == ("", {})
    assert ann.step(do="vote")
    come_back(room, bob)
    assert (ann.winners, bob.winners, ann.shown["doubt"]) == (["Bob"], ["Bob"], "")


def test_leaving_a_match_whose_end_is_not_known_does_not_give_it_away():
    room, ann, bob = ann_misses_the_end("Ann")
    room.lose_everything()
    come_back(room, ann)
    assert ann.do("leave").winners == [None]
    come_back(room, bob)
    assert ann.winners == bob.winners == ["Ann"]


def test_a_relay_that_somebody_else_has_refilled_is_not_trusted_either():
    room, ann, bob, cy = started("Ann Bob Cy", **ONE_ROUND)
    room.play(until=lambda _: cy.on_turn)
    go_away(ann, bob)
    room.play()
    go_away(cy)
    room.lose_everything()
    come_back(room, ann)
    come_back(room, bob)
    assert ann.offer == bob.offer == ""
    assert bob.shown["doubt"].endswith("when you hear from Cy.")


def test_those_who_are_back_can_start_another_match_and_the_old_result_stands():
    room, ann, bob = ann_misses_the_end("Bob")
    room.lose_everything()
    come_back(room, ann)
    room.arrive().do("sit", name="Cy")
    room.rematch(ann).wait(21)
    assert ann.offer == "Start without them"
    ann.do("vote")
    room.wait(5).play()
    unknown, second = ann.winners
    assert (unknown, second in ("Ann", "Cy")) == (None, True)
    come_back(room, bob)
    assert (ann.winners, bob.winners) == (["Bob", second], ["Bob"])


def test_a_removed_player_who_plays_on_unawares_is_not_given_a_result():
    room, ann, bob = started("Ann Bob", **ONE_ROUND)
    room.play(until=lambda _: bob.on_turn)
    go_away(bob)
    room.wait(21)
    ann.do("vote")
    room.wait(5)
    go_away(ann)
    room.lose_everything()
    come_back(room, bob)
    room.play()
    assert "isn’t known whether this result stands" in bob.shown["doubt"]
    assert (bob.winners, [each["wins"] for each in bob.shown["people"]]) == ([None], ["", ""])
    come_back(room, ann)
    assert (ann.winners, bob.winners, bob.shown["doubt"]) == (["Ann"], ["Ann"], "")


def test_a_result_played_out_with_no_relay_is_filed_when_one_is_reached():
    room, _, bob = started("Ann Bob", **ONE_ROUND)
    room.play(until=lambda _: bob.on_turn)
    bob.connected = False
    while bob.on_turn:
        bob.act()
    assert bob.winners == [None]
    bob.connected = True
    room.sync()
    assert bob.winners != [None]


@pytest.mark.parametrize("seconds_after_the_vote", [0, 2.9])
def test_a_voter_whose_connection_has_died_removes_nobody(seconds_after_the_vote):
    room, ann, bob = started("Ann Bob", **ONE_ROUND)
    go_away(ann)
    room.wait(21)
    bob.do("vote")
    room.wait(seconds_after_the_vote)
    bob.dead_socket = ann.awake = True
    room.sync().play().wait(15)
    bob.dead_socket = False
    room.sync()
    assert ann.statuses == bob.statuses == ["", "playing"]


def test_a_relay_that_restarts_while_all_are_here_costs_nothing():
    room, ann, bob = started("Ann Bob", **LONG)
    room.lose_everything()
    room.wait(5)
    go_away(ann)
    room.wait(21)
    assert (bob.offer, bob.shown["doubt"]) == ("Go on without them", "")


def test_a_finished_match_is_not_doubted_when_the_relay_loses_it():
    room, ann, bob = started("Ann Bob", **ONE_ROUND)
    result = room.play().present[0].winners
    go_away(ann, bob)
    room.lose_everything()
    come_back(room, ann)
    assert (ann.winners, ann.shown["doubt"]) == (result, "")
