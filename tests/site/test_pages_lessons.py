"""The rules, the strategy and the teachers' page: their figures, and where their links lead."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import takewhile
from urllib.parse import urlsplit

import pytest

from shutbox import Format, Rules, score_distribution, solve
from shutbox.analysis.experiment import WAYS_OF_PLAYING
from shutbox.analysis.rules_of_thumb import FEW_AND_BIG
from shutbox.analysis.strategy import odds_of
from shutbox.builder.articles.facts import Facts
from shutbox.builder.site.build import source_folder
from shutbox.formats.links import setup_from, unknown_fields
from shutbox.formats.setup import Setup
from shutbox.game.games import GAMES
from shutbox.web.setup.starting import setup_for
from tests.support.matches import call, choice
from tests.support.naive import ROLLS, naive_moves, naive_positions, naive_solver, naive_start
from tests.support.pages import fields, page_at, rows


@pytest.fixture(scope="module")
def games_page(dist):
    return page_at(dist, "rules/games/")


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


def test_every_named_game_has_its_words_its_odds_and_a_link_to_play_it(dist, games_page):
    table = rows(page_at(dist, "odds/"), "each named game")
    listed = {name: figures for names, *figures in table for name in names.split(", ")}
    for key, game in GAMES.items():
        words, box = section(games_page, game.name)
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


def test_the_common_games_come_first_and_no_other_link_is_lost(games_page):
    played = [game_at(link["href"]) for link in games_page.select(".play-this")]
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
def test_a_games_examples_and_rulings(games_page, name, said):
    assert said in section(games_page, name)[0]


def test_a_leaflets_wording_leads_to_its_settings(dist):
    answers = page_at(dist, "rules/my-box/").select("#leaflet label")
    leads = {answer.text: game_at(f"?{answer.input['value']}") for answer in answers}
    for wording, game in {
        "Four sides": (Rules(tiles=10), Format(passing="roll")),
        "Two rows": (Rules(rows=2), Format()),
        "the numbers on both dice": (Rules(style="exact"), Format()),
        "may, when the tiles total 6": (Rules(one_die="total-six-may"), Format()),
        "must, when the tiles total 6": (Rules(one_die="total-six"), Format()),
        "doubled": (Rules(), Format(shut_doubles=True)),
        "race to 200": (Rules(), Format(length="race", limit=200)),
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


def test_the_exceptions_are_all_that_the_advice_gives_away_in_its_moves(strategy):
    rules, box = Rules(), naive_start(Rules())
    best = naive_solver(rules, "score")
    reached, weighted, for_dice = Counter({box: Fraction(1)}), Counter(), 0
    for tiles in sorted(naive_positions(rules), key=len, reverse=True):
        dice, after_the_roll = 1 if sum(tiles) <= 6 else 2, 0
        for roll, ways in ROLLS[dice].items():
            chance, moves = (
                reached[tiles] * Fraction(ways, 6**dice),
                naive_moves(rules, tiles, roll),
            )
            least = min((best(tiles - move)[1] for move in moves), default=sum(tiles))
            after_the_roll += chance * least
            if moves:
                advised = max(moves, key=lambda move: (-len(move), sorted(move, reverse=True)))
                reached[tiles - advised] += chance
                weighted[tiles, sum(roll)] += chance * (best(tiles - advised)[1] - least)
        for_dice += after_the_roll - reached[tiles] * best(tiles)[1]

    misses = Facts(source_folder() / "published.toml").lessons.advice_misses
    assert +weighted == {
        (frozenset(miss.position.open_tiles), sum(miss.position.roll)): miss.cost * miss.chance
        for miss in misses
    }
    given_away = odds_of(score_distribution(rules, FEW_AND_BIG)).mean_score - best(box)[1]
    assert weighted.total() + for_dice == given_away
    listed = {name: cost for name, *_, cost in rows(strategy, "Rules of")}
    assert listed["Few tiles, and big ones"] == f"{float(given_away):.2f}"

    def tiles_in(text):
        return frozenset(map(int, re.findall(r"\d", text)))

    shown = rows(strategy, "gives away the most")
    assert [(tiles_in(tiles), int(roll)) for tiles, roll, *_ in shown] == [
        spot for spot, _ in weighted.most_common(10)
    ]
    for tiles, _, shut, advised, cost in shown:
        better, worse = (best(tiles_in(tiles) - tiles_in(each))[1] for each in (shut, advised))
        assert cost == f"{float(worse - better):.2f}"
    table = strategy.find(id="exceptions").find_next("table")
    linked = [fields(link["href"]) for link in table.select('a[href^="../practice/?"]')]
    assert [tiles_in(each["open"]) for each in linked] == [tiles_in(row[0]) for row in shown]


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
