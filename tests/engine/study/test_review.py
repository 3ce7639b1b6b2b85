import re
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format, Rules, solve
from shutbox.analysis.review import review
from shutbox.analysis.winning import goal_in_force, plan_for
from shutbox.formats.links import rules_from
from shutbox.formats.record import Action
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.game.tiles import tiles_of
from tests.support import mixes
from tests.support.matches import EVERY_RULES, call, random_record, scripted
from tests.support.runs import is_full_run

SETUPS = mixes.setups(st.sampled_from(EVERY_RULES) | mixes.rules(4), seats=(1, 3))


def players_in(record):
    return call("review.own", record=record.to_json())["players"]


def assert_adds_up(told):
    """It gives a score, perfect play's average, what the dice did and what the choices cost."""
    text = re.sub("nothing|made no difference", "0.0", told)
    score, par, luck, cost = map(Fraction, re.findall(r"\d+(?:\.\d)?", text))
    assert score == par + (-luck if "saved" in text else luck) + cost


@settings(max_examples=40 if is_full_run() else 10)
@given(mixes.records(SETUPS))
def test_result_is_par_plus_luck_plus_mistakes(record):
    turns = review(record)
    assert [each.turn for each in turns] == record.played().turns
    for each in turns:
        assert isinstance(each.luck, Fraction)
        assert each.result == each.par + each.luck + each.mistakes
        assert all(event.choice for event in each.events if event.kind != "roll" and event.change)
        if each.goal == "score":
            assert (each.par, each.result) == (solve(record.setup.rules).odds()[1], each.turn.score)
            assert each.mistakes >= 0
        else:
            assert each.mistakes <= 0 <= each.result <= 1
    assert players_in(record)


@settings(max_examples=30 if is_full_run() else 8)
@given(SETUPS, mixes.randoms)
def test_perfect_play_makes_no_mistakes(setup, random):
    def perfect(match, random):
        plan = plan_for(match, goal_in_force(match, setup.goal))
        if roll := match.unplayed_roll:
            return Action("shut", tiles_of(next(iter(plan.move_costs(match.position, roll)))))
        count = next(iter(plan.dice_costs(match.position)))
        return Action("roll", tuple(random.randint(1, 6) for _ in range(count)))

    turns = review(random_record(setup, random, perfect, most_actions=120))
    assert {each.mistakes for each in turns} == {0}
    assert not any(choice.cost for each in turns for choice in each.choices)


def test_the_figures_in_a_sentence_add_up():
    (player,) = players_in(
        random_record(Setup(format=Format(rounds=20, shut_wins=False)), Random(1))
    )
    assert len(player["turns"]) == 20
    for turn in player["turns"]:
        assert_adds_up(turn["sentence"])


def test_the_headline_adds_up_to_the_score():
    for seed in range(12):
        record = random_record(Setup(format=Format(rounds=5, shut_wins=False)), Random(seed))
        (player,) = players_in(record)
        bars = " ".join(bar["text"] for bar in player["bars"])
        assert_adds_up(f"{record.played().match.totals[0]} {player['caption']} {bars}")


@pytest.mark.parametrize(
    "setup", [{}, {"rules": Rules(style="young")}, {"rules": Rules(tiles=10), "goal": "shut"}]
)
def test_more_to_practise_opens_the_matchs_own_rules(setup):
    record = random_record(Setup(**setup), Random(0))
    query = call("review.own", record=record.to_json())["practice"]
    course = call("practice.read", query=query, usual="tiles=12&style=thai")
    assert (rules_from(course["chosen"]), course["warning"]) == (record.setup.rules, "")
    assert course["chosen"].get("goal") == setup.get("goal")


def test_people_have_their_present_names_and_colours():
    seats = (Seat("Anne", id="a"), Seat("Bo", id="b"))
    people = {
        "a": {"name": "Anne", "colour": 2, "changed": 1, "same_as": "c"},
        "b": {"name": "Bob", "colour": 9, "changed": 1},
        "c": {"name": "Ann", "colour": 7, "changed": 0},
    }
    told = call("review.own", record=scripted(8, 24, seats=seats).to_json(), people=people)
    assert [(each["label"], each["colour"]) for each in told["players"]] == [("Ann", 7), ("Bob", 9)]
    assert call("review.shared", packed=told["packed"])["result"] == "Ann wins!"


def test_mistakes_are_ranked_marked_and_can_be_tried_again():
    record = scripted("r45 s2+3+4* r44 s1+7 r11")
    (player,) = players_in(record)
    assert player["summary"] == "Best choices: 0 of 2 (0%). Made with help: 1."
    worst = player["mistakes"][0]
    assert "The move was 2, 3 and 4. That costs" in worst["text"]
    assert "with help" in worst["text"]
    answers = worst["puzzle"]["answers"]
    assert [each["label"] for each in answers if each["verdict"].startswith("Yes")] == ["9"]
    assert [each["label"] for each in answers if each["right"]] == ["9"]


@pytest.mark.parametrize(
    ("turns", "verdict"),
    [
        (["r45 s9 r44 s8 r34 s7 r33 s6 r11 s2 r11"], "Fair dice"),
        (["r45 s9 r44 s8 r34 s7 r11 s2 r11"], "Unkind dice"),
        ([43], "Cruel dice. Every move was forced."),
        ([0], "Kind dice"),
        ([0, 0, 0], "Golden dice"),
    ],
)
def test_the_word_for_the_dice_fits_the_size_of_the_luck(turns, verdict):
    (player,) = players_in(scripted(*turns, format=Format(rounds=3, shut_wins=False)))
    assert player["verdict"].startswith(verdict)


def test_the_wrong_number_of_dice_is_a_mistake():
    (turn,) = review(scripted("r45 s9 r44 s8 r34 s7 r1 s1 r66 s2+4+6 r11"))
    assert [e.choice.chosen for e in turn.events if e.kind == "dice" and e.change] == [1]


def test_a_lost_round_is_judged_for_score_and_says_so():
    format = Format(rounds=2, shut_wins=False)
    _, loser = players_in(scripted(8, 43, 8, "r45 s2+3+4 r11", seats=2, format=format))
    assert loser["turns"][-1]["goal"] == (
        "Winning no longer depended on this turn. Judged for the lowest average."
    )
    assert "The move was 2, 3 and 4. That costs" in loser["mistakes"][0]["text"]
    assert "perfectly" not in loser["verdict"]


def test_once_the_match_is_won_a_wasteful_move_is_still_shown():
    _, winner = players_in(scripted(43, "r45 s9 r44 s1+3+4 r12", seats=2))
    (turn,) = winner["turns"]
    assert [point["what"] for point in turn["points"] if point["kind"] == "mistake"] == [
        "Shut 1, 3 and 4 (8 was better)"
    ]
    assert "cost nothing" not in str(winner)
    assert "as it was. Where that chance was not at stake, they cost" in turn["sentence"]


def test_chances_of_winning_add_up():
    record = scripted(8, 24, seats=2)
    first, second = review(record)
    assert first.result + second.par == 1


def test_a_race_is_not_said_to_want_a_low_score():
    (player,) = players_in(scripted(8, format=Format(length="race", limit=30)))
    (turn,) = player["turns"]
    assert turn["sentence"].startswith("You left 8 standing.")
    assert (turn["goal"], turn["measure"]) == (
        "Judged for the most points on average.",
        "Average left standing",
    )


def test_a_very_long_match_is_reviewed_from_its_last_rounds():
    record = scripted(*[43] * 300, 0, format=Format(length="first-to-shut"))
    whole = call("review.own", record=record.to_json())
    assert whole["note"] == "This covers the last 50 rounds."
    assert [turn["name"] for turn in whole["players"][0]["turns"]][::49] == [
        "Round 252",
        "Round 301",
    ]
