"""Today's box: its dice, its dates and its result."""

import json
import re
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise, product
from random import Random

import pytest

from shutbox import Rules, solve
from shutbox.formats.record import Action, Record
from shutbox.game.daily import FIRST_DAY, Day
from shutbox.game.tiles import tiles_of
from shutbox.web.day.hindsight import hindsight_line, perfect_score, perfect_total
from tests.support.fixtures import FIXTURES
from tests.support.histories import StoredHistory, days_box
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
            action = {"do": "shut", "tiles": sorted(pick(best.moves(match.open_tiles, roll))[0])}
        else:
            action = {"do": "roll", "dice": [1] * pick(best.dice(match.open_tiles))[0]}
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
    assert "those are not the dice that were given" in forged["error"]["message"]
    roll = {"do": "roll", "dice": [1, 1]}
    assert "your own dice" in act(record, roll, {"do": "undo"})["refusal"]
    view = act(record, {"do": "amend", "setup": stored["setup"] | {"hints": True}}, roll)["view"]
    assert (view["help"], view["columns"], view["moves"][0]["then"]["odds"]) == (False, [], [])


def test_it_says_what_it_is():
    view = view_of(Record.from_json(opened()["record"]))
    assert (view["name"], "same dice as everyone" in view["message"]) == ("Box 25", True)
    assert call("review.own", record=played(first)["record"])["name"] == "Box 25"


@pytest.mark.parametrize(
    ("query", "day"),
    [
        ("day=today", TODAY),
        ("day=Today.", TODAY),
        ("day=2026-12-01", "2026-12-01"),
        ("day=2026/12/5)&amp;utm_source=chat", "2026-12-05"),
        ("day=2026-12-26", "2026-12-26"),
    ],
)
def test_the_day_that_a_link_names(query, day):
    opening = opened(query)
    assert opening["date"] == day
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
    assert opened(f"day={text}")["error"]["message"] == f"Details: {cause}."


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
    view = played(first, query, offset=offset)["view"]
    result = view["result"]
    assert heading.startswith(view["name"])
    assert result["share"].endswith("This box was played late.") == ("late" in heading)
    assert ("This box was played late." in result["lines"]) == ("late" in heading)


def test_perfect_play_is_what_a_perfect_player_scores():
    result = played(first)["view"]["result"]
    (perfect,) = result["beside"]
    assert result["figure"]["value"] == perfect["value"]
    assert result["heading"] == "You matched perfect play!"
    assert result["lines"] == ["Not one mistake all day. Well played!"]


def test_the_line_that_hindsight_allowed_can_be_played_and_beats_perfect_play():
    day = Day(date.fromisoformat(TODAY), 0)
    lines = [hindsight_line(day, round) for round in range(1, 6)]
    log = []
    for roll, move in (step for line in lines for step in line.steps):
        log.append(Action("roll", roll))
        if move:
            log.append(Action("shut", tiles_of(move)))
    record = Record.from_json(opened()["record"])._replace(log=tuple(log), started=NOON)
    lowest = record.played().match.totals[0]
    assert lowest == sum(line.score for line in lines) < perfect_total(day)
    assert act(record)["view"]["result"]["heading"] == "You beat perfect play!"
    told = call("review.own", record=record.to_json())["hindsight"]
    assert f"nobody could have beaten {lowest}" in told["summary"]
    assert not any(each["steps"] for each in told["rounds"])


def test_the_review_shows_where_hindsight_went_another_way():
    reply = played(lambda choices: choices[-1])
    result, turns = reply["view"]["result"], Record.from_json(reply["record"]).played().turns
    assert (result["heading"], result["mood"]) == ("Not this time", "lost")
    told = call("review.own", record=reply["record"])["hindsight"]
    day = Day(date.fromisoformat(TODAY), 0)
    lowest = sum(hindsight_line(day, turn.round).score for turn in turns)
    assert f"lowest total was {lowest}." in told["summary"]
    bettered = [each for each in zip(turns, told["rounds"], strict=True) if each[1]["steps"]]
    assert bettered
    for turn, round in bettered:
        assert round["heading"].endswith(f"instead of {turn.score}")
        (departure,) = [index for index, step in enumerate(round["steps"]) if step["departs"]]
        for own, step in zip(turn.steps[:departure], round["steps"], strict=False):
            assert step["roll"] == list(own.roll)
            assert list(map(int, re.findall(r"\d", step["text"]))) == list(tiles_of(own.move))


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
    perfect = result["beside"][0]["value"]
    scores = rf"Total {total} · perfect play {perfect} · best choices \d+%"
    assert re.fullmatch(rf"[⭐🟢🔶🟥]{{5}}\n{scores}", result["share"])
    assert ("🟥" in result["share"], result["link"]) == (True, f"day={TODAY}")
    assert "".join(mark["value"] for mark in result["marks"]) in result["share"]


def december(day):
    return date(2026, 12, day)


def days(today, *boxes, offset=0):
    history = StoredHistory(offset).file(box.to_json() for box in boxes)
    return history.summary(december(today))["days"]


@pytest.mark.parametrize(
    ("played", "today", "streak", "until"),
    [
        ([], 5, 0, ""),
        ([3, 4, 5], 5, 3, "2026-12-06"),
        ([3, 4], 5, 2, "2026-12-05"),
        ([3, 4], 6, 0, ""),
        ([1, 2, 4], 4, 1, "2026-12-05"),
    ],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(played, today, streak, until):
    view = days(today, *(days_box(december(day)) for day in played))
    assert (view["streak"], view["lasts_until"]) == (streak, until)


def test_a_box_played_early_from_a_friends_link_counts_for_its_own_day():
    early = days_box(december(5), hour=-10)
    assert days(4, days_box(december(3)), early)["streak"] == 1
    assert days(4, days_box(december(3)), early, days_box(december(4)))["streak"] == 3


def test_a_late_box_is_marked_and_mends_no_streak():
    late = days_box(december(3), hour=30)
    view = days(4, days_box(december(1)), days_box(december(2)), late, days_box(december(4)))
    assert (view["streak"], view["longest"]) == (1, 2)
    assert view["marks"]["2026-12-03"] == {
        "total": late.played().match.totals[0],
        "late": True,
        "started": late.started,
    }


def test_clocks_and_travel_lose_no_streak():
    just_before_midnight = [days_box(december(day), 23.99, offset=-480) for day in (3, 4)]
    assert days(3, *just_before_midnight)["streak"] == 2  # The clock was set back.
    over_the_date_line = days_box(december(6), 0.01, offset=660)
    assert days(6, *just_before_midnight, over_the_date_line, offset=660)["streak"] == 3
    assert days(6, *just_before_midnight, offset=-420)["streak"] == 0  # Daylight saving only.


def test_the_page_is_told_that_a_streak_stands_after_a_flight_that_skips_a_date():
    view = days(6, *(days_box(december(day), 20, offset=-480) for day in (3, 4)), offset=660)
    assert (view["streak"], view["lasts_until"]) == (2, "2026-12-06")


def test_boxes_from_a_clock_that_was_years_ahead_hold_no_streak_open():
    ahead = [days_box(date(2030, 12, day)) for day in (1, 2, 3)]
    view = days(9, days_box(december(1)), *ahead)
    assert (view["streak"], view["lasts_until"], view["longest"]) == (0, "", 1)


def test_of_two_attempts_at_a_box_both_are_kept_and_the_first_counts():
    first, second = (days_box(december(5), hour) for hour in (9, 20))
    for boxes in ([first, second], [second, first]):
        history = StoredHistory().file(box.to_json() for box in boxes)
        assert len(history.records) == 2
        assert history.summary()["days"]["marks"]["2026-12-05"]["started"] == first.started
    history.change({f"deleted|{history.oldest_first[0]['key']}": True})
    assert history.summary()["days"]["marks"]["2026-12-05"]["started"] == second.started


def test_a_friends_boxes_are_no_part_of_my_streak_unless_we_are_one_person():
    mine, friend = StoredHistory(), StoredHistory(you="friend")
    mine.file([days_box(december(4)).to_json()])
    mine.load(friend.file([days_box(december(5)).to_json()]).export())
    assert mine.summary(december(5))["days"]["streak"] == 1
    assert mine.merge("friend", "me").summary(december(5))["days"]["streak"] == 2
