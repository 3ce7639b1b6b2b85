"""Every line about what a player needs, against the outcome of each possible score."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format, Rules
from shutbox.game.match import Side
from shutbox.web.play.needs import need
from shutbox.web.words import Who
from tests.support import mixes
from tests.support.matches import EVERY_FORMAT, on_the_pad, view_of
from tests.support.runs import is_full_run

NEEDS = re.compile(
    r"Ann needs (?:a shut box|(?P<bound>\d+) or (?P<side>less|more)) "
    r"to (?P<prize>[a-z ]+?)(?: (?P<limit>\d+))?\.(?: (?P<level>\d+) ties\.)?"
)
AIMS = re.compile(
    r"(Tie-break: )?(Low|low|high)est (total|score) wins.*|Reach \d+ and you’re out\.|"
    r"First to shut the box wins\.|Score what you shut\. Race to \d+\."
)


@pytest.mark.parametrize(
    ("record", "line"),
    [
        (on_the_pad(22, 43, 43, length="tournament"), "needs 21 or less to win. 22 ties."),
        (on_the_pad(), "Lowest score wins."),
        (on_the_pad(rounds=2), "Lowest total wins."),
        (on_the_pad(8), "needs 7 or less to win. 8 ties."),
        (on_the_pad(1), "needs a shut box to win. 1 ties."),
        (on_the_pad(0, shut_wins=False), "needs a shut box to tie."),
        (on_the_pad(8, seats=3), "needs 7 or less to set the score to beat. 8 ties."),
        (
            on_the_pad(20, 20, 1, 8, seats=3, rounds=2),
            "7 or less to set the score to beat. 8 ties.",
        ),
        (on_the_pad(8, 30, 8, length="tournament"), "needs 14 or less to stay in."),
        (on_the_pad(1, 40, 1, rounds=2), "needs a shut box to win."),
        (on_the_pad(1, 40, 1, rounds=2, shut_wins=False), "can’t win now."),
        (on_the_pad(40, 1, 40, rounds=2), "can’t lose now."),
        (on_the_pad(15, 5, 15, length="race", limit=60), "needs 21 or more to win. 20 ties."),
        (on_the_pad(0, 9, 9, shut_doubles=True, seats=4), "needs a shut box to tie."),
    ],
)
def test_the_line(record, line):
    assert view_of(record)["need"].endswith(line)


@pytest.mark.parametrize(
    ("format", "rules", "line"),
    [
        ({}, Rules(), "Low score wins. Can you beat 11?"),
        ({"rounds": 5}, Rules(), "Low score wins. Can you beat 55?"),
        ({}, Rules(scoring="digital"), "Low score wins. Can you beat 14,761?"),
        ({"length": "first-to-shut"}, Rules(), "How soon can you shut the box?"),
        ({"length": "to-limit", "limit": 100}, Rules(), "How long can you stay under 100?"),
    ],
)
def test_a_lone_player_is_given_an_aim(format, rules, line):
    assert view_of(on_the_pad(seats=1, rules=rules, **format))["need"] == line


def test_every_line_is_true_of_every_score():
    formats = st.sampled_from([*EVERY_FORMAT, Format(shut_wins=False)]) | mixes.formats
    boxes = st.sampled_from([Rules(), Rules(tiles=5), Rules(tiles=5, scoring="digital")])
    setups = st.one_of(
        mixes.setups(boxes, formats, seats=(2, 4), dice=dice) for dice in ("pad", "site")
    )
    claims = set()

    @settings(max_examples=600 if is_full_run() else 200)
    @given(mixes.records(setups, most_actions=60))
    def check(record):
        for match in {match.standings: match for match in record.replay()}.values():
            if not match.over:
                claims.add(checked_claim(match, need(match, Who("Ann", 0), True)))

    check()
    assert claims >= {
        *("win", "tie", "stay in", "set the score to beat"),
        *("stay under", "reach", "can’t win", "can’t lose", "done enough"),
    }


def checked_claim(match, line):
    seat, board, race = match.seat, match.board, match.format.length == "race"
    untouched = replace(match, sides=(Side(board.start),) * len(match.names))
    outcomes = {score: untouched.write_down(score) for score in board.scores}
    if line == "Ann can’t lose now.":
        assert {after.winner for after in outcomes.values()} == {seat}
        return "can’t lose"
    if line == "Ann can’t win now.":
        assert all(winner_if_the_rest_do_badly(after) != seat for after in outcomes.values())
        return "can’t win"
    if line.startswith("Ann has done enough"):
        standing = board.score(match.position)
        reachable = [after for score, after in outcomes.items() if score <= standing]
        for after in reachable:
            stays_in = "stay in" in line and "stay in" in prizes(match, after)
            assert after.winner == seat or stays_in, line
        return "done enough"
    if AIMS.fullmatch(line):
        assert ("ighest" in line or "Race" in line) == race
        return ""
    said = NEEDS.fullmatch(line)
    assert said, line
    for score, after in outcomes.items():
        points = board.full_score - score if race else score
        if said["bound"]:
            assert said["side"] == ("more" if race else "less")
            enough = points >= int(said["bound"]) if race else points <= int(said["bound"])
        else:
            enough = score == 0
        gained = prizes(match, after)
        assert enough == (after.winner == seat or said["prize"] in gained), (line, score)
        if said["level"] == str(points):
            assert "draw level" in gained, (line, score)
    assert said["limit"] in (None, str(match.format.limit))
    return said["prize"]


def prizes(match, after):
    """What the seat on turn has gained by its score, short of winning."""
    seat, standings = match.seat, match.standings
    sign = -1 if match.format.length == "race" else 1
    finished = set(standings.contenders) - set(standings.waiting)
    best = min((sign * after.totals[each] for each in finished), default=None)
    own, plays_on = after.totals[seat], not after.over and seat in after.standings.contenders
    leads = best is not None and sign * own < best
    gained = {
        "tie": plays_on and bool(after.standings.first_tie_break),
        "stay in": plays_on,
        "set the score to beat": leads,
        "draw level": sign * own == best,
        "stay under": own < match.format.limit,
        "reach": own >= match.format.limit,
    }
    return {prize for prize, holds in gained.items() if holds}


def winner_if_the_rest_do_badly(match):
    for _ in match.standings.waiting:
        if not match.over:
            match = match.write_down(match.board.full_score)
    return match.winner
