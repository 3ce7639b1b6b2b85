"""Each turn rule's rulings, and its figures from a separate exact solver."""

import pytest

from shutbox import IllegalMove, Rules, score_distribution, solve
from shutbox.analysis import rules_of_thumb
from shutbox.analysis.strategy import chosen_dice
from shutbox.game.tiles import mask_of
from tests.support.matches import play, start

FULL = range(1, 10)
TWO_ROWS = Rules(rows=2)
BOTH_ROWS = {*range(1, 10), *range(11, 20)}


def moves(rules, roll, tiles=None):
    tiles = start(1, rules).open_tiles if tiles is None else tiles
    return sorted(sorted(move) for move, _ in solve(rules).moves(tiles, roll))


def dice(rules, tiles):
    return sorted(count for count, _ in solve(rules).dice(tiles))


@pytest.mark.parametrize(
    ("rules", "shut_chance", "mean_score"),
    [
        (Rules(first_tile=2), "4.739861%", "18.649708"),
        (Rules(start=range(4, 10)), "1.510081%", "23.194187"),
        (Rules(start={1, 3, 5, 7, 9}), "6.766785%", "12.223165"),
        (Rules(unlucky=7), "3.244590%", "25.025664"),
        (Rules(style="exact"), "0.665082%", "24.602360"),
        (Rules(style="difference"), "2.447111%", "20.672231"),
        (Rules(tiles=12, style="product"), "5.088893%", "18.660684"),
        (Rules(one_die="high-down-must"), "7.422275%", "11.663174"),
        (Rules(one_die="total-six-may"), "9.761372%", "11.021121"),
        (Rules(one_die="last-one"), "7.624607%", "11.153040"),
    ],
)
def test_reference_figures(rules, shut_chance, mean_score):
    assert f"{float(solve(rules, 'shut').odds().shut_chance):.6%}" == shut_chance
    assert f"{float(solve(rules, 'score').odds().mean_score):.6f}" == mean_score


class TestSize:
    @pytest.mark.parametrize(
        ("rules", "turns"), [(Rules(style="young"), "54"), (Rules(tiles=6), "6.5")]
    )
    def test_how_often_a_child_who_picks_at_random_shuts_it(self, rules, turns):
        chance = score_distribution(rules, rules_of_thumb.AT_RANDOM)[0]
        assert f"{float(1 / chance):.2g}" == turns


class TestStyle:
    @pytest.mark.parametrize(
        ("style", "roll", "legal"),
        [
            ("thai", (2, 3), [[2], [3], [5]]),
            ("young", (6, 2), [[2], [2, 6], [6], [8]]),
            ("young", (3, 3), [[3], [6]]),
            ("exact", (6, 2), [[2, 6], [8]]),
            ("exact", (3, 3), [[6]]),
            ("exact", (5, 5), []),
            ("difference", (6, 2), [[2, 6], [4], [8]]),
            ("difference", (3, 3), [[6]]),
            ("product", (2, 3), [[1, 2, 3], [1, 5], [2, 4], [6]]),
            ("product", (1, 1), [[1]]),
        ],
    )
    def test_what_a_roll_shuts(self, style, roll, legal):
        assert moves(Rules(style=style), roll) == legal

    @pytest.mark.parametrize("style", ["young", "exact", "difference"])
    def test_one_die_shuts_only_its_own_tile(self, style):
        assert moves(Rules(style=style), (5,), {1, 2, 3, 4, 5}) == [[5]]

    @pytest.mark.parametrize("style", ["thai", "young", "exact", "difference", "product"])
    def test_a_tile_limit_is_for_classic_only(self, style):
        assert Rules(style=style, max_tiles=1) == Rules(style=style)

    def test_a_product_always_uses_two_dice(self):
        assert dice(Rules(style="product", one_die="always"), {1}) == [2]

    def test_a_product_can_take_eight_tiles_among_many_moves(self):
        rules = Rules(tiles=12, style="product")
        legal = moves(rules, (6, 6))
        assert (list(range(1, 9)) in legal, len(legal) > 100) == (True, True)

    @pytest.mark.parametrize("tiles", [9, pytest.param(12, marks=pytest.mark.full)])
    def test_a_chance_is_split_exactly_among_that_many_moves(self, tiles):
        rules = Rules(tiles, style="product")
        assert sum(score_distribution(rules, rules_of_thumb.AT_RANDOM).values()) == 1


class TestOneDie:
    @pytest.mark.parametrize(
        ("rule", "counts"),
        [
            ("high-down", [[2], [1, 2], [1, 2], [1, 2]]),
            ("high-down-must", [[2], [1], [1], [1]]),
            ("total-six-may", [[2], [2], [1, 2], [1, 2]]),
            ("total-six", [[2], [2], [1], [1]]),
            ("last-one", [[2], [2], [2], [1]]),
            ("never", [[2], [2], [2], [2]]),
            ("always", [[1], [1], [1], [1]]),
        ],
    )
    def test_the_dice_allowed(self, rule, counts):
        assert [dice(Rules(one_die=rule), t) for t in ({7}, {1, 6}, {2, 4}, {1})] == counts


class TestMaxTiles:
    @pytest.mark.parametrize(("most", "count"), [(1, 0), (2, 4), (3, 8), (None, 9)])
    def test_the_ways_to_make_ten(self, most, count):
        assert len(moves(Rules(max_tiles=most), (4, 6))) == count


class TestStart:
    def test_every_turn_starts_with_only_those_tiles(self):
        match = start(2, Rules(start=[6, 4, 5]))
        assert match.open_tiles == play(match, "r22 s4 r11").open_tiles == {4, 5, 6}
        assert play(match, "r11").totals == (15, 0)

    def test_equal_starts_are_equal_rules(self):
        assert Rules(start=[5, 4]) == Rules(start=range(4, 6))
        assert Rules(start=FULL) == Rules()


class TestFirstTile:
    def test_it_binds_the_first_move_only(self):
        assert moves(Rules(first_tile=2), (3, 4)) == [[1, 2, 4], [2, 5]]
        assert play(start(1, Rules(first_tile=2)), "r11 s2 r34 s7").open_tiles == {*FULL} - {2, 7}

    def test_a_first_roll_that_cannot_use_it_scores_every_tile(self):
        assert play(start(1, Rules(first_tile=2)), "r13").totals == (45,)


class TestUnlucky:
    def test_two_dice_end_the_turn_with_no_move(self):
        assert play(start(1, Rules(unlucky=7)), "r45 s9 r34").totals == (36,)

    def test_one_die_is_never_unlucky(self):
        rules = Rules(unlucky=4)
        assert (moves(rules, (4,), {4}), moves(rules, (1, 3), {4})) == ([[4]], [])


class TestTwoRows:
    def test_the_published_figure(self):
        assert f"{float(solve(TWO_ROWS).odds().mean_score):.6f}" == "19.427224"

    def test_a_back_tile_goes_with_the_one_before_it_or_later(self):
        assert [1, 19] in moves(TWO_ROWS, (4, 6))
        assert [19] not in moves(TWO_ROWS, (4, 5))
        assert [19] in moves(TWO_ROWS, (4, 5), BOTH_ROWS - {1})

    def test_hidden_tiles_do_not_count_towards_one_die(self):
        assert dice(TWO_ROWS, {1, 19, 15}) == [1, 2]
        assert dice(TWO_ROWS, {19, 15}) == [2]

    def test_front_tiles_score_double(self):
        assert play(start(1, TWO_ROWS), "r11 s2 r11").totals == (3 * 45 - 2 * 2,)

    def test_it_overrides_the_other_turn_rules(self):
        every = Rules(12, "thai", "never", 2, "digital", start=[1], first_tile=1, unlucky=7, rows=2)
        assert every == TWO_ROWS

    def test_a_strategy_takes_one_die_by_the_numbers_showing(self):
        board = start(1, TWO_ROWS).board
        assert chosen_dice(board, rules_of_thumb.HIGHEST_TILE, mask_of({1, 19, 15})) == 1


@pytest.mark.parametrize(
    ("rules", "log", "cause"),
    [
        (Rules(style="exact"), "r23 s1+4", "shuts 5 or 2 with 3, not 1 and 4"),
        (Rules(style="product"), "r23 s5", "the roll is 6"),
        (Rules(one_die="always"), "r23", "always use one die"),
        (Rules(one_die="last-one"), "r2", "when only the 1 is open"),
        (Rules(max_tiles=1), "r23 s1+4", "at most 1 tile a roll"),
        (Rules(first_tile=2), "r34 s7", "The first move must include the 2"),
        (Rules(start=[4, 5]), "r22 s1+3", "tile 1 is already shut"),
        (TWO_ROWS, "r45 s19", "the back 9 is still behind the 1"),
        (TWO_ROWS, "r46 s10", "this box has 1 to 9, and 11 to 19 behind"),
    ],
)
def test_illegal_moves_say_why(rules, log, cause):
    with pytest.raises(IllegalMove, match=cause):
        play(start(1, rules), log)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda: Rules(start=[]), "one or more tiles"),
        (lambda: Rules(start="456"), "one or more tiles, not '456'"),
        (lambda: Rules(start=7), "one or more tiles, not 7"),
        (lambda: Rules(start=[0]), "from 1 to 12, not 0"),
        (lambda: Rules(tiles=6, start=[7]), "includes the 7, but this box ends at 6"),
        (lambda: Rules(start=[4], first_tile=2), "The 2 must go first, but it is not open"),
        (lambda: Rules(unlucky=1), "from 2 to 12, not 1"),
        (lambda: Rules(rows=3), "1 or 2, not 3"),
        (lambda: solve(Rules(start=[4, 5])).odds({1}), "tile 1 is never open"),
        (lambda: solve(TWO_ROWS).odds({1}), "the back 9 cannot be shut while the 1"),
    ],
)
def test_bad_settings_say_why(bad, cause):
    with pytest.raises(ValueError, match=cause):
        bad()
