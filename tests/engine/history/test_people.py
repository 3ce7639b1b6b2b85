"""Renames and merges reach every match that is shown, and change no record."""

import pytest

from shutbox.formats.people import colours, identity_now
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat, identities
from shutbox.web.history.identities import members_by_person
from tests.support.histories import StoredHistory
from tests.support.matches import act, on_the_pad, scripted

ANN_AND_BO = scripted(8, 24, seats=(Seat("An"), Seat("Bo")))
ANN, BO = identities(ANN_AND_BO.setup.seats)
AGAIN = {"do": "start", "id": "next", "started": 1}


def person(name, colour=0, **more):
    return {"name": name, "colour": colour, **more}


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


def with_people(*names):
    """Each has their name in lower case for an identity."""
    return StoredHistory().change({f"name|{name.lower()}": name for name in names})


def play(history, *ids):
    seats = tuple(Seat(history.people[id]["name"], id=id) for id in ids)
    record = on_the_pad(*range(5, 5 + len(ids)), seats=seats)
    history.file([record._replace(id=f"m{len(history.entries)}").to_json()])
    return history


def groups(history):
    found = members_by_person(history.people)
    return sorted("+".join(sorted(group)) for id, group in found.items() if id != "me")


def undo(history, id, name):
    undoings = {each["label"]: each["changes"] for each in history.options(id)["aliases"]}
    return history.change(undoings[f"Undo the merge with {name}"])


def test_two_who_have_sat_at_one_table_are_neither_offered_nor_merged():
    history = play(with_people("A", "B", "C", "D"), "a", "b", "c")
    assert [each["label"] for each in history.options("b")["could_be"]] == ["D", "You"]
    history.merge("c", "d")
    for one, other in [("a", "b"), ("b", "d"), ("d", "a")]:
        with pytest.raises(ValueError, match="They have sat at one table"):
            history.merge(one, other)


@pytest.mark.parametrize("scores", [(), (5,)], ids=["seated", "begun"])
def test_the_match_on_the_table_counts_as_sitting_together(scores):
    history = with_people("A", "B")
    table = on_the_pad(*scores, seats=(Seat("A", id="a"), Seat("B", id="b"))).to_json()
    options = history.options("a", table)
    assert (options["could_be"], options["has_matches"]) == ([], bool(scores))
    with pytest.raises(ValueError, match="They have sat at one table"):
        history.merge("a", "b", table)


@pytest.mark.parametrize("save", [None, {}, scripted("r45 s1").to_json()])
def test_a_damaged_save_stops_no_merge(save):
    history = with_people("A", "B")
    assert len(history.options("a", save)["could_be"]) == 1
    assert groups(history.merge("a", "b", save)) == ["a+b"]


def test_a_merge_can_be_undone_and_made_again():
    history = play(play(with_people("A", "B", "C"), "a", "c"), "b", "c")
    before = history.table(person="c"), history.summaries()
    assert [row["played"] for row in history.merge("a", "b").table()["rows"]] == [2, 2]
    undo(history, "b", "A")
    assert (history.table(person="c"), history.summaries()) == before
    assert groups(history.merge("b", "a")) == ["a+b", "c"]


def test_undoing_a_merge_frees_those_who_came_with_it():
    history = with_people("A", "B", "C").merge("a", "b").merge("b", "c")
    assert groups(undo(history, "c", "B")) == ["a+b", "c"]


@pytest.mark.parametrize("merges", [["ab", "ac"], ["ab", "bc", "ca"], ["ab", "ac", "bc"]], ids=str)
@pytest.mark.parametrize("which", [0, 1])
def test_merges_from_several_devices_can_each_be_undone(merges, which):
    history = with_people("A", "B", "C")
    for id, into in merges:
        history.load(with_people("A", "B", "C").merge(id, into).export())
    ((id, group),) = members_by_person(history.people).items()
    alias = sorted(group - {id})[which]
    undo(history, id, alias.upper())
    assert identity_now(history.people, alias) != identity_now(history.people, id)


def test_a_merge_that_was_passed_over_does_not_take_effect_when_another_is_undone():
    history = play(with_people("A", "B", "C"), "a", "c").merge("b", "a")
    elsewhere = with_people("A", "B", "C")
    elsewhere.now += 100
    history.load(elsewhere.merge("b", "c").export())
    assert groups(history) == ["a+b", "c"]
    assert groups(undo(history, "a", "B")) == ["a", "b", "c"]


def test_a_merge_keeps_what_the_second_has_and_takes_from_the_first_only_what_is_missing():
    history = with_people("A", "B", "C").change({"colour|c": 5, "picture|a": 1, "picture|b": 2})
    history.change({"status|a": "away"}).merge("a", "c").merge("b", "c")
    assert history.people["c"] == {"name": "C", "colour": 5, "picture": 1}


def test_removing_a_duplicate_on_one_device_does_not_remove_whom_another_merged_it_into():
    history = with_people("A", "B").merge("a", "b")
    elsewhere = with_people("A", "B")
    elsewhere.now += 100
    history.load(elsewhere.change({"status|a": "removed"}).export())
    assert "away" not in history.people["b"]


def test_somebody_is_removed_only_while_they_have_no_matches():
    history = with_people("A", "B")
    elsewhere = play(with_people("A", "B"), "a")
    assert [each.options("a")["has_matches"] for each in (history, elsewhere)] == [False, True]
    assert groups(history.change({"status|a": "removed"})) == ["b"]
    history.load(elsewhere.export())
    assert (history.people["a"]["away"], history.overview()["player"]["label"]) == (True, "A")


def test_you_can_take_a_name():
    history = StoredHistory.of(scripted(8, 43, seats=(Seat(), Seat(kind="computer"))))
    assert history.summaries()[0]["result"] == "You win!"
    history.change({"name|me": "Ann"})
    assert history.summaries()[0]["result"] == "Ann wins!"


@pytest.mark.parametrize("merge", [("me", "a"), ("a", "me")])
def test_games_with_no_name_can_join_a_persons_record_now_and_later(merge):
    history = play(with_people("A", "B"), "a").file([scripted(8).to_json()]).merge(*merge)
    history.merge("b", "a").file([scripted(24)._replace(id="later").to_json()])
    shown = history.overview()
    assert [each["label"] for each in shown["players"]] == ["A"]
    assert shown["results"]["matches"] == "3"
