"""`shutbox odds` gives the library's figures, for input as people type it."""

import json
import re
import subprocess
import sys
from dataclasses import fields
from fractions import Fraction
from pathlib import Path

import pytest

from shutbox import Rules, solve
from shutbox.cli.main import main
from shutbox.game.games import GAMES, game_named

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "command-line.md").read_text()


@pytest.fixture
def odds(capsys):
    def printed(arguments):
        assert main(["odds", *arguments.split()]) == 0
        return capsys.readouterr().out

    return printed


def exact(figures):
    return Fraction(figures["shut_chance_exact"]), Fraction(figures["mean_score_exact"])


def test_the_manual_s_examples(odds):
    examples = re.findall(r"```console\n\$ shutbox odds (.*?)\n(.*?)```", MANUAL, re.S)
    assert examples
    for arguments, printed in examples:
        assert odds(arguments) == printed


def test_every_rule_is_a_flag_and_the_manual_names_it(odds):
    found = json.loads(odds("--tiles 3 --json"))["rules"]
    assert set(found) == {field.name for field in fields(Rules)}
    for name, value in found.items():
        flag = f"--{name.replace('_', '-')}"
        assert f"`{flag}`" in MANUAL
        typed = "none" if value is None else value
        assert json.loads(odds(f"--tiles 3 {flag} {typed} --json"))["rules"] == found


def test_json_holds_the_library_s_exact_fractions(odds):
    rules = Rules(tiles=7, style="exact", start={1, 2, 3, 4, 7}, scoring="digital")
    flags = "--tiles 7 --style exact --start 1,2,3,4,7 --scoring digital"
    goals = json.loads(odds(f"{flags} --open 1,3,4,7 --roll 3,4 --json"))["goals"]
    for goal in ("score", "shut"):
        best = solve(rules, goal)
        assert exact(goals[goal]) == best.odds({1, 3, 4, 7})
        moves = [(set(move["tiles"]), exact(move)) for move in goals[goal]["moves"]]
        assert moves == [(set(move), after) for move, after in best.moves({1, 3, 4, 7}, (3, 4))]
        assert len(moves) == 2


@pytest.mark.parametrize(
    "typed",
    [
        "--one-die total-six --open 4 2 1 --roll 3 4",
        "--one-die Total_Six --open 1, 2 and 4 --roll 3+4",
        "--one-die=total-six --open=1;2;4 --roll=\uff13,\uff14",
        "--one-die total-six --open 1-2,4 --roll 3-4",
        "--one-die total-six --open 1 to 2 and 4 --roll 3/4",
        "--one-die total-six --open 4 1\u20132 --roll 3 - 4",
    ],
)
def test_input_as_people_type_it(odds, typed):
    assert odds(typed) == odds("--one-die total-six --open 1,2,4 --roll 3,4")


def test_a_run_of_tiles(odds):
    assert odds("--open 1-9") == odds("")
    assert odds("--start 4-9") == odds("--start 4,5,6,7,8,9")


@pytest.mark.parametrize("name", ["First box", "first-box", "FIRST_BOX", "“First Box”"])
def test_a_game_is_named_as_people_type_it(odds, name):
    assert odds(f"--game {name}") == "Game: First box\n" + odds("--tiles 6")


def test_every_game_is_found_by_its_name_and_by_its_key():
    for key, game in GAMES.items():
        assert game_named(key) == game_named(game.name) == game


def test_a_flag_changes_a_named_game_and_frees_what_it_forced(odds):
    assert odds("--game thai --style classic --tiles 5").endswith(odds("--tiles 5"))
    assert odds("--game Five-round match --tiles 5").endswith(odds("--tiles 5 --rounds 5"))
    assert "The race counts those that are shut." in odds("--game Race to 200")


def chances(goal):
    return {each["score"]: Fraction(each["chance_exact"]) for each in goal["distribution"]}


def test_the_distribution_follows_the_position_and_the_roll(odds):
    for flags, left in [("", None), ("--open 1,2,4", {1, 2, 4}), ("--open 1,2,4 --roll 4", {1, 2})]:
        for goal, found in json.loads(odds(f"{flags} --distribution --json"))["goals"].items():
            assert chances(found) == solve(Rules(), goal).distribution(left)
    dead = json.loads(odds("--open 1,2 --roll 6,6 --distribution --json"))
    assert chances(dead["goals"]["shut"]) == {3: 1}


def test_the_figures_for_several_rounds(odds):
    # A lone 1 is shut by one roll in 6, so three rounds are three such rolls.
    found = json.loads(odds("--tiles 1 --rounds 3 --distribution --json"))["goals"]["score"]
    assert chances(found) == {n: Fraction(ways, 216) for n, ways in enumerate([1, 15, 75, 125])}
    names = ("shut_chance_exact", "mean_total_exact", "median_total")
    assert [found["rounds"][name] for name in names] == ["91/216", "5/2", 3]


def test_digital_totals_get_an_average_but_no_median(odds):
    assert re.search(r"a low score .* 73,806.66  not worked", odds("--scoring digital --rounds 5"))


def test_a_total_a_single_die_and_a_dead_roll(odds):
    assert odds("--roll 7").partition("For")[2] == odds("--roll 3,4").partition("For")[2]
    assert "shut 1 " in odds("--open 1,2 --roll 1")
    assert "the turn ends with a score of 3." in odds("--open 1,2 --roll 6,6")


def test_the_choice_of_dice_is_ranked(odds):
    assert re.search(r"best first.*\nroll one die.*\nroll two dice", odds("--open 1,2"))


def test_an_overridden_flag_is_pointed_out(odds):
    assert "--one-die has no effect." in odds("--tiles 4 --style thai --one-die always")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--tiles 13", "tiles must be a whole number from 1 to 12"),
        ("--style chess", "style must be"),
        ("--open 1,10", "10"),
        ("--open one", "“one” in --open is not a tile"),
        ("--open ,", "--open names no tile"),
        ("--roll 3,9", "a die shows 1 to 6, not 9"),
        ("--roll 13", "13"),
        ("--roll 34", "put a comma between two dice"),
        ("--roll three", "write a roll like 3,4"),
        ("--open 1-2-4", "write tiles like 1,2,4 or 1-9"),
        ("--open 1-12", "there is no tile 10"),
        ("--start odd", "write tiles like"),
        ("--game Full horse", "no game is called “Full horse”: the games are Standard, Five"),
        ("--rounds 0", "rounds must be a whole number from 1 to 20, not 0"),
        ("--rounds five", "from 1 to 20, not 'five'"),
        ("--rounds 2 --open 1,2", "cannot go with --open or --roll"),
        ("--scoring digital --rounds 5 --distribution", "too many totals to list"),
        ("--roll 1,2,3", "one die or two, not 3"),
        ("--roll ,", "--roll names no die"),
        ("--style thai --roll 7", "each die counts, so give both"),
    ],
)
def test_an_impossible_question_gets_one_line(capsys, arguments, message):
    assert main(["odds", *arguments.split()]) == 1
    printed, refusal = capsys.readouterr()
    assert (printed, refusal.count("\n")) == ("", 1)
    assert message in refusal


def test_it_runs_as_a_module_with_only_the_standard_library(odds):
    command = [sys.executable, "-S", "-m", "shutbox", "odds", "--tiles", "4"]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == odds("--tiles 4")
