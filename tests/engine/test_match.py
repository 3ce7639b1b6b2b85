import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format, IllegalMove, Match, Rules
from shutbox.formats.record import Record
from tests.support import mixes
from tests.support.matches import EVERY_FORMAT, EVERY_RULES, play, start
from tests.support.naive import naive_score, naive_start
from tests.support.runs import is_full_run

ANY_RULES = st.sampled_from([*EVERY_RULES, Rules(rows=2)]) | mixes.rules(most_tiles=12)


def test_a_dead_roll_passes_the_box():
    before = start().roll(1, 1).shut(2)
    after = before.roll(1, 1)
    assert (after.seat, after.totals, after.open_tiles) == (1, (43, 0), set(range(1, 10)))
    assert (before.seat, before.totals, 2 in before.open_tiles) == (0, (0, 0), False)


@pytest.mark.parametrize(
    ("match", "turns", "winner", "totals"),
    [
        (start(), [43, 8], 1, (43, 8)),
        (start(rounds=2), [8, 24, 43, 24], 1, (51, 48)),
        (start(rounds=5), [43, 8, 0], 0, (43, 8)),
        (start(rounds=2, shut_wins=False), [43, 8, 0, 8], 1, (43, 16)),
        (start(shut_wins=False), [0, 0, 24, 8], 1, (24, 8)),
        (start(3), [8, 43, 8, 24, 24, 43, 8], 2, (75, 43, 40)),
        (start(), [8, 8, 0], 0, (8, 8)),
        (start(3, length="tournament"), [43, 8, 8, 8, 43, 8], 2, (51, 51, 16)),
        (start(3, length="tournament"), [43, 8, 8, 8, 8, 8, 43, 8], 2, (51, 59, 24)),
        (start(length="tournament"), [43, 24, 24, 24], 1, (67, 48)),
        (start(length="tournament", limit=43), [43, 24], 1, (43, 24)),
        (start(3, length="tournament"), [24, 24, 43, 24, 24, 43, 24, 8], 1, (72, 56, 86)),
        (start(length="tournament"), [43, 8, 0], 0, (43, 8)),
        (start(1, length="tournament", shut_wins=False), [8, 0, 24, 24], 0, (56,)),
        (start(length="first-to-shut", shut_wins=False), [8, 43, 8, 0], 1, (16, 43)),
        (start(1, length="first-to-shut"), [8, 43, 0], 0, (51,)),
        (start(3, rounds=2), [8, "r11 s2 x", 24, 43, 8], 2, (51, 0, 32)),
        (start(length="tournament"), [8, "x"], 0, (8, 0)),
        (start(), ["x", "x"], None, (0, 0)),
        (start(3), [8, "r11 x0", "s2 r11", 24], 2, (8, 43, 24)),
    ],
    ids=[
        "one round",
        "lowest total",
        "shutting wins at once",
        "shutting scores 0",
        "two shut boxes tie",
        "only the tied play on, until it breaks",
        "shutting wins a tie-break",
        "last one left",
        "those who are out are skipped",
        "all out together",
        "reaching the limit is out",
        "all out together and tied",
        "shutting wins a tournament",
        "solo tournament",
        "first to shut",
        "solo first to shut",
        "a leaver is skipped and cannot win",
        "a leaver ends a tournament",
        "everyone leaves",
        "a leader who leaves out of turn cannot win",
    ],
)
def test_rulings(match, turns, winner, totals):
    assert not play(match, *turns[:-1]).over
    ended = play(match, *turns)
    assert (ended.over, ended.winner, ended.totals) == (True, winner, totals)


@pytest.mark.parametrize(
    ("scoring", "score"), [("golf", 23), ("missionary", 3), ("digital", 11012)]
)
def test_scoring(scoring, score):
    log = "r56 s11 r45 s9 r44 s8 r34 s7 r56 s5+6 r45 s2+3+4 r11"
    assert play(start(1, Rules(tiles=12, scoring=scoring)), log).totals == (score,)


HIGH_DOWN = "r45 s9 r44 s8 r34 s7"


@pytest.mark.parametrize(
    ("rules", "log", "cause"),
    [
        (Rules(), "s9", "roll before"),
        (Rules(), "r45 r45", "shut tiles for the roll of 4 and 5 first"),
        (Rules(), "r45 s8", "the roll is 9"),
        (Rules(), "r45 s9 r45 s9", "tile 9 is already shut"),
        (Rules(), "r44 s4+4", "tile 4 is named twice"),
        (Rules(), "r55 s10", "no tile 10"),
        (Rules(), "r70", "not 7"),
        (Rules(), "r3", "every tile above 6"),
        (Rules(tiles=12), f"{HIGH_DOWN} r3", "every tile above 6"),
        (Rules(one_die="never"), f"{HIGH_DOWN} r3", "always use two dice"),
        (Rules(one_die="total-six"), f"{HIGH_DOWN} r3", "6 or less"),
        (Rules(one_die="total-six"), f"{HIGH_DOWN} r56 s5+6 r22 s4 r33", "call for one die"),
        (Rules(max_tiles=2), "r45 s2+3+4", "at most 2"),
        (Rules(style="thai"), "r23 s2+3", "shuts 5, 3 or 2"),
        (Rules(style="young"), "r33 s1+5", "shuts 6 or 3"),
        (Rules(), "x3", "not in the match"),
        (Rules(), "r11 s2 r11 r11", "the match is over"),
    ],
)
def test_illegal_actions_say_why(rules, log, cause):
    with pytest.raises(IllegalMove, match=cause):
        play(start(1, rules), log)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda: Format(rounds=21), "from 1 to 20"),
        (lambda: Format(length="forever"), "not 'forever'"),
        (lambda: Format(shut_wins=1), "shut_wins"),
        (lambda: start(21), "1 to 20 seats, not 21"),
        (lambda: Match.start(Rules(), Format(), "Ann"), "list of strings"),
    ],
)
def test_bad_settings_say_why(bad, cause):
    with pytest.raises(ValueError, match=cause):
        bad()


@pytest.mark.parametrize("format", EVERY_FORMAT, ids=lambda format: format.length)
@settings(max_examples=15 if is_full_run() else 5)
@given(data=st.data())
def test_random_matches_keep_the_invariants(format, data):
    setups = mixes.setups(ANY_RULES, st.just(format), seats=(1, 6))
    check_invariants(data.draw(mixes.records(setups, most_actions=400)).played())


@settings(max_examples=60 if is_full_run() else 12)
@given(mixes.records(mixes.setups(ANY_RULES, seats=(1, 6)), most_actions=60))
def test_a_match_survives_saving_after_any_action(record):
    for count, match in enumerate(record.replay()):
        saved = json.dumps(record._replace(log=record.log[:count]).to_json())
        assert Record.from_json(json.loads(saved)).played().match == match
    check_invariants(record.played())


def check_invariants(played):
    match, turns = played.match, played.turns
    format, seats = match.format, range(len(match.names))
    full = naive_score(match.rules, naive_start(match.rules))
    doubled = {turn.round for turn in turns if format.shut_doubles and not turn.score}

    def points(turn):
        plain = full - turn.score if format.length == "race" else turn.score
        return plain * (2 if turn.score and turn.round in doubled else 1)

    assert match.totals == tuple(sum(points(t) for t in turns if t.seat == seat) for seat in seats)
    order = [(turn.round, turn.seat) for turn in turns]
    assert len(order) == len(set(order))
    assert order == sorted(order, key=lambda each: each[0] if format.passing == "roll" else each)
    for turn in turns:
        left = {tile for tile in range(1, 20) if turn.left_open >> (tile - 1) & 1}
        assert turn.score == naive_score(match.rules, left)
    assert (match.winner is not None) == match.over
    if format.shut_wins and any(turn.score == 0 for turn in turns):
        assert (turns[-1].score, match.winner) == (0, turns[-1].seat)
    elif match.over:
        sign = -1 if format.length == "race" else 1
        rivals = [t.seat for t in turns if t.round == turns[-1].round and t.seat != match.winner]
        assert all(sign * match.totals[match.winner] < sign * match.totals[each] for each in rivals)
