"""What the page looks up before Python has loaded is what the engine would have said."""

import json
import os
from itertools import product
from pathlib import Path
from random import Random

import pytest

from shutbox import Format, Rules
from shutbox.builder.baking import games
from shutbox.builder.baking.games import baked_files, baked_in_page, site_games
from shutbox.builder.baking.tables import tables_for
from shutbox.builder.site.options import Options
from shutbox.formats.record import Action
from shutbox.formats.setup import Setup
from shutbox.game.tiles import tiles_of
from tests.support.baked import (
    COMPUTER,
    FIRST_BOX,
    GUEST,
    NAMED,
    PLAY_AGAIN,
    baked_in,
    baked_views,
    check_agreement,
    check_build,
    choice,
    generated_starts,
    live_view,
    some_moments,
    started,
    starting,
    taps_of,
)
from tests.support.pages import page_at

ANN, BO, *_ = NAMED
MAIN_STARTS = {
    "alone": choice(GUEST),
    "five rounds": choice(ANN, rounds=5),
    "the computer": choice(GUEST, COMPUTER, rounds=5),
    "friends": choice(ANN, BO, GUEST),
    "a class": choice(GUEST, rules=f"{FIRST_BOX}&sums=no&greying=no&hints=no&v=2"),
    "a class with help": choice(ANN, BO, rules=FIRST_BOX),
}
"""One of each kind of first turn, to follow in depth."""


@pytest.fixture(scope="module")
def shipped(dist):
    return baked_in(dist)


def shown(site, action_lists, **opening):
    return baked_views(site, [{"actions": actions, **opening} for actions in action_lists])


def test_the_build_agrees_with_the_engine_on_generated_seatings(request):
    """A check before publishing. SHUTBOX_BUILD names the folder, which may have any site.toml."""
    given = os.environ.get("SHUTBOX_BUILD")
    not_baked = check_build(Path(given) if given else request.getfixturevalue("dist"))
    assert given or not not_baked  # A wait for Python is no reason not to publish.


@pytest.mark.full
@pytest.mark.parametrize("build", ["fork_dist", "translated_dist"])
def test_so_do_other_rules_and_other_languages(request, build):
    assert not check_build(request.getfixturevalue(build))


def test_the_generated_seatings_hold_every_kind_of_seat_and_every_size():
    seatings = [each["seats"] for each in generated_starts("tiles=9", Random(0))]
    assert {len(seats) for seats in seatings} == {1, 2, 3, 4, 5, 6}
    ids = [{seat.get("id", seat["kind"]) for seat in seats} for seats in seatings]
    for together in (
        "ann bo",
        "computer gentle",
        "person computer",
        "cy gentle",
        "seat-1 seat-6 ann",
    ):
        assert any(each >= set(together.split()) for each in ids), together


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
    views = check_moments(shipped, MAIN_STARTS[name], [start, *some_moments(start, 80, Random(0))])
    assert {view["ending"] for view in views} == {"", "dead", "shut"}
    assert any(view["awaits_engine"] for view in views) == (name != "alone")
    assert any(view["solving"] for view in views) == (name == "friends")


def test_a_view_from_the_engine_is_played_on_and_played_again(shipped):
    start = started(MAIN_STARTS["friends"])
    moved = start.then(Action("roll", (4, 5))).then(Action("shut", (9,)))
    (rolled,) = shown(shipped, [[{"do": "roll", "dice": [1, 2]}]], first=live_view(moved))
    check_agreement(rolled, moved.then(Action("roll", (1, 2))))

    start = started(choice(ANN, COMPUTER, rounds=5))
    *_, ended = some_moments(start, 1, Random(0))
    (restarted,) = shown(shipped, [[PLAY_AGAIN]], first=live_view(ended))
    check_agreement(restarted, start)


def test_what_only_the_engine_knows_is_left_to_it(shipped):
    def rolls(*dice):
        return {"do": "roll", "dice": list(dice)}

    dead_turn = [rolls(1, 1), {"do": "shut", "tiles": [2]}, rolls(1, 1)]
    unbaked = [
        [starting(choice(GUEST, rules="tiles=12"))],
        [starting(choice(GUEST, rules="tiles=12", rounds=5))],
        [starting(choice(GUEST, rounds=21))],
        [starting(choice(COMPUTER, GUEST))],
        [starting(choice(BO, BO | {"id": "another"}))],
        [starting(choice(BO | {"name": "you"}))],
        [starting(choice(GUEST, dice="own"))],
        [starting(choice(ANN, BO)), *dead_turn, {"do": "next"}],
        [starting(choice(ANN, BO)), *dead_turn, rolls(1, 2)],
        [starting(choice(ANN, BO)), PLAY_AGAIN],
        [PLAY_AGAIN | {"joining": [BO]}],
        [rolls(0, 0)],
    ]
    assert shown(shipped, unbaked) == [None] * len(unbaked)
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
    home = page_at(fork_dist, "")
    assert "the tiles from 1 to 6" in home.find(id="play-steps").text
    assert (
        "shut one tile: the total, or the number on either die" in home.find(id="play-steps").text
    )
    turn = json.loads(next(fork_dist.glob("assets/*/turn.json")).read_bytes())
    assert all("style=thai&tiles=6" in rules for rules in turn["turn_tables"])
    assert turn["turn_tables"]
    for page in ("", "advisor/", "practice/"):
        assert len(page_at(fork_dist, page).select("#rack .tile")) == 6


@pytest.mark.parametrize("rules", ["tiles=12", "rows=2", "length=race", "tiles=4"])
def test_a_turn_that_does_not_fit_is_left_out_and_the_build_says_so(rules, monkeypatch):
    monkeypatch.setattr(games, "LARGEST_TURN", 1000)
    monkeypatch.setattr(games, "_class_games", list)
    said = []
    files = baked_files(Options(rules=rules).setup, said.append)
    assert json.loads(files["turn.json"]) == {"turn_tables": {}, "first_turns": {}}
    assert said[-1].startswith("Leaving out the baked turn")
