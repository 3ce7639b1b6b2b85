"""Two records combine in any order to the same result, and the import says what it changed."""

from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox.formats.seats import Seat
from shutbox.web.history.facts import combined, with_changes
from tests.support.histories import NOW, StoredHistory, compact
from tests.support.matches import on_the_pad, scripted
from tests.support.runs import is_full_run

ANN, BO = Seat("Ann", id="ann"), Seat("Bo", id="bo")
IDS = st.sampled_from("abc")
TIMES = st.integers(0, 2)
"""So few that ties are common."""
VALUES = {
    "name|a": st.sampled_from(["Ann", "Annie"]),
    "picture|a": st.integers(0, 1),
    "status|c": st.sampled_from(["", "away", "removed"]),
    "link|a|b": st.sampled_from(["", "a", "b"]),
    "link|a|c": st.sampled_from(["", "a", "c"]),
    "link|b|c": st.sampled_from(["", "b", "c"]),
    "deleted|m0:1": st.booleans(),
    "seat|m1:1": st.dictionaries(st.sampled_from("01"), IDS),
    "later|kind": st.sampled_from([None, 1, [2], {"a": 1, "b": 2}, {"b": 2, "a": 1}]),
}
some_facts = st.fixed_dictionaries(
    {}, optional={key: st.tuples(TIMES, values).map(list) for key, values in VALUES.items()}
)


@st.composite
def some_match(draw):
    ids = draw(st.lists(IDS, max_size=2, unique=True))
    seats = tuple(Seat(id.upper(), id=id) for id in ids) or (Seat(),)
    scores = draw(st.lists(st.integers(5, 6), max_size=len(seats)))
    record = on_the_pad(*scores, seats=seats)._replace(id=f"m{draw(st.integers(0, 1))}", started=1)
    copy = {"offset": draw(st.sampled_from([0, 60])), "revision": draw(TIMES), "owner": draw(IDS)}
    return record.to_json() | copy


@st.composite
def some_file(draw):
    names = {f"name|{id}": [0, id.upper()] for id in "abc"}
    parts = {"facts": names | draw(some_facts), "matches": draw(st.lists(some_match(), max_size=3))}
    return compact({"kind": "shutbox-history", "version": 3, **parts})


def with_files(*files):
    history = StoredHistory().change({"you": "a"})
    for file in files:
        history.load(file)
    return history


def state(history):
    return history.entries, history.totals, history.facts, history.people


@given(some_facts, some_facts, some_facts)
def test_combining_facts_is_commutative_associative_and_idempotent(a, b, c):
    assert combined(a, b) == combined(b, a)
    assert combined(combined(a, b), c) == combined(a, combined(b, c))
    assert combined(a, a) == a


@given(st.lists(some_facts, min_size=1, max_size=3), st.sampled_from(list(VALUES)), TIMES)
def test_a_change_outranks_all_that_its_device_has_heard_of(heard, key, now):
    changed = with_changes(reduce(combined, heard), {key: ""}, now)
    assert reduce(combined, heard, changed)[key][1] == ""


@settings(max_examples=1000 if is_full_run() else 60)
@given(some_file(), some_file(), some_file())
def test_combining_records_is_commutative_associative_and_idempotent(a, b, c):
    expected = state(with_files(a, b, c))
    assert state(with_files(c, b, a)) == expected
    assert state(with_files(a, with_files(b, c).export())) == expected
    assert state(with_files(a, b, c, a, b, c)) == expected


def two_phones(seconds_ahead=100):
    """Both hold one match of Ann against Bo, and share their own player."""
    one = StoredHistory.of(on_the_pad(5, 9, seats=(ANN, BO)))
    other = StoredHistory(you="other", now=NOW + seconds_ahead)
    other.load(one.export())
    return one, other, one.oldest_first[0]["key"]


def exchange(one, other):
    """Gives what each is told."""
    files = other.export(), one.export()
    told = one.load(files[0])["sentences"], other.load(files[1])["sentences"]
    assert (one.summaries(), one.table()) == (other.summaries(), other.table())
    return told


def strangers():
    """Ann and Bo were typed on each."""
    seats = (Seat("ann", id="ann2"), Seat("Bo", id="bo2"))
    other = StoredHistory(you="other").file([on_the_pad(9, 5, seats=seats).to_json()])
    return StoredHistory.of(on_the_pad(5, 9, seats=(ANN, BO))), other


def test_one_import_makes_a_new_phone_the_same_as_the_old():
    old = StoredHistory.of(scripted(8), on_the_pad(5, 9, seats=(ANN, BO)))
    line_up = {"seats": [{"name": "Ann", "kind": "person", "id": "ann"}], "answers": {}}
    old.change({"rules": "tiles=12", "line-up|alone": line_up, "practice|score": [3, 2]})
    new = StoredHistory(you="other")
    assert new.load(old.export()) == {
        "sentences": [
            "Imported 2 matches.",
            "New here: Ann and Bo.",
            "The house rules are now “Full house”.",
            "Its practice has been added.",
        ],
        "namesakes": [],
        "rules_question": "",
    }
    assert state(new) == state(old)


def test_a_device_keeps_its_own_choices_and_asks_about_the_house_rules():
    def choosing(history, number):
        line_up = {"seats": [{"name": "", "kind": "person"}], "answers": {"rounds": str(number)}}
        choices = {"line-up|alone": line_up, "practice|score": [number, 1]}
        return history.change(choices | {"rules": f"tiles={number}"})

    mine = choosing(StoredHistory.of(scripted(8)), 10)
    before = mine.facts
    news = mine.load(choosing(StoredHistory.of(scripted(24), you="x", now=NOW + 9), 12).export())
    assert {key: mine.facts[key] for key in before} == before
    assert "“Full house”, and this device’s are “10 tiles”" in news["rules_question"]
    assert mine.load(mine.export())["rules_question"] == ""


@pytest.mark.parametrize(("is_same", "rows"), [(True, 2), (False, 4)])
def test_a_name_under_another_identity_is_asked_about_once_for_both_phones(is_same, rows):
    one, other = strangers()
    namesakes = one.load(other.export())["namesakes"]
    assert [(each["question"][:24], each["known"]) for each in namesakes] == [
        ("The file has its own ann", "ann"),
        ("The file has its own Bo.", "bo"),
    ]
    one.change({each["link"]: each["known"] if is_same else "" for each in namesakes})
    assert other.load(one.export())["namesakes"] == one.load(other.export())["namesakes"] == []
    assert one.table() == other.table()
    assert len(one.table()["rows"]) == rows


def test_namesakes_who_have_sat_at_one_table_are_not_asked_about():
    one, other, _ = two_phones()
    other.file([on_the_pad(5, 9, seats=(ANN, Seat("Ann", id="ann2"))).to_json()])
    assert one.load(other.export())["namesakes"] == []


def test_games_with_no_name_from_another_device_are_not_mine_until_i_say_so():
    seats = (Seat(), Seat(kind="computer"))
    mine = StoredHistory.of(scripted(8))
    theirs = StoredHistory(you="other").file([scripted(8, 43, seats=seats).to_json()])
    (namesake,) = mine.load(theirs.export())["namesakes"]
    assert mine.summaries()[1]["result"] == "Somebody on another device wins!"
    mine.change({namesake["link"]: namesake["known"]})
    assert mine.summaries()[1]["result"] == "You win!"


def test_a_rename_on_one_phone_and_a_picture_on_the_other_both_hold():
    one, other, _ = two_phones()
    told = exchange(one.change({"name|bo": "Robert"}), other.change({"picture|bo": 3}))
    assert told == (["Robert has a new picture."], ["Bo is now called Robert."])
    assert one.people == other.people
    assert (one.people["bo"]["name"], one.people["bo"]["picture"]) == ("Robert", 3)


def test_renames_still_travel_after_each_phone_has_merged_the_others_ann_into_its_own():
    one, other = strangers()
    exchange(one, other)
    exchange(one.merge("ann2", "ann"), other.merge("ann", "ann2"))
    for phone, name in [(one, "Annie"), (other, "Anna"), (one, "Nan")]:
        phone.change({f"name|{phone.table(person='ann')['person']}": name})
        exchange(one, other)
        assert one.overview("ann")["player"]["label"] == name


@pytest.mark.parametrize("seconds_ahead", [-(10**8), 10**8])
def test_a_correction_travels_whatever_the_clocks_say(seconds_ahead):
    one, other, key = two_phones(seconds_ahead)
    for phone, score, result in [(one, 20, "Bo"), (other, 2, "Ann"), (one, 30, "Bo")]:
        told = exchange(phone.correct(key, 1, 0, score), other if phone is one else one)
        assert told == (["Everything in it is here already."], ["1 match was corrected."])
        assert one.summaries()[0]["result"] == f"{result} wins!"


def test_a_merge_of_two_who_have_met_here_is_undone_and_the_message_says_so():
    one, other, _ = two_phones()
    exchange(one.change({"name|cy": "Cy"}), other)
    other.file([on_the_pad(5, 9, seats=(ANN, Seat("Cy", id="cy"))).to_json()])
    told, _ = exchange(one.merge("cy", "ann"), other)
    assert told == ["Imported 1 match.", "A merge with Ann has been undone."]


@pytest.mark.parametrize(
    ("before", "change", "sentence"),
    [
        ({}, {"status|bo": "away"}, "Bo has been put away."),
        ({"status|bo": "away"}, {"status|bo": ""}, "Bo is playing again."),
        ({}, {"status|cy": "removed"}, "Cy has been removed."),
        ({}, {"link|bo|cy": "bo"}, "Cy is now one person with Bo."),
        ({"link|bo|cy": "bo"}, {"link|bo|cy": ""}, "A merge with Bo has been undone."),
        ({"link|cy|me": "me"}, {"link|cy|me": ""}, "A merge with Cy has been undone."),
        ({}, {"link|cy|me": "me"}, "Games with no name on this device now count for Cy."),
        ({}, {"name|me": "Di"}, "Games with no name on this device now count for Di."),
        (
            {"name|x": "", "link|me|x": "me"},
            {"link|me|x": ""},
            "Some games with no name now count for somebody else.",
        ),
        ({}, {"deleted|m0:1700000000": True}, "1 match was deleted."),
        ({}, {"seat|m0:1700000000": {"0": "cy"}}, "1 match was corrected."),
    ],
)
def test_the_message_says_what_changed(before, change, sentence):
    one, other, _ = two_phones()
    other.load(one.change({"name|cy": "Cy"}).change(before).export())
    assert one.load(other.change(change).export())["sentences"] == [sentence]


def test_a_long_list_of_changes_is_cut_short():
    one, other = StoredHistory(), StoredHistory()
    names = {f"name|{number}": f"P{number}" for number in range(12)}
    assert one.load(other.change(names).export())["sentences"] == ["12 people are new here."]
    other.change({key: name.lower() for key, name in names.items()})
    assert one.load(other.export())["sentences"][8:] == ["There are 4 more changes."]
