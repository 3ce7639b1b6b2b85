"""Which positions practice asks, and how mistakes come back."""

import json
from collections import Counter
from fractions import Fraction

import pytest

from shutbox import Format, Rules, solve
from shutbox.analysis.bad_habits import HABITS
from shutbox.analysis.drills import Drill, Spot, drawn, drills_for
from shutbox.formats.seats import Seat
from shutbox.game.board import board_of
from shutbox.game.tiles import mask_of, tiles_of
from shutbox.web.study import practice
from shutbox.web.study.notebook import MOST_NOTES, Note, Notebook, values_of_version_1
from tests.support.fixtures import FIXTURES
from tests.support.matches import scripted
from tests.support.naive import ROLLS, naive_moves

FULL = list(range(1, 10))
NINE = {"open": FULL, "roll": [4, 5]}
STORED = values_of_version_1(json.loads((FIXTURES / "practice-v1.json").read_text()))


class Pupil:
    """Does what the page does."""

    def __init__(self, query="", notebook=None):
        self.course = practice.read(query, "")
        self.chosen, self.notebook, self.seen = self.course["chosen"], notebook or {}, []

    def ask(self):
        luck, linked = len(self.seen) * 2654435761, None if self.seen else self.course["linked"]
        self.asked = practice.ask(
            self.chosen, self.course["habit"], self.notebook, self.seen, luck, linked
        )
        if question := self.asked["question"]:
            self.seen.append(question["spot"])
        return question

    def answer(self, right):
        question = self.ask()
        self.notebook = practice.mark(self.chosen, self.notebook, question["spot"], right)[
            "notebook"
        ]
        return question

    def learn(self, record):
        self.notebook = practice.learn(self.chosen, self.notebook, record.to_json())["notebook"]
        return list(Notebook.from_values(self.notebook).notes)


@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        (Rules(), "score"),
        (Rules(), "shut"),
        (Rules(style="young", scoring="missionary"), "score"),
        (Rules(tiles=6, one_die="always"), "score"),
        (Rules(tiles=7, first_tile=2, unlucky=7), "shut"),
    ],
)
def test_no_drill_is_a_forced_move_or_a_tie(rules, goal):
    solution = solve(rules, goal)
    drills = [drill for group in drills_for(rules, goal).values() for drill in group]
    assert len(drills) > 20
    for (position, roll), _, loss, _ in drills[:: len(drills) // 300 + 1]:
        tiles = tiles_of(position)
        ranked = solution.moves(tiles, roll) if roll else solution.dice(tiles)
        values = [odds.mean_score if goal == "score" else odds.shut_chance for _, odds in ranked]
        assert values[0] != values[1]
        assert loss in [abs(value - values[0]) for value in values[1:]]


def test_a_drills_chance_is_how_often_perfect_play_meets_it():
    chances = {drill.spot: drill.chance for drill in drills_for(Rules(), "score")["small-tiles"]}
    assert chances[Spot(mask_of(FULL), (4, 5))] == Fraction(2, 36)
    assert chances[Spot(mask_of(FULL[:8]), (4, 4))] == Fraction(4, 36) * Fraction(1, 36)


def test_drills_are_drawn_by_chance_times_loss_and_each_habit_alike():
    def drill(position, chance, loss):
        return Drill(Spot(position, ()), Fraction(chance, 10), Fraction(loss))

    groups = [[drill(1, 1, 1), drill(2, 3, 1), drill(3, 1, 6)], [drill(4, 1, 1)]]
    lucks = [Fraction(2 * n + 1, 40) for n in range(20)]
    counts = Counter(drawn(board_of(Rules()), groups, [], luck).position for luck in lucks)
    assert counts == {1: 1, 2: 3, 3: 6, 4: 10}


def test_a_session_is_varied_and_asks_one_die_or_two():
    pupil = Pupil()
    questions = [pupil.answer(True) for _ in range(30)]
    assert len({(str(each["open"]), sum(each["roll"])) for each in pupil.seen}) == 30
    dice = [each for each in questions if not each["spot"]["roll"]]
    assert {each["outcomes"][0]["label"] for each in dice} == {"One die", "Two dice"}
    assert pupil.asked["standing"] == "29 of 29 right."


def test_every_answer_has_a_verdict_its_cost_and_its_odds():
    question = Pupil("open=1,2,3,4,5,6,7,8,9&roll=4,5").ask()
    verdicts = {each["label"]: each["verdict"] for each in question["puzzle"]["answers"]}
    best, second, *_ = outcomes = question["outcomes"]
    labels = {each["id"]: each["label"] for each in question["puzzle"]["answers"]}
    assert {each["id"]: each["label"] for each in outcomes} == labels
    assert (best["habit"], second["habit"]) == ("", "small-tiles")
    assert (best["label"], best["lesson"], second["label"]) == ("9", "", "1 and 8")
    assert "costs 6.01 points" in verdicts["1 and 8"]
    assert second["lesson"].startswith("It’s best to shut 9. Small tiles")
    assert float(second["odds"][1]) - float(best["odds"][1]) == pytest.approx(6.01, abs=0.011)


def test_a_lost_chance_is_given_as_the_two_figures_of_the_table():
    question = Pupil("roll=4,5&goal=shut").ask()
    verdicts = {each["label"]: each["verdict"] for each in question["puzzle"]["answers"]}
    best, *_, worst = question["outcomes"]
    assert verdicts[worst["label"]].endswith(f"from {best['odds'][0]} to {worst['odds'][0]}.")


def test_a_mistake_comes_back_until_it_is_put_right():
    pupil = Pupil("open=1,2,3,4,5,6,7,8,9&roll=4,5")
    pupil.answer(False)
    for right in (False, True):
        assert NINE not in [pupil.answer(True)["spot"] for _ in range(3)]
        again = pupil.answer(right)
        assert (again["spot"], again["origin"]) == (
            NINE,
            "You missed this one before. Have another go.",
        )
    assert not any(pupil.answer(True)["origin"] for _ in range(6))


def test_reloading_for_the_answer_just_shown_does_not_put_it_right():
    first = Pupil("roll=4,5")
    first.answer(False)
    second = Pupil("roll=3,6", first.notebook)
    second.answer(True)
    assert len(Notebook.from_values(second.notebook).notes) == 1


def test_mistakes_from_a_match_are_asked_and_read_only_once():
    pupil, record = Pupil(), scripted("r45 s1+8 r11 s2 r11")
    assert practice.unread({}, {}, [record.to_json(), {"id": "damaged"}]) == [record.id]
    assert len(pupil.learn(record)) == 1
    question = pupil.answer(True)
    assert (question["spot"], question["origin"]) == (NINE, "This one caught you out in a game.")
    assert practice.unread({}, pupil.notebook, [record.to_json()]) == []
    assert pupil.learn(record) == []
    assert Pupil(notebook=practice.forget(pupil.notebook)["notebook"]).learn(record) == []


@pytest.mark.parametrize(
    "record",
    [
        scripted("r45 s1+8* r11 s2 r11"),
        scripted("r45 s1+8 r11 s2 r11", seats=(Seat(kind="gentle"), Seat())),
        scripted("r45 s1+8 r11 s2 r11", seats=(Seat(kind="remote"), Seat())),
        scripted("r45 s1+8 r11 s2 r11", rules=Rules(one_die="never")),
        scripted("r45 s1+8 r11 s5"),
    ],
    ids=["helped", "computer", "remote", "other rules", "illegal"],
)
def test_only_the_players_own_mistakes_under_these_rules_count(record):
    assert Pupil().learn(record) == []


def test_a_match_too_long_for_history_to_judge_is_not_read():
    turns = ["r45 s1+8 r11 s2 r11"] * 2001
    short, long = (
        scripted(*each, format=Format(length="first-to-shut")) for each in (turns[:2], turns)
    )
    assert len(Pupil().learn(short)) == 1
    assert practice.unread({}, {}, [long.to_json()]) == []
    assert Pupil().learn(long) == []


@pytest.mark.parametrize(
    ("wrong", "heading", "verdict", "advice"),
    [
        ([], "10 out of 10", "Every one right!", None),
        (["dice"], "9 out of 10", "So close!", "dice"),
        (["dice", "big-tile", "big-tile"], "7 out of 10", "Nicely done.", "big-tile"),
        (["by-rote"] * 10, "0 out of 10", "These are the tricky ones.", "by-rote"),
    ],
)
def test_a_set_ends_with_a_verdict_and_the_advice_most_needed(wrong, heading, verdict, advice):
    ending = practice.ending([""] * (10 - len(wrong)) + wrong)
    assert (ending["heading"], ending["perfect"]) == (heading, not wrong)
    assert ending["lines"][0].startswith(verdict)
    assert ending["lines"][1:] == ([HABITS[advice].advice] if advice else [])


def test_a_habit_narrows_the_positions():
    pupil = Pupil("habit=dice", STORED)
    assert not any(pupil.answer(True)["spot"]["roll"] for _ in range(8))
    thai = Pupil("habit=dice&style=thai")
    assert thai.ask()
    assert "hardly arises" in thai.asked["warning"]


def test_a_few_positions_repeat_and_none_is_said_so():
    assert all(map(Pupil("max_tiles=1").answer, [True] * 4))
    assert Pupil("start=7").ask() is None


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("", "tiles=12&style=thai"),
        ("habit=big-tile&goal=shut", "tiles=12&style=thai&goal=shut&habit=big-tile"),
        ("tiles=9", "tiles=9"),
        ("open=1,2,4,8&roll=3,4", "tiles=9"),
        ("tiles=10&amp;scoring=Digital.", "tiles=10&scoring=digital"),
    ],
)
def test_the_usual_rules_apply_unless_the_address_has_its_own(query, address):
    course = practice.read(query, "tiles=12&style=thai&one_die=never&rounds=5")
    assert (course["query"], course["warning"]) == (address, "")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("open=1,14", "no tile 14"),
        ("roll=3,9", "not 9"),
        ("habit=biting", "“biting”"),
        ("style=chess&roll=4,5", "'chess'"),
        ("open=8,9&roll=3,4", "no better or worse"),
        ("open=7,9&roll=3,4", "no better or worse"),
        ("open=", "no better or worse"),
    ],
)
def test_a_link_that_cannot_be_asked_says_why_and_practice_goes_on(query, cause):
    pupil = Pupil(query)
    assert len(pupil.ask()["outcomes"]) > 1
    assert cause in pupil.course["warning"] + pupil.asked["warning"]


def test_version_1_opens_whole():
    assert STORED == {
        "practice|tiles=9|score|1,2,3,4,5,6,7,8|5,6": ["match", 0],
        "practice|tiles=9|score|1,2,4|": ["practice", 10],
        "practice|tiles=9&one_die=total-six-may&rows=2|shut|1,2,3,11,17,18,19|1,2": ["practice", 6],
        "practice|score": [7, 5],
        "practice|read": ["solo"],
    }
    pupil = Pupil(notebook=STORED)
    assert pupil.ask()["spot"] == {"open": FULL[:8], "roll": [5, 6]}
    assert pupil.asked["standing"] == "5 of 7 right. 2 mistakes to retry."


def test_only_the_latest_mistakes_are_kept():
    notes = tuple(Note(Rules(), "score", n + 1, (1, 1), "match", n) for n in range(MOST_NOTES + 1))
    dues = [due for _, due in Notebook(notes=notes).to_values().values()]
    assert dues == list(range(1, MOST_NOTES + 1))


def test_a_mistake_from_a_device_with_more_answers_does_not_wait_for_as_many_here():
    imported = {"practice|tiles=9|score|1,2,3,4,5,6,7,8,9|4,5": ["practice", 500]}
    pupil = Pupil(notebook=imported)
    assert pupil.answer(True)["spot"] == NINE
    assert pupil.notebook == {"practice|score": [1, 1]}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("practice|tiles=9|score|1,2,40|", ["match", 0]),
        ("practice|tiles=9|score|1,2|7,7", ["match", 0]),
        ("practice|tiles=9&v=99|score|1,2|", ["match", 0]),
        ("practice|tiles=9|score|1,2|", 5),
        ("practice|tiles=9|score|1,2|", None),
        ("practice|later", {}),
        ("practice|score", [5, 50]),
        ("practice|read", [[]]),
    ],
)
def test_a_damaged_or_newer_part_of_the_notebook_is_passed_over(key, value):
    others = {each: STORED[each] for each in STORED if each != key}
    assert Notebook.from_values(others | {key: value}).to_values() == others


def rolls_left(query):
    return {each["label"]: each["leaves"] for each in Pupil(query).ask()["outcomes"]}


def test_each_choice_says_which_rolls_it_leaves():
    assert sorted(rolls_left("open=1,2,3,9&roll=1,2").values()) == [
        "13 rolls in 36 fit. You can play 2, 3, 9, 10, 11 or 12.",
        "7 rolls in 36 fit. You can play 3, 9 or 12.",
    ]
    assert sorted(rolls_left("open=1,2,3&roll=1,2").values()) == [
        "With one die, 1 roll in 6 fits. You can play 3.",
        "With one die, 3 rolls in 6 fit. You can play 1, 2 or 3.",
    ]
    assert sorted(rolls_left("open=1,4").values()) == [
        "7 rolls in 36 fit. You can play 4 or 5.",
        "With one die, 3 rolls in 6 fit. You can play 1, 4 or 5.",
    ]


def test_the_totals_are_not_listed_when_every_roll_fits():
    assert rolls_left("open=1,2,3,4,5,6,7,8,9&roll=4,5")["9"] == "36 rolls in 36 fit."


@pytest.mark.parametrize("rule", [{"style": "thai"}, {"style": "product"}, {"unlucky": 7}])
def test_the_rolls_left_follow_the_rules(rule):
    ((name, value),) = rule.items()
    for outcome in Pupil(f"{name}={value}&open=1,2,3,4,5,6,9&roll=2,3").ask()["outcomes"]:
        left = frozenset({1, 2, 3, 4, 5, 6, 9} - set(tiles_of(outcome["id"])))
        fit = sum(ways for roll, ways in ROLLS[2].items() if naive_moves(Rules(**rule), left, roll))
        assert outcome["leaves"].startswith(f"{fit} rolls in 36 fit.")
        assert ("You can play" in outcome["leaves"]) == (name == "unlucky")
