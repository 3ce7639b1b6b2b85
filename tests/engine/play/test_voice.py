"""The challenge and its verdict, tie-breaks, and what a child is and is not told."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format, Rules
from shutbox.formats.record import DAY_SETUP, Record
from shutbox.formats.seats import Seat
from shutbox.game.daily import FIRST_DAY, Day
from shutbox.game.games import GAMES
from shutbox.web.day.hindsight import perfect_total
from shutbox.web.play.outcome import outcome_of
from shutbox.web.setup.instructions import how_to_play
from shutbox.web.words import cast_of
from tests.support import mixes
from tests.support.histories import StoredHistory
from tests.support.matches import TURNS, call, on_the_pad, random_record, scripted, view_of
from tests.support.runs import is_full_run

THREE_ROUNDS = Format(rounds=3, shut_wins=False)
TAKE_AWAYS = Rules(style="difference")


def alone(*scores, rounds=3):
    return on_the_pad(*scores, seats=1, rounds=rounds, shut_wins=False)


@pytest.mark.parametrize(
    ("record", "line"),
    [
        (scripted("r45"), "Low score wins. Can you beat 11?"),
        (scripted("r45 s9 r44"), "Get down to 10 to beat 11."),
        (scripted("r45 s9 r44 s8 r34 s7 r46 s4+6"), "Get down to 10 to beat 11."),
        (
            scripted("r45 s9 r44 s8 r34 s7 r56 s5+6"),
            "You have beaten 11 already! How low can you go?",
        ),
        (scripted("r45 s9 r44", sums=False), "Low score wins. Can you beat 11?"),
        (alone(8), "To beat 33, score 24 or less in the rounds that are left."),
        (alone(8, 20), "You need 4 or less to beat 33."),
        (scripted(8, 8, "r45 s9", format=THREE_ROUNDS), "Get down to 16 to beat 33."),
        (alone(8, 24), "Only shutting the box can beat 33 now."),
        (alone(8, 25), ""),
        (alone(43), ""),
    ],
)
def test_the_challenge_moves_with_the_player(record, line):
    assert view_of(record)["need"] == line


def test_the_days_challenge_is_what_perfect_play_scores_on_its_dice():
    day = Day(FIRST_DAY, 0)
    need = view_of(Record("day", 0, DAY_SETUP, day=day))["need"]
    assert need == f"Perfect play scores {perfect_total(day)} on these dice. Can you match it?"


@pytest.mark.parametrize(
    ("record", "heading", "mood", "lines"),
    [
        (alone(0, rounds=1), "You shut the box!", "shut", None),
        (alone(10, rounds=1), "You beat it!", "won", ["That’s 1 under 11."]),
        (alone(11, rounds=1), "So close!", "level", ["That’s level with 11. Another go?"]),
        (alone(12, rounds=1), "Not this time", "lost", ["That’s just 1 over 11."]),
        (alone(40, 0, 0), "Not this time", "lost", ["The score to beat was 33."]),
        (on_the_pad(40, 5, seats=1, length="tournament"), "Out after 2 rounds", "level", []),
        (on_the_pad(5, seats=1, length="race", limit=40), "Home in 1 round", "won", []),
        (scripted(8, 43, seats=(Seat(), Seat(kind="computer"))), "You win!", "won", None),
        (scripted(43, 24, seats=(Seat(), Seat(kind="computer"))), "The computer wins!", "lost", []),
        (
            scripted(43, 8, seats=(Seat(), Seat(kind="gentle"))),
            *("The computer wins!", "level", ["Good try! Another go?"]),
        ),
    ],
)
def test_every_ending_has_a_verdict(record, heading, mood, lines):
    result = view_of(record)["result"]
    assert (result["heading"], result["mood"]) == (heading, mood)
    assert lines is None or result["lines"][: len(lines) or None] == lines


def test_a_seat_is_told_when_it_has_done_enough():
    assert view_of(scripted(43, "r45 s9", seats=2))["need"] == "Player 2 has done enough to win!"


def test_the_roll_that_would_shut_the_box_is_named_before_it():
    before_the_move = view_of(scripted("r45 s9 r44 s8 r34 s7 r56"))
    told = {move["pick"]["label"]: move["then"]["shutting"] for move in before_the_move["moves"]}
    assert told["5 and 6"] == "A roll of 10 shuts the box!"
    assert view_of(scripted("r45 s9 r44 s8 r34 s7 r56 s5+6"))["shutting"] == told["5 and 6"]
    assert view_of(scripted("r45 s9"))["shutting"] == ""


def test_a_tie_break_is_told_apart_from_the_scores_everywhere():
    seats = tuple(Seat(name) for name in ("Ann", "Bo", "Cy"))
    record = on_the_pad(5, 5, 6, 20, 30, seats=seats)
    view, won = view_of(record), "Ann won the tie-break, 20 to 30."
    result, outcome = view["result"], outcome_of(record.played(), cast_of(seats))
    apart = [("Ann", "5", "20"), ("Bo", "5", "30"), ("Cy", "6", "")]
    assert [(row["label"], row["value"], row["tie_break"]) for row in result["table"]] == apart
    assert [(row["label"], row["total"], row["tie_break"]) for row in view["scores"]] == apart
    assert (outcome["table"], outcome["tie_break"]) == (result["table"], won)
    assert (result["lines"], result["figure"]["value"]) == ([won], "5")
    assert result["share"] == f"Ann 5, Bo 5, Cy 6. {won}"
    assert view["sequel"].endswith(won)


def test_the_reader_and_the_computer_are_known_by_their_seats_and_not_by_their_labels():
    def roles(*seats):
        return [(who.you, who.the_computer) for who in cast_of(seats)]

    computer = Seat(kind="computer")
    assert roles(Seat(), computer) == [(True, False), (False, True)]
    assert roles(Seat("You"), computer) == [(False, False), (False, True)]
    assert roles(Seat("You"), Seat("Computer")) == [(False, False)] * 2
    assert [who.label for who in cast_of([Seat(), computer, computer])] == [
        "You",
        "Computer 2",
        "Computer 3",
    ]


def test_two_rows_say_that_the_front_counts_double():
    view = view_of(scripted(43, rules=Rules(rows=2)))
    note = "Tiles in the front row count double."
    assert view["message"].endswith(note)
    assert note in view["result"]["lines"]


def test_a_wrong_tile_gets_a_number_sentence_in_every_childrens_game():
    view = view_of(scripted("r62", rules=TAKE_AWAYS))
    assert view["why"]["3"].startswith("The 3 doesn’t fit this roll. 6 + 2 = 8. 6 − 2 = 4.")
    assert "6 − 2 = 4. 4 down." in [move["pick"]["picked"] for move in view["moves"]]
    assert "6 + 2 = 8." in view_of(scripted("r62", rules=Rules(style="young")))["why"]["3"]
    unaided = view_of(scripted("r62", rules=TAKE_AWAYS, sums=False))
    assert unaided["why"]["3"].endswith("Work out 6 + 2 and 6 − 2, and try again!")


def test_a_child_who_does_the_sums_adds_up_the_score_too():
    for record in (scripted(24, sums=False), scripted(24, seats=2, sums=False)):
        asking = view_of(record, seen=0)
        assert (asking["phase"], asking["next_label"]) == ("turn-over", "Show the score")
        assert "24" not in json.dumps(asking | {"position": 0})
        answer = view_of(record, seen=1)
        assert "scored 24." in answer["message"] + answer["sequel"]


@pytest.mark.parametrize(
    "record",
    [
        scripted(
            "r66 s2+4+6 r45 s1+3+5",
            rules=Rules(tiles=6),
            format=GAMES["first-box"].format,
            children=True,
        ),
        scripted("r11 s2 r11", rules=TAKE_AWAYS, children=True),
        scripted(TURNS[8], greying=False, children=True),
        scripted(0, seats=(Seat("Tom"), Seat(kind="gentle"))),
    ],
)
def test_a_child_never_hears_of_perfect_play(record):
    assert view_of(record)["result"]["mood"] != "lost"
    for count in range(len(record.log) + 1):
        assert "perfect" not in json.dumps(view_of(record._replace(log=record.log[:count]))).lower()


@pytest.mark.parametrize(
    ("game", "said", "unsaid"),
    [
        ("standard", "the lowest score wins. Shut every tile and you win on the spot.", "rounds"),
        ("five-rounds", "The lowest total over 5 rounds wins.", "on the spot"),
        ("four-sided", "from 1 to 10", "9"),
        ("take-aways", "one die taken from the other", "add up to the roll"),
        ("times-tables", "Always roll both dice.", "one die instead"),
        ("first-box", "You may roll one die or two.", "your score"),
        ("two-rows", "Tiles in the front row count double.", "above 6"),
        ("race-to-200", "total reaches 200", "what is left"),
        ("lucky-7", "only these tiles standing: 7.", "1 to 9"),
    ],
)
def test_how_to_play_follows_the_game_in_play(game, said, unsaid):
    steps = " ".join(how_to_play(GAMES[game].rules, GAMES[game].format))
    assert said in steps
    assert unsaid not in steps


def test_the_open_tiles_and_the_totals_are_there_to_be_spoken():
    seats = (Seat("Ann"), Seat("Bo"))
    view = view_of(scripted(8, 24, "r66 s3+9 r45", seats=seats, format=THREE_ROUNDS))
    assert view["standing"] == "Still open: 1, 2, 4, 5, 6, 7 and 8."
    assert view["totals"] == "Ann has 8. Bo has 24."
    assert view_of(scripted(seats=seats))["totals"] == view_of(scripted(0))["standing"] == ""
    tied = view_of(on_the_pad(5, 5, 20, seats=seats))
    assert tied["totals"] == "Ann has 5. In the tie-break: 20. Bo has 5."


def texts_in(view):
    if isinstance(view, str):
        yield view
    elif isinstance(view, dict | list):
        for part in view.values() if isinstance(view, dict) else view:
            yield from texts_in(part)


@settings(max_examples=100 if is_full_run() else 15)
@given(
    mixes.setups(mixes.rules(4, 5), seats=(2, 3)),
    st.sampled_from(["computer", "gentle"]),
    st.sampled_from(["", "Ann"]),
    st.sampled_from(["site", "own"]),
    mixes.randoms,
)
def test_no_sentence_takes_the_computers_label_for_a_name(setup, kind, name, dice, random):
    seats = [Seat(name), Seat(kind=kind), Seat("Bo")][: len(setup.seats)]
    random.shuffle(seats)
    record = random_record(setup._replace(seats=tuple(seats), dice=dice), random, most_actions=40)
    stored = record.to_json()
    views = [
        view_of(record._replace(log=record.log[:count]), seen)
        for count in range(len(record.log) + 1)
        for seen in (0, 99)
    ]
    views.append(call("review.own", record=stored, people={}))
    views.append(call("players.at_the_table", record=stored, people={}))
    views.append(StoredHistory.of(record).summaries())
    assert not any("error" in view for view in views)
    assert all(view["title"] and view["message"] for view in views[:-3])
    label = "Computer" if kind == "computer" else "Gentle computer"
    # It may stand alone, and before its score in a list.
    as_a_name = re.compile(rf"{label}(?! \d)")
    assert {text for text in texts_in(views) if text != label and as_a_name.search(text)} == set()
