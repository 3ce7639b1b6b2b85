"""A challenge from its link to its card, under any solo rules."""

from datetime import date
from random import Random

import pytest

from shutbox import Format, Rules
from shutbox.formats.challenge import play_of
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.game.given_dice import Friend
from shutbox.web.day.hindsight import perfect_score
from shutbox.web.play.rival import friends_match, outcome_against
from tests.support.challenges import accepted, accepting, copying, link_of, opened, played_out
from tests.support.histories import days_box
from tests.support.matches import (
    EVERY_FORMAT,
    EVERY_RULES,
    act,
    can_be_played,
    on_the_pad,
    page_action,
    random_record,
    scripted,
    view_of,
)

ODD_RULES = [
    Rules(tiles=5, rows=2),
    Rules(rows=2),
    Rules(tiles=6, style="difference"),
    Rules(tiles=7, unlucky=7),
    Rules(tiles=6, first_tile=3),
    Rules(start=frozenset({1, 2, 5, 9})),
]
OPPOSITE = {"won": "lost", "lost": "won", "tied": "tied"}
TWO_ROUNDS = Format(rounds=2, shut_wins=False)


def games(rules, random):
    for each in rules:
        format = random.choice([format for format in EVERY_FORMAT if can_be_played(each, format)])
        yield Setup(each, format)


def check_both_sides(setups, random):
    outcomes = set()
    for setup in setups:
        sent = random_record(setup, random, most_actions=600)
        if not sent.played().match.over:
            continue  # Shutting a big box at random can take thousands of turns.
        start = accepted(link_of(sent, name="Ann"))
        assert start.setup == setup._replace(hints=False)
        assert friends_match(start).record.log == sent.log

        reply = act(start, *copying(sent))
        assert (reply["refusal"], reply["record"]["log"]) == ("", sent.to_json()["log"])
        card = reply["view"]["result"]
        assert card["heading"] == "It’s a tie!"
        assert card["lines"] == ["You both made the same choices."]

        own = played_out(start, random, most_actions=600)
        if not own.played().match.over:
            continue
        back = Record.from_json(opened(link_of(own, name="Bo"))["answered"])
        assert (back.log, friends_match(back).record.log) == (sent.log, own.log)
        outcome = outcome_against(own.played())
        assert outcome_against(back.played()) == OPPOSITE[outcome]
        here, there = (act(each, seen=999)["view"]["result"] for each in (own, back))
        assert (here["heading"], there["heading"]) == {
            "won": ("You win!", "Bo wins!"),
            "lost": ("Ann wins!", "You win!"),
            "tied": ("It’s a tie!", "It’s a tie!"),
        }[outcome]
        figures = [[each["value"] for each in card["beside"]] for card in (here, there)]
        assert figures[0] == figures[1][::-1]
        assert (figures[0][0] == figures[0][1]) == (outcome == "tied"), (setup, figures)
        assert ("same choices" in here["lines"][0]) == (own.log == sent.log)
        outcomes.add(outcome)
    assert outcomes >= {"won", "lost"}


def test_a_copy_ties_and_both_sides_name_one_winner_at_every_length():
    check_both_sides([Setup(Rules(tiles=7), format) for format in EVERY_FORMAT], Random(0))


@pytest.mark.full
def test_so_they_do_under_every_mix_of_rules():
    random = Random(1)
    check_both_sides(games([*EVERY_RULES, *ODD_RULES * 4], random), random)


def test_dice_that_the_sender_never_threw_are_fixed_by_the_link():
    friend, other = Friend("Ann", "45i3c21", False), Friend("Ann", "45i3c22", False)
    assert [friend.roll(1, 1), friend.roll(1, 1, 1), friend.roll(1, 2, 1)] == [(4, 5), (4,), (3,)]
    places = [(1, 2), *((round, number) for round in (1, 2, 3) for number in range(4, 40))]
    rolls = [friend.roll(*place) for place in places]
    assert rolls[0][0] == 3
    assert rolls == [friend._replace(name="Bo").roll(*place) for place in places]
    assert rolls != [other.roll(*place) for place in places]
    assert {die for roll in rolls for die in roll} == {1, 2, 3, 4, 5, 6}


def test_a_record_on_other_dice_is_refused():
    start = accepted(link_of(scripted(43)))
    assert "not the dice" in act(start._replace(log=scripted(8).log))["error"]["message"]


def test_nothing_of_the_friends_round_shows_before_it_ends():
    """Two friends who had the same dice, and did differently, look alike until then."""
    one, other = "r66 s3+9 r45 s1+8 r33 s6 r12", "r66 s3+9 r45 s4+5 r33 s6 r12 s1+2 r11"
    own = scripted(one, one).log
    for round, turns in enumerate([(other, other), (one, other)], 1):
        starts = [
            accepted(link_of(scripted(*each, format=TWO_ROUNDS), name="Ann"))
            for each in ((one, one), turns)
        ]
        end = round * len(own) // 2
        for count in range(end + 1):
            first, second = (act(each._replace(log=own[:count]))["view"] for each in starts)
            assert (first == second) == (count < end)
        assert "Ann scored 15 on those dice." in second["sequel"]
    assert [each["value"] for each in second["result"]["beside"]] == ["36", "33"]


@pytest.mark.parametrize(
    ("name", "taps", "line"),
    [
        ("Ann", "r45 s4+5", "On a roll of 4 and 5 you shut 4 and 5, and Ann shut 9."),
        ("", "r45 s9 r44 s1+7", "On a roll of 4 and 4 you shut 1 and 7, and your friend shut 8."),
        ("Ann", "r45 s9 r44 s8 r34 s7 r5", "You rolled one die where Ann rolled two."),
    ],
)
def test_the_card_tells_the_first_parting(name, taps, line):
    start = accepted(link_of(scripted(43, 0, format=TWO_ROUNDS), name=name))
    own = played_out(start._replace(log=scripted(43, taps).log), Random(0))
    assert view_of(own)["result"]["lines"] == [f"You first parted in round 2. {line}"]


def test_help_is_told_on_either_side():
    sent = scripted("r11 s2* r11")
    own = played_out(accepted(link_of(sent, name="Ann")), Random(0))
    assert view_of(own)["result"]["lines"][-1] == "Ann played with help."
    back = Record.from_json(opened(link_of(own, name="Bo"))["answered"])
    assert view_of(back)["result"]["lines"] == ["You both made the same choices."]


def test_help_cannot_be_turned_on():
    start = accepted(link_of(scripted(8)))
    reply = act(start, {"do": "amend", "setup": start.setup._replace(hints=True).to_json()})
    assert (reply["record"], reply["view"]["help"]) == (start.to_json(), False)


def test_a_match_that_a_challenge_replaces_is_kept_and_forgotten():
    under_way = scripted(43, "r45", format=TWO_ROUNDS)
    reply = act(under_way, accepting(link_of(scripted(8))), seen=1)
    assert (reply["for_history"], reply["seen"]) == ([under_way.to_json()], 0)


def test_only_a_finished_solo_match_with_its_dice_can_be_sent():
    can = [scripted(8), scripted(8, dice="own"), days_box(date(2026, 12, 20))]
    against = scripted(8, 24, seats=(Seat(), Seat(kind="computer")))
    cannot = [scripted("r45"), scripted(8, 24, seats=2), against, on_the_pad(8, seats=1)]
    assert [view_of(each)["can_challenge"] for each in can + cannot] == [True] * 3 + [False] * 4


def test_the_days_box_is_a_challenge_like_any_other():
    day = days_box(date(2026, 12, 20))
    start = accepted(link_of(day))
    assert (start.day, start.setup, start.friend.play) == (None, day.setup, play_of(day.played()))
    assert act(start, *copying(day))["view"]["result"]["heading"] == "It’s a tie!"


def test_the_days_box_tells_of_perfect_play_after_each_round_and_no_sooner():
    day = days_box(date(2026, 12, 20))
    record, perfect = day._replace(log=()), []
    for action in day.log:
        reply = act(record, page_action(action), seen=len(perfect))
        record, sequel = Record.from_json(reply["record"]), reply["view"]["sequel"]
        played = record.played()
        assert ("Perfect play scored" in sequel) == played.just_ended
        if played.just_ended:
            perfect.append(perfect_score(day.day, len(played.turns)))
            assert f"Perfect play scored {perfect[-1]} on those dice." in sequel
            in_all = f"In all, you have {played.match.totals[0]} against {sum(perfect)}."
            assert (in_all in sequel) == (1 < len(perfect) < 5)
    assert len(perfect) == 5
