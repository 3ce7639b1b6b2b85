"""The public library, and the manual's pages about it and about the rules."""

import doctest
import inspect
import json
import pickle
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from datetime import date
from hashlib import sha256
from pathlib import Path

import pytest

import shutbox
from shutbox import Format, IllegalMove, Rules, Solution, solve
from shutbox.formats.record import Record
from shutbox.formats.setup import Setup
from shutbox.game.daily import Day
from shutbox.game.games import GAMES
from shutbox.variants import MATCH_SETTINGS, TURN_SETTINGS
from tests.support.releases import run_with

ROOT = Path(__file__).parents[2]

USING_THE_NEW_VARIANT = """
import doctest, json
from shutbox.cli.main import main
from shutbox.formats.setup import Setup
from shutbox.formats.record import Record
from shutbox.web.study import advisor
from shutbox.web.setup import choices
from shutbox.web.play import calls

examples = doctest.DocTestParser().get_doctest(sys.stdin.read(), {}, "", None, 0)
assert doctest.DocTestRunner().run(examples, out=sys.stderr.write) == (0, 4)

choice = {"way": "link", "rules": "doubles=dead", "rounds": None, "dice": "site"}
seats = Setup().to_json()["seats"]
start = {"do": "start", "id": "a", "started": 1, "choice": choice | {"seats": seats}}
plain = Record("a", 0, Setup()).to_json()
reply = calls.act(plain, 0, [start, {"do": "roll", "dice": [3, 3]}])
assert Record.from_json(reply["record"]).setup.rules.doubles == "dead"
assert reply["view"]["message"] == "You rolled 3 and 3. A double ends the turn."
assert reply["view"]["result"]["link"] == "tiles=9&doubles=dead"
assert "Rolling a double" in json.dumps(choices.menu(plain["setup"]))
assert "ead doubles" in json.dumps(advisor.advise("doubles=dead&roll=3,4"))
main(["odds", "--doubles", "dead"])
"""


def manual(page):
    return (ROOT / page).read_text("utf-8")


def section(page, heading):
    return manual(page).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_public_names_are_the_documented_ones():
    names = section("docs/library.md", "Names")
    assert sorted(re.findall(r"^\| `(\w+)", names, re.MULTILINE)) == sorted(shutbox.__all__)


@pytest.mark.parametrize("settings", [Rules, Format])
def test_later_fields_are_keyword_only_and_documented(settings):
    bare = [
        each.replace(annotation=each.empty, default=each.empty)
        for each in inspect.signature(settings).parameters.values()
    ]
    assert f"`{settings.__name__}{inspect.Signature(bare)}`" in manual("docs/library.md")


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_examples_in_the_docs(page):
    examples = doctest.DocTestParser().get_doctest(
        manual(page).replace("```", ""), {}, page, page, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


def test_the_declared_defaults_are_the_fields_own():
    for settings, declared in ((Rules, TURN_SETTINGS), (Format, MATCH_SETTINGS)):
        defaults = {each.name: each.default for each in fields(settings)}
        assert defaults == {each.field: each.default for each in declared}


def test_settings_are_plain_values():
    rules = Rules(start=[4, 5, 6], unlucky=7)
    assert pickle.loads(pickle.dumps(rules)) == rules == eval(repr(rules))
    assert replace(Rules(max_tiles=2), style="thai") == Rules(style="thai")
    assert isinstance(solve(rules), Solution)


@pytest.mark.parametrize(
    ("rules", "total", "roll"),
    [
        (Rules(), 7, (3, 4)),
        (Rules(), 1, (1,)),
        (Rules(unlucky=7), 7, (1, 6)),
        (Rules(style="exact", one_die="always"), 3, (3,)),
    ],
)
def test_a_bare_total_gives_the_moves_of_its_roll(rules, total, roll):
    assert solve(rules).moves({1, 2, 3, 4}, total) == solve(rules).moves({1, 2, 3, 4}, roll)


@pytest.mark.parametrize(
    ("rules", "total", "cause"),
    [
        (Rules(), 13, "two dice cannot make 13"),
        (Rules(one_die="always"), 7, "the one die .* cannot make 7"),
        (Rules(style="product"), 12, "give both"),
        (Rules(unlucky=4), 4, "give both"),
    ],
)
def test_a_total_that_is_impossible_or_not_enough_is_refused(rules, total, cause):
    with pytest.raises(IllegalMove, match=cause):
        solve(rules).moves({1, 2, 3, 4}, total)


def test_the_rules_page_has_every_setting_and_named_game():
    page = manual("docs/variants.md")
    for setting in (*TURN_SETTINGS, *MATCH_SETTINGS):
        words = [each.value for each in setting.offered if isinstance(each.value, str)]
        assert all(f"| `{word}` |" in page for word in (setting.field, *words)), setting.field
    rows = re.findall(
        r"^\| ([^|]+) \| `(.+)` \|$", section("docs/variants.md", "Named games"), re.M
    )
    written = {name: Setup().with_values(eval(f"dict({values})")) for name, values in rows}
    assert written | {"Standard": Setup()} == {
        game.name: Setup(game.rules, game.format) for game in GAMES.values()
    }


def test_the_worked_example_adds_a_variant_everywhere(tmp_path):
    lesson = section("docs/variants.md", "Adding a variant")
    package = shutil.copytree(ROOT / "shutbox", tmp_path / "shutbox")
    (package / "variants" / "doubles.py").write_text(*blocks(lesson, "python"), "utf-8")
    listing = package / "variants" / "__init__.py"
    for after, added in re.findall(r"^ (.*\n)\+(.*\n)", *blocks(lesson, "diff"), re.MULTILINE):
        listing.write_text(listing.read_text().replace(after, after + added))
    assert "dead doubles" in run_with(tmp_path, USING_THE_NEW_VARIANT, *blocks(lesson, "pycon"))


def test_the_formats_page_shows_a_real_record_and_the_days_real_dice():
    examples = map(json.loads, blocks(manual("docs/formats.md"), "json"))
    (record,) = (example for example in examples if "log" in example)
    assert Record.from_json(record).played().record.to_json() == record
    assert "`shutbox day|DATE|ROUND|NUMBER`" in manual("docs/formats.md")
    first, second = Day(date(2026, 12, 20), 0).roll(2, 3)
    digest = sha256(b"shutbox day|2026-12-20|2|3").hexdigest()
    assert int(digest, 16) % 36 == 6 * (first - 1) + (second - 1)


def test_threads_can_share_a_solution():
    rules = Rules(tiles=10, unlucky=12)

    def ask(_):
        best = solve(rules)
        return best.odds(), best.distribution()

    solve(rules)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            answers = list(threads.map(ask, range(4)))
    finally:
        sys.setswitchinterval(usual)
    alone = Solution(rules, "score")
    assert answers == [(alone.odds(), alone.distribution())] * 4
    assert sum(alone.distribution().values()) == 1
