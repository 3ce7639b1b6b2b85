"""A player is known by who they are, not by a name or a place at the table."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format
from shutbox.formats.seats import Seat, clean_name, identities
from shutbox.formats.setup import Setup, seat_to_json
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


def amended(record, edit):
    """The engine's reply, once `edit` has made a new list of seats from the match's own."""
    seats = record.setup.seats
    spelt_out = [
        seat_to_json(seat._replace(id=id) if seat.is_named else seat)
        for seat, id in zip(seats, identities(seats), strict=True)
    ]
    return act(
        record, {"do": "amend", "setup": record.setup.to_json() | {"seats": edit(*spelt_out)}}
    )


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
    reply = amended(TOURNAMENT, edit)
    assert reply["refusal"] == "Other players need a new match."
    assert reply["record"] == TOURNAMENT.to_json()


def test_two_of_one_name_are_two_players_wherever_they_sit():
    record = scripted(seats=(Seat("Sam"), Seat("Sam")))
    first, second = identities(record.setup.seats)
    assert first != second
    assert amended(record, lambda one, other: [other, one])["refusal"]


def test_an_unnamed_seat_that_is_given_a_name_keeps_its_score():
    record = scripted(8, seats=2)
    reply = amended(record, lambda one, other: [person("Ann"), other])
    assert identities(Setup.from_json(reply["record"]["setup"]).seats)[0] == "ann"
    assert reply["view"]["scores"][0]["total"] == "8"


@given(tables)
def test_identities_and_labels_always_differ(seats):
    assert len(set(identities(seats))) == len(seats)
    assert len({who.label.casefold() for who in cast_of(seats)}) == len(seats)


@settings(max_examples=40)
@given(tables)
def test_rule_choices_keeps_the_people_who_are_playing(seats):
    record = scripted("r45", seats=tuple(seats))
    preview = call("panel.preview", fields={"goal": "shut"}, current=record.setup.to_json())
    assert identities(Setup.from_json(preview["setup"]).seats) == identities(seats)
    assert preview["same_game"]
    assert act(record, {"do": "amend", "setup": preview["setup"]})["refusal"] == ""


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
