"""The two promises, held against each earlier release's own engine and manual."""

import doctest
import json
from pathlib import Path
from random import Random

import pytest

import shutbox
from shutbox.formats import share
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.game.games import GAMES
from shutbox.variants import SETTINGS
from tests.support.fixtures import FIXTURES
from tests.support.matches import EVERY_FORMAT, EVERY_RULES, random_record
from tests.support.releases import FIRST, LAST, replies_of, run_with

EACH_RELEASE = pytest.mark.parametrize("release", [FIRST, LAST], ids=lambda each: each.commit)
PROGRAM = """
from random import Random
from shutbox import *

random, at_random = Random(1), Strategy(lambda open_tiles, roll, legal: legal, lambda tiles: 1)
for settings in [(), (6, "thai"), (7, "young", "total-six"), (8, "classic", "never", 2, "digital")]:
    rules = Rules(*settings)
    best = solve(rules, random.choice(["score", "shut"]))
    print(tuple(best.odds()), best.distribution(), score_distribution(rules, at_random))
    for format in [Format(), Format("rounds", 2, 45, False), Format("tournament", 1, 30)]:
        match = Match.start(rules, format, ["Ann", "Bo", "Cy"])
        while not match.over:
            counts = [count for count, _ in best.dice(match.open_tiles)]
            roll = [random.randint(1, 6) for _ in range(random.choice(counts))]
            moves = best.moves(match.open_tiles, roll)
            match = match.roll(*roll)
            print(counts, [(sorted(tiles), *odds) for tiles, odds in moves])
            print(format.length == "rounds" and win_chance(match))
            match = match.shut(*random.choice(moves)[0]) if moves else match
            print(match.seat, sorted(match.open_tiles), match.totals, match.winner)
"""


def playing(stored):
    return {"call": "play", "record": stored, "seen": 0, "actions": []}


def test_a_program_prints_what_it_printed():
    printed = run_with(Path(shutbox.__file__).parents[1], PROGRAM)
    assert printed == run_with(FIRST.engine, PROGRAM) == run_with(LAST.engine, PROGRAM)
    assert printed.count("\n") > 500


@EACH_RELEASE
def test_the_examples_in_its_manual_still_run(release):
    text = release.manual.read_text("utf-8").replace("```", "")
    # The module that defines a class was never public.
    text = text.replace("shutbox.moves.IllegalMove", "shutbox.IllegalMove")
    examples = doctest.DocTestParser().get_doctest(text, {}, release.manual.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


def test_a_match_that_uses_nothing_new_is_stored_and_shared_as_it_was():
    random = Random(1)
    seats = [Seat(), Seat("Åsa"), Seat("Åsa"), Seat(kind="computer"), Seat("Bo", "remote")]
    setups = [
        Setup(rules, format, tuple(random.sample(seats, 3)), "shut", random.choice(["site", "own"]))
        for format in EVERY_FORMAT[:7]
        for rules in random.sample([each for each in EVERY_RULES if each.tiles == 9], 2)
    ]
    records = [random_record(setup, random, most_actions=60) for setup in setups]
    replies = replies_of(FIRST, [playing(record.to_json()) for record in records])
    for record, reply in zip(records, replies, strict=True):
        assert json.dumps(reply["record"]) == json.dumps(record.to_json())
        assert Record.from_json(reply["record"]) == record
        assert (reply["view"]["phase"] == "match-over") == record.played().match.over
    (shared,) = replies_of(FIRST, [{"call": "open-shared", "packed": share.pack(records[0])}])
    assert "error" not in shared


def test_the_first_release_plays_every_variant_marked_as_version_1_and_no_other():
    setups = [
        *(Setup(game.rules, game.format) for game in GAMES.values()),
        *(
            Setup().with_values({field: variant.value})
            for field, setting in SETTINGS.items()
            for variant in setting.offered
        ),
    ]
    setups = [setup for setup in dict.fromkeys(setups) if setup.rules.tiles != 12]
    replies = replies_of(FIRST, [playing(Record("a", 0, each).to_json()) for each in setups])
    for setup, reply in zip(setups, replies, strict=True):
        assert reply.get("error", {}).get("kind") == ("newer" if setup.version > 1 else None)


def test_the_first_release_calls_every_version_2_record_newer_and_not_damaged():
    samples = json.loads((FIXTURES / "records-v2.json").read_text("utf-8")).values()
    replies = replies_of(FIRST, [playing(sample["record"]) for sample in samples])
    assert [reply["error"]["kind"] for reply in replies] == ["newer"] * len(samples)


def test_the_last_release_opens_every_named_game_as_it_is_stored_now_or_calls_it_newer():
    random = Random(2)
    seats = (Seat("Åsa"), Seat(kind="gentle"))
    setups = [Setup(game.rules, game.format, seats) for game in GAMES.values()]
    records = [random_record(setup, random, most_actions=20).to_json() for setup in setups]
    script = """
import json
from shutbox.formats.record import NewerRecord, Record
for line in sys.stdin:
    try:
        print(json.dumps(Record.from_json(json.loads(line)).played().record.to_json()))
    except NewerRecord:
        print("null")
"""
    printed = run_with(LAST.engine, script, "\n".join(map(json.dumps, records)))
    for record, line in zip(records, printed.splitlines(), strict=True):
        assert json.loads(line) == (record if record["version"] <= 2 else None)


def test_every_match_that_the_last_release_exported_is_stored_again_unchanged():
    exported = json.loads((FIXTURES / "history-ceb9ddb.json").read_text("utf-8"))["matches"]
    assert len(exported) == 8
    for stored in exported:
        played = Record.from_json(stored).played()
        assert played.match.over
        assert played.record.to_json() == stored
