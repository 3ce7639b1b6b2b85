"""Reads the matches out of a room that protocol 1, 2 or 3 stored, so that History can have them.

Those protocols put players out by a vote. Here a vote only marks its player as absent.
"""

import json
from collections.abc import Iterator
from typing import NamedTuple

from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import Json
from shutbox.web.rooms.dice import digest, links_up_to
from shutbox.web.rooms.for_history import named
from shutbox.web.rooms.player_log import QUIT, SEED_LINK, PlayerLog
from shutbox.web.rooms.replay import Replayer


class _Match(NamedTuple):
    record: Record
    seed: str
    hands: dict[str, Json]
    """By player, in the order of play. A hand was a log, whose entries were "PLACE HASH TOKEN"."""


def matches_in(documents: dict[str, Json], host: str, reader: str, person: str) -> list[Record]:
    is_first = documents.get(host, {}).get("protocol") == 1
    records = []
    for record, seed, hands in _numbered(documents, host) if is_first else _proposed(documents):
        # The first action names the seed, which shows that the right players were counted in.
        entries = [entry.split() for hand in hands.values() for entry in hand["log"]]
        if reader not in hands or not any(hash == seed[:8] for _, hash, _ in entries):
            continue
        logs = [_log(hand, documents[player].get("left", False)) for player, hand in hands.items()]
        voted_out = {token[1:] for _, _, token in entries if token.startswith("d")}
        marks = [(n, len(logs[n].tokens)) for n, each in enumerate(hands) if each in voted_out]
        logs[0] = logs[0]._replace(played_past=tuple(marks))
        setup = record.setup._replace(seats=(Seat(kind="remote"),) * len(hands), dice="site")
        seat, names = list(hands).index(reader), [documents[each]["name"] for each in hands]
        played = Replayer(seed, record._replace(setup=setup)).kept(tuple(logs), seat).played
        if played.turns:
            records.append(named(played.record, names, seat, person))
    return records


def _numbered(documents: dict[str, Json], host: str) -> Iterator[_Match]:
    """In protocol 1, everybody's nth hand was for the room's nth match."""
    room = documents[host]["room"]
    of_players = {each: documents[each]["hands"] for each in room["seats"] if each in documents}
    for number in range(max(map(len, of_players.values()), default=0)):
        hands = _starters({id: own[number] for id, own in of_players.items() if own[number:]})
        seed = digest("seed", number, *(f"{id}:{_seed_link(hands[id])}" for id in hands)).hex()
        record = Record(seed[:24], room["created"] + number, Setup.from_json(room["setup"]))
        yield _Match(record, seed, hands)


def _proposed(documents: dict[str, Json]) -> Iterator[_Match]:
    joined = {
        (player, hand.get("deal")): hand
        for player, document in documents.items()
        for hand in document["hands"]
    }
    for deal in (deal for document in documents.values() for deal in document["deals"]):
        id = digest("deal", json.dumps(deal)).hex()[:24]
        hands = _starters(
            {each: joined[each, id] for each in deal["players"] if (each, id) in joined}
        )
        seed = digest("seed", id, *map(_seed_link, hands.values())).hex()
        yield _Match(
            Record(id, deal["started"], Setup.from_json(deal["terms"]["setup"])), seed, hands
        )


def _starters(hands: dict[str, Json]) -> dict[str, Json]:
    entries = {entry for hand in hands.values() for entry in hand["log"]}
    return {
        id: hand for id, hand in hands.items() if hand["depth"] and f"0 open d{id}" not in entries
    }


def _links(hand: Json) -> tuple[bytes, ...]:
    return tuple(links_up_to(bytes.fromhex(hand["link"]), hand["depth"]))


def _seed_link(hand: Json) -> str:
    return _links(hand)[SEED_LINK].hex()


def _log(hand: Json, has_left: bool) -> PlayerLog:
    moves: list[tuple[int, str]] = []
    for place, _, token in map(str.split, hand["log"]):
        if token[0] in "rs":
            # A late vote undid moves, which were then made again.
            moves = [*(move for move in moves if move[0] < int(place)), (int(place), token)]
        has_left |= token == "q"
    return PlayerLog(_links(hand), (*(token for _, token in moves), *[QUIT] * has_left))
