"""Playing on past somebody: what is shown, what History keeps, and what their return changes."""

import re
from itertools import product
from random import Random

import pytest

from shutbox import Format, Rules
from shutbox.formats.record import Action, Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.web.play.view import game_view
from tests.support.histories import StoredHistory
from tests.support.matches import EVERY_FORMAT, call, random_action
from tests.support.members import lobby, started

ONE_ROUND = {"format": Format(shut_wins=False)}
LONG = {"rules": Rules(tiles=6), "format": Format(rounds=3, shut_wins=False)}


def play_alone(browser):
    while browser.on_turn:
        browser.act()


def bob_wins_unheard():
    """Ann has played. Bob's network goes silent, and he beats her before that is noticed."""
    for seconds in range(20):
        room, ann, bob = lobby("Ann Bob", **ONE_ROUND)
        room.now += seconds  # The time is part of what decides the dice.
        ann.do("start")
        room.sync().play(until=lambda view: view["colour"] == 1)
        bob.dead_socket = True
        play_alone(bob)
        if bob.winners == ["Bob"]:
            room.wait(21)
            return room, ann.do("go_on"), bob
    raise AssertionError("Bob never won")


def test_after_a_silent_drop_the_other_player_only_leads():
    room, ann, bob = bob_wins_unheard()
    result, record = ann.view["result"], ann.shown["match"]["record"]
    assert (result["heading"], ann.winners) == ("You lead, for now", [None])
    assert "Bob needs" in result["lines"][0]
    assert call("review.own", record=record)["result"] == "Ann leads, for now"
    assert [each["wins"] for each in ann.shown["people"]] == ["", ""]
    bob.dead_socket = False
    room.sync()
    assert ann.winners == bob.winners == ["Bob"]


def test_whoever_was_played_past_gets_no_result_from_an_emptied_relay():
    room, ann, bob = started("Ann Bob", **ONE_ROUND)
    ann.awake = False
    room.wait(21)
    play_alone(bob.do("go_on"))
    bob.awake, ann.awake = False, True
    room.lose_everything()
    room.sync().play().wait(21)
    assert (ann.do("go_on").view["result"]["heading"], ann.winners) == ("You lead, for now", [None])
    bob.awake = True
    room.sync().play()
    assert ann.winners == bob.winners != [None]


def test_a_relay_that_restarts_stops_nobody_and_whoever_stayed_has_not_left():
    room, ann, bob, cy = started("Ann Bob Cy", **ONE_ROUND)
    room.play(until=lambda _: bob.on_turn)
    bob.awake = False
    room.lose_everything()
    room.wait(21)
    ann.do("go_on")
    room.sync().play()
    assert ann.statuses == cy.statuses == ["", "absent", ""]
    room.now += 24 * 60 * 60
    bob.awake = True
    room.sync().play()
    assert ann.winners == bob.winners == cy.winners != [None]
    assert "left" not in bob.statuses


def test_a_match_is_finished_though_its_first_player_has_gone():
    room, ann, bob, cy = started("Ann Bob Cy", **ONE_ROUND)
    room.play(until=lambda _: bob.on_turn)
    ann.awake = False
    room.lose_everything()
    room.sync().play()
    assert bob.winners == cy.winners != [None]


def test_a_late_tie_calls_a_player_back_from_a_later_match():
    for seconds in range(40):
        room, ann, bob = lobby("Ann Bob", rules=Rules(tiles=4), **ONE_ROUND)
        room.now += seconds
        ann.do("start")
        room.sync()
        bob.awake = False
        room.play().wait(21)
        ann.do("go_on").do("ready")
        room.arrive().do("sit", name="Cy")
        room.wait(60).play()
        bob.awake = True
        room.sync().play()
        if "resume" in ann.shown["can"]:
            break
    unfinished, later = ann.winners
    assert (unfinished, later in ("Ann", "Cy")) == (None, True)
    ann.do("resume")
    room.sync().play()
    assert ann.winners == [*bob.winners, later] != [None, later]


def test_leaving_with_no_relay_gives_up_the_turn():
    _, ann, _ = started("Ann Bob")
    ann.connected = False
    ann.do("leave").step()
    assert (ann.on_turn, ann.shown["title"], ann.shown["playing"]) == (False, "", False)
    assert ann.shown["status"].startswith("You are watching.")


def test_a_latecomer_is_offered_a_seat_and_not_a_rematch():
    room, *_ = started(2, **ONE_ROUND)
    can = room.play().arrive().shown["can"]
    assert ("sit" in can, "ready" in can) == (True, False)


def test_a_slow_player_is_waited_for_longer_and_a_stale_tap_passes_nobody():
    room, ann, bob = started("Ann Bob")
    room.wait(44)
    assert (bob.shown["wait"]["text"], bob.offer) == ("Waiting for Ann.", "")
    room.wait(1)
    assert (bob.offer, ann.offer) == ("Play on", "")
    stale = bob.shown["wait"]["key"]
    ann.act()
    room.wait(45)
    assert not bob.do("go_on", wait=stale).on_turn
    assert bob.do("go_on").on_turn
    assert room.sync().present[0].on_turn


def test_somebody_who_is_catching_up_sees_the_end_of_each_turn():
    room, ann, bob = started("Ann Bob", **LONG)
    ann.awake = False
    room.wait(21)
    play_alone(bob.do("go_on"))
    ann.awake, ann.looks_on = True, False
    room.sync().play(until=lambda view: view["phase"] == "turn-over")
    assert (ann.view["colour"], ann.shown["match"]["turns"]) == (0, 1)
    assert ann.do("look_on", turns=1).view["colour"] == 1
    assert ann.do("look_on", turns=2).view["round"] == "Round 2 of 3"


@pytest.mark.parametrize("names", [("", ""), ("Sam", "Sam"), ("Bob", "")])
def test_names_numbers_and_colours_are_the_same_everywhere(names):
    room, host, *players = lobby(3, **ONE_ROUND)
    host.do("leave")
    for player, name in zip(players, names, strict=True):
        player.do("rename", name=name)
    room.sync().present[1].do("start")
    room.sync().play()

    def cast(rows):
        return sorted((row["colour"], row["label"]) for row in rows)

    card = cast(players[0].view["scores"])
    assert [colour for colour, _ in card] == [1, 2]
    for player in players:
        history = StoredHistory().file(player.history.values())
        own = call("review.own", record=player.shown["match"]["record"], people=history.people)
        shared = call("review.shared", packed=own["packed"])
        for rows in (player.shown["people"], player.view["result"]["table"]):
            assert cast(rows) == card
        for each in (own, shared, history.summaries()[0]):
            assert cast(each["players"]) == card
        assert shared["result"] == f"{card[player.statuses.index('winner')][1]} wins!"
        assert card[1 - players.index(player)][1] in player.view["result"]["share"]


def test_history_keeps_an_unfinished_match_counts_its_turns_and_completes_it():
    room, ann, bob = bob_wins_unheard()
    (unfinished,) = ann.history.values()
    history = StoredHistory().file([unfinished])
    earlier_file = history.export()

    def turns_and_matches():
        rows = {key.split("|")[0]: row for key, row in history.totals.items()}
        return sum(rows["scores"].values()), rows.get("results", {}).get("matches", 0)

    assert history.summaries()[0]["result"] == "Not finished"
    assert turns_and_matches() == (1, 0)
    bob.dead_socket = False
    room.sync()
    history.file(ann.history.values()).file([unfinished]).load(earlier_file)
    assert [each["result"] for each in history.summaries()] == ["Bob wins!"]
    assert turns_and_matches() == (1, 1)

    history.clear()
    history.now += 1
    history.file(ann.history.values()).load(earlier_file)
    assert [each["result"] for each in history.summaries()] == ["Bob wins!"]


def test_history_keeps_the_readers_turns_while_somebody_catches_up():
    room, ann, bob, _ = started("Ann Bob Cy", **LONG)
    room.play(until=lambda view: view["round"] == "Round 2 of 3")
    ann.awake = False
    room.wait(21)
    bob.do("go_on")
    room.sync().play()
    ann.awake = True
    room.sync().present[0].act()
    room.sync()
    (record,) = bob.history.values()
    assert sum(turn.seat == 1 for turn in Record.from_json(record).played().turns) == 3


def with_one_absent(format, random):
    """A random match that is played to its end past one seat."""
    seats = tuple(Seat(name, "remote") for name in ("Ann", "Bob", "Cy")[: random.randint(2, 3)])
    played = Record("a", 0, Setup(Rules(tiles=4), format, seats)).played()
    seat, goes_after = random.randrange(len(seats)), random.randrange(20)
    while not (match := played.match).over:
        has_gone = match.seat == seat and len(played.record.log) >= goes_after
        played = played.then(Action("absent") if has_gone else random_action(match, random))
    return played


def endings(played):
    """For any scores of the absent seat's next three turns: those used, and the match's end."""
    (seat,), start = played.absent, played.record.setup.start()
    known = [[turn.score for turn in played.turns if turn.seat == n] for n in range(3)]
    for scores in product(start.board.scores, repeat=min(start.recipe.rounds or 3, 3)):
        match, left = start, [list(each) for each in known]
        left[seat] += scores
        while not match.over and left[match.seat] and not match.standings.first_tie_break:
            match = match.write_down(left[match.seat].pop(0))
        yield scores[: len(scores) - len(left[seat])], match


@pytest.mark.parametrize("format", EVERY_FORMAT, ids=range(len(EVERY_FORMAT)))
def test_what_an_absent_player_is_said_to_need_is_true(format):
    random = Random(str(format))
    matches = [with_one_absent(format, random) for _ in range(40)]
    matches = [each for each in matches if each.absent and each.match.winner is not None]
    assert matches
    for played in matches:
        (seat,), said = played.absent, game_view(played, 999)["result"]["lines"][0]
        if so_far := re.search(r"has (\d+) so far", said):
            assert int(so_far[1]) <= played.match.totals[seat]
            continue
        allowed = re.search(r"needs (\d+) or less", said)
        for scores, end in endings(played):
            has_won = end.winner == seat
            if allowed:
                has_shut = format.shut_wins and 0 in scores
                assert has_won == (sum(scores) <= int(allowed[1]) or has_shut), said
            elif "needs" in said:
                assert 0 in scores or not has_won, said
            elif has_won or (not end.over and seat in end.standings.contenders):
                assert said.startswith("Only shut boxes")
                assert not any(scores)
