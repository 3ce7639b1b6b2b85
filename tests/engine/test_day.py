"""Today's box: its dice, its dates and its result."""

import json
import re
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise, product
from random import Random

import pytest

from shutbox import Rules, solve
from shutbox.analysis.hindsight import hindsight_line, perfect_score
from shutbox.formats.record import Record
from shutbox.game.daily import FIRST_DAY, Day
from tests.support.fixtures import FIXTURES
from tests.support.matches import act, call, view_of
from tests.support.naive import naive_dice, naive_moves

TODAY = "2026-12-25"
NOON = int(datetime(2026, 12, 25, 12, tzinfo=UTC).timestamp())
DAYS = [Day(FIRST_DAY + timedelta(number), 0) for number in range(20 * 365)]


def opened(query="day=today"):
    return call("day.open_day", query=query, today=TODAY)


def played(pick, query="day=today", **clock):
    """The last reply of a day's box. `pick` chooses among the moves or dice, best first."""
    reply, best = act(Record.from_json(opened(query)["record"])), solve()
    while reply["view"]["phase"] != "match-over":
        record = Record.from_json(reply["record"])
        match = record.played().match
        if roll := match.unplayed_roll:
            action = {"do": "shut", "numbers": sorted(pick(best.moves(match.open_tiles, roll))[0])}
        else:
            action = {"do": "roll", "numbers": [1] * pick(best.dice(match.open_tiles))[0]}
        reply = act(record, action | {"at": NOON, "offset": 0} | clock)
        assert reply["refusal"] == ""
    return reply


def first(choices):
    return choices[0]


def test_a_days_dice_never_change():
    for text, rounds in json.loads((FIXTURES / "days-v1.json").read_text("utf-8")).items():
        day = Day(date.fromisoformat(text), 0)
        for round, rolls in enumerate(rounds, 1):
            for number, dice in enumerate(rolls.split(), 1):
                assert day.roll(round, number) == tuple(map(int, dice))
                assert day.roll(round, number, 1) == (int(dice[0]),)


def test_the_dice_are_fair_over_twenty_years():
    def is_even(counts):
        """Chi-squared with 35 degrees of freedom lies in this range 998 times in 1,000."""
        expected = counts.total() / 36
        cells = product(range(1, 7), repeat=2)
        return 14.7 < sum((counts[cell] - expected) ** 2 / expected for cell in cells) < 66.6

    rolls = [[[day.roll(r, n) for n in range(1, 6)] for r in range(1, 6)] for day in DAYS]
    rounds = [round for day in rolls for round in day]
    assert is_even(Counter(roll for round in rounds for roll in round))
    assert is_even(Counter(day[0][0] for day in rolls))
    neighbours = {
        "rolls": (pair for round in rounds for pair in pairwise(round)),
        "rounds": ((a[0], b[0]) for day in rolls for a, b in pairwise(day)),
        "days": ((a[0][0], b[0][0]) for a, b in pairwise(rolls)),
    }
    for name, pairs in neighbours.items():
        assert is_even(Counter((before[0], after[0]) for before, after in pairs)), name


@pytest.mark.parametrize("seed", range(3))
def test_no_choice_shifts_the_dice(seed):
    day = Day(date.fromisoformat(TODAY), 0)
    turns = Record.from_json(played(Random(seed).choice)["record"]).played().turns
    assert [turn.round for turn in turns] == [1, 2, 3, 4, 5]
    for turn in turns:
        for number, step in enumerate(turn.steps, 1):
            assert step.roll == day.roll(turn.round, number)[: len(step.roll)]


def test_other_dice_help_and_taking_back_are_refused():
    stored = opened()["record"]
    record = Record.from_json(stored)
    other = next(each for each in [(1, 1), (6, 6)] if each != record.day.roll(1, 1))
    forged = call("play.act", record=stored | {"log": "r{}{}".format(*other)}, seen=0, actions=[])
    assert "those are not the day's dice" in forged["error"]["message"]
    roll = {"do": "roll", "numbers": [1, 1]}
    assert "your own dice" in act(record, roll, {"do": "undo"})["refusal"]
    view = act(record, {"do": "rename", "setup": stored["setup"] | {"hints": True}}, roll)["view"]
    assert (view["help"], view["columns"], view["moves"][0]["then"]["odds"]) == (False, [], [])


def test_it_says_what_it_is():
    view = view_of(Record.from_json(opened()["record"]))
    assert (view["name"], "same dice as everyone" in view["message"]) == ("Box 25", True)
    assert call("review.own", record=played(first)["record"])["name"] == "Box 25"


@pytest.mark.parametrize(
    ("query", "day", "future"),
    [
        ("day=today", TODAY, False),
        ("day=Today.", TODAY, False),
        ("day=2026-12-01", "2026-12-01", False),
        ("day=2026/12/5)&amp;utm_source=chat", "2026-12-05", False),
        ("day=2026-12-26", "2026-12-26", True),
    ],
)
def test_the_day_that_a_link_names(query, day, future):
    opening = opened(query)
    assert (opening["date"], opening["future"]) == (day, future)
    assert opening["record"]["id"] == f"day-{day}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2027-02-30", "the calendar has no 2027-02-30"),
        ("2026-11-30", "the first box was on 2026-12-01"),
        ("12/11/2026", "“12/11/2026” is not a date such as 2026-12-01"),
    ],
)
def test_an_impossible_day_is_named(text, cause):
    assert opened(f"day={text}")["error"]["message"] == cause


@pytest.mark.parametrize(
    ("query", "offset", "heading"),
    [
        ("day=today", 0, "Box 25"),
        ("day=today", 11 * 60 + 59, "Box 25"),
        ("day=today", 12 * 60, "Box 25 (played late)"),
        ("day=2026-12-24", 0, "Box 24 (played late)"),
        ("day=2026-12-24", -12 * 60 - 1, "Box 24"),
    ],
)
def test_late_is_by_the_players_own_clock_at_the_first_roll(query, offset, heading):
    assert played(first, query, offset=offset)["view"]["result"]["heading"] == heading


def test_perfect_play_is_what_a_perfect_player_scores():
    result = played(first)["view"]["result"]
    perfect, hindsight = (int(each["value"]) for each in result["beside"])
    assert int(result["figure"]["value"]) == perfect >= hindsight
    assert result["lines"][0].endswith("(100%).")


def test_hindsight_is_the_best_of_every_way_to_play():
    def lowest(day, tiles, number):
        rolls = [day.roll(1, number, count) for count in naive_dice(Rules(), tiles)]
        left = [tiles - move for roll in rolls for move in naive_moves(Rules(), tiles, roll)]
        return min(
            (lowest(day, each, number + 1) if each else 0 for each in left), default=sum(tiles)
        )

    scores = [(hindsight_line(day, 1).score, perfect_score(day, 1)) for day in DAYS[:30]]
    full = frozenset(range(1, 10))
    assert [best for best, _ in scores] == [lowest(day, full, 1) for day in DAYS[:30]]
    assert {(best > perfect) - (best < perfect) for best, perfect in scores} == {-1, 0}


def test_what_is_shared_gives_no_roll_away():
    result = played(lambda choices: choices[-1])["view"]["result"]
    total = result["figure"]["value"]
    shape = rf"Shut the Box: Box 25\n[⭐🟩🟨🟥]{{5}}\nTotal {total} · best choices \d+%"
    assert re.fullmatch(shape, result["share"])
    assert ("🟥" in result["share"], result["link"]) == (True, f"day={TODAY}")
