"""Every line about what a player needs, against the outcome of each possible score."""

import re
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from shutbox import Format, Rules
from shutbox.analysis.solver import solve
from shutbox.formats.record import DAY_SETUP, Action, Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.game.daily import Day
from shutbox.game.match import Side
from shutbox.game.prospects import is_decided
from shutbox.game.tiles import tiles_of
from shutbox.variants import SETTINGS
from shutbox.web.play.needs import need
from shutbox.web.play.target import challenge, target_of, verdict
from shutbox.web.words import Who
from tests.support.matches import (
    can_be_played,
    on_the_pad,
    random_action,
    random_record,
    random_score,
    scripted,
    solve_fully,
    view_of,
)
from tests.support.runs import is_full_run

PASSINGS = [variant.value for variant in SETTINGS["passing"].offered]
CLAIMS = {
    "rounds": ["win", "tie", "set the score to beat", "can’t win", "can’t lose", "done enough"],
    "tournament": ["win", "stay in", "stay under", "done enough"],
    "first-to-shut": [],
    "to-limit": ["win", "stay under"],
    "race": ["win", "reach"],
}
"""By length, the kinds of line that its seeded matches must meet."""
_TARGET, _ALLOWED = r"(?:beat|match perfect play’s) (?P<target>\d+)", r"(?P<allowed>\d+)"
CHALLENGES = {
    "opening": rf"Low score wins\. Can you {_TARGET}\?|Perfect play scores (?P<perfect>\d+) .*",
    "rounds left": rf"To {_TARGET} score {_ALLOWED} or less in the rounds that are left\.",
    "last round": rf"You need {_ALLOWED} or less to {_TARGET}\.",
    "get down": rf"Get down to {_ALLOWED} to {_TARGET}\.",
    "only by shutting": rf"Only shutting the box can {_TARGET} now\.",
    "done": r"You have (?:beaten|matched perfect play’s) (?P<target>\d+) already!.*",
    "out of reach": "",
}
"""Each without its commas."""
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


def test_no_score_to_beat_is_offered_when_a_rival_who_is_rolling_is_already_below_it():
    # The first seat ends on 43. The third then stands on 36, and the second on 33.
    log = "r11 s2 r66 s3+9 r45 s9 r11"
    record = scripted(log, seats=3, format=Format(passing="roll"))
    assert view_of(record)["need"] == "Lowest score wins."


def test_no_score_to_beat_is_offered_when_a_rival_to_come_cannot_do_worse():
    record = on_the_pad(40, 40, 1, 40, 40, 1, 40, seats=3, rounds=3)
    assert view_of(record)["need"] == "Lowest total wins."


def moments(passing, length, seats, count, dice="site"):
    """Every moment of some seeded matches, on boxes small enough to be shut often."""
    random = Random(f"{passing} {length} {seats} {dice}")
    for _ in range(count * (3 if is_full_run() else 1)):
        rules = random.choice([Rules(), Rules(tiles=5), Rules(tiles=5, scoring="digital")])
        wins, doubles = random.choice([(True, False), (False, False), (False, True)])
        rounds, limit = random.randint(1, 3), random.randint(5, 60)
        format = Format(length, rounds, limit, wins, shut_doubles=doubles, passing=passing)
        if not can_be_played(rules, format):
            continue
        setup = Setup(rules, format, (Seat(),) * random.choice(seats), dice=dice)
        choose = random_score if dice == "pad" else random_action
        record = random_record(setup, random, choose, most_actions=60)
        played = record._replace(log=()).played()
        for action in record.log:
            yield played
            played = played.then(action)


@pytest.mark.parametrize("passing", PASSINGS)
@pytest.mark.parametrize("length", CLAIMS)
def test_every_line_is_true_of_every_score(length, passing):
    claims, checked = set(), set()
    for dice in ("site", "pad"):
        for played in moments(
            passing, length, (2, 2, 3, 4), 60 if length == "rounds" else 15, dice
        ):
            match = played.match
            line = need(match, Who("Ann", 0), True)
            # Most lines stand for a whole turn, whatever the tiles.
            tiles = [side.position for side in match.sides if re.search("enough|to beat", line)]
            if (
                moment := (match.rules, match.format, match.standings, line, *tiles)
            ) not in checked:
                checked.add(moment)
                claims.add(checked_claim(match, line))
    assert claims >= {"", *CLAIMS[length]}


def test_every_length_is_checked():
    assert list(CLAIMS) == [variant.value for variant in SETTINGS["length"].offered]


@pytest.mark.parametrize("passing", PASSINGS)
@pytest.mark.parametrize("length", CLAIMS)
def test_a_match_is_decided_when_no_score_within_reach_can_change_it(length, passing):
    answers = set()
    for played in moments(passing, length, (2, 2, 3), 20 if length == "tournament" else 8):
        match = played.match
        if match.unplayed_roll:
            continue
        standing = match.board.score(match.position)
        ends = [ending_on(match, score) for score in match.board.scores if score <= standing]
        wins = all(after.winner == match.seat for after in ends)
        loses = all(is_out(match, after) for after in ends)
        assert is_decided(match) == (wins or loses), played.record
        answers.add(is_decided(match))
    assert answers == ({False} if length == "first-to-shut" else {False, True})


def is_out(match, after):
    if after.over:
        return after.winner != match.seat
    return match.seat not in after.standings.contenders


@pytest.mark.parametrize(
    ("turns", "hurries"), [((24,), False), ((24, "r66 s3+9 r56 s4+7"), True), ((0,), False)]
)
def test_the_computer_hurries_once_the_match_is_decided(turns, hurries):
    seats = (Seat(), Seat(kind="computer"))
    record = scripted(*turns, seats=seats, format=Format(shut_wins=False))
    solve_fully(record)
    assert view_of(record)["computer"]["hurries"] == hurries


@pytest.mark.parametrize("passing", PASSINGS)
@pytest.mark.parametrize("length", CLAIMS)
def test_every_challenge_to_a_lone_player_agrees_with_the_verdict(length, passing):
    claims = {
        checked_challenge(played)
        for played in moments(passing, length, (1,), 70 if length == "rounds" else 5)
    }
    assert claims == (set(CHALLENGES) if length == "rounds" else {"aim"})


def test_every_challenge_in_a_days_box_is_true_of_the_total():
    claims = set()
    for day in range(1, 5):
        played = Record("day", 0, DAY_SETUP, day=Day(date(2027, 1, day), 0)).played()
        while not played.match.over:
            claims.add(checked_challenge(played))
            played = played.then(best_action_of_the_day(played))
    assert claims >= {"opening", "get down", "rounds left", "last round", "done"}


def best_action_of_the_day(played):
    match = played.match
    costs = solve(match.rules).plan.costs(match.position, match.unplayed_roll)
    best = min(costs, key=costs.get)
    if match.unplayed_roll:
        return Action("shut", tiles_of(best))
    return Action("roll", played.record.given_roll(match, best))


def checked_challenge(played):
    match, line = played.match, challenge(played, True)
    if match.format.length != "rounds":
        assert line == (match.recipe.solo_aim or match.recipe.aim).format(limit=match.format.limit)
        return "aim"
    ((claim, said),) = [
        (claim, said.groupdict())
        for claim, pattern in CHALLENGES.items()
        if (said := re.fullmatch(pattern, line.replace(",", "")))
    ]
    target, standing = target_of(played.record), match.board.score(match.position)
    assert int(said.get("target") or said.get("perfect") or target) == target
    for score in match.board.scores:
        after = ending_on(match, score)
        # A day's target is to be matched, and any other is to be beaten.
        will_do = after.totals[0] < target + bool(played.record.day)
        if "allowed" in said:
            assert will_do == (score <= int(said["allowed"])), (line, score)
        elif claim == "done":
            assert will_do or score > standing, (line, score)
        elif claim != "opening":
            assert will_do == (claim == "only by shutting" and not score), (line, score)
        if after.over and score and not played.record.day:
            mood = verdict(played._replace(match=after), Who("Ann", 0)).mood
            assert (mood == "won") == will_do, (line, score)
        assert after.over or claim not in ("done", "get down", "last round")
    assert claim != "get down" or standing > int(said["allowed"])
    return claim


def ending_on(match, score):
    """The match once the seat on turn has scored this. The other seats keep their tiles."""
    sides = list(match.sides)
    sides[match.seat] = Side(match.position)
    return replace(match, sides=tuple(sides)).write_down(score)


def checked_claim(match, line):
    seat, board, race = match.seat, match.board, match.format.length == "race"
    if AIMS.fullmatch(line):
        assert ("ighest" in line or "Race" in line) == race
        return ""
    outcomes = {score: ending_on(match, score) for score in board.scores}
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
        if enough and said["prize"] == "set the score to beat":
            assert leads_if_the_rest_stop_now(match, after), (line, score)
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


def with_the_round_finished(match):
    """Every seat that has yet to finish shuts nothing more."""
    for _ in match.standings.waiting:
        if not match.over:
            match = ending_on(match, match.board.score(match.position))
    return match


def leads_if_the_rest_stop_now(match, after):
    return with_the_round_finished(after).winner == match.seat


def winner_if_the_rest_do_badly(match):
    return with_the_round_finished(match).winner
