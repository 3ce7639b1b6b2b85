"""Each match rule's rulings."""

import pytest

from shutbox import Format, Rules
from tests.support.matches import on_the_pad, play, scripted, start, view_of


def ending(*scores, **setup):
    """The winner and totals of a match that must end with the last score, and no sooner."""
    match = on_the_pad(*scores, **setup).played().match
    assert match.over
    return match.winner, match.totals


class TestToLimit:
    FORMAT = Format(length="to-limit", limit=50, shut_wins=False)

    def ending(self, *scores, seats=2):
        return ending(*scores, seats=seats, length="to-limit", limit=50, shut_wins=False)

    def test_the_round_is_finished_and_the_lowest_total_wins(self):
        assert self.ending(30, 9, 20, 20, 9, 1, seats=3) == (1, (50, 18, 21))

    def test_the_first_to_reach_it_can_still_win(self):
        assert self.ending(30, 30, 20, 21) == (0, (50, 51))

    def test_only_the_tied_play_on(self):
        assert self.ending(30, 5, 5, 30, 5, 5, 7, 6, seats=3) == (2, (60, 17, 16))

    def test_alone_it_counts_the_rounds(self):
        view = view_of(scripted(43, 8, format=self.FORMAT))
        assert (view["title"], view["result"]["figure"]["value"]) == ("Out after 2 rounds", "2")


class TestRace:
    def ending(self, *scores, shut_wins=False):
        return ending(*scores, length="race", limit=60, shut_wins=shut_wins)

    def test_a_turn_scores_what_it_shut_and_the_highest_total_wins(self):
        assert self.ending(15, 10, 15, 10) == (1, (60, 70))

    def test_a_shut_box_scores_every_tile(self):
        assert self.ending(0, 40, 30, 40) == (0, (60, 10))

    def test_a_shut_box_may_win_at_once(self):
        assert self.ending(5, 0, shut_wins=True) == (1, (40, 45))

    def test_a_tie_goes_to_the_higher_extra_round(self):
        assert self.ending(10, 10, 10, 10, 44, 43) == (1, (71, 72))

    def test_tiles_that_start_shut_score_nothing(self):
        match = start(1, Rules(start=[4, 5, 6]), length="race")
        assert play(match, "r22 s4 r11").totals == (4,)

    @pytest.mark.parametrize("rules", [Rules(scoring="digital"), Rules(rows=2)])
    def test_it_needs_golf_scoring_on_one_row(self, rules):
        with pytest.raises(ValueError, match="Golf scoring on one row"):
            start(2, rules, length="race")

    def test_the_odds_do_not_call_what_is_left_a_score(self):
        view = view_of(scripted("r45", format=Format(length="race")))
        assert view["columns"] == ["Chance to shut", "Average left standing"]
        assert view["moves"][0]["pick"]["advised"].endswith("the most points on average.")


class TestShutDoubles:
    def test_it_doubles_earlier_and_later_scores_of_that_round_only(self):
        totals = ending(5, 0, 7, 1, 20, 1, seats=3, rounds=2, shut_doubles=True)
        assert totals == (0, (11, 20, 15))

    def test_two_shut_boxes_double_once(self):
        assert ending(0, 7, 0, 1, 2, seats=3, shut_doubles=True) == (0, (1, 14, 2))

    def test_it_turns_shut_wins_off(self):
        assert not Format(shut_doubles=True).shut_wins
        assert not Format(length="first-to-shut", shut_doubles=True).shut_doubles

    def test_doubling_can_put_a_player_out(self):
        assert ending(23, 0, length="tournament", shut_doubles=True) == (1, (46, 0))

    def test_the_players_are_told(self):
        format = Format(shut_doubles=True)
        assert "count double" in view_of(scripted(0, seats=3, format=format), 0)["sequel"]
        doubled = view_of(scripted(0, 8, seats=3, format=format), 0)
        assert "Doubled, that is 16." in doubled["sequel"]
        assert [row["total"] for row in doubled["scores"]] == ["0", "16", "–"]
        lines = view_of(scripted(8, 0, seats=2, format=format))["result"]["lines"]
        assert "A shut box doubled the other scores in the last round." in lines


class TestPassingEachRoll:
    def test_the_dice_pass_after_the_move_and_each_seat_keeps_its_row(self):
        match = play(start(3, passing="roll"), "r45")
        assert match.seat == 0
        match = play(match, "s9")
        assert (match.seat, 9 in match.open_tiles) == (1, True)
        match = play(match, "r44 s8 r34 s7")
        assert (match.seat, match.open_tiles) == (0, set(range(1, 9)))

    def test_a_dead_roll_ends_one_seats_round_and_the_others_go_on(self):
        match = play(start(passing="roll"), "r11 s2 r45 s9 r11 r44 s8")
        assert (match.seat, match.totals, match.over) == (1, (43, 0), False)
        match = play(match, "r11 s2 r11")
        assert (match.winner, match.totals) == (1, (43, 26))

    def test_a_new_round_opens_every_row_in_seat_order(self):
        match = play(start(rounds=2, passing="roll"), "r45 s9 r11 s2 r11 s2 r11 r11")
        assert (match.seat, match.totals, len(match.open_tiles)) == (0, (34, 43), 9)

    def test_the_first_to_shut_wins(self):
        match = play(start(2, Rules(tiles=3), passing="roll"), "r1 s1 r33 s1+2+3")
        assert match.winner == 1

    def test_every_row_is_on_show(self):
        record = scripted("r11 s2 r45 s9 r11", seats=2, format=Format(passing="roll"))
        sides = view_of(record)["sides"]
        assert [(len(side["open"]), side["note"], side["on_turn"]) for side in sides] == [
            (8, "Score 43", False),
            (8, "", True),
        ]


@pytest.mark.parametrize(
    "format",
    [Format("to-limit"), Format("race"), Format(shut_doubles=True), Format(passing="roll")],
)
def test_the_page_says_which_goal_stands_in_for_winning(format):
    view = view_of(scripted("r45", seats=2, format=format))
    assert "Chance to win" not in view["columns"]
    assert view["basis"].startswith("Ranked for the")
    assert view["basis"].endswith("These odds are for your own turn, not for winning.")
