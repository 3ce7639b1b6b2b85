"""Whatever an earlier release exported or stored opens whole."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.fixtures import FIXTURES
from tests.support.histories import (
    ODD_VALUES,
    StoredHistory,
    spoilt,
    stored_database,
)
from tests.support.matches import rewritten, scripted
from tests.support.runs import is_full_run

USUAL = "tiles=9"


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))


def imported(name, offset=0):
    history = StoredHistory(offset)
    history.load((FIXTURES / f"{name}.json").read_bytes())
    return history


def older(storage):
    """As store/migrate.js hands it over."""
    is_first_release = storage.get("match", {}).get("version") == 1
    setup = storage["match"]["record"]["setup"] if is_first_release else None
    parts = {name: storage.get(name) for name in ("settings", "people", "practice")}
    return parts | {"setup": setup, "usual": USUAL}


def left_by(commit):
    device = fixture(f"device-{commit}")
    storage = {name: json.loads(text) for name, text in device["local_storage"].items()}
    return [entry for _, entry in device["history"]["stores"]["matches"]["entries"]], older(storage)


def values(history, kind):
    return {key: value for key, (_, value) in history.facts.items() if key.startswith(kind)}


def names(history):
    return sorted(each["name"] for each in history.people.values() if "same_as" not in each)


def by_id(records):
    return {record["id"]: rewritten(record) for record in records}


@pytest.mark.parametrize("name", ["v1", "v2", "ceb9ddb", "51fef65"])
def test_an_exported_file_opens_whole_and_only_once(name):
    history = imported(f"history-{name}")
    assert by_id(history.records) == by_id(fixture(f"history-{name}")["matches"])
    assert all(summary["game"] for summary in history.summaries())
    again = history.load((FIXTURES / f"history-{name}.json").read_bytes())
    assert again["sentences"] == ["Everything in it is here already."]
    other = StoredHistory(offset=300, you="other")
    other.load(history.export())
    assert (other.entries, other.people) == (history.entries, history.people)


def test_the_first_releases_results_read_as_they_did():
    assert [each["result"] for each in imported("history-v1").summaries()] == [
        "Final score: 8",
        "Åsa 🎲 wins!",
        "Not finished",
        "You win!",
    ]


def test_a_version_2_file_keeps_its_clocks_and_its_tallies():
    history = imported("history-v2", offset=600)
    for before, after in zip(stored_database(3)["matches"], history.oldest_first, strict=True):
        counts = {row.replace("|self", "|me"): each for row, each in before["counts"].items()}
        counts.pop("days", None)
        assert after["offset"] == before["offset"]
        assert {row: after["counts"][row] for row in counts if "rivals" not in row} == {
            row: each for row, each in counts.items() if "rivals" not in row
        }


def test_a_version_2_file_keeps_its_names_colours_pictures_and_merges():
    people = imported("history-51fef65").people
    assert people["2d2beb7d2430"] == {"name": "Robert", "colour": 1, "picture": 3}
    assert people["54716a90db8b"]["same_as"] == "4080bbb9e072"
    assert people["4080bbb9e072"] == {"name": "Ann", "colour": 0}


def test_two_rivals_whom_an_earlier_release_merged_are_two_again():
    file = fixture("history-51fef65")
    file["people"]["2d2beb7d2430"]["same_as"] = "4080bbb9e072"
    history = StoredHistory()
    history.load(json.dumps(file))
    assert names(history) == ["", "Ann", "Cy", "Robert", "Åsa 🎲"]


def test_a_version_3_file_opens_whole():
    history = imported("history-v3")
    file = fixture("history-v3")
    assert json.loads(history.export()) == file | {"matches": list(map(rewritten, file["matches"]))}
    assert [each["result"] for each in history.summaries()] == [
        "Cy wins!",  # Bo's seat was given to Cy, and the third match was deleted.
        "Final score: 42",
        "Final score: 34",
        "Final score: 162",
    ]
    reseated = history.opened("e72ccaafccabcea57b4327b5:1798653601")
    assert reseated["people"] == ["9ac96df7aa79", "4af25e4b5a68"]


def test_a_match_that_is_held_in_an_earlier_version_is_not_news():
    history = StoredHistory.of(scripted(8))
    file, news = history.export(), history.load(history.export())
    for entry in history.entries.values():
        entry["record"]["version"] = 3
    assert history.load(file) == news


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_database_is_counted_again_whole_however_often_that_is_cut_off(version):
    stored = stored_database(version)
    entries = stored if version == 1 else stored["matches"]
    whole, resumed = StoredHistory().upgrade(entries), StoredHistory()
    for done in range(1, len(entries) + 1):
        resumed.upgrade(entries[:done])
    assert by_id(whole.records) == by_id(entry["record"] for entry in entries)
    assert (resumed.entries, resumed.totals, resumed.facts) == (
        whole.entries,
        whole.totals,
        whole.facts,
    )


def test_a_stored_match_that_cannot_be_replayed_is_set_aside_whole():
    damaged = scripted("r45 s8").to_json()
    history = StoredHistory().upgrade([{"record": damaged}])
    assert [json.loads(each["text"]) for each in history.aside] == [damaged]


@pytest.mark.parametrize(
    ("commit", "people", "friends"),
    [
        ("ceb9ddb", ["", "Annie", "Bo", "Cy", "Åsa 🎲"], ["e7207273", "cb1f6713"]),
        ("51fef65", ["", "Ann", "Cy", "Robert", "Åsa 🎲"], ["4080bbb9e072", "2d2beb7d2430"]),
    ],
)
def test_all_that_a_release_left_on_a_device_joins_the_record(commit, people, friends):
    entries, storage = left_by(commit)
    history = StoredHistory().upgrade(entries, [storage])
    assert by_id(history.records) == by_id(entry["record"] for entry in entries)
    assert (names(history), values(history, "rules")) == (people, {"rules": "tiles=12"})
    line_ups = values(history, "line-up")
    assert len(line_ups) == len(storage["settings"]["players"])
    assert [seat["id"] for seat in line_ups["line-up|friends"]["seats"]] == friends
    assert line_ups["line-up|box"]["answers"] == {"dice": "pad"}
    assert len(values(history, "practice|tiles")) == len(storage["practice"]["mistakes"]) == 3
    assert history.summary()["days"]["longest"] == 1
    other = StoredHistory(you="other")
    other.load(history.export())
    assert other.facts == history.facts


def test_a_move_that_runs_again_undoes_no_later_change():
    _, storage = left_by("51fef65")
    changes = {"name|2d2beb7d2430": "Bob", "rules": "tiles=10", "practice|score": None}
    history = StoredHistory(now=0).upgrade(older=[storage]).change(changes)
    facts = history.facts
    assert history.upgrade(older=[storage]).facts == facts


def test_the_first_releases_house_rules_are_those_of_its_saved_match():
    storage = older(fixture("storage-v1"))
    storage["settings"]["name"] = "Åsa"
    history = StoredHistory().upgrade(older=[storage])
    assert values(history, "rules") == {"rules": "tiles=9&rounds=5&shut_wins=no"}
    (seat,) = values(history, "line-up")["line-up|online"]["seats"]
    assert history.people[seat["id"]]["name"] == "Åsa"
    usual = storage | {"setup": scripted().to_json()["setup"]}
    assert values(StoredHistory().upgrade(older=[usual]), "rules") == {}


@pytest.mark.parametrize(("version", "people"), [(3, ["Anm", "Bob", "Åsa"]), (4, ["Bo", "Åsa"])])
def test_later_saves_keep_their_people_and_choose_no_house_rules(version, people):
    history = StoredHistory().upgrade(older=[older(fixture(f"storage-v{version}"))])
    assert (names(history), values(history, "rules")) == (people, {})
    assert values(history, "line-up")["line-up|friends"]["answers"]["rounds"] == "1"


def test_one_damaged_person_or_line_up_costs_no_other():
    _, storage = left_by("51fef65")
    storage["people"]["people"]["cc98d82e3cb7"] = None
    storage["settings"]["players"]["box"] = 7
    history = StoredHistory().upgrade(older=[storage])
    assert names(history) == ["Ann", "Robert", "Åsa 🎲"]
    assert len(values(history, "line-up")) == 3


@settings(max_examples=2000 if is_full_run() else 100)
@given(
    st.sampled_from(["ceb9ddb", "51fef65"]),
    st.randoms(use_true_random=False),
    st.sampled_from(ODD_VALUES),
)
def test_damaged_storage_never_stops_the_move_or_spoils_the_export(commit, random, odd):
    history = StoredHistory().upgrade(older=[spoilt(left_by(commit)[1], random, odd)])
    other = StoredHistory()
    other.load(history.export())
    assert other.facts == history.facts
