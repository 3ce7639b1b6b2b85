"""A league: the score pad's ranking, the table by wins or by average, and seasons."""

import json
from collections import Counter
from random import Random

import pytest

from shutbox import Format
from shutbox.formats.record import Action
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.web.play.scoreboard import ranking, up_next
from tests.support.histories import NOW, StoredHistory
from tests.support.matches import (
    EVERY_FORMAT,
    on_the_pad,
    random_record,
    random_score,
    scripted,
    view_of,
)

ANN, BO, CY = Seat("Ann"), Seat("Bo"), Seat("Cy")
TWO_ROUNDS = Format(rounds=2, shut_wins=False)


def pad(log, *seats, **setup):
    return scripted(log, seats=seats, dice="pad", **setup)


def order(history, by):
    return [row["player"]["label"] for row in history.table(by=by)["rows"]]


@pytest.mark.parametrize(
    ("scores", "ranked", "following"),
    [
        ((), [], 1),
        ((20,), [[0, 1], [1, 0], [2, 0]], 2),
        ((20, 5), [[1, 1], [0, 2], [2, 0]], 0),
        ((20, 5, 5), [[1, 1], [2, 1], [0, 3]], 1),
        ((20, 5, 5, 9), [[0, 1], [1, 0], [2, 0]], 2),
        ((20, 5, 5, 9, 3), [[1, 1], [0, 2], [2, 0]], None),
        ((20, 5, 5, 9, 3, 1), [[2, 1], [1, 2], [0, 3]], None),
    ],
)
def test_the_pad_ranks_those_who_have_played_and_says_who_is_next(scores, ranked, following):
    view = view_of(on_the_pad(*scores, seats=3, rounds=2, shut_wins=False))
    assert (view["ranking"], view["up_next"]) == (ranked, following)


@pytest.mark.parametrize("format", EVERY_FORMAT)
def test_one_turn_fewer_never_leads_and_the_next_seat_is_the_next(format):
    random = Random(0)

    def choose(match, random):
        leaves = len(match.standings.contenders) > 2 and random.random() < 0.05
        return Action("leave") if leaves else random_score(match, random)

    for seats in (2, 3, 5) * 4:
        setup = Setup(format=format, seats=(Seat(),) * seats, dice="pad")
        record = random_record(setup, random, choose, most_actions=40)
        played = record._replace(log=()).played()
        for action in record.log:
            promised, played = up_next(played.match), played.then(action)
            match, ranked = played.match, ranking(played)
            if promised is not None and not match.over and action.kind == "score":
                assert match.seat == promised
            assert sorted(seat for seat, _ in ranked) == list(range(seats))
            assert match.winner in (None, ranked[0][0])
            turns, still_in = (
                Counter(turn.seat for turn in played.turns),
                match.standings.contenders,
            )
            for seat in (seat for seat, place in ranked if place):
                assert seat not in match.standings.departed
                assert turns[seat] == max(turns[each] for each in still_in)


def test_the_table_ranks_by_wins_or_by_average():
    history = StoredHistory.of(*(pad(log, ANN, BO) for log in ("p8 p9", "p8 p9", "p40 p3")))
    assert (order(history, "wins"), order(history, "average")) == (["Ann", "Bo"], ["Bo", "Ann"])
    table = history.table(by="average")
    assert table["champion"] == "Champion: Bo"
    assert table["as_text"] == "1. Bo: won 1 of 3, average 7.0\n2. Ann: won 2 of 3, average 18.7"


@pytest.mark.parametrize("by", ["wins", "average"])
def test_a_leaver_never_outranks_those_who_finished(by):
    left = pad("p1 p30 p40 x0 p30 p40", ANN, BO, CY, format=TWO_ROUNDS)
    assert order(StoredHistory.of(left), by) == ["Bo", "Cy", "Ann"]


def test_one_good_night_does_not_top_a_season_of_averages():
    regulars = [pad("p9 p12", BO, CY)] * 3
    history = StoredHistory.of(*regulars, pad("p1 p9 p12", ANN, BO, CY))
    assert order(history, "average") == ["Bo", "Cy", "Ann"]


def test_seasons_survive_export_and_combine_in_any_order():
    seasons = [{f"season|{NOW - 99}": "wins"}, {f"season|{NOW}": "average"}]
    files = [StoredHistory.of(pad("p8 p9", ANN, BO)).change(each).export() for each in seasons]
    for each in (files, files[::-1]):
        history = StoredHistory()
        for file in each:
            history.load(file)
        facts = json.loads(history.export())["facts"]
        kept = {key: value for key, (_, value) in facts.items() if key.startswith("season")}
        assert kept == seasons[0] | seasons[1]


def test_a_file_with_a_damaged_season_is_refused():
    with pytest.raises(ValueError, match="season"):
        StoredHistory().load(StoredHistory().change({f"season|{NOW}": "luck"}).export())
