"""The last round when everybody plays to win: its figures, its limits, and its slices."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from shutbox import Rules, solve, win_chance
from shutbox.analysis import contest as contests
from shutbox.analysis.contest import Contest, Stage, contest_for
from shutbox.analysis.plan import Plan
from shutbox.analysis.readiness import odds_are_ready, solve_some
from shutbox.analysis.review import review
from shutbox.analysis.winning import can_play_to_win, contest_of, goal_in_force
from shutbox.builder.baking.winning import presolved
from shutbox.formats.seats import Seat
from tests.support.matches import act, on_the_pad, scripted, solve_fully, start, view_of
from tests.support.naive import (
    ROLLS,
    naive_dice,
    naive_moves,
    naive_positions,
    naive_score,
    naive_start,
)

FULL = pytest.mark.full


@pytest.fixture
def nothing_solved():
    contest_for.cache_clear()
    yield
    contest_for.cache_clear()


@pytest.fixture
def positions_solved(monkeypatch):
    """Grows by a count whenever a plan is worked on."""
    counts, advance = [], Plan.advance
    monkeypatch.setattr(Plan, "advance", lambda plan, n: (counts.append(n), advance(plan, n)))
    return counts


def naive_round(rules, banked, shut_wins):
    """From the scores so far and the tiles now open, every seat's chance.

    It remembers every score, so it shares no shortcut with the engine.
    """
    seats = range(len(banked))

    def mean(weighted):
        total = sum(ways for _, ways in weighted)
        columns = zip(*([ways * each for each in row] for row, ways in weighted), strict=True)
        return tuple(Fraction(sum(column), total) for column in columns)

    @cache
    def ended(scores):
        if shut_wins and 0 in scores:
            return tuple(int(seat == scores.index(0)) for seat in seats)
        if len(scores) < len(banked):
            return playing(scores, naive_start(rules))[:-1]
        totals = [sum(pair) for pair in zip(banked, scores, strict=True)]
        return tuple(Fraction(each == min(totals), totals.count(each)) for each in totals)

    @cache
    def playing(scores, tiles):
        """The chances, and then this turn's mean score."""
        score = naive_score(rules, tiles)

        def best(rows):
            return min(rows, key=lambda row: (-row[len(scores)], row[-1]), default=None)

        def rolling(dice):
            offers = Counter()
            for roll, ways in ROLLS[dice].items():
                offers[moves(tiles, roll)] += ways
            return mean(
                [
                    (best(playing(scores, tiles - move) for move in offered) or stuck, ways)
                    for offered, ways in offers.items()
                ]
            )

        stuck = (*ended((*scores, score)), score)
        return best(map(rolling, naive_dice(rules, tiles))) if tiles else stuck

    moves = cache(lambda tiles, roll: frozenset(naive_moves(rules, tiles, roll)))
    return lambda scores, tiles: playing(tuple(scores), frozenset(tiles))[:-1]


def chances_by_seat(match):
    """As a turn begins, in a round that everybody plays."""
    contest, stage = contest_of(match)
    held, *to_play = contest.chances(stage)
    finished = match.totals[: match.seat]
    return (*(held * (total == min(finished)) for total in finished), *to_play)


@pytest.mark.parametrize(
    ("shut_wins", "figures"),
    [
        (True, ["50.1490%", "49.8510%"]),
        (False, ["49.6756%", "50.3244%"]),
        (True, ["33.9417%", "33.2424%", "32.8160%"]),
        (False, ["33.0175%", "33.2798%", "33.7027%"]),
    ],
)
def test_the_reference_figures(shut_wins, figures):
    match = start(len(figures), shut_wins=shut_wins)
    chances = chances_by_seat(match)
    assert [f"{float(chance):.4%}" for chance in chances] == figures
    assert win_chance(match) == chances[0]
    assert sum(chances) == 1


@pytest.mark.parametrize("shut_wins", [True, False])
@pytest.mark.parametrize("level", [True, False], ids=["level", "unequal"])
@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (2, Rules(5)),
        (2, Rules(4, "thai", scoring="digital")),
        (3, Rules(4)),
        (4, Rules(4, scoring="missionary")),
        (5, Rules(2)),
        (6, Rules(2, scoring="missionary")),
        pytest.param(3, Rules(6), marks=FULL),
        pytest.param(3, Rules(4, "thai", scoring="digital"), marks=FULL),
        pytest.param(4, Rules(4), marks=FULL),
        pytest.param(5, Rules(3), marks=FULL),
        pytest.param(6, Rules(3, scoring="missionary"), marks=FULL),
    ],
)
def test_every_seat_against_a_naive_round(seats, rules, level, shut_wins):
    random = Random(seats)
    scores = sorted({naive_score(rules, tiles) for tiles in naive_positions(rules)})
    opening = start(seats, rules, rounds=1 if level else 2, shut_wins=shut_wins)
    banked = [0] * seats if level else [scores[1], *random.choices(scores, k=seats - 2), scores[0]]
    for score in [] if level else banked:
        opening = opening.write_down(score)
    naive, tiles = naive_round(rules, banked, shut_wins), opening.open_tiles
    possible = scores if shut_wins else [0, *scores]
    all_tied = [scores[1]] * seats
    for line in (all_tied, *(random.choices(possible, k=seats) for _ in range(4))):
        match = opening
        for seat, score in enumerate(line):
            expected = naive(line[:seat], tiles)
            assert win_chance(match) == expected[seat]
            assert chances_by_seat(match) == expected
            assert sum(chances_by_seat(match)) == 1
            moves = naive_moves(rules, tiles, (1, 1))
            best = max(naive(line[:seat], tiles - move)[seat] for move in moves)
            assert win_chance(match.roll(1, 1)) == best
            match = match.write_down(score)


@FULL
@pytest.mark.parametrize("shut_wins", [True, False])
def test_six_chances_on_the_standard_box_add_up(shut_wins):
    match = start(6, shut_wins=shut_wins)
    assert sum(chances_by_seat(match)) == 1
    assert win_chance(match) < win_chance(match, rivals="score")


@pytest.mark.parametrize(
    ("seats", "rules"), [(2, Rules(12, scoring="digital")), (6, Rules(12, scoring="digital"))]
)
def test_too_much_work_is_refused_before_any_is_done(seats, rules, positions_solved):
    with pytest.raises(ValueError, match=r"limit is 3,000,000: win_chance\(match, rivals='score'"):
        win_chance(start(seats, rules))
    assert positions_solved == []


def test_the_cheaper_call_and_the_last_seat_answer_where_the_first_is_refused():
    match = start(2, Rules(12, scoring="digital"))
    assert 0.5 < win_chance(match, rivals="score") < 0.55
    assert 0 < win_chance(match.write_down(12)) < 0.1


@pytest.mark.parametrize("rules", [Rules(6), pytest.param(Rules(), marks=FULL)])
def test_two_players_on_the_sites_own_box_never_wait(
    rules, monkeypatch, nothing_solved, positions_solved
):
    matches = [start(2, rules, shut_wins=shut_wins) for shut_wins in (True, False)]
    for banked in ((1, 20), (20, 1), (7, 9)):
        matches.append(start(2, rules, rounds=2).write_down(banked[0]).write_down(banked[1]))
    assert not any(map(odds_are_ready, matches))
    solved = [win_chance(match) for match in matches]
    module = {}
    exec(presolved(rules)["shutbox/analysis/presolved.py"], module)
    for (shut_wins, score), ratio in module["LAST_SEAT"][repr(rules)].items():
        plan = Contest(rules, shut_wins).plan(Stage((score,), 1))
        assert Fraction(*ratio) == plan.value(plan.before_roll(plan.board.start))

    monkeypatch.setattr(contests, "LAST_SEAT", module["LAST_SEAT"])
    contest_for.cache_clear()
    positions_solved.clear()
    assert all(map(odds_are_ready, matches))
    assert [win_chance(match) for match in matches] == solved
    assert len(positions_solved) == len(matches)  # Only the first player's own turn.
    assert not odds_are_ready(start(2, Rules(5)))


def test_a_box_that_would_take_minutes_is_not_solved_by_the_build():
    assert presolved(Rules(rows=2)) == presolved(Rules(12, scoring="digital")) == {}


def test_later_seats_are_solved_one_turn_to_a_slice(nothing_solved, positions_solved):
    match = start(3, Rules(5))
    solve(match.rules).odds(), solve(match.rules, "shut").odds()
    while not odds_are_ready(match):
        positions_solved.clear()
        assert solve_some(match) < 1
        assert len(positions_solved) == 1
    positions_solved.clear()
    assert win_chance(match) == chances_by_seat(match)[0]
    assert len(positions_solved) == 2


def test_the_score_to_beat_and_the_score_pad_do_not_wait_for_later_seats(nothing_solved):
    unaided = scripted(8, seats=3, hints=False)
    for record, waits in (
        (scripted(8, seats=3), True),
        (on_the_pad(8, seats=3), False),
        (unaided, False),
    ):
        view = act(record, seen=1)["view"]
        assert (view["solving"], view["columns"]) == (waits, [])
        assert "needs 7 or less" in view["need"]


def test_a_turn_that_is_too_much_work_is_played_for_score_and_shows_no_chance(nothing_solved):
    assert not can_play_to_win(start(6))
    assert goal_in_force(start(6), "auto") == "score"
    assert odds_are_ready(start(6))
    view = view_of(scripted("r45", seats=6))
    assert view["columns"] == view_of(scripted("r45"))["columns"]
    assert "These odds are for your own turn, not for winning." in view["basis"]

    # The first of two or of four would shut the 3 and the 5 here, if playing to win.
    for rivals, tiles in ((1, {3, 5}), (3, {1, 7})):
        record = scripted("r44 s8 r26", seats=(Seat("", "computer"), *[Seat()] * rivals))
        solve_fully(record)
        assert set(view_of(record)["computer"]["tiles"]) == tiles

    record = scripted(24, 24, 24, 24, 24, 8, seats=6)
    solve_fully(record)
    turns = review(record)
    assert (turns[0].goal, turns[0].settled) == ("score", False)
    assert turns[0].par == solve().odds().mean_score
    assert turns[-1].goal == "win"
