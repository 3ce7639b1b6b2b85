"""The odds page and its files."""

import csv
import doctest
import json
import shlex
from fractions import Fraction
from functools import cache
from math import log

import pytest

from shutbox import Rules, solve
from shutbox.cli.main import main
from shutbox.formats.links import rules_from
from shutbox.game.games import GAMES, rules_name
from shutbox.game.rules import RULE_FIELDS
from tests.support.fixtures import FIXTURES
from tests.support.matches import EVERY_RULES
from tests.support.pages import RELEASED, fields, page_at, rows
from tests.support.runs import is_full_run


@pytest.fixture(scope="module")
def page(dist):
    return page_at(dist, "odds/")


@pytest.fixture(scope="module")
def as_json(dist):
    return json.loads((dist / "odds" / "odds.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def checked_rules():
    """The rule sets that are solved again, to compare with what the build wrote."""
    named = {game.rules for game in GAMES.values()}
    return named | set(EVERY_RULES if is_full_run() else EVERY_RULES[::17])


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def rules_of(row):
    return Rules(**{name: row[name] for name in RULE_FIELDS})


@cache
def odds(rules, goal):
    return solve(rules, goal).odds()


def cells(rules):
    both = [odds(rules, goal) for goal in ("shut", "score")]
    return [
        text for chance, mean in both for text in (f"{float(chance):.2%}", f"{float(mean):,.2f}")
    ]


def test_every_row_and_column_of_the_first_release_keeps_its_place(dist, page):
    before, now = read_csv(FIXTURES / "odds-v1.csv"), read_csv(dist / "odds" / "odds.csv")
    assert [row[: len(before[0])] for row in now[: len(before)]] == before
    on_page = {" | ".join(row) for row in rows(page)}
    assert len(RELEASED["odds_rows"]) > len(EVERY_RULES)
    assert [row for row in RELEASED["odds_rows"] if row not in on_page] == []


def test_the_two_files_agree(dist, as_json):
    def text(value):
        if isinstance(value, list):
            return "; ".join(map(str, value))
        return "" if value is None else str(value)

    names, *lines = read_csv(dist / "odds" / "odds.csv")
    assert [dict(zip(names, line, strict=True)) for line in lines] == [
        {name: text(value) for name, value in row.items()} for row in as_json
    ]


def test_the_files_equal_the_engine(as_json, checked_rules):
    listed = {*EVERY_RULES, *(game.rules for game in GAMES.values())}
    assert len(as_json) == 2 * len(listed)
    assert {(rules_of(row), row["goal"]) for row in as_json} == {
        (rules, goal) for rules in listed for goal in ("score", "shut")
    }
    for row in as_json:
        rules = rules_of(row)
        exact = Fraction(row["shut_chance_exact"]), Fraction(row["mean_score_exact"])
        if rules in checked_rules:
            assert exact == odds(rules, row["goal"])
        assert (row["shut_chance"], row["mean_score"]) == tuple(map(float, exact))
        assert row["games"] == [game.name for game in GAMES.values() if game.rules == rules]


def test_the_tables_equal_the_engine(page, checked_rules):
    mixed = rows(page, "Rules not named")
    assert len(mixed) == len(EVERY_RULES)
    shown = {name.lower(): figures for name, *figures in mixed}
    assert shown.keys() == {rules_name(rules).lower() for rules in EVERY_RULES}
    for rules in checked_rules & set(EVERY_RULES):
        assert shown[rules_name(rules).lower()] == cells(rules)


def test_games_with_the_same_turn_share_one_row(page):
    named = rows(page, "each named game")
    assert len({tuple(figures) for _, *figures in named}) == len(named)
    assert {name: figures for names, *figures in named for name in names.split(", ")} == {
        game.name: cells(game.rules) for game in GAMES.values()
    }
    charted = [bar.text for bar in page.select_one(".bars").select("dd")]
    assert charted.count("9.76%") == 1


def test_no_name_stands_for_two_sets_of_figures(page):
    figures = {}
    for name, *row in rows(page, "each named game") + rows(page, "Perfect play"):
        assert figures.setdefault(name, row) == row, name


def chart(page, caption):
    (figure,) = (each for each in page.select(".chart") if caption in each.figcaption.text)
    return figure


def column_chances(figure):
    top = float(figure.select("line + text")[-1].text.rstrip("%"))
    return [float(column["height"].rstrip("%")) * top / 10_000 for column in figure.select("rect")]


def test_the_charts_are_to_scale(page):
    assert len(page.select(".bars dd")) > 10
    for bars in page.select(".bars"):
        chances = [float(bar.text.rstrip("%")) for bar in bars.select("dd")]
        widths = [float(bar["width"].rstrip("%")) for bar in bars.select("rect")]
        assert widths == pytest.approx([100 * each / max(chances) for each in chances], abs=0.1)
    scores = [float(chance) for chance in solve(Rules()).distribution().values()]
    assert column_chances(chart(page, "each final score")) == pytest.approx(scores, abs=1e-4)


@pytest.mark.parametrize(
    ("caption", "chances"),
    [
        ("a shut box wins at once", ["50.15%", "49.85%"]),
        ("play goes on after a shut box", ["49.68%", "50.32%"]),
        ("first to shut six tiles", ["41.91%", "32.65%", "25.44%"]),
    ],
)
def test_who_should_go_first(page, caption, chances):
    figure = chart(page, caption)
    assert [bar.text for bar in figure.select("dd")] == chances
    assert figure.select_one(".marked dd").text == max(chances)


def test_how_many_turns_until_it_is_shut(page):
    miss = 1 - float(odds(Rules(), "shut").shut_chance)
    within = [1 - miss**turns for turns in range(1, 41)]
    assert column_chances(chart(page, "by each turn")) == pytest.approx(within, abs=1e-4)
    assert (log(0.5) // log(miss) + 1, log(0.1) // log(miss) + 1) == (7, 23)
    said = "10.2 turns on average. You have a better than even chance within 7 turns, and 9 chances"
    assert f"{said} in 10 within 23." in " ".join(page.main.text.split())


def test_a_good_five_round_total(page):
    chances = column_chances(chart(page, "each total"))
    mean = sum(total * chance for total, chance in enumerate(chances))
    assert mean == pytest.approx(5 * float(odds(Rules(), "score").mean_score), abs=0.2)
    assert sum(chances[:43]) < 0.25 <= sum(chances[:44])
    assert "43 or less is good" in page.main.text


def test_the_two_row_figure_is_among_the_published_checks(page):
    checks = {what: figures for what, *figures in rows(page, "Published results")}
    two_rows = checks["Mean score: two rows, playing for score. danthemanhathaway.com"]
    assert two_rows == ["19.427", "19.427", "Yes"]


def test_a_baked_answer_holds_whatever_was_chosen_for_a_rule_that_it_overrides(page):
    offered = {
        select["name"]: [option["value"] for option in select.select("option")]
        for select in page.select("#picker select")
    }
    assert offered.keys() == set(RULE_FIELDS)
    baked = json.loads(page.select_one("#baked-odds").string)
    assert any(answer["forced"] for answer in baked)
    for answer in baked:
        rules = rules_from(answer["fields"])
        assert rules_from(fields(f"?{answer['query']}")) == rules
        assert all(value in offered[name] for name, value in answer["fields"].items())
        for name in answer["forced"]:
            assert {rules_from(answer["fields"] | {name: each}) for each in offered[name]} == {
                rules
            }


def test_the_terminal_and_notebook_examples_run(page, capsys):
    terminal, notebook = (block.text for block in page.select("pre"))
    for line in terminal.splitlines():
        assert main(shlex.split(line)[1:]) == 0
        assert "%" in capsys.readouterr().out
    example = doctest.DocTestParser().get_doctest(notebook, {}, "odds", None, None)
    assert doctest.DocTestRunner().run(example) == (0, 3)
