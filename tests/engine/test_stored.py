"""Records, saves and links, with a fixture for each released version."""

import json

import pytest

from shutbox import Format, Rules
from shutbox.formats import share
from shutbox.formats.links import query_of, read_query, setup_from
from shutbox.formats.record import MOST_ACTIONS, VERSION, Action, Record
from shutbox.formats.seats import Seat
from shutbox.game.match import Match
from shutbox.language.messages import Explained
from tests.support.fixtures import FIXTURES
from tests.support.matches import act, call, choice, on_the_pad, rewritten, scripted

TO_SHUT = Format(length="first-to-shut")


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))


VERSION_2 = fixture("records-v2")
LATER_VERSIONS = VERSION_2 | fixture("records-v3") | fixture("records-v4")


def test_the_newest_version_has_its_fixtures():
    assert {each["record"]["version"] for each in fixture(f"records-v{VERSION}").values()} == {
        VERSION
    }


def test_version_1_records_open_and_lose_nothing():
    stored = fixture("history-v1")["matches"]
    assert [json.dumps(Record.from_json(each).to_json()) for each in stored] == [
        json.dumps(rewritten(each)) for each in stored
    ]
    assert [call("review.own", record=each)["result"] for each in stored] == [
        "Final score: 8",
        "Åsa 🎲 wins!",
        "An unfinished match",
        "You win!",
    ]


def test_version_1_links_open():
    links = fixture("links-v1")
    assert call("review.shared", packed=links["review"])["result"] == "Åsa 🎲 wins!"
    summary = call("play.summarise", choice=choice(links["rules"]))
    assert summary["query"] == links["rules"]
    assert summary["name"] == (
        "12 tiles, one die at 6 or less, at most two tiles, Missionary scoring, "
        "tournament, out at 100, playing on after a shut box"
    )


def test_a_start_that_waits_in_an_older_save_starts_the_same_game():
    rules = fixture("links-v1")["rules"]
    ann, bo = Seat("Ann", id="ann"), Seat("Bo", id="bo")
    last = scripted(dice="own", rules=Rules(tiles=10), seats=(ann, bo))

    def started(**how):
        reply = act(last, {"do": "start", "id": "next", "started": 1, **how})
        return Record.from_json(reply["record"]).setup

    linked = setup_from(read_query(rules), last.setup)
    assert started(query=rules) == started(link=read_query(rules)) == linked
    assert started(setup=scripted().setup.to_json()) == scripted().setup
    assert started(against_computer=True) == last.setup._replace(
        format=Format(rounds=5, shut_wins=False), seats=(ann, Seat(kind="computer"))
    )


@pytest.mark.parametrize(("version", "log"), [(1, "r11* s2* r11* r45* s9* r62*"), (2, "p3 p12")])
def test_a_save_opens_with_its_last_taps(version, log):
    save = fixture(f"storage-v{version}")["match"]
    reply = call("play.act", record=save["record"], seen=save["seen"], actions=save["pending"])
    assert (reply["record"], reply["refusal"]) == (rewritten(save["record"]) | {"log": log}, "")


@pytest.mark.parametrize("version", [3, 4])
def test_a_later_save_starts_the_match_that_was_waiting(version):
    save = fixture(f"storage-v{version}")["match"]
    record = act(Record.from_json(save["record"]), *save["pending"])["record"]
    assert record["log"] == "r45 s9 r62"
    assert record["setup"]["seats"] == save["pending"][0]["choice"]["seats"]


@pytest.mark.parametrize(
    ("record", "do", "fields", "numbers", "log"),
    [
        (scripted(), "roll", {"dice": [4, 5]}, [4, 5], "r45"),
        (scripted("r45"), "shut", {"tiles": [1, 8]}, [1, 8], "r45 s1+8"),
        (on_the_pad(), "score", {"score": 8}, [8], "p8"),
        (
            on_the_pad(8, 9, rounds=2),
            "correct",
            {"round": 1, "seat": 0, "score": 7},
            [1, 0, 7],
            "p7 p9",
        ),
        (on_the_pad(seats=3), "leave", {"seat": 2}, [2], "x2"),
    ],
)
def test_the_numbers_in_a_version_3_save_become_fields(record, do, fields, numbers, log):
    reply = act(record, {"do": do, "numbers": numbers})
    assert (reply["record"]["log"], reply["refusal"]) == (log, "")
    assert reply == act(record, {"do": do, **fields})


def test_a_rename_in_an_older_save_amends_the_match():
    named = scripted(seats=(Seat("Ann", id="ann"),)).setup.to_json()
    assert act(scripted("r45"), {"do": "rename", "setup": named})["record"]["setup"] == named


def test_every_match_that_a_release_exported_is_played_to_its_end():
    exported = fixture("history-ceb9ddb")["matches"]
    assert len(exported) == 8
    for stored in exported:
        played = Record.from_json(stored).played()
        assert played.match.over
        assert played.record.to_json() == rewritten(stored)


@pytest.mark.parametrize("name", LATER_VERSIONS)
def test_later_records_open_and_lose_nothing(name):
    sample = LATER_VERSIONS[name]
    record = Record.from_json(sample["record"])
    match = record.played().match
    assert (match.winner, list(match.totals)) == (sample["winner"], sample["totals"])
    assert json.dumps(record.to_json()) == json.dumps(rewritten(sample["record"]))


def test_version_2_links_open():
    named = set()
    for name, links in fixture("links-v2").items():
        record, fields = Record.from_json(VERSION_2[name]["record"]), read_query(links["rules"])
        assert share.unpack(links["review"]) == record
        assert setup_from(fields, record.setup) == record.setup
        assert query_of(record.setup) == links["rules"].removesuffix("&v=2")
        named |= fields.keys()
    assert named >= {
        *("style", "one_die", "max_tiles", "rows", "start", "first_tile", "unlucky"),
        *("length", "passing", "shut_doubles", "sums", "greying", "hints"),
    }


@pytest.mark.parametrize(
    ("change", "kind", "cause"),
    [
        ({"version": VERSION + 1, "novelty": 1}, "newer", "a newer version of this site"),
        ({"version": None}, "damaged", "no version number"),
        ({"log": "r45 s8"}, "damaged", "action 2 (s8) is illegal"),
        ({"log": "r45 what"}, "damaged", "'what' is not an action"),
        ({"log": ["r45"]}, "damaged", "the log should be text"),
        ({"log": "p8"}, "damaged", "the score pad takes whole scores"),
        ({"setup": {}}, "damaged", "'rules' is missing"),
        ({"id": ""}, "damaged", "the record's id"),
        ({"started": -1}, "damaged", "the start time"),
        ({"day": {"date": "2026-12-20", "offset": 0}}, "damaged", "five solo rounds"),
    ],
)
def test_a_bad_record_is_told_from_a_newer_one(change, kind, cause):
    record = scripted("r45").to_json() | change
    error = call("play.act", record=record, seen=0, actions=[])["error"]
    assert (error["kind"], cause in error["message"]) == (kind, True)


def test_a_record_over_the_limit_is_refused_without_a_replay(monkeypatch):
    def log_of(length):
        return scripted(format=TO_SHUT)._replace(log=(scripted(43).log * length)[:length])

    monkeypatch.setattr(Match, "roll", lambda *_: pytest.fail("it was replayed"))
    assert len(Record.from_json(log_of(MOST_ACTIONS).to_json()).log) == MOST_ACTIONS
    over = log_of(MOST_ACTIONS + 1)
    for reply in (act(over), call("review.shared", packed=share.pack(over))):
        assert "the limit on rolls and moves is 100,000" in reply["error"]["message"]
    far_over = call("review.shared", packed=share.pack(log_of(300_000)))
    assert far_over["error"]["message"] == "It is longer than any real match."


def test_play_never_makes_a_record_that_is_over_the_limit(monkeypatch):
    monkeypatch.setattr("shutbox.formats.record.MOST_ACTIONS", 3)
    with pytest.raises(Explained, match="too long to go on"):
        scripted(43, format=TO_SHUT).played().then(Action("roll", (1, 1)))


def test_a_match_does_not_grow_with_its_turns():
    """Each action copies the match, so replay would be quadratic if it did."""
    short, long = (scripted(*[43] * turns, format=TO_SHUT).played().match for turns in (10, 1000))
    assert len(repr(long)) < 1.1 * len(repr(short))
