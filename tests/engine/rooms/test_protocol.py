"""Documents, dice and cheats: what an online match is made of."""

import json
from collections import Counter
from random import Random

import pytest

from shutbox import Format, Rules
from shutbox.formats.links import query_of
from shutbox.formats.record import Record
from shutbox.formats.setup import Setup
from shutbox.game.games import GAMES
from shutbox.web.rooms.dice import digest, roll_from
from shutbox.web.rooms.document import parse_document
from shutbox.web.rooms.replay import replayer_for
from tests.support.matches import EVERY_FORMAT, call
from tests.support.members import HOST, Browser, Room, lobby, started

SMALL = Rules(tiles=4)


@pytest.mark.parametrize("format", EVERY_FORMAT, ids=lambda format: str(EVERY_FORMAT.index(format)))
def test_any_order_of_arrival_gives_the_same_match(format):
    if format.length in ("tournament", "to-limit", "race"):
        format = Format(**Setup(format=format).to_json()["format"] | {"limit": 15})
    room, *players = started(3, format=format, rules=SMALL)
    messages = room.play().said * 2
    Random(str(format)).shuffle(messages)
    replayer_for.cache_clear()
    watcher = Browser(room, "f" * 32)
    watcher.step(messages)
    for player in players:
        assert player.statuses == watcher.statuses
        assert player.shown["match"]["record"]["log"] == watcher.shown["match"]["record"]["log"]
    assert watcher.statuses.count("winner") == 1


@pytest.mark.parametrize("key", GAMES)
def test_every_named_game_is_played_under_its_own_rules(key):
    game = GAMES[key]
    room, host, guest = started(2, rules=game.rules, format=game.format)
    room.play(until=lambda _: host.shown["match"]["rolls"] > 4)
    record = Record.from_json(guest.shown["match"]["record"])
    assert (record.setup.rules, record.setup.format) == (game.rules, game.format)
    assert record.played().match.over or record.played().turns or len(record.log) > 4
    assert host.shown["match"]["record"]["log"] == guest.shown["match"]["record"]["log"]


def test_a_match_that_could_never_end_is_refused():
    endless = Setup(Rules(start=frozenset({1}), one_die="never"), Format(length="first-to-shut"))
    host = Room().arrive()
    assert "never" in host.step(do="create", query=query_of(endless), name="")
    assert host.text is None


def test_no_link_is_revealed_before_the_proposal_fixes_every_commitment():
    _, host, first, _ = lobby(3)
    assert len(parse_document(first.text).logs[0].links) == 1
    first.step(host.do("start").held)
    assert len(parse_document(host.text).proposals[0].commitments) == 3
    assert len(parse_document(first.text).logs[0].links) == 2
    assert (first.view, first.shown["status"]) == (None, "Starting…")


def test_a_roll_needs_nobody_else_and_cannot_be_taken_again():
    _, host, _ = started(2)
    before = host.held
    first = host.act().view["roll"]
    host.held = before
    host.step()
    assert host.act().view["roll"] == first != []


def test_the_dice_depend_on_every_player():
    def first_roll(guest):
        room, host = lobby(1)
        room.arrive(f"{guest:032x}").do("sit", name="")
        room.sync()
        host.do("start")
        room.sync()
        return tuple(host.act().view["roll"])

    assert len({first_roll(guest) for guest in range(1, 9)}) > 4


def test_the_dice_are_even():
    rolls = Counter(roll_from("seed", digest(number), 2) for number in range(36_000))
    assert len(rolls) == 36
    assert sum((count - 1000) ** 2 / 1000 for count in rolls.values()) < 66.6  # p = 0.001


def test_bad_documents_and_entries_change_nothing():
    room, host, guest = started(2)
    earlier = host.text
    host.act()
    room.sync()
    before = guest.view
    for message in [
        [HOST, "junk"],
        [HOST, "[" * 100_000],
        [HOST, host.text + " " * 400_000],
        [HOST, earlier],
        host.forged(name=["x"]),
        host.forged(picked=[99]),
        guest.forged(f"s{sum(before['roll'])}", "r2"),
        host.forged("s10", "r2", "x"),
    ]:
        guest.step([message])
        assert (guest.shown["stage"], guest.view) == ("playing", before)


def test_a_legal_move_counts_whoever_wrote_it_out():
    room, host, guest = started(2)
    move = "+".join(map(str, host.act().view["moves"][0]["pick"]["tiles"]))
    room.sync()
    guest.step([host.forged(f"s{move}")])
    assert guest.view["phase"] == "roll"


def test_a_roll_without_its_link_is_ignored():
    _, host, guest = started(2)
    guest.step([host.forged("r2")])
    assert guest.view["roll"] == []


def test_a_stale_tap_and_a_tap_out_of_turn_do_nothing():
    _, host, guest = started(2)
    roll = [{"do": "roll", "dice": [2]}]
    assert "not your turn" in guest.step(do="play", actions=roll)
    stale = host.shown["place"]
    assert "moved on" in host.act().step(do="play", actions=roll, place=stale)
    assert "only rolls and moves" in host.step(do="play", actions=[{"do": "undo"}])


@pytest.mark.parametrize("change", ["log", "link", "proposal"])
def test_two_histories_halt_everyone(change):
    _, host, guest, third = started(3)
    other = json.loads(host.act().text)
    if change == "log":
        other["logs"][0]["tokens"] = "r1"
    elif change == "link":
        other["logs"][0]["link"] = "ab" * 32
    else:
        other["proposals"][0]["players"].reverse()
    guest.step([[HOST, host.text], [HOST, json.dumps(other)]])
    third.step(guest.held)
    for browser in (guest, third):
        assert browser.shown["stage"] == "halted"
        assert "Player 1 signed two different histories" in browser.shown["status"]


def test_a_watcher_cannot_halt_or_crowd_out_the_players():
    room, host, guest = started(2)
    crowd = [[f"{n:032x}", guest.text] for n in range(100, 200)]
    newcomer = Browser(room, "f" * 32)
    newcomer.step([*crowd, [crowd[0][0], host.text], [HOST, host.text], [guest.id, guest.text]])
    assert (newcomer.shown["stage"], newcomer.view["phase"]) == ("playing", "roll")
    assert len(newcomer.held) < 30


def test_another_version_is_named():
    newer_rules = json.loads(lobby(1)[1].text)
    newer_rules["rules"]["version"] = 99
    for text in ('{"protocol": 5}', json.dumps(newer_rules)):
        newcomer = Browser(Room(), "f" * 32)
        newcomer.step([[HOST, text]])
        assert "different version" in newcomer.shown["status"]
    assert "different version" in call("room.read_link", link="5.anything")["error"]["message"]


def test_a_link_survives_chat_but_not_being_cut():
    link = f"4.{'ab' * 16}.{'cd' * 16}"
    for typed in (
        f"{link}.",
        f"{link})",
        f" {link.upper()}",
        link.replace(".", "%2E"),
        f"{link}?a",
    ):
        assert call("room.read_link", link=typed)["text"] == link
    for broken in (link[:-1], f"{link}0", "", "2"):
        assert "cut off" in call("room.read_link", link=broken)["error"]["message"]


@pytest.mark.parametrize("token", ["a", "x0", "x1", "p0", "r66", "future"])
def test_no_token_speaks_for_another_player_or_chooses_a_score(token):
    _, host, guest = started(2)
    before = guest.view
    guest.step([host.forged(token)])
    assert guest.view == before


def test_marks_put_nobody_out():
    _, host, guest = started(2)
    document = json.loads(guest.text)
    document["logs"][0]["played_past"] = "0:0 1:0 9:0 junk"
    host.step([[guest.id, json.dumps(document)]])
    assert (host.on_turn, host.statuses) == (True, ["playing", ""])


def test_fields_that_a_later_release_adds_are_ignored():
    _, host, guest = started(2)
    document = json.loads(host.act().text)
    for part in (document, document["rules"], document["logs"][0]):
        part["added_later"] = {"any": "thing"}
    guest.step([[HOST, json.dumps(document)]])
    assert guest.view["roll"] == host.view["roll"] != []
