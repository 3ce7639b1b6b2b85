from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format, Rules, solve, win_chance
from shutbox.analysis.review import review
from shutbox.analysis.winning import goal_in_force
from shutbox.web.play.narration import LATER_PLAYERS
from tests.support import mixes
from tests.support.matches import play, start, view_of
from tests.support.naive import naive_moves, naive_solver

TO_THE_CHOICE = "r45 s9 r44 s8 r66 s5+7 r34"


def test_reference_figures():
    assert f"{float(win_chance(play(start(2, Rules(one_die='total-six')), 8))):.6f}" == "0.381212"
    match = play(start(), 8, TO_THE_CHOICE)
    assert match.open_tiles == {1, 2, 3, 4, 6}
    assert win_chance(match) == win_chance(match.shut(1, 6)) == Fraction(5, 6)
    assert solve().moves(match.open_tiles, (3, 4))[0][0] == {3, 4}
    assert win_chance(match.shut(3, 4)) == Fraction(23, 36)


@pytest.mark.parametrize(("shut_wins", "chance"), [(True, "50.1490%"), (False, "49.6756%")])
def test_who_should_go_first(shut_wins, chance):
    assert f"{float(win_chance(start(shut_wins=shut_wins), rivals='win')):.4%}" == chance


@pytest.mark.parametrize("shut_wins", [True, False])
@pytest.mark.parametrize("totals", [(), (1, 3), (3, 1)])
@pytest.mark.parametrize(
    "rules", [Rules(5), Rules(4, "thai", scoring="digital"), Rules(5, scoring="missionary")]
)
def test_two_players_who_both_play_to_win_against_the_naive_solver(rules, totals, shut_wins):
    match = start(2, rules, rounds=2 if totals else 1, shut_wins=shut_wins)
    for score in totals:
        match = match.write_down(score)
    tiles = match.open_tiles

    @cache
    def first_players_chance(score):
        after = match.write_down(score)
        if after.over:
            return share_of(after, 0)
        reply = naive_solver(rules, "win", lambda second: share_of(after.write_down(second), 1))
        return 1 - reply(tiles)[0]

    naive = naive_solver(rules, "win", first_players_chance)
    assert win_chance(match, rivals="win") == naive(tiles)[0] <= win_chance(match)
    rolled = match.roll(1, 2)
    best_move = max(naive(tiles - move)[0] for move in naive_moves(rules, tiles, (1, 2)))
    assert win_chance(rolled, rivals="win") == best_move
    second = match.write_down(3)
    assert win_chance(second, rivals="win") == win_chance(second) == 1 - first_players_chance(3)


def test_six_seats_share_a_tie_exactly_and_a_crowd_plays_for_score():
    # With one tile there is no choice, so every seat has the same chance.
    assert win_chance(start(6, Rules(tiles=1), shut_wins=False)) == Fraction(1, 6)
    assert goal_in_force(start(7), "auto") == "score"
    with pytest.raises(ValueError, match="up to 6 players, not for 7"):
        win_chance(start(7))


def test_rivals_who_play_to_win_need_two_players_in_a_deciding_round():
    small = Rules(tiles=4)
    assert win_chance(start(2, small, rounds=2), rivals="win") is None
    assert win_chance(start(1, small), rivals="win") is None
    with pytest.raises(ValueError, match="two players only, but 3 are still in"):
        win_chance(start(3, small), rivals="win")
    with pytest.raises(ValueError, match="rivals must be 'score' or 'win', not 'shut'"):
        win_chance(start(), rivals="shut")
    tie_break = start(3, small).write_down(2).write_down(9).write_down(2)
    assert win_chance(tie_break, rivals="win") == win_chance(start(2, small), rivals="win")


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
    assert win_chance(match) == naive_solver(Rules(), "win", prizes.get)(match.open_tiles)[0]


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


def test_chances_agree_across_a_turns_end_or_the_page_says_why():
    formats = st.builds(Format, rounds=st.integers(1, 2), shut_wins=st.booleans())
    setups = mixes.setups(mixes.rules(5, 7), formats, seats=(2, 2))
    overlaps = set()

    @settings(max_examples=80)
    @given(mixes.records(setups.map(lambda setup: setup._replace(goal="auto"))))
    def check(record):
        endings = {each.turn: each for each in review(record)}
        for count, match in enumerate(record.replay()):
            first = endings.get(match.standings.last)
            if match.over or match.steps or not match.seat or first.goal != "win":
                continue
            rival = solve(match.rules).distribution().items()
            shares = {score: share_of(match.write_down(score), 0) for score, _ in rival}
            assert first.result == sum(chance * shares[score] for score, chance in rival)
            overlap = first.result + win_chance(match) - 1
            assert overlap >= 0
            assert LATER_PLAYERS in view_of(record._replace(log=record.log[: count - 1]))["basis"]
            overlaps.add(bool(overlap))

    check()
    assert overlaps == {False, True}


def share_of(match, seat):
    return int(match.winner == seat) if match.over else Fraction(1, 2)
