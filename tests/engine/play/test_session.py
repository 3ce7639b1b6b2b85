"""The page's actions on a match: taking back, starting again, and what goes to History."""

import pytest

from shutbox import Format
from shutbox.formats.seats import Seat
from tests.support.matches import TURNS, act, call, scripted

UNDO = {"do": "undo"}
NEW = {"do": "start", "id": "next", "started": 1}
TWO_ROUNDS = Format(rounds=2, shut_wins=False)


@pytest.mark.parametrize(
    ("log", "after", "picked"),
    [
        ("r45", "", []),
        ("r45 s9 r44", "r45", [9]),
        ("r11 s2 r11", "r11", [2]),
        (f"{TURNS[0]} r12", TURNS[0], []),
        (TURNS[0], TURNS[0].removesuffix(" s1+2+3+4"), []),
    ],
)
def test_taking_back_an_entry(log, after, picked):
    reply = act(scripted(log, dice="own", format=TWO_ROUNDS), UNDO)
    assert (reply["record"]["log"], reply["picked"]) == (after, picked)


def test_taking_back_the_computers_shut_box_removes_the_mistyped_roll():
    record = scripted(8, 0, dice="own", seats=(Seat(), Seat(kind="computer")))
    reply = act(record, UNDO)
    assert "r46" not in reply["record"]["log"].removeprefix(TURNS[8])
    assert [withdrawn["log"] for withdrawn in reply["for_history"]] == [""]


def test_on_a_four_sided_box_taking_back_a_roll_leaves_the_last_players_move():
    record = scripted("r45 s9 r44", dice="own", seats=2, format=Format(passing="roll"))
    reply = act(record, UNDO)
    assert (reply["record"]["log"], reply["picked"]) == ("r45 s9", [])


def test_the_sites_own_dice_cannot_be_taken_back():
    reply = act(scripted("r45"), UNDO)
    assert (reply["record"]["log"], "your own dice" in reply["refusal"]) == ("r45", True)


def test_a_match_is_dated_by_its_first_roll():
    rolls = [{"do": "roll", "dice": [1, 1], "at": at} for at in (1_800_000_000, 1_900_000_000)]
    reply = act(scripted(), rolls[0], {"do": "shut", "tiles": [2]}, rolls[1])
    assert reply["record"]["started"] == 1_800_000_000


@pytest.mark.parametrize(("log", "filed"), [("", 0), ("r45", 1), (43, 0)])
def test_starting_again_files_only_a_match_that_was_given_up(log, filed):
    record = scripted(log)
    assert act(record, NEW)["for_history"] == [record.to_json()] * filed


def test_the_actions_after_a_refused_one_are_dropped():
    moves = [{"do": "shut", "tiles": [tile]} for tile in (8, 9)]
    reply = act(scripted(), {"do": "roll", "dice": [4, 5]}, *moves)
    assert (reply["record"]["log"], "the roll is 9" in reply["refusal"]) == ("r45", True)


@pytest.mark.parametrize(
    "action",
    [
        {},
        None,
        {"do": "fly"},
        {"do": ["roll"]},
        {"do": "roll"},
        {"do": "roll", "dice": "45"},
        {"do": "roll", "numbers": "45"},
        {"do": "score", "numbers": []},
        {"do": "score", "score": "8"},
        {"do": "correct", "round": 1, "score": 8},
        NEW | {"joining": "Ann"},
        NEW | {"choice": {"way": "alone"}},
    ],
)
def test_a_damaged_action_in_a_save_is_named(action):
    assert call("play.act", record=scripted().to_json(), seen=0, actions=[action])["error"] == {
        "kind": "damaged",
        "message": "Details: its last taps cannot be read.",
    }
