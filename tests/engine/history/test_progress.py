"""Points given away, and the costliest habit."""

from fractions import Fraction
from random import Random

import pytest

from shutbox import Format, Rules, solve
from shutbox.analysis.given_away import given_away_by_rules_of_thumb, judged_turns
from shutbox.formats.record import Action
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.web.history.progress import baked_rules_of_thumb
from tests.support.histories import DAY, filed, overview
from tests.support.matches import random_record, scripted

WASTEFUL = "r45 s2+3+4 r11"
"""One choice, and a poor one."""


def progress(*records):
    return overview(*records)["progress"]


def on_days(*turns):
    return [
        scripted(turn)._replace(id=f"m{day}", started=day * DAY) for day, turn in enumerate(turns)
    ]


@pytest.mark.parametrize("rules", [Rules(), Rules(6), Rules(style="thai", scoring="missionary")])
def test_points_given_away_are_the_gap_to_the_librarys_best_choice(rules):
    solution, random, all_lost = solve(rules), Random(1), 0
    for _ in range(30):
        record, lost = random_record(Setup(rules), random), Fraction()
        for match, action in zip(record.replay(), record.log, strict=False):
            if action.kind == "roll":
                ranked, chosen = solution.dice(match.open_tiles), len(action.numbers)
            else:
                ranked = solution.moves(match.open_tiles, match.unplayed_roll)
                chosen = frozenset(action.numbers)
            lost += dict(ranked)[chosen].mean_score - ranked[0][1].mean_score
        ((_, mistakes),) = judged_turns(record)
        assert sum(choice.cost for choice in mistakes) == lost
        all_lost += lost
    assert all_lost


@pytest.mark.parametrize(
    "record",
    [
        scripted("r45 s2+3+4* r11"),
        scripted("r45 s2+3+4 r11*"),
        scripted("r45 s2+3+4"),
        scripted("p36", dice="pad"),
        scripted(WASTEFUL, seats=(Seat(kind="gentle"),)),
        scripted(WASTEFUL, seats=(Seat(kind="remote"),)),
    ],
    ids=["helped move", "helped roll", "unfinished", "score pad", "computer", "online"],
)
def test_only_a_persons_whole_unhelped_turn_is_judged(record):
    assert not list(judged_turns(record))


def test_help_spoils_only_its_own_turn_even_when_the_dice_pass_each_roll():
    record = scripted("r45 s9* r45 s2+3+4 r11 s2 r11 r11", seats=2, format=Format(passing="roll"))
    assert [(seat, len(mistakes)) for seat, mistakes in judged_turns(record)] == [(1, 1)]


def test_points_spent_on_the_best_chance_of_shutting_the_box_are_not_given_away():
    for_score, for_shut = solve(), solve(goal="shut")

    def play_to_shut(match, random):
        if roll := match.unplayed_roll:
            return Action("shut", tuple(sorted(for_shut.moves(match.open_tiles, roll)[0][0])))
        count = for_shut.dice(match.open_tiles)[0][0]
        return Action("roll", tuple(random.randint(1, 6) for _ in range(count)))

    setup = Setup(for_score.rules, Format(length="first-to-shut"))
    record = random_record(setup, Random(3), play_to_shut)
    assert not any(mistakes for _, mistakes in judged_turns(record))
    as_if_for_score = record._replace(setup=setup._replace(goal="score"))
    assert any(mistakes for _, mistakes in judged_turns(as_if_for_score))


def test_the_chart_follows_improvement_and_sets_it_beside_the_rules_of_thumb():
    ranked = dict(solve().moves(range(1, 10), (4, 5)))
    cost = ranked[frozenset({2, 3, 4})].mean_score - ranked[frozenset({9})].mean_score
    shown = progress(*on_days(*[WASTEFUL] * 5, *[43] * 5))
    assert [(each["first"], each["last"], each["turns"]) for each in shown["points"]] == [
        (0, 4, 5),
        (5, 9, 5),
    ]
    assert [each["value"] for each in shown["points"]] == [pytest.approx(float(cost)), 0]
    assert shown["summary"].startswith(
        f"That’s {float(cost / 2):.2f} points a turn. This covers the last 10"
    )
    thumbs = given_away_by_rules_of_thumb(Rules()).values()
    assert [each["value"] for each in shown["rules_of_thumb"]] == [float(each) for each in thumbs]
    assert all(0 < each < 1 for each in thumbs)


def test_baked_rules_of_thumb_are_the_live_ones_and_spare_the_work(monkeypatch):
    live = progress(scripted(WASTEFUL))
    baked = baked_rules_of_thumb(Rules())
    other_box = overview(scripted(WASTEFUL, rules=Rules(max_tiles=3)), baked=baked)["progress"]
    assert other_box["rules_of_thumb"] != live["rules_of_thumb"]
    monkeypatch.delattr("shutbox.web.history.progress.given_away_by_rules_of_thumb")
    assert overview(scripted(WASTEFUL), baked=baked)["progress"] == live


def test_a_long_history_has_a_short_chart_that_leaves_no_turn_out():
    shown = progress(*on_days(*[WASTEFUL] * 50, *[43] * 107))
    assert len(shown["points"]) <= 12
    assert sum(each["turns"] for each in shown["points"]) == 157
    assert (
        shown["summary"] == "Not a point given away! This covers the last 100 turns without hints."
    )
    assert shown["habit"] is None


def test_a_turn_belongs_to_the_day_on_the_players_own_clock():
    record = scripted(43)._replace(started=10 * DAY - 60)
    for offset, day in [(0, 9), (60, 10)]:
        (entry,) = filed(record, offset=offset)
        assert f"choices|tiles=9|me|{day}" in entry["counts"]


@pytest.mark.parametrize(("times", "others", "named"), [(3, 7, True), (2, 8, False), (9, 0, False)])
def test_a_habit_is_named_only_on_enough_evidence(times, others, named):
    habit = progress(*on_days(*[WASTEFUL] * times, *[43] * others))["habit"]
    assert (habit and habit["query"]) == ("habit=small-tiles&tiles=9" if named else None)


def test_a_habit_leads_to_practice_under_the_same_rules():
    records = [scripted(WASTEFUL, rules=Rules(max_tiles=3))] * 10
    assert progress(*records)["habit"]["query"] == "habit=small-tiles&tiles=9&max_tiles=3"
