"""What the page looks up before Python has loaded is what the engine would have said."""

import json
import subprocess
from itertools import product
from pathlib import Path
from random import Random

import pytest
from bs4 import BeautifulSoup

from shutbox import Format, Rules
from shutbox.builder.baking import games as baked_games
from shutbox.builder.baking.games import baked_files, baked_in_page, site_games
from shutbox.builder.baking.tables import tables_for
from shutbox.builder.site.options import Options
from shutbox.formats.people import colours, pictures
from shutbox.formats.record import Action, Record
from shutbox.formats.setup import Setup
from shutbox.game.daily import Day, read_date
from shutbox.game.tiles import tiles_of
from shutbox.web.play.calls import act
from shutbox.web.play.target import DAYS_CHALLENGE
from shutbox.web.play.view import game_view
from shutbox.web.shapes import TurnPart
from shutbox.web.words import cast_of
from tests.support.matches import random_action

PLAY_BAKED = Path(__file__).parents[1] / "support" / "play-baked.js"
PEOPLE = {
    "ann": {"name": "Ann $& {score}", "colour": 1, "changed": 0, "picture": 3},
    "bo": {"name": "Bo", "colour": 1, "changed": 0},
    "you": {"name": "you", "colour": 7, "changed": 0},
}
ANN, BO, CALLED_YOU = ({"name": p["name"], "kind": "person", "id": id} for id, p in PEOPLE.items())
GUEST, COMPUTER, GENTLE = ({"name": "", "kind": kind} for kind in ("person", "computer", "gentle"))
PLAY_AGAIN = {"do": "start", "id": "again", "started": 0}
FIRST_BOX = "tiles=6&length=first-to-shut"
EVERY_SWITCH_OFF = f"{FIRST_BOX}&sums=no&greying=no&hints=no&v=2"


def soup_of(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def choice(*seats, rules="tiles=9", rounds=None, dice="site"):
    return {"way": "link", "rules": rules, "rounds": rounds, "seats": list(seats), "dice": dice}


MAIN_STARTS = {
    "alone": choice(GUEST),
    "five rounds": choice(ANN, rounds=5),
    "the computer": choice(GUEST, COMPUTER, rounds=5),
    "friends": choice(ANN, BO, GUEST),
    "a class": choice(GUEST, rules=EVERY_SWITCH_OFF),
    "a class with help": choice(ANN, BO, rules=FIRST_BOX),
}
OTHER_STARTS = [
    *(choice(GUEST, rounds=rounds) for rounds in range(1, 21)),
    choice(ANN),
    choice(ANN, GENTLE, rounds=5),
    choice(ANN, COMPUTER, rounds=1),
    choice(*[GUEST] * 6, rounds=20),
    choice(BO, rules="tiles=9&rounds=5&shut_wins=no", rounds=3),
    choice(GUEST, rules=f"{FIRST_BOX}&greying=no&v=2"),
    choice(GUEST, rules=f"{FIRST_BOX}&hints=no&v=2"),
    choice(GUEST, rules=f"{FIRST_BOX}&sums=no&v=2"),
]


@pytest.fixture(scope="module")
def shipped(dist):
    files = [next(dist.glob(f"assets/*/{name}")) for name in ("turn.json", "first-box.json")]
    return {
        "baked": json.loads(soup_of(dist / "index.html").find(id="opening").text),
        "tables": [json.loads(file.read_bytes()) for file in files],
    }


def shown(site, games, **more):
    """The baked view after each list of actions, or None."""
    request = json.dumps({**site, "people": PEOPLE, "games": games, **more})
    printed = subprocess.run(
        ["node", PLAY_BAKED], input=request, capture_output=True, encoding="utf-8", check=True
    )
    return [json.loads(line) for line in printed.stdout.splitlines()]


def starting(chosen):
    return {"do": "start", "id": "new", "started": 0, "choice": chosen}


def started(chosen):
    reply = act(Record("old", 0, Setup()).to_json(), 0, [starting(chosen)], PEOPLE)
    assert not reply["refusal"]
    return Record.from_json(reply["record"]).played()


def live_view(played):
    seats = played.record.setup.seats
    return game_view(
        played, 0, cast_of(seats, True, colours(seats, PEOPLE), pictures(seats, PEOPLE))
    )


def taps_of(played):
    return [{"do": each.kind, "numbers": list(each.numbers)} for each in played.record.log]


def every_moment(start):
    """Each roll in each position of a first turn, and each way to shut the box."""
    board, unexplored, seen = start.match.board, [start], set()
    while unexplored:
        played = unexplored.pop(0)
        position = played.match.position
        for count in board.dice(position):
            for roll in product(range(1, 7), repeat=count):
                rolled = played.then(Action("roll", roll))
                yield rolled
                for move in board.moves(position, roll):
                    if move == position:
                        yield rolled.then(Action("shut", tiles_of(move)))
                    elif position ^ move not in seen:
                        seen.add(position ^ move)
                        unexplored.append(rolled.then(Action("shut", tiles_of(move))))


def some_moments(start, turns):
    """Those of some seeded first turns."""
    random = Random(0)
    for _ in range(turns):
        played = start
        while not played.turns:
            action = random_action(played.match, random)
            if start.record.day and action.kind == "roll":
                action = Action("roll", played.record.days_roll(played.match, len(action.numbers)))
            played = played.then(action)
            if action.kind == "roll" or played.turns:
                yield played


def check_agreement(baked, played):
    """The two are equal, but for what the baked view says is still to come."""
    live, record = live_view(played), played.record
    assert baked, record
    if baked["awaits_engine"]:
        assert played.turns
        assert live["sequel"].startswith(baked["sequel"])
        assert live["result"] or live["title"] == baked["title"]
        for key in {*TurnPart.__annotations__, "name", "game", "next_label"} - {"phase"}:
            assert baked[key] == live[key], (key, record)
        return
    if baked["solving"]:
        assert "Chance to win" in live["columns"]
        unaided = record._replace(setup=record.setup._replace(hints=False))
        withheld = {"game": live["game"], "help": True, "solving": True}
        live = live_view(played._replace(record=unaided)) | withheld
    if record.day:
        live["need"] = DAYS_CHALLENGE
    assert baked == live, record


def check_moments(site, chosen, moments):
    moments = list(moments)
    views = shown(site, [[starting(chosen), *taps_of(played)] for played in moments])
    for view, played in zip(views, moments, strict=True):
        check_agreement(view, played)
    return views


@pytest.mark.full
@pytest.mark.parametrize("name", MAIN_STARTS)
def test_baked_and_live_views_agree_in_every_position(shipped, name):
    start = started(MAIN_STARTS[name])
    views = check_moments(shipped, MAIN_STARTS[name], every_moment(start))
    assert len({view["position"] for view in views}) > 0.95 * len(start.match.board.positions)


@pytest.mark.parametrize("name", MAIN_STARTS)
def test_baked_and_live_views_agree_through_seeded_turns(shipped, name):
    start = started(MAIN_STARTS[name])
    views = check_moments(shipped, MAIN_STARTS[name], [start, *some_moments(start, 80)])
    assert {view["ending"] for view in views} == {"", "dead", "shut"}
    assert any(view["awaits_engine"] for view in views) == (name != "alone")
    assert any(view["solving"] for view in views) == (name == "friends")


def test_every_other_start_is_baked_too(shipped):
    on_the_pad = [choice(ANN, dice="pad"), choice(ANN, BO, GUEST, rounds=3, dice="pad")]
    cases = [(chosen, started(chosen)) for chosen in on_the_pad]
    for chosen in OTHER_STARTS:
        start = started(chosen)
        cases += [(chosen, played) for played in [start, *some_moments(start, 2)]]
    views = shown(shipped, [[starting(chosen), *taps_of(played)] for chosen, played in cases])
    for view, (_, played) in zip(views, cases, strict=True):
        check_agreement(view, played)


@pytest.mark.parametrize("date", ["2026-12-01", "2028-03-01"])
def test_the_days_box_is_baked_for_any_date(shipped, date):
    first = Record.from_json(shipped["baked"]["day"]["record"])
    start = first._replace(day=Day(read_date(date), 0)).played()
    moments = [start, *some_moments(start, 10)]
    views = shown(shipped, [taps_of(played) for played in moments], date=date)
    for view, played in zip(views, moments, strict=True):
        check_agreement(view, played)


def test_a_view_from_the_engine_is_played_on_and_played_again(shipped):
    start = started(MAIN_STARTS["friends"])
    moved = start.then(Action("roll", (4, 5))).then(Action("shut", (9,)))
    (rolled,) = shown(shipped, [[{"do": "roll", "numbers": [1, 2]}]], first=live_view(moved))
    check_agreement(rolled, moved.then(Action("roll", (1, 2))))

    start = started(choice(ANN, COMPUTER, rounds=5))
    *_, ended = some_moments(start, 1)
    (restarted,) = shown(shipped, [[PLAY_AGAIN]], first=live_view(ended))
    check_agreement(restarted, start)


def test_what_only_the_engine_knows_is_left_to_it(shipped):
    def rolls(*dice):
        return {"do": "roll", "numbers": list(dice)}

    dead_turn = [rolls(1, 1), {"do": "shut", "numbers": [2]}, rolls(1, 1)]
    games = [
        [starting(choice(GUEST, rules="tiles=12"))],
        [starting(choice(GUEST, rules="tiles=12", rounds=5))],
        [starting(choice(GUEST, rounds=21))],
        [starting(choice(COMPUTER, GUEST))],
        [starting(choice(BO, BO | {"id": "another"}))],
        [starting(choice(GUEST, dice="own"))],
        [starting(choice(ANN, BO)), *dead_turn, {"do": "next"}],
        [starting(choice(ANN, BO)), *dead_turn, rolls(1, 2)],
        [starting(choice(ANN, BO)), PLAY_AGAIN],
        [PLAY_AGAIN | {"joining": [BO]}],
        [rolls(0, 0)],
    ]
    assert shown(shipped, games) == [None] * len(games)
    assert shown(shipped, [[]], date="2026-11-30") == [None]


def test_the_page_itself_carries_every_first_roll_and_no_more(shipped):
    page = shipped | {"tables": []}
    start = started(MAIN_STARTS["alone"])
    first_rolls = [start.then(Action("roll", roll)) for roll in product(range(1, 7), repeat=2)]
    check_moments(page, MAIN_STARTS["alone"], first_rolls)
    second_roll = first_rolls[0].then(Action("shut", (2,))).then(Action("roll", (1, 2)))
    assert shown(page, [taps_of(second_roll)]) == [None]


@pytest.mark.parametrize(
    "setup",
    [
        Setup(Rules(tiles=3, style="difference")),
        Setup(Rules(tiles=3, first_tile=2, scoring="digital"), sums=False),
        Setup(Rules(tiles=3, unlucky=4), Format(length="tournament")),
        pytest.param(Setup(Rules(tiles=6, style="young")), marks=pytest.mark.full),
    ],
)
def test_a_forks_rules_are_baked_as_exactly(setup):
    site = {"baked": baked_in_page(setup), "tables": [tables_for(site_games(setup))]}
    for seats in ([ANN], [GUEST, COMPUTER]):
        chosen = choice(*seats, rules=site["baked"]["query"])
        check_moments(site, chosen, every_moment(started(chosen)))


def test_the_first_game_and_how_to_play_follow_a_forks_rules(fork_dist):
    home = soup_of(fork_dist / "index.html")
    assert "all 6 tiles" in home.find(id="play-steps").text
    assert "Thai" in home.find(id="play-steps").text
    turn = json.loads(next(fork_dist.glob("assets/*/turn.json")).read_bytes())
    assert all("style=thai&tiles=6" in rules for rules in turn["turn_tables"])
    assert turn["turn_tables"]
    for page in (".", "advisor", "practice"):
        assert len(soup_of(fork_dist / page / "index.html").select("#rack .tile")) == 6


@pytest.mark.parametrize("rules", ["tiles=12", "rows=2", "length=race", "tiles=4"])
def test_a_turn_that_does_not_fit_is_left_out_and_the_build_says_so(rules, monkeypatch):
    monkeypatch.setattr(baked_games, "LARGEST_TURN", 1000)
    monkeypatch.setattr(baked_games, "_class_games", list)
    said = []
    files = baked_files(Options(rules=rules).setup, said.append)
    assert json.loads(files["turn.json"]) == {"turn_tables": {}, "first_turns": {}}
    assert said[-1].startswith("Leaving out the baked turn")
