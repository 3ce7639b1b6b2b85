"""A start depends on what was chosen, and on nothing else."""

import pytest
from hypothesis import given, settings

from shutbox import Format
from shutbox.formats.links import query_of
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.game.games import GAMES
from tests.support import mixes
from tests.support.matches import act, call, choice, scripted, starting


@settings(max_examples=25)
@given(mixes.records(mixes.setups(mixes.rules(most_tiles=6)), 6))
def test_a_class_link_gives_the_same_game_after_any_match(last):
    reply = act(last, starting("tiles=6&length=first-to-shut"))
    game = GAMES["first-box"]
    assert Record.from_json(reply["record"]).setup == Setup(game.rules, game.format, children=True)


@pytest.mark.parametrize(
    ("rules", "rounds", "format"),
    [
        ("", 5, GAMES["five-rounds"].format),
        ("rounds=5&shut_wins=no", 1, Format()),
        ("rounds=3", 5, Format(rounds=5)),
        ("shut_wins=no", 1, Format(shut_wins=False)),
        ("rounds=3", None, Format(rounds=3)),
        ("length=tournament", 5, Format(length="tournament")),
    ],
)
def test_a_length_changes_only_the_rounds_and_what_custom_ties_to_them(rules, rounds, format):
    proposal = call("play.summarise", choice=choice(rules, "friends", rounds, (Seat(), Seat())))
    assert proposal["query"] == query_of(Setup(format=format))


def test_the_games_for_several_are_told_from_the_rest():
    def is_for_several(game):
        link = choice(query_of(Setup(game.rules, game.format)))
        return call("play.summarise", choice=link)["for_several"]

    assert [key for key in GAMES if is_for_several(GAMES[key])] == ["four-sided", "tournament"]


@pytest.mark.parametrize("rules", ["tiles=6", "style=young", "sums=no", "greying=no"])
@pytest.mark.parametrize("way", ["solo", "computer", "friends", "box", "children", "link"])
def test_the_childrens_screen_is_never_inferred_from_house_rules(way, rules):
    reply = act(scripted(children=True), starting(rules, way=way))
    assert reply["view"]["for_children"] == (way in ("children", "link"))
    again = act(Record.from_json(reply["record"]), {"do": "start", "id": "again", "started": 2})
    assert again["view"]["for_children"] == reply["view"]["for_children"]


def test_an_ordinary_link_and_a_change_of_aids_leave_the_screen_alone():
    assert not act(scripted(), starting("tiles=12"))["view"]["for_children"]
    amend = {"do": "amend", "setup": Setup(sums=False).to_json()}
    assert not act(scripted("r45"), amend)["view"]["for_children"]
    assert query_of(Setup(children=True)) == query_of(Setup())
    assert not Setup.from_json(Setup().to_json() | {"children": False}).children


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"seats": (Seat(kind="computer"),), "dice": "pad"}, "The score pad is for people"),
        ({"seats": (Seat(),) * 7}, "The most players in a match is 6"),
        ({"seats": (Seat("a" * 25),)}, "has 25 characters"),
    ],
)
def test_a_table_that_cannot_be_seated_is_refused(more, cause):
    assert cause in act(scripted(), starting(**more))["refusal"]
