"""The card's one line about luck and skill, and the box that it suggests next."""

import pytest

from shutbox import Format, Rules
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from tests.support.matches import act, on_the_pad, scripted, solve_fully, view_of

SLIP = "r45 s1+2+6 r11"
FORCED = "r11 s2 r11"


def result_of(record):
    solve_fully(record)
    return view_of(record)["result"]


def test_a_perfect_turn_blames_the_dice():
    assert result_of(scripted(FORCED))["skill"] == {
        "line": "Perfectly played, rotten dice",
        "can_retry": False,
    }
    assert view_of(scripted(FORCED))["may_be_faultless"]


def test_a_perfect_shut_box_thanks_them():
    log = "r45 s9 r44 s8 r34 s7 r33 s6 r23 s5 r46 s1+2+3+4"
    assert result_of(scripted(log))["skill"]["line"] == "Perfectly played, kind dice"


def test_a_slip_is_priced_and_can_be_tried_again():
    skill = result_of(scripted(SLIP))["skill"]
    assert skill == {"line": "One choice cost you about 15 points", "can_retry": True}
    assert not view_of(scripted(SLIP))["may_be_faultless"]


def test_help_is_owned_up_to():
    actions = [
        {"do": "roll", "dice": [1, 2]},
        {"do": "shut", "tiles": [3], "helped": True},
        {"do": "roll", "dice": [1, 1]},
        {"do": "shut", "tiles": [2]},
        {"do": "roll", "dice": [1, 1]},
    ]
    record = Record.from_json(act(scripted(), *actions)["record"])
    assert result_of(record)["skill"]["line"] == "Perfectly played, with a little help"
    assert not view_of(record)["may_be_faultless"]


@pytest.mark.parametrize(
    "record",
    [
        scripted(SLIP, children=True),
        scripted(FORCED, children=True),
        scripted(SLIP, FORCED, seats=(Seat(), Seat(kind="gentle"))),
        scripted(SLIP, FORCED, seats=2),
        on_the_pad(8, seats=1),
    ],
    ids=["child", "perfect child", "gentle computer", "two people", "pad"],
)
def test_there_is_no_line_for(record):
    assert result_of(record)["skill"] is None


def test_against_the_computer_only_the_persons_choices_count():
    seats = (Seat(), Seat(kind="computer"))
    assert result_of(scripted(FORCED, SLIP, seats=seats))["skill"]["line"].startswith("Perfectly")
    skill = result_of(scripted(SLIP, FORCED, seats=seats))["skill"]
    assert skill["line"].startswith("One choice cut your chance from")
    assert skill["can_retry"]


def test_a_slip_in_an_early_round_is_remembered():
    assert result_of(scripted(SLIP, FORCED, format=Format(rounds=2)))["skill"]["can_retry"]


def test_only_a_shut_box_suggests_a_harder_one():
    assert "Full house" in result_of(scripted(0))["next_box"]["text"]
    assert "Standard" in result_of(on_the_pad(0, seats=1, rules=Rules(6)))["next_box"]["text"]
    assert result_of(scripted(FORCED))["next_box"] is None
