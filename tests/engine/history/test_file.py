"""The history file: reading it, and refusing a bad one."""

import json
import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox import Format
from shutbox.formats.record import MOST_ACTIONS
from shutbox.formats.seats import Seat
from shutbox.formats.untrusted import require_shallow
from tests.support.fixtures import FIXTURES
from tests.support.histories import (
    DAY,
    HISTORY_V1,
    ODD_VALUES,
    StoredHistory,
    days_box,
    history_file,
    read_file,
    spoilt,
)
from tests.support.matches import call, rewritten, scripted
from tests.support.runs import is_full_run

HISTORY_V2 = (FIXTURES / "history-v2.json").read_text()
RECORDS = json.loads(HISTORY_V1)["matches"]
ENDLESS = scripted(format=Format(length="first-to-shut")).to_json()
HISTORY_V3 = (FIXTURES / "history-v3.json").read_text()


def with_fact(key, fact):
    data = json.loads(HISTORY_V3)
    return json.dumps(data | {"facts": data["facts"] | {key: fact}})


def with_field(**fields):
    data = json.loads(HISTORY_V3)
    return json.dumps(data | {"matches": [data["matches"][0] | fields]})


def imported(content):
    history = StoredHistory()
    history.load(content)
    return history


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize(("indent", "ascii"), [(None, False), (4, True), ("\t", False)])
@pytest.mark.parametrize("start", [" ", "\ufeff"])
def test_a_file_that_an_editor_saved_again(encoding, indent, ascii, start):
    data = json.loads(HISTORY_V1) | {"note": [1.5e3, None, "a \\ “b”"], "zzz": 12345}
    text = json.dumps(data, indent=indent, sort_keys=True, ensure_ascii=ascii)
    saved = f"{start}{text}\n\n".replace("\n", "\r\n").encode(encoding)
    assert [match["record"] for match in read_file(saved)[0]] == RECORDS


def test_a_file_cut_off_anywhere_is_refused_as_such():
    content = history_file(RECORDS[1:2]).encode()
    for length in range(len('{"kind":"shutbox-history'), len(content) - 1):
        assert "cut off" in call("filing.read", content[:length], ours={})["error"]["message"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n" * 50, "empty"),
        (b"name,score\nAnn,4\n", "not a Shut the Box history"),
        (b"[1, 2]", "not a Shut the Box history"),
        (b"{}", "not a Shut the Box history"),
        (b'{"version": 7, "name": "other"}', "not a Shut the Box history"),
        (b"[" * 100_000, "not a Shut the Box history"),
        (b"\x89PNG\r\n\x1a\n", "not text"),
        (HISTORY_V1.encode("utf-16")[:401], "cut off"),
        (HISTORY_V1.replace('"id":', '"id"', 1), "line 2, column 18"),
        (HISTORY_V1 + HISTORY_V1, "line 7, column 1"),
        (HISTORY_V1.replace('"version":1', '"version":4', 1), "newer version"),
        (HISTORY_V1.replace('"version":1,', "", 1), "no version number"),
        (HISTORY_V1.replace('"matches"', '"games"'), "no list of matches"),
        (history_file([RECORDS[0] | {"version": 99}]), "in match 1. It comes from a newer"),
        (history_file([RECORDS[0], 5]), "in match 2. Details: the record has no version"),
        (HISTORY_V1.replace("s9", "s8", 1), "in match 1. Details: action 2 (s8) is illegal"),
        (HISTORY_V1.replace("r61", "r71"), "in match 3. Details: action 3 (r71) is illegal"),
        (HISTORY_V1.replace('"tiles":9', '"tiles":"9"', 1), "tiles must be a whole number"),
        (HISTORY_V1.replace('"tiles":9', '"tiles":NaN', 1), "tiles must be a whole number"),
        (HISTORY_V2.replace('"colour":3', '"colour":99'), "a colour must be"),
        (HISTORY_V2.replace('"clocks":[', '"clocks":[7,'), "its clocks should each be"),
        (HISTORY_V2.replace('"clocks":[', '"clocks":[["a",9999],'), "offset"),
        (HISTORY_V3.replace('"facts":', '"facts":[],"was":'), "the facts should be an object"),
        (with_fact("you", "me"), "'you' should be a time and a value"),
        (with_fact("you", [1.5, "me"]), "the time of 'you' must be a whole number"),
        (with_fact("you", [1, None]), "the device's own player"),
        (with_fact("name", [1, "Ann"]), "'name' is not a key"),
        (with_fact("name|a b", [1, "Ann"]), "what follows “name|”"),
        (with_fact("name|a", [1, "A" * 25]), "the most is 24"),
        (with_fact("picture|a", [1, 24]), "a picture must be"),
        (with_fact("status|a", [1, "gone"]), "a status must be"),
        (with_fact("link|a|b", [1, 5]), "the person who is kept"),
        (with_fact("rules", [1, "tiles=99"]), "tiles must be"),
        (with_fact("line-up|box", [1, {"seats": [], "answers": {}}]), "should have seats"),
        (with_fact("deleted|a:1", [1, 1]), "a deletion must be"),
        (with_fact("seat|a:1", [1, "a"]), "amended seats should be an object"),
        (with_fact("seat|a:1", [1, {"0": ""}]), "a seat's person"),
        (with_field(revision=-1), "in match 1. Details: a revision must be"),
        (with_field(offset="60"), "in match 1. Details: the day's offset must be"),
        (with_field(owner=["me"]), "in match 1. Details: a match's owner"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        imported(content)


@given(depth=st.integers(18, 23), text=st.text('"\\[]{}é', max_size=12))
def test_only_brackets_outside_strings_count_as_nesting(depth, text):
    data = text
    for level in range(depth):
        data = [text, data] if level % 2 else {text: data}
    if depth <= 20:
        assert require_shallow(json.dumps(data)) is None
    else:
        with pytest.raises(ValueError, match="too deeply"):
            require_shallow(json.dumps(data))


def test_a_file_over_the_limit_is_refused_by_its_size():
    assert call("filing.check_size", size=64_000_000) is None
    assert "limit of 64 MB" in call("filing.check_size", size=64_000_001)["error"]["message"]


def test_an_empty_history_can_be_exported_and_imported():
    assert imported(StoredHistory().export()).entries == {}


@pytest.mark.parametrize("later_offset", [0, 60, -480, 840])
def test_a_match_keeps_its_day_when_the_clock_has_changed_since(later_offset):
    history = StoredHistory()
    for number, offset in enumerate([0, 0, 60, 0]):
        history.offset = offset
        two_to_midnight = (10 + number) * DAY - 120 - 60 * offset
        history.file([scripted(43)._replace(id=f"m{number}", started=two_to_midnight).to_json()])
    before, exported = history.totals, history.export()
    history.clear()
    history.offset = later_offset
    history.load(exported)
    assert history.totals == before
    assert [row[-3:] for row in before if "choices" in row] == ["e|9", "|10", "|11", "|12"]


def test_a_version_1_match_over_the_limit_is_kept_for_export():
    record = ENDLESS | {"version": 1, "log": " ".join(["r11 s2 r11"] * (MOST_ACTIONS // 3 + 1))}
    history = imported(history_file([record]))
    assert (history.records, history.totals) == ([record], {})
    assert history.summaries()[0]["result"] == "Too long to open"
    assert imported(history.export()).records == [record]
    with pytest.raises(ValueError, match="the limit on rolls and moves is 100,000"):
        imported(history_file([record | {"version": 2}]))


def test_a_very_long_match_is_counted_but_not_judged():
    history = imported(history_file([ENDLESS | {"log": " ".join(["r11 s2 r11"] * 3400)}]))
    assert history.totals["scores|tiles=9|me"] == {"43": 3400}
    assert not any(row.startswith("choices") for row in history.totals)
    assert history.summaries()[0]["result"] == "A very long match"


@pytest.mark.parametrize("version", [3, 4])
def test_later_records_are_counted_and_exported(version):
    samples = json.loads((FIXTURES / f"records-v{version}.json").read_text()).values()
    records = [each["record"] | {"id": f"m{n}"} for n, each in enumerate(samples)]
    history = imported(history_file(records))
    assert imported(history.export()).records == history.records
    assert sorted(history.records, key=lambda record: int(record["id"][1:])) == list(
        map(rewritten, records)
    )
    assert len(history.table()["rows"]) > 6 or version == 4


def test_a_name_from_a_file_is_cleaned_as_a_typed_one_is():
    history = imported(with_fact("name|x", [1, " Ann\u202e \n B\ud800 "]))
    assert history.people["x"]["name"] == "Ann B"


def test_a_kind_of_fact_from_a_later_release_is_kept_for_it():
    history = imported(with_fact("trophy|2027", [5, {"ends": "May"}]))
    assert json.loads(history.export())["facts"]["trophy|2027"] == [5, {"ends": "May"}]


def test_a_days_box_with_no_person_in_its_seat_counts_for_nobody():
    box = days_box(date(2026, 12, 5))
    box = box._replace(setup=box.setup._replace(seats=(Seat(kind="computer"),)))
    assert imported(history_file([box.to_json()])).summary()["days"]["marks"] == {}


@settings(max_examples=3000 if is_full_run() else 100)
@given(st.randoms(use_true_random=False), st.sampled_from(ODD_VALUES))
def test_a_file_with_any_value_spoilt_is_refused_or_can_be_shown_and_passed_on(random, odd):
    history = StoredHistory()
    try:
        history.load(json.dumps(spoilt(json.loads(HISTORY_V3), random, odd)))
    except ValueError:
        return
    assert len(history.summaries()) == history.summary()["matches"]
    assert all(history.opened(key)["summary"]["result"] for key in history.entries)
    assert imported(history.export()).table() == history.table()
