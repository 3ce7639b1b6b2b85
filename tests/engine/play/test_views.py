from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format, Rules
from shutbox.analysis import solver
from shutbox.analysis.strategy import Spread
from shutbox.formats.seats import Seat
from tests.support import mixes
from tests.support.matches import EVERY_FORMAT, EVERY_RULES, call, scripted, solve_fully, view_of

TO_THE_CHOICE = "r45 s9 r44 s8 r66 s5+7 r34"
COMPUTER = (Seat(), Seat(kind="computer"))
SETUPS = mixes.setups(
    st.sampled_from([rules for rules in EVERY_RULES if rules.tiles < 12]) | mixes.rules(),
    st.sampled_from(EVERY_FORMAT),
    kinds=("person", "computer", "gentle"),
)


@settings(max_examples=30)
@given(mixes.records(SETUPS, most_actions=60), mixes.randoms)
def test_a_view_exists_at_every_step_of_random_matches(record, random):
    for count, match in enumerate(record.replay()):
        view = view_of(record._replace(log=record.log[:count]), random.choice([0, 99]))
        assert f"{view['message']} {view['sequel']}".strip().endswith((".", "!"))
        assert (view["phase"] == "choose") == bool(match.unplayed_roll) == bool(view["moves"])
        if view["computer"] and view["moves"]:
            assert view["computer"]["tiles"] in [move["pick"]["tiles"] for move in view["moves"]]


def test_the_computer_plays_to_win_and_the_page_says_so():
    view = view_of(scripted(8, TO_THE_CHOICE, seats=COMPUTER))
    best = view["moves"][0]
    assert view["computer"]["tiles"] == best["pick"]["tiles"] == [1, 6]
    assert view["columns"] == ["Chance to shut", "Average score", "Chance to win"]
    assert (best["then"]["odds"][2], best["best"][2]) == ("83.33%", True)
    assert "the best chance to win" in view["basis"]
    assert "isn’t the one that scores lowest" in view["note"]
    assert view["need"] == "The computer needs 7 or less to win. 8 ties."


def test_a_setting_fixes_the_goal():
    view = view_of(scripted(8, TO_THE_CHOICE, seats=COMPUTER, goal="score"))
    assert (view["computer"]["tiles"], view["note"]) == ([3, 4], "")
    assert "the lowest average" in view["basis"]


def test_help_plays_to_win_a_tournaments_last_turn_and_for_score_in_a_lost_round():
    last = view_of(scripted(24, 43, 43, "r45", seats=2, format=Format(length="tournament")))
    assert last["moves"][0]["pick"]["advised"].endswith("the best chance to win.")
    lost = view_of(scripted(8, 43, 8, "r45", seats=2, format=Format(rounds=2, shut_wins=False)))
    assert lost["moves"][0]["pick"]["advised"] == "Shut 9: it gives you the lowest average."
    assert lost["basis"].endswith("Winning no longer depends on this turn.")


def test_the_computer_chooses_its_dice():
    seats = (Seat(kind="computer"),)
    assert view_of(scripted("r45 s9 r44 s8 r34 s7 r56 s5+6 r12", seats=seats))["computer"] == {
        "tiles": [3],
        "dice": 1,
        "asks": "Roll one die for the computer and tap in the result.",
        "hurries": False,
    }


def test_who_is_out_and_tie_breaks_are_told():
    tournament = Format(length="tournament")
    view = view_of(scripted(43, 8, 8, 8, 8, 8, seats=3, format=tournament), seen=0)
    assert "Player 1 is out. Player 2 is next." in view["sequel"]
    assert [row["note"] for row in view["scores"]] == ["Out", "To play", ""]
    assert view["need"] == "Player 2 needs 28 or less to stay under 45."
    tied = view_of(scripted(8, 8, seats=2), seen=0)
    assert "It’s a tie: Player 1 and Player 2 play on." in tied["sequel"]
    rounds = view_of(scripted(8, 8, 8, seats=2))["scores"][0]["rounds"]
    assert [each["name"] for each in rounds] == ["Round 1", "Tie-break 1"]


def test_a_seat_that_has_not_played_shows_no_score():
    assert [row["total"] for row in view_of(scripted(8, seats=2))["scores"]] == ["8", "–"]


def test_two_rows_are_played_before_they_are_solved(monkeypatch):
    monkeypatch.setattr(solver, "_solved", cache(solver.Solution))
    record = scripted("r46", rules=Rules(rows=2))
    view = view_of(record)
    assert (view["solving"], view["columns"]) == (True, [])
    assert "1 and back 9" in [move["pick"]["label"] for move in view["moves"]]
    assert solver.solve(record.setup.rules).plan.progress == 0
    shares = [call("play.solve_more", record=record.to_json()) for _ in range(2)]
    assert 0 < shares[0] < shares[1] < 0.1


@pytest.mark.parametrize(("log", "seats"), [(43, 1), ("r46", 2)], ids=["a result", "a rival"])
def test_on_two_rows_no_view_waits_for_the_chances_of_each_score(log, seats, monkeypatch):
    best = solver.solve(Rules(rows=2))
    solve_fully(scripted(rules=best.rules))
    monkeypatch.setattr(best, "spread", Spread(best.plan.board, best.plan.branches, 36))
    assert view_of(scripted(log, rules=best.rules, seats=seats))["solving"] == (seats == 1)
    assert best.spread.progress == 0


@pytest.mark.parametrize(
    ("turns", "told"),
    [
        ((8, 24), "Me 8, Computer 24."),
        ((0,), "I shut the box and won!"),
        ((8, 0), "The computer shut the box and won!"),
    ],
)
def test_a_shared_result_is_worded_for_the_friend_who_reads_it(turns, told):
    shared = view_of(scripted(*turns, seats=COMPUTER))["result"]["share"]
    assert shared.startswith(told)


@pytest.mark.parametrize(("turns", "winner"), [((8, 43), 0), ((43, 8), 1)])
def test_the_headline_is_in_the_winners_colour(turns, winner):
    view = view_of(scripted(*turns, seats=2))
    assert view["title"] == f"Player {winner + 1} wins!"
    assert view["colour"] == view["scores"][winner]["colour"]
