"""The people in History: their table, their renames and merges, and the spreadsheets."""

import csv
import io

import pytest

from shutbox import Format, Rules
from shutbox.formats.seats import Seat, identities
from tests.support.histories import StoredHistory, filed, totals_of
from tests.support.matches import call, scripted

ANN, BO, CY, TYPO = Seat("Ann"), Seat("Bo"), Seat("Cy"), Seat("Anm")
ANN_ID, BO_ID, CY_ID, TYPO_ID = identities((ANN, BO, CY, TYPO))
RENAMED = {f"name|{ANN_ID}": "Annie", f"colour|{ANN_ID}": 7}


def pad(scores, *seats, **setup):
    return scripted(*(f"p{score}" for score in scores), seats=seats, dice="pad", **setup)


def rows(table):
    figures = ("played", "won", "average", "shut")
    return [
        (row["rank"], row["player"]["label"], *(row[name] for name in figures))
        for row in table["rows"]
    ]


def record_of(table):
    return [(each["rival"]["label"], each["won"], each["lost"]) for each in table["record"]]


def read_csv(text):
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:])))


def test_the_table_ranks_by_wins_and_then_by_average():
    history = StoredHistory.of(
        pad([5, 9, 20], ANN, BO, CY),
        pad([9, 0], ANN, BO),
        pad([9, 7], ANN, CY),
        pad([1], ANN),
        pad([1], ANN, BO),
    )
    table = history.table(person=ANN_ID)
    assert rows(table) == [
        (1, "Bo", 2, 1, "4.5", 1),
        (2, "Ann", 3, 1, "7.7", 0),
        (3, "Cy", 2, 1, "13.5", 0),
    ]
    assert record_of(table) == [("Bo", 1, 1), ("Cy", 1, 1)]


def test_people_who_are_level_share_a_rank_and_one_with_no_turn_has_no_average():
    table = StoredHistory.of(pad([9, 9, 0], ANN, BO, CY, TYPO)).table(person=ANN_ID)
    assert [(rank, name, average) for rank, name, _, _, average, _ in rows(table)] == [
        (1, "Cy", "0.0"),
        (2, "Ann", "9.0"),
        (2, "Bo", "9.0"),
        (4, "Anm", "–"),
    ]
    assert record_of(table) == [("Cy", 0, 1), ("Bo", 0, 0), ("Anm", 0, 0)]


def test_a_crowd_of_twenty_with_a_leaver():
    crowd = tuple(Seat(f"Regular {letter}") for letter in "ABCDEFGHIJKLMNOPQRST")
    log = [f"p{score}" for score in range(20, 1, -1)]
    history = StoredHistory.of(scripted("x0", *log, seats=crowd, dice="pad"))
    table = history.table(person=identities(crowd)[-1])
    assert rows(table)[0] == (1, "Regular T", 1, 1, "2.0", 0)
    assert rows(table)[-1] == (20, "Regular A", 1, 0, "–", 0)
    assert [(won, lost) for _, won, lost in record_of(table)] == [(1, 0)] * 19
    assert history.summaries()[0]["players"][-1]["score"] == "Left"
    other = StoredHistory()
    other.load(history.export())
    assert other.entries == history.entries


def test_the_computer_is_a_rival_but_has_no_row():
    seats = (Seat(), Seat(kind="computer"))
    history = StoredHistory.of(*(scripted(*turns, seats=seats) for turns in [(8, 43), (43, 8)]))
    table = history.table(person="me")
    assert rows(table) == [(1, "You", 2, 1, "25.5", 0)]
    assert record_of(table) == [("Computer", 1, 1)]


def test_one_game_or_one_period():
    two_rounds = pad([1, 2, 3, 4], BO, ANN, format=Format(rounds=2))
    history = StoredHistory.of(*[pad([5, 9], ANN, BO)] * 2, two_rounds)
    standard, longer = history.table()["games"]
    assert standard == {"id": "tiles=9", "label": "Standard"}
    assert rows(history.table(game=longer["id"]))[0] == (1, "Bo", 1, 1, "2.0", 0)
    assert history.table(game="tiles=4") == history.table()
    tonight = history.table(period=totals_of(filed(two_rounds)), person=ANN_ID)
    assert (len(tonight["games"]), record_of(tonight)) == (2, [("Bo", 0, 1)])
    quiet = history.table(period={})
    assert (quiet["rows"], quiet["note"][:6]) == ([], "Nobody")


def test_an_average_over_different_rules_is_said_to_be_so():
    history = StoredHistory.of(pad([5, 9], ANN, BO), pad([5, 9], ANN, BO, rules=Rules(12)))
    assert "mix different rules" in history.table()["note"]
    assert history.table(game="tiles=12")["note"] == ""


def test_two_people_with_one_name_each_play_one_match():
    table = StoredHistory.of(pad([8, 43], Seat("Sam"), Seat("Sam"))).table()
    assert [row[1:4] for row in rows(table)] == [("Sam (1)", 1, 1), ("Sam (2)", 1, 0)]


def test_a_player_keeps_their_record_through_a_new_seat_and_a_new_name():
    history = StoredHistory.of(
        pad([8, 43], ANN, BO),
        pad([8, 43], BO, Seat("ANN")),
        pad([43, 8], Seat("Bo", id=BO_ID), Seat("Annie", id=ANN_ID)),
    )
    table = history.table(person=ANN_ID)
    assert [row[1:4] for row in rows(table)] == [("Annie", 3, 2), ("Bo", 3, 1)]
    assert record_of(table) == [("Bo", 2, 1)]


def with_a_typo(name):
    return StoredHistory.of(
        scripted(8, 43, seats=(ANN, BO)),
        scripted(24, 8, seats=(name, BO)),
        scripted("r45 s2+3+4 r11", seats=(name,)),
    )


def shown(history):
    return history.overview(), history.table(person=BO_ID), history.summaries()


def test_after_a_merge_history_reads_as_if_there_had_been_one_person():
    mended = with_a_typo(TYPO).change(RENAMED).merge(TYPO_ID, ANN_ID)
    assert shown(mended) == shown(with_a_typo(ANN).change(RENAMED))
    assert mended.overview(player=TYPO_ID)["player"] == {
        "id": ANN_ID,
        "label": "Annie",
        "colour": 7,
    }
    first = mended.summaries()[0]
    assert (first["result"], first["players"][0]["colour"]) == ("Annie wins!", 7)


def test_renames_and_merges_survive_clear_and_reach_another_device():
    history = with_a_typo(TYPO).change(RENAMED).merge(TYPO_ID, ANN_ID)
    before, exported = shown(history), history.export()
    history.clear()
    for device in (history, StoredHistory(you="other")):
        device.load(exported)
        assert shown(device) == before


def test_the_table_and_the_matches_as_spreadsheets():
    history = StoredHistory(offset=60).file(
        [
            pad([5, 5, 6, 20, 30], ANN, BO, CY).to_json() | {"id": "a"},
            scripted(8).to_json() | {"id": "b"},
            scripted("r45", seats=(BO, CY)).to_json() | {"id": "c"},
        ]
    )
    assert read_csv(call("spreadsheet.table", rows=history.change(RENAMED).table()["rows"])) == [
        ["Rank", "Player", "Played", "Won", "Average", "Boxes shut"],
        ["1", "Annie", "1", "1", "12.5", "0"],
        ["2", "Cy", "1", "0", "6.0", "0"],
        ["3", "Bo", "1", "0", "17.5", "0"],
    ]
    text = call("spreadsheet.match_headings")
    for number, match in enumerate(history.oldest_first, 1):
        text += call(
            "spreadsheet.match_rows", matches=[match], people=history.people, first=number
        )["text"]
    assert [",".join(row) for row in read_csv(text)[1:]] == [
        "1,2023-11-14 23:13,Standard (score pad),Annie wins!,Annie,5,20,1",
        "1,2023-11-14 23:13,Standard (score pad),Annie wins!,Bo,5,30,0",
        "1,2023-11-14 23:13,Standard (score pad),Annie wins!,Cy,6,,0",
        "2,2023-11-14 23:13,Standard,Final score: 8,You,8,,0",
        "3,2023-11-14 23:13,Standard,Not finished,Bo,,,0",
        "3,2023-11-14 23:13,Standard,Not finished,Cy,,,0",
    ]
    assert {len(row) for row in read_csv(text)} == {8}


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ('Ann, "Annie"', "Åsa 🎲", "שרה", "May", "Mark 2", "Trudy")),
        *((name, f"'{name}") for name in ("=1+1", "+44", "-x", "@ann", "007", "1/2", "£5")),
        *((name, f"'{name}") for name in ("TRUE", "May 5", "#N/A", "'Arry")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    history = StoredHistory.of(pad([5, 9], Seat(name), BO))
    assert read_csv(call("spreadsheet.table", rows=history.table()["rows"]))[1][1] == cell
    reply = call("spreadsheet.match_rows", matches=history.oldest_first, people={}, first=1)
    row = next(csv.reader(io.StringIO(reply["text"])))
    assert row[4] == cell
    assert row[3][0] not in "=+-@"


def test_a_long_average_is_a_plain_number_in_a_spreadsheet():
    history = StoredHistory.of(pad([12345, 23456], ANN, BO, rules=Rules(scoring="digital")))
    assert read_csv(call("spreadsheet.table", rows=history.table()["rows"]))[1][4] == "12345.0"
