"""Renames and merges reach every match that is shown, and change no record."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shutbox.formats.people import colours, combined, identity_now, people_from_json
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat, identities
from tests.support.matches import act, scripted

ANN_AND_BO = scripted(8, 24, seats=(Seat("An"), Seat("Bo")))
ANN, BO = identities(ANN_AND_BO.setup.seats)
AGAIN = {"do": "start", "id": "next", "started": 1}


def person(name, colour=0, changed=0, **more):
    return {"name": name, "colour": colour, "changed": changed, **more}


def test_a_rename_shows_on_the_card_and_leaves_the_record_alone():
    reply = act(ANN_AND_BO, people={ANN: person("Ann", 7)})
    assert (reply["view"]["title"], reply["view"]["colour"]) == ("Ann wins!", 7)
    assert (reply["record"], reply["for_history"]) == (ANN_AND_BO.to_json(), [])


def test_playing_again_seats_whoever_a_player_was_merged_into():
    people = {ANN: person("An", same_as="ann"), "ann": person("Ann")}
    seats = Record.from_json(act(ANN_AND_BO, AGAIN, people=people)["record"]).setup.seats
    assert ([seat.name for seat in seats], identities(seats)) == (["Bo", "Ann"], [BO, "ann"])


def test_two_who_sat_at_one_table_stay_two_in_that_match():
    people = {ANN: person("An", same_as=BO), BO: person("Bo")}
    scores = act(ANN_AND_BO, people=people)["view"]["scores"]
    assert [(row["label"], row["total"]) for row in scores] == [("An", "8"), ("Bo", "24")]


def test_a_person_keeps_their_colour_in_any_seat_and_no_two_seats_share_one():
    people = {"a": person("A", 1), "b": person("B", 0), "c": person("C", 1)}
    a, b, c = (Seat(id.upper(), id=id) for id in people)
    assert colours([a, b], people) == [1, 0]
    assert colours([Seat(), b, a, c, Seat(kind="computer")], people) == [2, 0, 1, 3, 4]


def test_an_import_takes_the_later_name_and_keeps_the_colour():
    ours = {"a": person("Anne", 3, changed=20), "b": person("Bo", 4, changed=5)}
    theirs = {"a": person("Ann", 1, changed=10), "b": person("Bob", 2, changed=9)}
    assert combined(ours, theirs) == {"a": ours["a"], "b": person("Bob", 4, changed=9)}


@st.composite
def lists_of_people(draw):
    ids = draw(st.permutations("abcde"))[: draw(st.integers(0, 5))]
    people = {id: person(id.upper()) for id in ids}
    for number, id in enumerate(ids[1:], 1):
        if draw(st.booleans()):
            people[id]["same_as"] = draw(st.sampled_from(ids[:number]))
    return people


@given(lists_of_people(), lists_of_people())
def test_every_merge_on_either_side_survives_an_import(ours, theirs):
    people = people_from_json(combined(ours, theirs))
    for side in (ours, theirs):
        for id in side:
            assert identity_now(people, id) == identity_now(people, identity_now(side, id))
    assert combined(people, theirs) == people


@pytest.mark.parametrize(
    ("people", "cause"),
    [
        ([], "should be an object"),
        ({"a": person("")}, "no name"),
        ({"a": person("A", 12)}, "colour"),
        ({"a": person("A", same_as="b")}, "merged with nobody"),
        ({"a": person("A", same_as="b"), "b": person("B", same_as="a")}, "merged with nobody"),
    ],
)
def test_a_bad_list_of_people_is_refused_with_its_cause(people, cause):
    with pytest.raises(ValueError, match=cause):
        people_from_json(people)
