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
from tests.support.matches import act, call, choice, starting


@settings(max_examples=25)
@given(mixes.records(mixes.setups(mixes.rules(most_tiles=6)), 6))
def test_a_class_link_gives_the_same_game_after_any_match(last):
    reply = act(last, starting("tiles=6&length=first-to-shut"))
    game = GAMES["first-box"]
    assert Record.from_json(reply["record"]).setup == Setup(game.rules, game.format)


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
