"""Records, saves and links, with a fixture for each released version."""

import json

import pytest

from shutbox import Format, Rules
from shutbox.formats import record as records
from shutbox.formats import share
from shutbox.formats.links import query_of, read_query, setup_from
from shutbox.formats.record import MOST_ACTIONS, VERSION, Action, Record
from shutbox.formats.seats import Seat
from shutbox.game.match import Match
from shutbox.language.messages import Explained
from shutbox.variants import SETTINGS
from tests.support.fixtures import FIXTURES
from tests.support.matches import act, call, choice, scripted

TO_SHUT = Format(length="first-to-shut")


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))


VERSION_2 = fixture("records-v2")
LATER_VERSIONS = VERSION_2 | fixture("records-v3")


def test_the_newest_version_has_its_fixtures():
    assert {each["record"]["version"] for each in fixture(f"records-v{VERSION}").values()} == {
        VERSION
    }


def test_version_1_records_open_and_are_written_as_they_were():
    stored = fixture("history-v1")["matches"]
    assert [json.dumps(Record.from_json(each).to_json()) for each in stored] == [
        *map(json.dumps, stored)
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
    proposal = call("play.propose", choice=choice(links["rules"]))
    assert proposal["query"] == links["rules"]
    assert proposal["name"] == (
        "12 tiles, one die at 6 or less, at most two tiles, Missionary scoring, "
        "tournament, out at 100, playing on after a shut box"
    )


def test_a_start_that_waits_in_an_older_save_starts_the_same_game():
    rules = fixture("links-v1")["rules"]
    last = scripted(dice="own", rules=Rules(tiles=10), seats=(Seat("Ann"), Seat("Bo")))

    def started(**how):
        reply = act(last, {"do": "start", "id": "next", "started": 1, **how})
        return Record.from_json(reply["record"]).setup

    linked = setup_from(read_query(rules), last.setup)
    assert started(query=rules) == started(link=read_query(rules)) == linked
    assert started(setup=scripted().setup.to_json()) == scripted().setup
    assert started(against_computer=True) == last.setup._replace(
        format=Format(rounds=5, shut_wins=False), seats=(Seat("Ann"), Seat(kind="computer"))
    )


@pytest.mark.parametrize(("version", "log"), [(1, "r11* s2* r11* r45* s9* r62*"), (2, "p3 p12")])
def test_a_save_opens_with_its_last_taps(version, log):
    save = fixture(f"storage-v{version}")["match"]
    reply = call("play.act", record=save["record"], seen=save["seen"], actions=save["pending"])
    assert (reply["record"], reply["refusal"]) == (save["record"] | {"log": log}, "")


def test_a_version_3_save_starts_the_match_that_was_waiting():
    save = fixture("storage-v3")["match"]
    record = act(Record.from_json(save["record"]), *save["pending"])["record"]
    assert record["log"] == "r45 s9 r62"
    assert record["setup"]["seats"] == save["pending"][0]["choice"]["seats"]


@pytest.mark.parametrize("name", LATER_VERSIONS)
def test_later_records_open_and_are_written_as_they_were(name):
    sample = LATER_VERSIONS[name]
    record = Record.from_json(sample["record"])
    match = record.played().match
    assert (match.winner, list(match.totals)) == (sample["winner"], sample["totals"])
    assert json.dumps(record.to_json()) == json.dumps(sample["record"])


def test_version_2_links_open():
    named = set()
    for name, links in fixture("links-v2").items():
        record, fields = Record.from_json(VERSION_2[name]["record"]), read_query(links["rules"])
        assert share.unpack(links["review"]) == record
        assert setup_from(fields, record.setup) == record.setup
        assert query_of(record.setup) == links["rules"]
        named |= fields.keys()
    newer = {field for field, each in SETTINGS.items() if any(v.since == 2 for v in each.offered)}
    assert named >= newer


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
    monkeypatch.setattr(records, "MOST_ACTIONS", 3)
    with pytest.raises(Explained, match="too long to go on"):
        scripted(43, format=TO_SHUT).played().then(Action("roll", (1, 1)))


def test_a_match_does_not_grow_with_its_turns():
    """Each action copies the match, so replay would be quadratic if it did."""
    short, long = (scripted(*[43] * turns, format=TO_SHUT).played().match for turns in (10, 1000))
    assert len(repr(long)) < 1.1 * len(repr(short))
