"""Filing a match from this device never loses another, and no bad entry stops it."""

import json
from datetime import date

import pytest

from shutbox.formats.seats import Seat
from tests.support.histories import StoredHistory, days_box
from tests.support.matches import act, scripted

ONLINE = (Seat(), Seat("Far", "remote"))
GOOD = scripted(8).to_json()


def logs_after(*records):
    history = StoredHistory()
    for record in records:
        history.file([record.to_json()])
    together = StoredHistory().file(record.to_json() for record in records)
    assert together.records == history.records
    return sorted(record["log"] for record in history.records)


@pytest.mark.parametrize(
    ("bad", "kind"),
    [
        (GOOD | {"log": "r45 s1"}, "damaged"),
        (GOOD | {"setup": None}, "damaged"),
        (GOOD | {"id": ["a"]}, "damaged"),
        ({}, "damaged"),
        (None, "damaged"),
        ("text", "damaged"),
        (GOOD | {"version": 99}, "newer"),
    ],
)
def test_a_bad_entry_is_set_aside_whole_and_the_rest_are_filed(bad, kind):
    history = StoredHistory().file([GOOD, bad, GOOD | {"id": "next"}])
    assert [record["id"] for record in history.records] == ["next", "scripted"]
    assert [(json.loads(each["text"]), each["kind"]) for each in history.aside] == [(bad, kind)]


@pytest.mark.parametrize(
    "games",
    [
        [scripted(43)._replace(started=started) for started in (1, 2, 3)],
        [scripted("r11 s2", roll) for roll in ("r11", "r45 s9 r11", "r44 s8 r11")],
        [scripted("p5", dice="pad")._replace(started=started) for started in (1, 2, 3)],
    ],
    ids=["started apart", "rolled apart", "score pad"],
)
def test_three_games_from_one_stale_save_are_three_matches_however_often_they_are_filed(games):
    assert logs_after(*games, *games) == sorted(game.to_json()["log"] for game in games)


def test_a_stale_save_that_is_given_up_leaves_its_finished_match_alone():
    assert logs_after(scripted(43), scripted("r11")) == ["r11 s2 r11"]


def test_a_correction_or_a_withdrawal_changes_only_its_own_game():
    def game(log, started):
        return scripted(log, dice="pad", seats=2)._replace(started=started)

    both = game("p5 p6", 1), game("p7 p8", 2)
    assert logs_after(*both, game("p5 p9", 1)) == ["p5 p9", "p7 p8"]
    assert logs_after(*both, game("p7 p9", 2)) == ["p5 p6", "p7 p9"]
    assert logs_after(*both, game("", 2)) == ["p5 p6"]
    assert logs_after(*both, game("", 1), game("p5", 1)) == ["p5", "p7 p8"]


@pytest.mark.parametrize("settled", ["r11", "r45"], ids=["another log", "a shorter one"])
def test_a_room_has_the_last_word_on_its_own_match(settled):
    assert logs_after(scripted("r45 s9", seats=ONLINE), scripted(settled, seats=ONLINE)) == [
        settled
    ]


def test_each_player_in_a_room_keeps_their_own_copy():
    mine = StoredHistory().file([scripted(8, 43, seats=ONLINE).to_json()])
    theirs = StoredHistory(you="far").file([scripted(8, 43, seats=ONLINE[::-1]).to_json()])
    mine.load(theirs.export())
    assert [(row["player"]["id"], row["won"]) for row in mine.table()["rows"]] == [
        ("me", 1),
        ("far", 0),
    ]


def test_a_days_box_played_again_from_a_stale_save_keeps_its_first_result():
    first = days_box(date(2026, 12, 5))
    again = first._replace(log=(first.log[0]._replace(helped=True), *first.log[1:]))
    history = StoredHistory().file([first.to_json(), again.to_json()])
    assert history.records[0] == first.to_json()
    assert history.summary()["days"]["marks"]["2026-12-05"]["started"] == first.started


def test_a_finished_match_is_filed_again_only_if_it_changes():
    finished = scripted("p5 p6", dice="pad", seats=2)
    correct = {"do": "correct", "round": 1, "seat": 0}
    assert act(finished, {"do": "next"}, correct | {"score": 5})["for_history"] == []
    assert [each["log"] for each in act(finished, correct | {"score": 7})["for_history"]] == [
        "p7 p6"
    ]


def test_the_summary_has_what_the_page_needs_before_python():
    ann, bo = Seat("Ann", id="a"), Seat("Bo", id="b")
    history = StoredHistory.of(
        scripted(24), scripted(8), scripted(43), scripted(8, 24, seats=(bo, ann))
    )
    summary = history.summary()
    assert summary["bests"] == {"tiles=9": 8}
    assert [(each["score"], each["is_best"]) for each in summary["recent"]] == [
        (24, False),
        (8, True),
        (43, False),
    ]
    assert summary["recent_people"] == ["b", "a", "me"]
    assert (summary["matches"], summary["shared_matches"], summary["last_was_shared"]) == (
        4,
        1,
        True,
    )
