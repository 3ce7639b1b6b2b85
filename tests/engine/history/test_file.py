"""The history file: reading it, merging it, and writing it."""

import json
import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shutbox import Format
from shutbox.formats.record import MOST_ACTIONS, VERSION
from shutbox.formats.untrusted import require_shallow
from tests.support.fixtures import FIXTURES
from tests.support.histories import (
    DAY,
    HISTORY_V1,
    StoredHistory,
    days_box,
    history_file,
    read_file,
    stored_database,
)
from tests.support.matches import call, rewritten, scripted

HISTORY_V2 = (FIXTURES / "history-v2.json").read_text()
RECORDS = json.loads(HISTORY_V1)["matches"]
ENDLESS = scripted(format=Format(length="first-to-shut")).to_json()


def imported(content, held=()):
    history = StoredHistory().file(held)
    history.load(content)
    return history


def test_version_1_history_opens_whole():
    history = imported(HISTORY_V1)
    assert history.records == [*map(rewritten, RECORDS)]
    assert json.loads(history.export())["matches"] == history.records
    assert [each["result"] for each in history.summaries()] == [
        "Final score: 8",
        "Åsa 🎲 wins!",
        "Not finished",
        "You win!",
    ]


def test_version_2_history_opens_whole():
    history = StoredHistory(offset=600)
    people = history.load(HISTORY_V2)
    assert history.oldest_first == [
        entry | {"record": rewritten(entry["record"])} for entry in stored_database(3)["matches"]
    ]
    now = re.sub(r'\{"version":\d', f'{{"version":{VERSION}', HISTORY_V2)
    assert history.export(people).decode() == now


@pytest.mark.parametrize("commit", ["ceb9ddb", "51fef65"])
def test_what_a_release_exported_opens_whole(commit):
    content = (FIXTURES / f"history-{commit}.json").read_text("utf-8")
    history, exported = StoredHistory(), json.loads(content)
    assert history.load(content) == exported.get("people", {})
    assert history.records == [*map(rewritten, exported["matches"])]


def test_a_version_2_database_keeps_its_tallies_and_gains_the_table():
    stored = stored_database(2)["matches"]
    history = imported(history_file(entry["record"] for entry in stored))
    for before, after in zip(stored, history.oldest_first, strict=True):
        kept = {row: counts for row, counts in before["counts"].items() if "beat|" not in row}
        added = {row.split("|")[0] for row in after["counts"].keys() - kept.keys()}
        assert after["counts"].items() >= kept.items()
        assert added == (set() if kept == before["counts"] else {"table", "rivals"})
        assert (after["record"], after["names"]) == (rewritten(before["record"]), before["names"])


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
        assert "cut off" in call("history.read", content[:length])["error"]["message"]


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
        (HISTORY_V1.replace('"version":1', '"version":3', 1), "newer version"),
        (HISTORY_V1.replace('"version":1,', "", 1), "no version number"),
        (HISTORY_V1.replace('"matches"', '"games"'), "no list of matches"),
        (history_file([RECORDS[0] | {"version": 99}]), "in match 1. It comes from a newer"),
        (history_file([RECORDS[0], 5]), "in match 2. Details: the record has no version"),
        (HISTORY_V1.replace("s9", "s8", 1), "in match 1. Details: action 2 (s8) is illegal"),
        (HISTORY_V1.replace("r61", "r71"), "in match 3. Details: action 3 (r71) is illegal"),
        (HISTORY_V1.replace('"tiles":9', '"tiles":"9"', 1), "tiles must be a whole number"),
        (HISTORY_V1.replace('"tiles":9', '"tiles":NaN', 1), "tiles must be a whole number"),
        (HISTORY_V2.replace('"colour":3', '"colour":99'), "a person's colour"),
        (HISTORY_V2.replace('"clocks":[', '"clocks":[7,'), "its clocks should each be"),
        (HISTORY_V2.replace('"clocks":[', '"clocks":[["a",9999],'), "offset"),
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
    assert call("history.check_size", size=64_000_000) is None
    assert "limit of 64 MB" in call("history.check_size", size=64_000_001)["error"]["message"]


@pytest.mark.parametrize("batch", [1, 3, 12])
def test_an_export_over_the_limit_is_split_into_files_that_import(monkeypatch, batch):
    monkeypatch.setattr("shutbox.web.history.file.LARGEST_FILE", 1400)
    people = json.loads(HISTORY_V2)["people"]
    matches = [
        {"record": rewritten(record) | {"id": f"m{n}", "started": n}, "offset": 60 * (n // 5)}
        for n, record in enumerate(RECORDS * 3)
    ]
    files, so_far = [""], None
    for part in [*(matches[start : start + batch] for start in range(0, 12, batch)), []]:
        written = call("history.write", matches=part, people=people, so_far=so_far, last=not part)
        (first, *others), so_far = written["texts"], written["so_far"]
        files[-1:] = [files[-1] + first, *others]
    assert len(files) > 3
    history = StoredHistory()
    assert [history.load(text) for text in files] == [people] * len(files)
    assert history.matches == matches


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
    assert [row[-3:] for row in before if "choices" in row] == ["f|9", "|10", "|11", "|12"]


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
    assert history.totals["scores|tiles=9|self"] == {"43": 3400}
    assert not any(row.startswith("choices") for row in history.totals)
    assert history.summaries()[0]["result"] == "A very long match"


@pytest.mark.parametrize(
    ("held", "arriving", "verdict"),
    [
        (None, "r45", "taken"),
        (None, "", "empty"),
        ("r45", "r45", "same"),
        ("r45 s9", "r45", "same"),
        ("r45", "r45 s9", "taken"),
        ("r45 s9", "r45 s4+5", "different"),
        ("r66 s3+9", "r66 s3+9*", "different"),
    ],
)
def test_merging_keeps_the_copy_that_went_further(held, arriving, verdict):
    stored = [scripted(held).to_json()] if held else []
    history = imported(history_file([scripted(arriving).to_json()]), stored)
    assert history.verdicts == [verdict]
    assert history.records == ([scripted(arriving).to_json()] if verdict == "taken" else stored)


def test_a_match_that_is_in_a_file_twice_is_merged_with_itself():
    copies = [scripted(log).to_json() for log in ("r45", "r45 s9", "r45", "r11")]
    assert imported(history_file(copies)).verdicts == ["taken", "taken", "same", "different"]


def test_another_game_with_the_same_id_never_passes_for_a_longer_copy():
    longer = scripted("r45 s9")._replace(started=5).to_json()
    assert imported(history_file([longer]), [scripted("r45").to_json()]).verdicts == ["different"]


def test_version_3_records_are_counted_and_exported():
    samples = json.loads((FIXTURES / "records-v3.json").read_text()).values()
    records = [each["record"] | {"id": f"m{n}"} for n, each in enumerate(samples)]
    history = imported(history_file(records))
    assert imported(history.export()).records == records
    assert len(history.table()["rows"]) > 6


def test_the_first_attempt_at_a_day_stands_whichever_arrives_first():
    first, second = (days_box(date(2026, 12, 5), hour).to_json() for hour in (9, 20))
    assert imported(history_file([first]), [second]).verdicts == ["earlier"]
    assert imported(history_file([second]), [first]).verdicts == ["different"]
    assert StoredHistory().file([first, second]).records == [first]


def test_a_stored_match_that_cannot_be_replayed_survives_the_recount():
    spoilt = RECORDS[0] | {"log": "r45 s8"}
    (entry,) = call("history.recount", matches=[{"record": spoilt, "offset": 0}])["entries"]
    assert (entry["record"], entry["counts"]) == (spoilt, {})
    (summary,) = call("progress.summaries", records=[spoilt], people={})
    assert "(s8) is illegal" in summary["remark"]
