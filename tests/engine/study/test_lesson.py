"""The lesson in probability: its grid, its trees and its experiment."""

from fractions import Fraction
from itertools import product
from math import comb, sqrt

import pytest

from shutbox import Rules, solve
from shutbox.analysis.experiment import WAYS_OF_PLAYING
from shutbox.builder.articles.probability import grid, shut_chance, tree, usual_shuts
from shutbox.web.study.lesson import run
from tests.support.naive import naive_moves, naive_positions


@pytest.fixture(scope="module")
def answer():
    baked = grid()
    return lambda tiles: baked["answers"][baked["answer_for"][",".join(map(str, sorted(tiles)))]]


def test_the_grid_lights_the_rolls_that_have_a_move_in_every_position(answer):
    every_roll = list(product(range(1, 7), repeat=2))
    for tiles in naive_positions(Rules()):
        usable = [sum(roll) for roll in every_roll if naive_moves(Rules(), tiles, roll)]
        assert (answer(tiles)["ways"], answer(tiles)["totals"]) == (len(usable), sorted({*usable}))


@pytest.mark.parametrize(
    ("tiles", "equals", "words"),
    [
        ({7}, "= 1/6 ≈ 16.7%", "You can use a roll of 7."),
        ({2, 9}, "≈ 19.4%", "You can use a roll of 2, 9 or 11."),
        ({1, 6, 9}, "= 1/2 = 50.0%", "You can use a roll of 6, 7, 9 or 10."),
        (range(1, 10), "= 100%", "Every roll can be used."),
        ({1}, "= 0%", "Two dice never make so little, so no roll can be used."),
        ((), "= 0%", "No tile is open. Tap one to stand it up."),
    ],
)
def test_what_the_grid_says(answer, tiles, equals, words):
    assert (answer(tiles)["equals"], answer(tiles)["words"]) == (equals, words)


def test_a_tree_adds_up_to_the_solvers_chance():
    for tiles in naive_positions(Rules(tiles=5)):
        for dice, odds in solve(Rules(), "shut").dice(tiles):
            worked = tree(tiles, dice)
            assert worked.chance.value == odds.shut_chance
            assert sum(each.chance.value for each in worked.branches) + worked.stuck.value == 1


def test_a_tree_keeps_its_fractions_as_a_class_writes_them():
    assert [route.chance for route in tree({1, 2}, 2).routes] == [(1, 216), (2, 36)]
    assert tree({1, 2}, 1).chance == (8, 36)


@pytest.mark.parametrize("way", WAYS_OF_PLAYING)
def test_the_experiment_closes_in_on_the_exact_chance(way):
    shut = 0
    for before in range(0, 4000, 1000):
        shut = run(way, "a seed", 1000, before, shut)["shut_counts"][-1]
    chance = float(shut_chance(way))
    assert abs(shut - 4000 * chance) < 3 * sqrt(4000 * chance * (1 - chance))


def test_perfect_play_in_the_experiment_is_the_solvers():
    assert shut_chance("perfect") == solve(Rules(), "shut").odds().shut_chance


def test_batches_carry_on_from_each_other_and_a_new_seed_gives_new_dice():
    whole = run("random", "one", 200, 0, 0)
    first = run("random", "one", 150, 0, 0)["shut_counts"]
    rest = run("random", "one", 50, 150, first[-1])
    assert rest | {"shut_counts": first + rest["shut_counts"]} == whole
    assert run("random", "two", 200, 0, 0) != whole
    shut = whole["shut_counts"][-1]
    assert (whole["tally"], whole["share"]) == (f"{shut} out of 200", f"{shut / 2:.1f}%")


@pytest.mark.parametrize(("way", "turns", "cause"), [("lucky", 1, "way"), ("most", 1001, "1000")])
def test_a_bad_run_is_refused(way, turns, cause):
    with pytest.raises(ValueError, match=cause):
        run(way, "", turns, 0, 0)


def test_nine_pairs_in_ten_get_the_usual_number_of_shut_boxes():
    fewest, most = usual_shuts("highest", 20)
    chance = shut_chance("highest")
    binomial = [comb(20, n) * chance**n * (1 - chance) ** (20 - n) for n in range(21)]
    assert sum(binomial[fewest : most + 1]) >= Fraction(9, 10) > sum(binomial[fewest:most])
