"""The score pad, in every format."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format, Rules
from shutbox.formats.record import Record
from tests.support import mixes
from tests.support.matches import EVERY_FORMAT, act, call, on_the_pad, scripted, view_of
from tests.support.naive_match import naive_match

DIGITAL = on_the_pad(rules=Rules(scoring="digital"))
RACE = on_the_pad(length="race")


def read(record, typed="", tiles=(), correcting=()):
    entry = {"typed": typed, "tiles": tiles, "correcting": correcting}
    return call("pad.read", record=record.to_json(), **entry)


def correct(record, round, seat, score):
    return act(record, {"do": "correct", "round": round, "seat": seat, "score": score})


@pytest.mark.parametrize("format", EVERY_FORMAT, ids=lambda format: format.length)
@settings(max_examples=5)
@given(seats=st.integers(1, 6), random=mixes.randoms)
def test_it_keeps_a_match_as_the_naive_referee_does(format, seats, random):
    reply = act(scripted(seats=seats, format=format, dice="pad"))

    def score_for(_round, seat):
        nonlocal reply
        view, record = reply["view"], Record.from_json(reply["record"])
        assert (view["phase"], view["colour"], reply["for_history"]) == ("choose", seat, [])
        assert view["title"] == (f"Player {seat + 1}’s turn" if seats > 1 else "Your turn")
        score = random.choice([0, *[10, 20, 21, 45] * 3])
        typed = str(45 - score if format.length == "race" else score)
        reply = act(record, {"do": "score", "score": read(record, typed)["score"]})
        return score

    winner, totals = naive_match(format, seats, 45, score_for)
    match = Record.from_json(reply["record"]).played().match
    assert (match.winner, list(match.totals)) == (winner, totals)
    assert (reply["view"]["phase"], reply["for_history"]) == ("match-over", [reply["record"]])


@settings(max_examples=60)
@given(mixes.records(mixes.setups(st.just(Rules(tiles=5)), dice="pad"), 20), st.data())
def test_a_correction_leaves_every_other_score_with_its_player(record, data):
    before = {(turn.round, turn.seat): turn.score for turn in record.played().turns}
    turn, score = data.draw(st.sampled_from(list(before))), data.draw(st.integers(0, 15))
    reply = correct(record, *turn, score)
    after = {(t.round, t.seat): t.score for t in Record.from_json(reply["record"]).played().turns}
    assert turn in after
    assert after.items() <= (before | {turn: score}).items()
    typed = str(15 - score if record.setup.format.length == "race" else score)
    assert bool(read(record, typed, correcting=turn)["question"]) == (len(after) < len(before))


def test_a_correction_can_change_the_winner_or_reopen_the_match():
    over = on_the_pad(8, 9)
    assert correct(over, 1, 0, 18)["view"]["title"] == "Player 2 wins!"
    tied = correct(over, 1, 0, 9)
    assert tied["view"]["round"] == "Tie-break 1"
    assert [withdrawn["log"] for withdrawn in tied["for_history"]] == [""]


def test_a_correction_that_would_drop_later_scores_asks_first():
    record = on_the_pad(40, 5, 5, 4, 5, 5, 1, seats=3, length="tournament")
    assert "no longer reaches 2 later scores" in read(record, "45", correcting=[1, 0])["question"]


def test_the_last_score_can_be_taken_back():
    assert act(on_the_pad(8, 9), {"do": "undo"})["record"]["log"] == "p8"


def test_it_says_what_was_scored_and_who_is_out():
    view = view_of(on_the_pad(45, 5, 5, seats=3, length="tournament"))
    assert view["message"].startswith("Player 3 scored 5. Player 1 is out. Tap the tiles Player 2")


@pytest.mark.parametrize(
    ("record", "tiles", "points"),
    [
        (on_the_pad(), [], "0"),
        (on_the_pad(), [5, 1, 2], "8"),
        (DIGITAL, [5, 1, 2], "125"),
        (on_the_pad(rules=Rules(scoring="missionary")), [5, 1, 2], "3"),
        (RACE, [5, 1, 2], "37"),
        (on_the_pad(rules=Rules(rows=2)), [1, 15], "16"),
    ],
)
def test_the_tiles_left_standing_are_scored(record, tiles, points):
    assert read(record, tiles=tiles)["points"] == points


@pytest.mark.parametrize(
    ("record", "typed", "score"),
    [
        *(
            (on_the_pad(), typed, 12)
            for typed in ("12", " 12 ", "012", "12.", "\uff11\uff12", "١٢")
        ),
        *((DIGITAL, typed, 12568) for typed in ("12568", "12,568", "12 568", "12.568")),
        (RACE, "37", 8),
    ],
)
def test_a_score_is_read_as_people_type_it(record, typed, score):
    assert read(record, typed)["score"] == score


@pytest.mark.parametrize(
    ("record", "typed", "cause"),
    [
        (on_the_pad(), "46", "No tiles on this box score 46"),
        (DIGITAL, "521", "No tiles on this box score 521"),
        (on_the_pad(rules=Rules(start=[2, 4])), "3", "No tiles on this box score 3"),
        *((on_the_pad(), typed, "not one whole number") for typed in ("1, 2", "1.5", "-3", "ten")),
        (on_the_pad(), "9" * 5000, "not one whole number"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_an_impossible_score_is_refused(record, typed, cause):
    assert cause in read(record, typed)["error"]["message"]


@pytest.mark.parametrize(
    ("record", "action", "cause"),
    [
        (on_the_pad(), {"do": "roll", "dice": [4, 5]}, "takes whole scores"),
        (scripted(), {"do": "score", "score": 0}, "takes whole scores"),
        (
            scripted(43, format=Format(rounds=2)),
            {"do": "correct", "round": 1, "seat": 0, "score": 0},
            "whole",
        ),
        (
            on_the_pad(8),
            {"do": "correct", "round": 1, "seat": 1, "score": 9},
            "has not been entered",
        ),
        (
            on_the_pad(8),
            {"do": "correct", "round": 1, "seat": 0, "score": 99},
            "no tiles on this box score",
        ),
    ],
)
def test_a_refused_entry_changes_nothing(record, action, cause):
    reply = act(record, action)
    assert cause in reply["refusal"]
    assert reply["record"] == record.to_json()


def test_a_doubled_score_that_is_saved_unchanged_stays_as_it_is():
    record = on_the_pad(10, 0, 7, 30, shut_doubles=True, rounds=3)
    written = call("pad.written", record=record.to_json(), round=1, seat=0)
    assert (written["points"], "10 to 20" in written["note"]) == ("10", True)
    score = read(record, written["points"], correcting=[1, 0])["score"]
    assert correct(record, 1, 0, score)["record"] == record.to_json()
    assert call("pad.written", record=record.to_json(), round=2, seat=0)["note"] == ""


def test_taking_back_undoes_scores_and_corrections_in_turn_and_says_which():
    def after(reply, do, **fields):
        record, action = Record.from_json(reply["record"]), {"do": do, **fields}
        return act(record, action, corrections=reply["corrections"])

    reply = after(correct(on_the_pad(12, 3, rounds=3), 1, 0, 21), "score", score=5)
    told = []
    for _ in range(3):
        reply = after(reply, "undo")
        told.append((reply["record"]["log"], reply["news"]))
    assert told == [
        ("p21 p3", "Player 1’s score of 5 is taken back."),
        ("p12 p3", "The correction is taken back."),
        ("p12", "Player 2’s score of 3 is taken back."),
    ]
