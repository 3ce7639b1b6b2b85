"""What the page says of who won, what was best and what a roll allows, against the naive rules."""

import re
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from shutbox import Format, Rules, solve
from shutbox.game.board import board_of
from shutbox.game.tiles import mask_of
from shutbox.web.play import narration
from shutbox.web.play.box import box_view
from tests.support import mixes
from tests.support.matches import EVERY_FORMAT, on_the_pad, scripted, view_of
from tests.support.naive import (
    ROLLS,
    naive_dice,
    naive_moves,
    naive_positions,
    naive_solver,
    naive_start,
)
from tests.support.naive_match import naive_match

FORMATS = st.sampled_from(EVERY_FORMAT) | mixes.formats
SMALL_BOXES = st.sampled_from([Rules(tiles=5), Rules(tiles=6, scoring="missionary")])


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def players_in(text):
    return {int(number) - 1 for number in re.findall(r"Player (\d)", text)}


@settings(max_examples=100)
@given(mixes.records(mixes.setups(SMALL_BOXES, FORMATS, seats=(2, 5)), most_actions=300))
def test_the_winner_that_is_named_won(record):
    _, match, turns, *_ = record.played()
    assume(match.over and not (match.format.passing == "roll" and not turns[-1].score))
    scores = {(turn.round, turn.seat): turn.score for turn in turns}
    winner, totals = naive_match(
        match.format, len(match.names), match.board.full_score, lambda *turn: scores.pop(turn)
    )
    assert not scores
    view, name = view_of(record), f"Player {winner + 1}"
    result = view["result"]
    assert view["title"] == result["heading"] == f"{name} wins!"
    at_once = match.format.shut_wins and not turns[-1].score
    how = "the match" if at_once else f"with {totals[winner]}"
    if match.standings.first_tie_break:
        assert f"{name} won the tie-break" in view["sequel"]
    else:
        assert view["sequel"].endswith(f"{name} wins {how}.")
    assert [row["label"] for row in view["scores"] if row["status"] == "winner"] == [name]
    assert result["table"][0]["label"] == name
    for placing in result["table"]:
        if placing["value"] not in ("", "Shut!"):
            shown = numbers_in(f"{placing['value']} {placing['tie_break']}")
            assert sum(shown) == totals[placing["seat"]]
    for row, total in zip(view["scores"], totals, strict=True):
        if row["total"] not in ("", "–"):
            assert sum(numbers_in(f"{row['total']} {row['tie_break']}")) == total
        if row["rounds"] and match.standings.round <= 30:
            assert sum(int(each["points"]) for each in row["rounds"]) == total
    for line in result["lines"]:
        if line.startswith("Only"):
            rivals = {turn.seat for turn in turns if turn.round == turns[-1].round} - {winner}
            assert numbers_in(line) == [min(abs(totals[n] - totals[winner]) for n in rivals)]


@settings(max_examples=60)
@given(mixes.records(mixes.setups(SMALL_BOXES, FORMATS, seats=(2, 5)), most_actions=80))
def test_who_is_said_to_be_out_tied_or_next_is(record):
    for count, (before, after) in enumerate(pairwise(record.replay()), 1):
        if after.standings.turn_count == before.standings.turn_count or after.over:
            continue
        view = view_of(record._replace(log=record.log[:count]), seen=0)
        told = re.split(r"(?<=[.!]) ", view["sequel"])

        def named(ending, told=told):
            return players_in("".join(each for each in told if each.endswith(ending)))

        was_in, still_in = set(before.standings.contenders), set(after.standings.contenders)
        tied = after.standings.first_tie_break and after.standings.round > before.standings.round
        assert named(" next.") == {after.seat}
        assert named(" play on.") == (still_in if tied else set())
        assert named(" out.") == (set() if tied else was_in - still_in)
        assert named("shut the box!") == (set() if after.standings.last.score else {before.seat})


def test_losers_who_go_out_together_are_marked_out():
    view = view_of(on_the_pad(30, 30, 30, 20, 16, 25, seats=3, length="tournament"))
    assert [row["status"] for row in view["scores"]] == ["out", "winner", "out"]


def test_first_to_shut_keeps_no_score():
    view = view_of(scripted(8, seats=2, format=Format(length="first-to-shut")), seen=0)
    assert (view["title"], view["sequel"]) == ("Not this time", "Not this time. Player 2 is next.")
    assert [(row["total"], row["rounds"]) for row in view["scores"]] == [("", [])] * 2


@cache
def naive_best(rules, goal):
    return naive_solver(rules, goal)


def naive_chance_to_win(match):
    """For the last seat of a round, by playing out each score."""

    def prize(score):
        after = match.after_turn(match.standings.last._replace(seat=match.seat, score=score))
        if after.over:
            return int(after.winner == match.seat)
        return Fraction(match.seat in after.contenders, len(after.contenders))

    return naive_solver(match.rules, "win", cache(prize))


def test_the_move_that_is_called_best_is_best_for_the_reason_given():
    reasons = set()
    boxes = SMALL_BOXES | mixes.rules(5, 6)

    @settings(max_examples=100)
    @given(mixes.records(mixes.setups(boxes, FORMATS, seats=(1, 3)), most_actions=30))
    def check(record):
        for count, match in enumerate(record.replay()):
            if match.unplayed_roll:
                view = view_of(record._replace(log=record.log[:count]))
                reasons.add(checked_advice(match, view))

    check()
    assert reasons == {
        "the lowest average",
        "the most points on average",
        "the best chance to shut the box",
        "the best chance to win",
    }


def checked_advice(match, view):
    rules, moves = match.rules, view["moves"]
    picks = [frozenset(move["pick"]["tiles"]) for move in moves]
    assert set(picks) == naive_moves(rules, match.open_tiles, match.unplayed_roll)
    left = [match.open_tiles - pick for pick in picks]
    merits = [
        [naive_best(rules, "shut")(tiles)[0] for tiles in left],
        [-naive_best(rules, "score")(tiles)[1] for tiles in left],
    ]
    if "Chance to win" in view["columns"] and len(match.standings.waiting) == 1:
        chance_to_win = naive_chance_to_win(match)
        merits.append([chance_to_win(tiles)[0] for tiles in left])
    for column, merit in enumerate(merits):
        assert [move["best"][column] for move in moves] == [each == max(merit) for each in merit]
        for move, exact in zip(moves, merit, strict=True):
            shown = Fraction(move["then"]["odds"][column].strip("<>%").replace(",", ""))
            assert abs(shown - (-exact if column == 1 else exact * 100)) <= Fraction(1, 100)
    reason = re.fullmatch(r"Shut .+: it gives you (.+)\.", moves[0]["pick"]["advised"])[1]
    assert moves[0]["best"][0 if "shut" in reason else 2 if "win" in reason else 1]
    return reason


@settings(max_examples=80)
@given(mixes.rules(3, 9), mixes.randoms)
def test_what_is_said_of_a_roll_matches_its_moves(rules, random):
    board = board_of(rules)
    for tiles in [naive_start(rules), *random.choices(naive_positions(rules), k=5)]:
        position = mask_of(tiles)
        for roll in (roll for dice in naive_dice(rules, tiles) for roll in ROLLS[dice]):
            moves = naive_moves(rules, tiles, roll)
            if not moves:
                check_why_dead(narration.why_dead(board, position, roll), rules, tiles, roll)
                continue
            view, prompt = (
                box_view(board, position, roll),
                narration.what_to_shut(board, position, roll),
            )
            if view["adds_up"]:
                assert {sum(move) for move in moves} == {int(view["target"])}
                assert prompt.startswith(f"Shut tiles that make {view['target']}.")
            else:
                assert set(numbers_in(prompt)) == set().union(*moves)
            assert all(view["why"][str(tile)] for tile in tiles - set().union(*moves))


def check_why_dead(reason, rules, tiles, roll):
    said = numbers_in(reason)
    if reason.startswith("No open tiles make"):
        sums = {sum(each) for each in product(*((0, tile) for tile in tiles))}
        assert said[0] not in sums
    elif reason.startswith("There is no open"):
        singles, _, pair = reason.partition(", and ")
        assert not tiles & set(numbers_in(singles))
        assert not pair or not tiles >= set(numbers_in(pair))
    elif "unlucky" in reason:
        assert said == [rules.unlucky] == [sum(roll)]
    elif "first move" in reason:
        assert (said, tiles) == ([rules.first_tile], naive_start(rules))
    else:
        assert reason.startswith(f"These rules allow at most {rules.max_tiles} tile")


@pytest.mark.parametrize("style", ["classic", "product", "young", "exact", "difference"])
def test_a_child_who_does_the_sums_is_never_told_the_answer(style):
    record = scripted("r25", rules=Rules(tiles=12, style=style), sums=False, hints=False)
    view, answer = view_of(record), 10 if style == "product" else 7
    about_other_tiles = [why for tile, why in view["why"].items() if int(tile) != answer]
    for text in (view["target"], view["message"], view["misfit"], *about_other_tiles):
        assert answer not in numbers_in(text), text
    assert not any(move["then"]["odds"] or move["pick"]["advised"] for move in view["moves"])


@pytest.mark.parametrize("scores", [(3,), (8,), (25,), (43,), (2, 14), (20, 14)])
def test_a_good_score_is_ranked_among_perfectly_played_ones(scores):
    chances = solve().distribution()
    matches = product(chances, repeat=len(scores))
    worse = sum(prod(map(chances.get, each)) for each in matches if sum(each) > sum(scores))
    record = on_the_pad(*scores, seats=1, rounds=len(scores), shut_wins=False)
    _verdict, *ranked = view_of(record)["result"]["lines"]
    played = "turns" if len(scores) == 1 else "matches"
    praise = f"Better than {float(worse):.0%} of perfectly played {played}."
    assert ranked == ([praise] if worse >= 0.5 else [])


def test_a_shut_box_is_said_to_be_as_rare_as_it_is():
    assert view_of(scripted(0))["result"]["lines"] == [
        "Even perfect play shuts it only about 1 turn in 10."
    ]


@settings(max_examples=40)
@given(mixes.rules(3, 9), mixes.randoms)
def test_the_roll_that_is_said_to_shut_the_box_does(rules, random):
    board, positions = board_of(rules), naive_positions(rules)
    few_tiles = [tiles for tiles in positions if 0 < len(tiles) <= 2]
    for tiles in [*few_tiles, *random.choices(positions, k=3)]:
        rolls = [roll for dice in naive_dice(rules, tiles) for roll in ROLLS[dice]] if tiles else []
        shutting = [roll for roll in rolls if tiles in naive_moves(rules, tiles, roll)]
        said = narration.shutting_roll(board, mask_of(tiles), True)
        assert bool(said) == bool(shutting)
        if said.startswith("A roll of"):
            assert {sum(roll) for roll in shutting} == set(numbers_in(said))
        elif said.startswith("Dice showing"):
            assert {frozenset(roll) for roll in shutting} == {frozenset(numbers_in(said))}
        elif said:
            assert numbers_in(said) == [sum(tiles)]
        assert not numbers_in(narration.shutting_roll(board, mask_of(tiles), False))
