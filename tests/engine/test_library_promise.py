"""A program that was written for an earlier release's library still works."""

import doctest
from hashlib import sha256
from pathlib import Path

import pytest

import shutbox
from tests.support.fixtures import FIXTURES
from tests.support.releases import run_with

FIRST_PRINTED = "2adffb51a83b05b40cc90792e544232a3d8aaca75d1df99dacf6dca193a9ed7b"
"""The SHA-256 of what the program printed with the first release."""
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
            print(format.length == "rounds" and win_chance(match, rivals="score"))
            match = match.shut(*random.choice(moves)[0]) if moves else match
            print(match.seat, sorted(match.open_tiles), match.totals, match.winner)
"""


def test_a_program_prints_what_it_printed():
    printed = run_with(Path(shutbox.__file__).parents[1], PROGRAM)
    assert sha256(printed.encode()).hexdigest() == FIRST_PRINTED
    assert printed.count("\n") > 500


@pytest.mark.parametrize("manual", ["library-v1.md", "library-ceb9ddb.md"])
def test_the_examples_in_an_earlier_manual_still_run(manual):
    text = (FIXTURES / manual).read_text("utf-8").replace("```", "")
    # The module that defines a class was never public.
    text = text.replace("shutbox.moves.IllegalMove", "shutbox.IllegalMove")
    examples = doctest.DocTestParser().get_doctest(text, {}, manual, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted
