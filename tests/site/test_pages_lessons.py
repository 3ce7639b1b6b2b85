"""The rules, the strategy and the teachers' page: their figures, and where their links lead."""

import json
import re
from fractions import Fraction
from itertools import takewhile
from urllib.parse import urlsplit

import pytest

from shutbox import Format, Rules, solve
from shutbox.analysis.experiment import WAYS_OF_PLAYING
from shutbox.formats.links import setup_from, unknown_fields
from shutbox.formats.setup import Setup
from shutbox.game.games import GAMES
from shutbox.web.setup.starting import setup_for
from tests.support.matches import call, choice
from tests.support.pages import fields, page_at, rows


@pytest.fixture(scope="module")
def rules_page(dist):
    return page_at(dist, "rules/")


@pytest.fixture(scope="module")
def strategy(dist):
    return page_at(dist, "strategy/")


def game_at(address):
    assert unknown_fields(fields(address)) == []
    setup = setup_from(fields(address))
    return setup.rules, setup.format


def section(page, name):
    """The text under a game's heading, and its box of odds."""
    heading = next(each for each in page.select("h3") if each.text == name)
    *parts, box = takewhile(
        lambda part: part.name not in ("h2", "h3"), heading.find_next_siblings()
    )
    return " ".join(word for part in parts for word in part.text.split()), box


def test_every_named_game_has_its_words_its_odds_and_a_link_to_play_it(dist, rules_page):
    table = rows(page_at(dist, "odds/"), "each named game")
    listed = {name: figures for names, *figures in table for name in names.split(", ")}
    for key, game in GAMES.items():
        words, box = section(rules_page, game.name)
        assert len(words) > 40
        assert game_at(box.a["href"]) == (game.rules, game.format)
        chance, second = (figure.text for figure in box.select("strong"))
        shuts, _, _, mean = listed[game.name]
        assert chance == shuts
        if game.format.length == "first-to-shut":
            turns = 100 / float(chance.rstrip("%"))
            assert float(second.removeprefix("1 in ")) == pytest.approx(turns, rel=0.05)
        else:
            assert second == (f"{45 - float(mean):.2f}" if key == "race-to-200" else mean)


def test_the_common_games_come_first_and_no_other_link_is_lost(rules_page):
    played = [game_at(link["href"]) for link in rules_page.select(".play-this")]
    groups = {(game.rules, game.format): game.group for game in GAMES.values()}
    order = ["common", "children", "more"]
    named = [groups[game] for game in played if game in groups][: len(GAMES)]
    assert named == sorted(named, key=order.index)
    assert set(played) - groups.keys() == {
        (rules, Format())
        for rules in (Rules(tiles=10), Rules(scoring="missionary"), Rules(scoring="digital"))
    }


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Young players", "With a 6 and a 2, shut 8, 6, 2 or 2 + 6."),
        ("Young players", "Points don’t count"),
        ("Thai style", "With a 2 and a 3, shut 5, 3 or 2."),
        ("Take-aways", "shut 8, 4 or 2 + 6."),
        ("Total or both dice", "Our ruling. A double takes only the total, so two 3s shut 6."),
        ("2 to go", "A first roll of 4 can’t manage that. Our ruling."),
        ("Four-sided box", "Our ruling. A roll that you can’t use ends your round"),
        ("Digital scoring", "With 1, 2 and 5 open, you score 125."),
    ],
)
def test_a_games_examples_and_rulings(rules_page, name, said):
    assert said in section(rules_page, name)[0]


def test_a_leaflets_wording_leads_to_its_settings(rules_page):
    leads = {line.dt.text: game_at(line.a["href"]) for line in rules_page.select(".leaflet div")}
    assert len(set(leads.values())) == len(leads)
    for wording, game in {
        "one side of the box": (Rules(tiles=10), Format(passing="roll")),
        "the one behind": (Rules(rows=2), Format()),
        "the number on each die": (Rules(style="exact"), Format()),
        "6 or less, you may": (Rules(one_die="total-six-may"), Format()),
        "6 or less, roll one die only": (Rules(one_die="total-six"), Format()),
        "doubled": (Rules(), Format(shut_doubles=True)),
        "race to 200": (Rules(), Format(length="race", limit=200, shut_wins=False)),
    }.items():
        assert [leads[line] for line in leads if wording in line] == [game]


def test_the_strategy_figures_equal_the_engine(dist, strategy):
    shut, score = solve(Rules(), "shut"), solve(Rules(), "score")
    first_moves = rows(strategy, "best first move")
    assert first_moves == rows(page_at(dist, "strategy/cheat-sheet/"))
    assert [row[0] for row in first_moves] == [str(total) for total in range(2, 13)]
    for _, move, chance, mean in first_moves:
        left = set(range(1, 10)) - set(map(int, re.findall(r"\d", move)))
        assert chance == f"{float(shut.odds(left).shut_chance):.2%}"
        assert mean == f"{float(score.odds(left).mean_score):.2f}"
    dice = rows(strategy, "One die against two")
    assert len(dice) == 63
    for tiles, one, *_ in dice:
        odds = dict(shut.dice(map(int, re.findall(r"\d", tiles))))[1]
        assert abs(Fraction(one.strip("★\xa0%")) - 100 * odds.shut_chance) <= Fraction(1, 20)
    assert ["Highest tile first", "9.48%", "11.24", "0.23"] in rows(strategy, "Rules of")
    to_win = [row[:2] for row in rows(strategy, "half a win")]
    assert to_win[:2] == [["1 and 6", "★\xa083.33%"], ["3 and 4", "63.89%"]]
    headline = page_at(dist, "").select(".headline-odds strong")
    assert [tag.text for tag in headline] == ["9.76%", "11.01"]


def test_every_strategy_example_opens_in_practice(strategy):
    for picture in strategy.select("figure.picture"):
        for link in picture.select("a") or [None]:
            given = fields(link["href"])
            shown = re.findall(r"\d", picture.div["aria-label"])
            assert shown == f"{given['open']},{given['roll']}".split(",")
    links = [link["href"] for link in strategy.select('a[href^="../practice/?"]')]
    assert len(links) > 70
    for address in links:
        # A player whose usual game is another still gets the page's own example.
        course = call("practice.read", query=urlsplit(address).query, usual="tiles=12&style=thai")
        given = {name: course[name] for name in ("chosen", "habit", "linked")}
        asked = call("practice.ask", **given, notebook={}, seen=[], luck=0)
        assert course["warning"] == asked["warning"] == "", address
        assert asked["question"]["spot"] == course["linked"]
        assert ",".join(map(str, course["linked"]["open"])) == fields(address)["open"]


def test_each_class_link_gives_its_whole_game_and_just_the_switches_ticked(dist):
    page = page_at(dist, "teachers/")
    named = {game.name: game for game in GAMES.values()}
    lines = page.select(".class-links li")
    names = [line.b.text for line in lines]
    assert names == ["First box", "Young players", "Take-aways", "Times tables", "Standard"]
    for name, line in zip(names, lines, strict=True):
        queries, game = json.loads(line["data-queries"]), named[name]
        assert len(queries) == 8
        assert line.select_one(".play-this")["href"] == f"../?{queries['sums greying hints']}"
        for ticked, query in queries.items():
            wanted = Setup(game.rules, game.format).values | dict.fromkeys(ticked.split(), False)
            assert setup_for(choice(query, way="link")).values == wanted
    text = " ".join(page.main.text.split())
    assert "about once in 6.5 turns" in text
    assert "it is once in 54." in text


def test_the_answers_fill_the_worksheets_own_blanks(dist):
    blank, filled = (page_at(dist, f"teachers/probability/{n}/") for n in ("worksheet", "answers"))
    answers = [each.text for each in filled.select(".blank")]
    assert answers == [
        *("6/36", "7/36", "13/36"),
        *("1/6", "3/36", "One die"),
        *("1/6 × 1/6 = 1/36", "1/6 × 1/6 = 1/36", "2/36", "Two dice"),
        *("1/36 × 1/6 = 1/216", "4/36 × 1/6 = 4/216", "6/36", "41/216"),
        "47",
    ]
    assert [each.text for each in blank.select(".blank, .rolls td")] == [""] * (len(answers) + 36)
    assert blank.select(".tally")


def test_the_lesson_works_both_trees_and_says_what_is_simulated(dist):
    page = page_at(dist, "teachers/probability/")
    assert [each.text for each in page.select(".tree-sum")] == [
        "★ 1/36 + 1/36 + 1/6 = 8/36 ≈ 22.2%",
        "★ 1/216 + 2/36 = 13/216 ≈ 6.0%",
    ]
    assert "simulation, with random dice, and it is the only one" in " ".join(page.text.split())
    ways = {each["value"]: each["data-shown"] for each in page.select("#ways input")}
    assert ways.keys() == WAYS_OF_PLAYING.keys()
    assert (ways["highest"], ways["perfect"]) == ("9.48%", "9.76%")
