"""Hints, names and news say only what is so."""

import pytest

from shutbox import Format, Rules
from shutbox.game.games import GAMES, game_name
from tests.support.matches import act, on_the_pad, scripted, view_of

TAKE_AWAYS = GAMES["take-aways"].rules


def test_in_take_aways_no_right_answer_is_called_a_misfit():
    view = view_of(scripted("r62", rules=TAKE_AWAYS))
    assert [4] in [move["pick"]["tiles"] for move in view["moves"]]
    assert view["misfit"] == ""


@pytest.mark.parametrize("sums", [True, False])
def test_a_hint_points_only_at_tiles_that_are_standing(sums):
    def hint(log):
        return view_of(scripted(log, rules=TAKE_AWAYS, sums=sums))["why"]["2"]

    assert all(working in hint("r51") for working in ("5 + 1", "5 − 1"))
    assert not any(working in hint("r62 s4 r33 s6 r51") for working in ("5 + 1", "5 − 1"))


@pytest.mark.parametrize(
    ("format", "name"),
    [
        (Format(rounds=3, shut_wins=False), "3 rounds"),
        (Format(rounds=3), "3 rounds, a shut box wins at once"),
        (Format(shut_wins=False), "Playing on after a shut box"),
    ],
)
def test_a_match_is_named_only_for_what_is_unusual(format, name):
    assert game_name(Rules(), format) == name


@pytest.mark.parametrize(
    ("log", "news"),
    [
        ("r45 s9 r62", "The roll of 6 and 2 is taken back."),
        (0, "The last move is taken back."),
    ],
)
def test_take_back_says_what_it_undid(log, news):
    assert act(scripted(log, dice="own"), {"do": "undo"})["news"] == news


def test_a_player_who_went_out_on_the_limit_is_not_said_to_have_left():
    record = on_the_pad(8, 8, 45, seats=3, length="tournament")
    one_left = act(record, {"do": "leave", "seat": 0})["view"]
    assert one_left["need"] == "Nobody else is still in. Finish the match to win."
    both_left = act(record, {"do": "leave", "seat": 0}, {"do": "leave", "seat": 1})["view"]
    assert both_left["result"]["heading"] == "No winner"
