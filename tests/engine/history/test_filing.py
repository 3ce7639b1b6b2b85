"""Filing a match from this device never loses another, and no bad entry stops it."""

import json
from datetime import date

import pytest

from shutbox import Rules
from shutbox.formats.seats import Seat
from tests.support.histories import StoredHistory, days_box
from tests.support.matches import scripted

GOOD = scripted(8).to_json()


def logs_after(*records):
    history = StoredHistory()
    for record in records:
        history.file([record.to_json()])
    together = StoredHistory().file(record.to_json() for record in records)
    assert together.entries == history.entries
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
        [scripted(43, rules=Rules(tiles)) for tiles in (9, 10, 12)],
        [scripted("p5", dice="pad")._replace(started=started) for started in (1, 2, 3)],
    ],
    ids=["started apart", "rolled apart", "other rules", "score pad"],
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


def test_a_room_may_replace_its_own_match():
    seats = (Seat(), Seat("Far", "remote"))
    assert logs_after(scripted("r45 s9", seats=seats), scripted("r11", seats=seats)) == ["r11"]


def test_a_days_box_played_again_from_a_stale_save_keeps_its_first_result():
    first = days_box(date(2026, 12, 5))
    again = first._replace(log=(first.log[0]._replace(helped=True), *first.log[1:]))
    assert logs_after(first, again) == [first.to_json()["log"]]
