"""A player is known by who they are, not by a name or a place at the table."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format
from shutbox.formats.seats import Seat, clean_name, identities, with_identities
from shutbox.formats.setup import Setup
from shutbox.web.words import cast_of
from tests.support.matches import act, call, scripted, view_of

TOURNAMENT = scripted(
    43, 24, 8, seats=(Seat("Ann"), Seat("Bo"), Seat("Cy")), format=Format(length="tournament")
)
GUEST = {"name": "", "kind": "person"}
AWKWARD = ["", "Ann", "ann", "Ann 2", "Ann (1)", "Ann (2)", "You", "Player 2", "Computer"]
tables = st.lists(
    st.sampled_from([*map(Seat, AWKWARD), Seat(kind="computer"), Seat(kind="gentle")]),
    min_size=1,
    max_size=6,
)


def edited(record, edit):
    """The preview of "Rule choices", once `edit` has made a new list of seats from its own."""
    current = record.setup.to_json()
    menu = call("panel.menu", setup=current)
    form = {"fields": menu["chosen"], "seats": edit(*menu["seats"]), "dice": record.setup.dice}
    return call("panel.preview", **form, current=current)


def players(preview):
    return identities(Setup.from_json(preview["setup"]).seats)


def person(name):
    return {"name": name, "kind": "person", "id": name.lower()}


@pytest.mark.parametrize(
    "edit",
    [
        lambda ann, bo, cy: [bo, cy, person("Dee")],
        lambda ann, bo, cy: [person("Dee"), bo, cy],
        lambda ann, bo, cy: [bo, ann, cy],
        lambda ann, bo, cy: [person("Ann"), bo, cy],
        lambda ann, bo, cy: [GUEST, bo, cy],
        lambda ann, bo, cy: [ann, bo, cy | {"kind": "computer"}],
        lambda ann, bo, cy: [ann, bo],
    ],
    ids=["swapped", "replaced", "moved", "namesake", "guest", "computer", "fewer"],
)
def test_no_score_passes_to_another_player(edit):
    preview = edited(TOURNAMENT, edit)
    assert not preview["same_game"]


def test_the_engine_refuses_to_pass_a_match_into_other_hands():
    setup = edited(TOURNAMENT, lambda ann, bo, cy: [bo, cy, person("Dee")])["setup"]
    reply = act(TOURNAMENT, {"do": "amend", "setup": setup})
    assert reply["refusal"] == "Other players need a new match."
    assert reply["record"] == TOURNAMENT.to_json()


def test_two_of_one_name_are_two_players_wherever_they_sit():
    record = scripted(seats=(Seat("Sam"), Seat("Sam")))
    first, second = identities(record.setup.seats)
    assert first != second
    assert players(edited(record, lambda one, other: [other, one])) == [second, first]
    assert players(edited(record, lambda one, other: [other])) == [second]


def test_an_unnamed_seat_that_is_given_a_name_keeps_its_score():
    record = scripted(8, seats=2)
    preview = edited(record, lambda one, other: [person("Ann"), other])
    assert preview["same_game"]
    assert preview["guests_named"] == ["Player 1’s play so far will count as Ann’s."]
    assert players(preview)[0] == "ann"
    assert act(record, {"do": "amend", "setup": preview["setup"]})["refusal"] == ""


@given(tables)
def test_identities_and_labels_always_differ(seats):
    assert len(set(identities(seats))) == len(seats)
    assert len({who.label.casefold() for who in cast_of(seats)}) == len(seats)


@settings(max_examples=40)
@given(tables, st.data())
def test_whatever_the_panel_calls_the_same_game_can_go_on(seats, data):
    record = scripted("r45", seats=tuple(seats))

    def reseat(*seats):
        others = st.sampled_from([GUEST, person("Dee"), *seats])
        return [data.draw(st.just(seat) | others) for seat in seats]

    preview = edited(record, reseat)
    refusal = act(record, {"do": "amend", "setup": preview["setup"]})["refusal"]
    assert preview["same_game"] == (not refusal)
    unchanged = record.setup._replace(seats=with_identities(seats, identities(seats)))
    assert edited(record, lambda *seats: list(seats))["setup"] == unchanged.to_json()


def test_a_player_named_you_is_a_named_person_and_not_the_reader():
    seats = (Seat("You"), Seat())
    titles = [view_of(scripted(*turns, seats=seats))["title"] for turns in ((), (8,), (8, 24))]
    assert titles == ["“You”’s turn", "Player 2’s turn", "“You” wins!"]


def test_a_name_is_only_ever_text():
    name = "{name} <b>%s</b>"
    assert view_of(scripted(8, 24, seats=(Seat(name), Seat())))["title"] == f"{name} wins!"


def test_one_name_typed_in_several_ways_is_one_player():
    typed = [
        "Åsa Li",
        "åsa  li ",
        unicodedata.normalize("NFD", "ÅSA\u00a0LI"),
        "\u202aÅsa Li\u202c",
    ]
    assert len({identities([Seat(clean_name(name))])[0] for name in typed}) == 1
