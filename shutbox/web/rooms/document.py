"""All that one player has published in a room, in protocol 2 or 3."""

import json
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.record import VERSION
from shutbox.formats.seats import clean_name
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import Json, require_fields
from shutbox.game.rules import MOST_SEATS
from shutbox.variants.kit import require_choice
from shutbox.web.rooms.dice import digest
from shutbox.web.rooms.player_log import MOST_MATCHES, PlayerLog, logs_extend, read_logs
from shutbox.web.rooms.reading import (
    OtherVersion,
    read_json,
    read_list,
    read_number,
    read_picked,
    read_players,
    read_texts,
)

PROTOCOL = 3
"""For new rooms. A room keeps the protocol that it was made with."""
DECLINED = "none"
"""Stands for the proposal in a log that its player has withdrawn."""

_FIELDS_OF_PROTOCOL_2 = (
    *("protocol", "serial", "name", "joined", "state", "chair", "ticket", "freed"),
    *("terms", "deals", "hands", "votes", "picked"),
)
_FIELDS = {2: _FIELDS_OF_PROTOCOL_2, 3: (*_FIELDS_OF_PROTOCOL_2, "ready_for")}


class RoomRules(NamedTuple):
    """The host's rules for the next match."""

    revision: int
    setup: Setup

    @property
    def game_id(self) -> str:
        """The same for any two that differ only in whether hints are allowed."""
        game = self.setup._replace(hints=True).to_json()
        return digest(json.dumps(game, sort_keys=True)).hex()[:8]

    def to_json(self) -> Json:
        setup = self.setup
        return {"revision": self.revision, "version": VERSION, "setup": setup.to_json()}


class Proposal(NamedTuple):
    """A proposed match. It begins once each of its players has joined it or been removed."""

    id: str
    text: str
    """The JSON that `id` is a hash of."""
    number: int
    started: int
    rules: RoomRules
    players: tuple[str, ...]
    commitments: tuple[str, ...]

    def commitment_of(self, player: str) -> str:
        return self.commitments[self.players.index(player)]


class Document(NamedTuple):
    protocol: int = PROTOCOL
    serial: int = 0
    name: str = ""
    joined: int = 0
    """When this player first sat down, which orders the room's people."""
    state: str = "watching"
    """Or "seated", or "left"."""
    seat: int = 0
    """The one that they claim, of the room's six. It gives the colour and the order of play."""
    claimed_at: int = 0
    """The earliest claim to a seat holds it."""
    cancelled_claims: tuple[str, ...] = ()
    """Those of absent players whose seats this one has taken."""
    rules: RoomRules | None = None
    proposals: tuple[Proposal, ...] = ()
    logs: tuple[PlayerLog, ...] = ()
    votes: tuple[str, ...] = ()
    picked: tuple[int, ...] = ()
    """Tiles lowered but not final, for the others to watch."""
    ready_for: str = ""
    """The `game_id` that this player last asked to play. Empty means any game."""

    @property
    def named_players(self) -> set[str]:
        return {player for proposal in self.proposals for player in proposal.players}

    @property
    def unused_log(self) -> PlayerLog | None:
        """One that holds a commitment for a match that this player has yet to join."""
        if self.logs and not self.logs[-1].proposal:
            return self.logs[-1]
        return None

    def has_field(self, name: str) -> bool:
        return name in _FIELDS[self.protocol]

    def extends(self, earlier: "Document") -> bool:
        """Proposals and logs may only be added to."""
        keeps_proposals = self.proposals[: len(earlier.proposals)] == earlier.proposals
        return keeps_proposals and logs_extend(self.logs, earlier.logs)

    def text(self) -> str:
        data = {
            "protocol": self.protocol,
            "serial": self.serial,
            "name": self.name,
            "joined": self.joined,
            "state": self.state,
            "chair": self.seat,
            "ticket": self.claimed_at,
            "freed": self.cancelled_claims,
            "terms": self.rules.to_json() if self.rules else None,
            "deals": [json.loads(proposal.text) for proposal in self.proposals],
            "hands": [log.to_json() for log in self.logs],
            "votes": self.votes,
            "picked": self.picked,
            "ready_for": self.ready_for,
        }
        written = {field: data[field] for field in _FIELDS[self.protocol]}
        return json.dumps(written, separators=(",", ":"))


def new_proposal(
    number: int, started: int, rules: RoomRules, commitments: dict[str, str]
) -> Proposal:
    data = {
        "number": number,
        "started": started,
        "terms": rules.to_json(),
        "players": list(commitments),
        "commitments": list(commitments.values()),
    }
    return _parse_proposal(json.dumps(data))


@lru_cache(maxsize=48)
def parse_document(text: str, protocol: int = PROTOCOL) -> Document:
    """Raises ValueError for anything that is not a well-formed document."""
    data = require_fields("the document", read_json(text, protocol), _FIELDS[protocol])
    require_choice("state", data["state"], ("watching", "seated", "left"))
    proposals = read_list(data["deals"], MOST_MATCHES)
    return Document(
        protocol=protocol,
        serial=read_number(data["serial"]),
        name=clean_name(data["name"]),
        joined=read_number(data["joined"]),
        state=data["state"],
        seat=read_number(data["chair"], MOST_SEATS - 1),
        claimed_at=read_number(data["ticket"]),
        cancelled_claims=read_texts(data["freed"], MOST_MATCHES),
        rules=None if data["terms"] is None else _parse_rules(json.dumps(data["terms"])),
        proposals=tuple(_parse_proposal(json.dumps(each)) for each in proposals),
        logs=read_logs(data["hands"], optional_fields=("deal",)),
        votes=read_texts(data["votes"], MOST_SEATS),
        picked=read_picked(data["picked"]),
        ready_for=str(data.get("ready_for", "")),
    )


# These two take text so that they can be cached: every new document repeats the same ones.
@lru_cache(maxsize=16)
def _parse_rules(text: str) -> RoomRules:
    data = require_fields("the rules", json.loads(text), ("revision", "version", "setup"))
    if read_number(data["version"]) > VERSION:
        raise OtherVersion(f"set-up {data['version']}")
    setup = Setup.from_json(data["setup"])
    setup.start()  # It raises if no match can be played with this set-up.
    return RoomRules(read_number(data["revision"]), setup)


@lru_cache(maxsize=MOST_MATCHES)
def _parse_proposal(text: str) -> Proposal:
    fields = ("number", "started", "terms", "players", "commitments")
    data = require_fields("a proposal", json.loads(text), fields)
    players = read_players(data["players"])
    commitments = read_texts(data["commitments"], MOST_SEATS)
    if len(commitments) != len(players):
        raise ValueError("a proposal has one commitment for each player")
    return Proposal(
        id=digest("deal", text).hex()[:24],
        text=text,
        number=read_number(data["number"]),
        started=read_number(data["started"]),
        rules=_parse_rules(json.dumps(data["terms"])),
        players=players,
        commitments=commitments,
    )
