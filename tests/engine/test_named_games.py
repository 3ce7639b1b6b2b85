"""Every named game, through every part of the engine that a page reaches."""

import re
from gettext import NullTranslations
from random import Random

import pytest

from shutbox import Format, Rules, solve
from shutbox.analysis.review import review
from shutbox.analysis.rounding import fixed, percent
from shutbox.formats.links import query_of
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.game.games import GAMES, game_name
from shutbox.language import messages
from shutbox.variants.size import TILES
from tests.support.matches import act, call, random_record, scripted, solve_fully, starting, view_of

TO_SHUT = Format(length="first-to-shut")
SETTINGS = {
    "Standard": Setup(),
    "Five-round match": Setup(format=Format(rounds=5, shut_wins=False)),
    "Tournament": Setup(format=Format(length="tournament", limit=45, shut_wins=False)),
    "Full house": Setup(Rules(tiles=12)),
    "Thai style": Setup(Rules(style="thai")),
    "Young players": Setup(Rules(style="young"), TO_SHUT),
    "Four-sided box": Setup(Rules(tiles=10), Format(passing="roll")),
    "First box": Setup(Rules(tiles=6), TO_SHUT),
    "Two rows": Setup(Rules(rows=2)),
    "Total or both dice": Setup(Rules(style="exact")),
    "Take-aways": Setup(Rules(style="difference")),
    "Times tables": Setup(Rules(tiles=12, style="product")),
    "2 to go": Setup(Rules(first_tile=2)),
    "3 to go": Setup(Rules(first_tile=3)),
    "3 down extreme": Setup(Rules(start={4, 5, 6, 7, 8, 9})),
    "Against all odds": Setup(Rules(start={1, 3, 5, 7, 9})),
    "Even Stevens": Setup(Rules(start={2, 4, 6, 8})),
    "Lucky 7": Setup(Rules(start={7}), TO_SHUT),
    "Unlucky 7": Setup(Rules(unlucky=7)),
    "To 100": Setup(format=Format(length="to-limit", limit=100, shut_wins=False)),
    "Race to 200": Setup(format=Format(length="race", limit=200, shut_wins=False)),
}
SLOW = ("Two rows", "Times tables", "Full house", "To 100")
every_game = pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=pytest.mark.full if name in SLOW else ()) for name in SETTINGS],
)


def test_words_with_numbers_in_them_follow_a_change_of_language(monkeypatch):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return f"{message}!"

        def ngettext(self, one, several, count):
            return f"{several}!"

    monkeypatch.setattr(messages, "_catalog", Shouting())
    assert TILES.offered[0].label == "6 tiles!"
    assert game_name(Rules(tiles=12), Format()) == "Full house!"
    assert re.fullmatch("7 tiles!+, Thai style!", game_name(Rules(7, "thai"), Format()))


def test_the_names_mean_these_settings():
    assert {game.name: Setup(game.rules, game.format) for game in GAMES.values()} == SETTINGS


@pytest.mark.parametrize("name", SETTINGS)
def test_its_link_starts_it(name):
    reply = act(scripted(), starting(query_of(SETTINGS[name]), way="link"))
    assert Record.from_json(reply["record"]).setup.values == SETTINGS[name].values
    assert (reply["view"]["name"], reply["refusal"], reply["remark"]) == (name, "", "")


@every_game
def test_the_panel_offers_it_with_its_odds(name):
    setup, current = SETTINGS[name], Setup().to_json()
    solve_fully(Record("a", 0, setup))
    (game,) = (each for each in call("panel.menu", setup=current)["games"] if each["name"] == name)
    preview = call("panel.preview", fields=game["fields"], current=current)
    assert (preview["setup"], preview["game"]) == (setup.to_json(), game["key"])
    assert percent(solve(setup.rules, "shut").odds().shut_chance) in preview["odds"]
    assert fixed(solve(setup.rules).odds().mean_score) in preview["odds"]
    assert preview["warnings"] == []


@every_game
def test_the_computers_play_it_to_the_end_from_the_views_alone(name):
    seats = (Seat(kind="computer"), Seat(kind="gentle"))
    record, random = Record("a", 0, SETTINGS[name]._replace(seats=seats)), Random(name)
    while (view := view_of(record))["phase"] != "match-over":
        if view["solving"]:
            solve_fully(record)
            continue
        plan = view["computer"]
        assert all(len(move["then"]["odds"]) == len(view["columns"]) > 1 for move in view["moves"])
        dice = [random.randint(1, 6) for _ in range(plan["dice"])]
        actions = [{"do": "shut", "tiles": plan["tiles"]}] if plan["tiles"] else []
        actions += [{"do": "roll", "dice": dice}] if dice else []
        reply = act(record, *actions)
        assert actions
        assert reply["refusal"] == ""
        record = Record.from_json(reply["record"])
    assert reply["for_history"] == [reply["record"]]
    own = [turn for turn in review(record) if turn.turn.seat == 0]
    assert own
    assert not any(choice.cost for turn in own for choice in turn.choices)
    told = call("review.own", record=record.to_json())
    assert (told["name"], told["result"]) == (name, view["title"])
    assert call("review.shared", packed=told["packed"]) == told


@every_game
def test_own_dice_can_be_taken_back_to_the_start(name):
    setup = SETTINGS[name]._replace(seats=(Seat(), Seat()), dice="own")
    record = random_record(setup, Random(name), most_actions=25)
    while record.log:
        earlier = Record.from_json(act(record, {"do": "undo"})["record"])
        assert earlier.log in (record.log[:-1], record.log[:-2])
        assert len(earlier.log) < len(record.log)
        record = earlier
