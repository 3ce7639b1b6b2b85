from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format, Rules, solve, win_chance
from shutbox.analysis.review import review
from shutbox.analysis.winning import goal_in_force
from tests.support import mixes
from tests.support.matches import play, start
from tests.support.naive import naive_solver

TO_THE_CHOICE = "r45 s9 r44 s8 r66 s5+7 r34"


def test_reference_figures():
    assert f"{float(win_chance(play(start(2, Rules(one_die='total-six')), 8))):.6f}" == "0.381212"
    match = play(start(), 8, TO_THE_CHOICE)
    assert match.open_tiles == {1, 2, 3, 4, 6}
    assert win_chance(match) == win_chance(match.shut(1, 6)) == Fraction(5, 6)
    assert solve().moves(match.open_tiles, (3, 4))[0][0] == {3, 4}
    assert win_chance(match.shut(3, 4)) == Fraction(23, 36)


def test_six_seats_share_a_tie_exactly_and_a_crowd_plays_for_score():
    # With one tile there is no choice, so every seat has the same chance.
    assert win_chance(start(6, Rules(tiles=1), shut_wins=False)) == Fraction(1, 6)
    assert goal_in_force(start(7), "auto") == "score"
    with pytest.raises(ValueError, match="up to 6 players, not for 7"):
        win_chance(start(7))


def test_a_chance_of_winning_needs_rivals_and_a_deciding_round():
    small = Rules(tiles=4)
    assert win_chance(start(2, small, rounds=2), rivals="win") is None
    assert win_chance(start(1, small), rivals="win") is None
    with pytest.raises(ValueError, match="rivals must be 'win' or 'score', not 'shut'"):
        win_chance(start(), rivals="shut")
    tie_break = start(3, small).write_down(2).write_down(9).write_down(2)
    assert win_chance(tie_break, rivals="win") == win_chance(start(2, small), rivals="win")


@pytest.mark.parametrize(("shut_wins", "chance"), [(True, "34.31%"), (False, "33.40%")])
def test_rivals_who_play_for_score_give_the_figures_that_were_released(shut_wins, chance):
    assert f"{float(win_chance(start(3, shut_wins=shut_wins), rivals='score')):.2%}" == chance


@pytest.mark.parametrize("shut_wins", [True, False])
def test_a_middle_seat_against_every_pair_of_later_scores(shut_wins):
    match = play(start(4, rounds=2, shut_wins=shut_wins), 8, 24, 8, 24, 24)
    later = solve().distribution().items()

    def prize(score):
        if shut_wins and score == 0:
            return 1
        share = Fraction()
        for (third, p), (fourth, q) in product(later, later):
            totals = [32, 24 + score, 8 + third, 24 + fourth]
            if totals[1] == min(totals) and not (shut_wins and 0 in (third, fourth)):
                share += p * q / totals.count(totals[1])
        return share

    prizes = {score: prize(score) for score in range(46)}
    naive = naive_solver(Rules(), "win", prizes.get)
    assert win_chance(match, rivals="score") == naive(match.open_tiles)[0]


@pytest.mark.parametrize(
    ("match", "goal"),
    [
        (start(1), "score"),
        (start(), "win"),
        (start(rounds=2), "score"),
        (play(start(rounds=2), 8, 8), "win"),
        (start(length="tournament"), "score"),
        (play(start(length="tournament"), 24, 24, 24, 24), "win"),
        (start(length="first-to-shut"), "shut"),
        (play(start(), 8, 43), "score"),
        (play(start(length="tournament"), 24, 43, 43), "win"),
        (play(start(3, length="tournament"), 24, 24, 8, 24), "score"),
        (start(length="to-limit", limit=1), "score"),
        (play(start(length="race", limit=10), 8), "score"),
        (start(shut_doubles=True), "score"),
        (start(passing="roll"), "score"),
        (start(length="first-to-shut", passing="roll"), "shut"),
    ],
)
def test_where_each_goal_applies(match, goal):
    assert goal_in_force(match, "auto") == goal
    assert goal_in_force(match, "shut") == "shut"
    assert (win_chance(match) is not None) == (goal == "win")


@pytest.mark.parametrize(
    ("turns", "chance"), [((8, 43, 8), 0), ((43, 8, 43), 1)], ids=["lost", "won"]
)
def test_a_turn_that_cannot_change_the_winner_is_played_for_score(turns, chance):
    match = play(start(rounds=2, shut_wins=False), *turns)
    assert (win_chance(match), goal_in_force(match, "auto")) == (chance, "score")


def test_the_last_one_in_a_tournament_plays_to_beat_the_rival_who_is_out():
    match = play(start(length="tournament", shut_wins=False), 24, 43, 43)
    prize = naive_solver(Rules(), "win", lambda score: (score < 24) + Fraction(score == 24, 2))
    assert win_chance(match) == prize(match.open_tiles)[0]


def test_chances_agree_across_a_turns_end():
    formats = st.builds(Format, rounds=st.integers(1, 2), shut_wins=st.booleans())
    setups = mixes.setups(mixes.rules(5, 7), formats, seats=(2, 2))
    seen = set()

    @settings(max_examples=80)
    @given(mixes.records(setups.map(lambda setup: setup._replace(goal="auto"))))
    def check(record):
        endings = {each.turn: each for each in review(record)}
        for match in record.replay():
            first = endings.get(match.standings.last)
            if match.over or match.steps or not match.seat or first.goal != "win":
                continue
            assert first.result + win_chance(match) == 1
            seen.add(first.result)

    check()
    assert len(seen) > 10
