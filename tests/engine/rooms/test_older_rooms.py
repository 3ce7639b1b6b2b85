"""Stored rooms of protocols 1 to 3, beside the records that their own releases filed."""

import json

import pytest

from tests.support.fixtures import FIXTURES
from tests.support.histories import StoredHistory
from tests.support.matches import call
from tests.support.members import HOST, winner_of

FIRST = json.loads((FIXTURES / "room-evening-v1.json").read_text())
LATER = json.loads((FIXTURES / "room-evenings-51fef65.json").read_text())
EVENINGS = {
    "1": {"reader": f"{1:032x}", "texts": list(dict(FIRST["said"]).items())}
    | {"records": FIRST["records"]},
    **LATER,
}
"""Each has a whole match, and then one with a vote."""


def read(evening, **changes):
    stored = {"reader": evening["reader"], "texts": evening["texts"]} | changes
    return call("room.older_matches", host=HOST, person="", **stored)


@pytest.mark.parametrize("protocol", EVENINGS)
def test_a_match_with_no_vote_is_read_as_its_release_filed_it(protocol):
    found, filed = read(EVENINGS[protocol])[0], EVENINGS[protocol]["records"][0]
    for field in ("id", "started", "log"):
        assert found[field] == filed[field]
    seats = [[(s["name"], s["kind"]) for s in each["setup"]["seats"]] for each in (found, filed)]
    assert seats[0] == seats[1]
    assert winner_of(found) is not None


@pytest.mark.parametrize("protocol", EVENINGS)
def test_a_vote_keeps_the_turns_but_names_no_winner(protocol):
    found, filed = read(EVENINGS[protocol])[1], EVENINGS[protocol]["records"][1]
    assert (found["id"], found["log"].replace("a", "x")) == (filed["id"], filed["log"])
    assert winner_of(found) is None


@pytest.mark.parametrize("protocol", LATER)
def test_results_that_history_holds_stay_as_they_are(protocol):
    history = StoredHistory().file(LATER[protocol]["records"])
    before = history.records
    assert history.file(read(LATER[protocol])).records == before


@pytest.mark.parametrize("protocol", EVENINGS)
def test_a_watcher_or_an_empty_room_files_nothing(protocol):
    assert read(EVENINGS[protocol], reader="f" * 32) == read(EVENINGS[protocol], texts=[]) == []
    assert call("room.read_link", link=f"{protocol}.{HOST}.{HOST}")["is_older"]
