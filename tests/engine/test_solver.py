from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings

from shutbox import IllegalMove, Rules, Strategy, score_distribution, solve
from shutbox.analysis import rules_of_thumb
from shutbox.analysis.strategy import odds_of
from shutbox.analysis.totals import chance_above, quantile, total_distribution
from shutbox.game.games import rules_name
from shutbox.variants.first_tile import FIRST_TILE
from shutbox.variants.max_tiles import MAX_TILES
from shutbox.variants.one_die import ONE_DIE
from shutbox.variants.scoring import SCORING
from shutbox.variants.style import STYLE
from shutbox.variants.unlucky import UNLUCKY
from tests.support import mixes
from tests.support.matches import EVERY_RULES
from tests.support.naive import naive_dice, naive_moves, naive_positions, naive_solver, naive_start
from tests.support.runs import is_full_run

NEW_RULES = [
    *(Rules(style=style) for style in ("exact", "difference", "product")),
    *(Rules(one_die=rule) for rule in ("total-six-may", "high-down-must", "last-one", "always")),
    *(Rules(max_tiles=most) for most in (1, 3)),
    *(Rules(start=tiles) for tiles in (range(4, 10), range(1, 10, 2), range(2, 10, 2), [7])),
    *(Rules(first_tile=tile) for tile in (2, 3)),
    Rules(unlucky=7),
    Rules(tiles=6),
    Rules(tiles=12, style="product"),
    Rules(rows=2),
]


def shown(odds, places=6):
    return f"{float(odds.shut_chance * 100):.{places}f} {float(odds.mean_score):.{places}f}"


@pytest.mark.parametrize(
    ("rules", "for_shut", "for_score"),
    [
        (Rules(), "9.761372 11.058048", "9.668782 11.009209"),
        (Rules(one_die="never"), "7.143162 11.200736", "7.088853 11.157508"),
        (Rules(one_die="total-six"), "9.761372 11.058048", "9.718715 11.021121"),
        (Rules(max_tiles=2), "7.875497 11.830981", "7.745608 11.743020"),
        (Rules(style="thai"), "7.998740 14.671717", "6.187130 13.760077"),
        (Rules(style="young"), "8.875100 14.516285", "7.283576 13.622948"),
        (Rules(scoring="missionary"), "9.761372 2.256693", "8.300236 2.153386"),
        (Rules(scoring="digital"), "9.761372 18628.554304", "6.039199 14761.332237"),
        (Rules(tiles=10), "5.382496 16.708231", "5.303896 16.572899"),
        (Rules(tiles=12), "0.474991 35.254212", "0.466237 35.075480"),
    ],
)
def test_reference_figures(rules, for_shut, for_score):
    assert shown(solve(rules, "shut").odds()) == for_shut
    assert shown(solve(rules, "score").odds()) == for_score


def test_standard_figures_are_exact():
    assert solve(Rules(), "shut").odds().shut_chance == Fraction(956177159, 9795520512)
    assert solve(Rules(), "score").odds().mean_score == Fraction(431363714383, 39182082048)


def check_against_the_naive_solver(rules):
    # The naive solver takes seconds on a big box, and one goal there checks every move.
    for goal in ("score", "shut") if len(naive_start(rules)) < 12 else ("score",):
        naive, best = naive_solver(rules, goal), solve(rules, goal)
        for tiles in naive_positions(rules):
            assert best.odds(tiles) == naive(tiles), (goal, tiles)


@pytest.mark.full
@pytest.mark.parametrize(
    "rules",
    [r for r in EVERY_RULES if r.tiles == 9 and r.scoring == "golf"]
    + [Rules(scoring="digital"), Rules(scoring="missionary"), *NEW_RULES],
    ids=rules_name,
)
def test_naive_solver_agrees_on_every_position(rules):
    check_against_the_naive_solver(rules)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        *(
            Rules(7, **{setting.field: variant.value})
            for setting in (STYLE, ONE_DIE, MAX_TILES, SCORING, FIRST_TILE, UNLUCKY)
            for variant in setting.offered[1:]
        ),
    ],
    ids=rules_name,
)
def test_naive_solver_agrees_on_each_variant_of_a_small_box(rules):
    check_against_the_naive_solver(rules)


def test_naive_solver_agrees_on_the_end_of_a_two_row_game():
    tiles = {1, 19, 2, 18, 4, 16, 13, 11}
    assert solve(Rules(rows=2)).odds(tiles) == naive_solver(Rules(rows=2), "score")(tiles)


@settings(max_examples=40 if is_full_run() else 12)
@given(mixes.rules(3, 8))
def test_naive_solver_agrees_on_mixes(rules):
    check_against_the_naive_solver(rules)


def test_first_roll_of_nine():
    moves = solve(Rules(), "shut").moves(range(1, 10), (4, 5))
    assert len(moves) == 8
    assert [(set(tiles), shown(odds, 4).split()[0]) for tiles, odds in moves[:2]] == [
        ({9}, "14.5017"),
        ({1, 8}, "6.5065"),
    ]


@pytest.mark.parametrize(("goal", "exceptions"), [("shut", []), ("score", [{1, 2, 4}])])
def test_one_die_is_better_at_six_or_less(goal, exceptions):
    best = solve(Rules(), goal)
    low = naive_positions(Rules(tiles=6))
    assert len(low) == 63
    assert [t for t in low if (best.dice(t)[0][0] == 1) != (sum(t) <= 6)] == exceptions


def test_rules_of_thumb():
    thai = score_distribution(Rules(style="thai"), rules_of_thumb.THAI_CUSTOM)
    assert f"{float(thai[0]):.6f}" == "0.079855"
    assert (
        shown(odds_of(score_distribution(Rules(), rules_of_thumb.HIGHEST_TILE)), 4)
        == "9.4766 11.2404"
    )


def test_a_strategy_may_pick_at_random():
    # Tiles 1 and 2, two dice: only a 2 (leaving the 1) or a 3 (shutting both) does anything.
    scores = score_distribution(Rules(tiles=2, one_die="never"), rules_of_thumb.AT_RANDOM)
    assert scores == {0: Fraction(2, 36), 1: Fraction(1, 36), 3: Fraction(33, 36)}
    first, last = (
        score_distribution(
            Rules(tiles=3, one_die="never"), Strategy(lambda o, r, legal, i=i: legal[i])
        )
        for i in (0, -1)
    )
    mixed = score_distribution(Rules(tiles=3, one_die="never"), rules_of_thumb.AT_RANDOM)
    assert first != last
    assert mixed == {s: (first.get(s, 0) + last.get(s, 0)) / 2 for s in first | last}


def test_the_scores_from_a_position():
    # One die: a 3 shuts both, and a 1 or a 2 leaves the other tile a 1 in 6 chance.
    assert solve().distribution({1, 2}) == {
        score: Fraction(ways, 36) for score, ways in [(0, 8), (1, 5), (2, 5), (3, 18)]
    }
    assert solve().distribution([]) == {0: 1}
    assert solve().distribution(range(1, 10)) == solve().distribution()


@pytest.mark.parametrize("goal", ["score", "shut"])
def test_a_solution_can_stand_for_a_strategy(goal):
    best = solve(Rules(tiles=7), goal)
    copied = Strategy(lambda o, roll, _: best.moves(o, roll)[0][0], lambda o: best.dice(o)[0][0])
    assert score_distribution(best.rules, best) == score_distribution(best.rules, copied)


def test_totals_are_those_of_every_run_of_scores():
    scores = solve(Rules(tiles=3)).distribution()
    totals = Counter()
    for run in product(scores, repeat=3):
        totals[sum(run)] += prod(scores[score] for score in run)
    assert total_distribution(scores, 3) == totals


def test_a_score_is_ranked_among_the_others():
    scores = {0: Fraction(1, 4), 3: Fraction(1, 4), 5: Fraction(1, 2)}
    assert [quantile(scores, Fraction(n, 4)) for n in (1, 2, 3, 4)] == [0, 3, 5, 5]
    assert [4 * chance_above(scores, score) for score in (0, 3, 4, 5)] == [3, 2, 2, 0]


def test_an_illegal_strategy_is_named():
    with pytest.raises(IllegalMove, match="strategy chose"):
        score_distribution(Rules(), Strategy(lambda *_: frozenset({1})))
    with pytest.raises(IllegalMove, match="asked for 3 dice"):
        score_distribution(Rules(), Strategy(lambda o, r, legal: legal[0], lambda _: 3))


@settings(max_examples=40 if is_full_run() else 12)
@given(mixes.rules(most_tiles=12 if is_full_run() else 9), mixes.randoms)
def test_properties_of_random_rules(rules, random):
    shut, score = solve(rules, "shut"), solve(rules, "score")
    for best in (shut, score):
        assert sum(best.distribution().values()) == 1
        assert odds_of(best.distribution()) == best.odds()
        tiles = random.choice(naive_positions(rules))
        assert odds_of(best.distribution(tiles)) == best.odds(tiles)
        assert sum(best.distribution(tiles).values()) == 1
    fewest = odds_of(score_distribution(rules, rules_of_thumb.FEWEST_TILES))
    assert fewest.shut_chance <= shut.odds().shut_chance
    assert fewest.mean_score >= score.odds().mean_score
    for tiles in [naive_start(rules), *random.choices(naive_positions(rules), k=40)]:
        assert score.odds(tiles).mean_score <= shut.odds(tiles).mean_score
        assert score.dice(tiles)[0][1] == score.odds(tiles)
        assert {count for count, _ in score.dice(tiles)} == set(naive_dice(rules, tiles))
        roll = [random.randint(1, 6) for _ in range(random.choice(naive_dice(rules, tiles)))]
        moves = score.moves(tiles, roll)
        assert {move for move, _ in moves} == naive_moves(rules, tiles, roll)
        order = [
            (odds.mean_score, -odds.shut_chance, len(move), [-t for t in sorted(move)[::-1]])
            for move, odds in moves
        ]
        assert order == sorted(order)


def test_overridden_choices_are_normalised():
    assert Rules(style="thai", one_die="total-six", max_tiles=2) == Rules(style="thai")
    assert Rules(style="young", max_tiles=2) == Rules(style="young")
    assert Rules(style="young", one_die="never") != Rules(style="young")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda: Rules(tiles=13), "tiles must be a whole number from 1 to 12, not 13"),
        (lambda: Rules(tiles=True), "not True"),
        (lambda: Rules(style="pub"), "'classic', 'thai', 'young', .* or 'product', not 'pub'"),
        (lambda: Rules(max_tiles=4), "max_tiles"),
        (lambda: solve(Rules(), "win"), "win_chance"),
        (lambda: solve(Rules(), "fun"), "not 'fun'"),
        (lambda: solve("thai"), "must be a Rules"),
        (lambda: solve().odds({10}), "no tile 10"),
        (lambda: solve().distribution({10}), "no tile 10"),
        (lambda: score_distribution(Rules(tiles=4), solve()), "for other rules"),
        (lambda: score_distribution(Rules(), max), "must be a Strategy or a Solution"),
        (lambda: score_distribution(solve(), Rules()), "must be a Rules"),
        (lambda: solve().moves({9}, (7, 2)), "not 7"),
        (lambda: solve().moves({9}, (3,)), "every tile above 6"),
    ],
)
def test_bad_input_names_the_cause(bad, cause):
    with pytest.raises(ValueError, match=cause):
        bad()
