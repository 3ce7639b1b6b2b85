"""Passing the start, leaving, joining late, and a crowd on the pad."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat, identities, with_identities
from tests.support import mixes
from tests.support.matches import act, call, on_the_pad, scripted, starting

AGAIN = {"do": "start", "id": "next", "started": 1}
ANN, BO, CY = Seat("Ann"), Seat("Bo"), Seat("Cy")
DEE = {"name": "Dee", "kind": "person", "id": "dee"}
GUEST = {"name": "", "kind": "person"}
PEOPLE = {
    id: {"name": seat.name, "colour": colour, "changed": 0}
    for colour, seat in enumerate([ANN, BO, CY])
    for id in identities([seat])
}
THREE_ROUNDS = Format(rounds=3, shut_wins=False)


def after(record, *actions):
    reply = act(record, *actions)
    assert reply["refusal"] == ""
    return Record.from_json(reply["record"])


def rows(record, *keys):
    scores = act(record, people=PEOPLE)["view"]["scores"]
    return [tuple(row[key] for key in keys) for row in scores]


def leave(seat):
    return {"do": "leave", "seat": seat}


@pytest.mark.parametrize("seats", [(ANN, BO, CY), (Seat(),) * 3, (Seat(), ANN, Seat())])
def test_everybody_starts_in_turn_and_keeps_their_name(seats):
    record = scripted(seats=seats)
    first = rows(record, "label", "colour")
    for turn in (1, 2, 0):
        record = after(record, AGAIN)
        assert rows(record, "label", "colour") == first[turn:] + first[:turn]
    assert record.setup.seats == with_identities(seats, identities(seats))


def test_the_computer_keeps_its_place():
    record = after(scripted(seats=(ANN, BO, Seat(kind="computer"))), AGAIN)
    assert rows(record, "label") == [("Bo",), ("Ann",), ("Computer",)]


@pytest.mark.parametrize("dice", ["site", "pad"])
def test_the_rest_keep_their_scores_when_somebody_leaves(dice):
    log = (8, 24) if dice == "site" else ("p8", "p24")
    record = after(scripted(*log, seats=(ANN, BO, CY), format=THREE_ROUNDS, dice=dice), leave(0))
    assert rows(record, "total", "status") == [("8", "left"), ("24", ""), ("–", "playing")]
    assert rows(after(record, AGAIN), "label") == [("Bo",), ("Cy",)]


def test_on_the_pad_leaving_outlasts_a_correction_and_can_be_taken_back():
    record = after(on_the_pad(8, 9, 7, 6, seats=3, rounds=3), leave(1))
    corrected = after(
        record, {"do": "score", "score": 5}, {"do": "correct", "round": 1, "seat": 0, "score": 1}
    )
    assert corrected.to_json()["log"] == "p1 p9 p7 p6 x1 p5"
    reply = act(record, {"do": "undo"})
    assert (reply["record"]["log"], reply["news"]) == (
        "p8 p9 p7 p6",
        "Player 2 is back in the match.",
    )


def test_a_latecomer_joins_in_the_first_round_and_otherwise_the_next_match():
    join = {"do": "join", "joining": [DEE]}
    early = scripted(8, "r45", seats=(ANN, BO), format=THREE_ROUNDS)
    assert rows(after(early, join), "label", "total") == [("Ann", "8"), ("Bo", "–"), ("Dee", "–")]
    assert "already playing" in act(after(early, join), join)["refusal"]
    late = scripted(8, 24, seats=(ANN, BO), format=THREE_ROUNDS)
    assert "too late to join" in act(late, join)["refusal"]
    following = after(late, AGAIN | {"joining": [DEE, GUEST]})
    assert rows(following, "label") == [("Bo",), ("Ann",), ("Dee",), ("Player 4",)]


@settings(max_examples=60)
@given(mixes.records(mixes.setups(mixes.rules(most_tiles=6)), 12), st.sampled_from([DEE, GUEST]))
def test_joining_changes_nothing_that_was_played(record, newcomer):
    table = call("players.at_the_table", record=record.to_json(), people={})
    reply = act(record, {"do": "join", "joining": [newcomer]})
    if "never end" in reply["refusal"]:
        return  # A box that no roll can touch is playable alone, but always a tie for two.
    assert table["joins_now"] == (not reply["refusal"])
    before, now = record.played(), Record.from_json(reply["record"]).played()
    assert now.turns == before.turns
    assert now.match.sides[: len(before.match.sides)] == before.match.sides
    assert len(set(identities(now.record.setup.seats))) == len(now.match.names)


def test_the_pad_takes_twenty_and_other_ways_say_why_not():
    def start(count, dice):
        return act(scripted(), starting(seats=(Seat(),) * count, dice=dice, way="box"))

    crowd = Record.from_json(start(20, "pad")["record"])
    scores = [{"do": "score", "score": 40 - seat} for seat in range(19)]
    reply = act(crowd, leave(17), *scores)
    assert reply["view"]["title"] == "Player 20 wins!"
    assert start(21, "pad")["refusal"] == "The most players on the score pad is 20."
    assert "nobody waits too long" in start(7, "own")["refusal"]


def test_other_rules_seat_the_joiner_and_not_the_leaver():
    record = after(scripted(8, 24, 8, seats=(ANN, BO, CY), format=THREE_ROUNDS), leave(0))
    seats = call("players.playing_next", record=record.to_json(), joining=[DEE], people=PEOPLE)
    assert [seat["name"] for seat in seats] == ["Bo", "Cy", "Dee"]


def test_a_leaver_is_warned_and_is_offered_only_a_seat_that_can_be_had():
    ids = list(identities([ANN, BO, CY]))
    for log, taken in (((8,), ids), ((8, 24, 8), ids[1:])):
        record = after(scripted(*log, seats=(ANN, BO, CY), format=THREE_ROUNDS), leave(0))
        table = call("players.at_the_table", record=record.to_json(), people=PEOPLE)
        assert list(table["taken"]) == taken
        assert "can’t win it" in table["players"][0]["question"]


def test_the_pad_says_who_left():
    reply = act(on_the_pad(8, seats=3, rounds=3), leave(1), seen=1)
    assert "Player 2" in reply["view"]["message"]
    assert "left" in reply["view"]["message"].split(".")[0]
