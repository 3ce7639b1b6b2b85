"""All that one player has published in a room."""

import json
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.record import VERSION
from shutbox.formats.seats import clean_name
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import Json
from shutbox.game.rules import MOST_SEATS
from shutbox.variants.kit import require_choice
from shutbox.web.rooms.dice import digest
from shutbox.web.rooms.player_log import MOST_MATCHES, PlayerLog, read_logs
from shutbox.web.rooms.reading import (
    OtherVersion,
    read_fields,
    read_json,
    read_list,
    read_number,
    read_picked,
    read_players,
    read_texts,
)

PROTOCOL = 4
DECLINED = "none"
"""Stands for the proposal in a log that its player has withdrawn."""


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
        return {"revision": self.revision, "version": VERSION, "setup": self.setup.to_json()}


class Proposal(NamedTuple):
    """A proposed match. It begins once each of its players has joined it."""

    id: str
    text: str
    """The JSON that `id` is a hash of."""
    number: int
    started: int
    rules: RoomRules
    players: tuple[str, ...]
    commitments: tuple[str, ...]
    seats: tuple[int, ...]
    """Each player's seat in the room, which gives their number and colour."""


class Document(NamedTuple):
    serial: int = 0
    name: str = ""
    state: str = "watching"
    """Or "seated", or "left"."""
    seat: int = 0
    """The one that they claim, of the room's six. It gives the colour and the order of play."""
    claimed_at: int = 0
    """The earliest claim to a seat holds it. 0 if they have never sat down."""
    cancelled_claims: tuple[str, ...] = ()
    """Those of absent players whose seats this one has taken."""
    rules: RoomRules | None = None
    proposals: tuple[Proposal, ...] = ()
    logs: tuple[PlayerLog, ...] = ()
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

    def extends(self, earlier: "Document") -> bool:
        """Proposals and logs may only be added to."""
        keeps_proposals = self.proposals[: len(earlier.proposals)] == earlier.proposals
        keeps_logs = all(map(PlayerLog.extends, self.logs, earlier.logs))
        return keeps_proposals and keeps_logs and len(self.logs) >= len(earlier.logs)

    def text(self) -> str:
        data = self._asdict() | {
            "protocol": PROTOCOL,
            "rules": self.rules.to_json() if self.rules else None,
            "proposals": [json.loads(proposal.text) for proposal in self.proposals],
            "logs": [log.to_json() for log in self.logs],
        }
        return json.dumps(data, separators=(",", ":"))


def new_proposal(
    number: int, started: int, rules: RoomRules, players: dict[str, Document]
) -> Proposal:
    """Each of the players has an unused log."""
    data = {
        "number": number,
        "started": started,
        "rules": rules.to_json(),
        "players": list(players),
        "commitments": [each.logs[-1].commitment for each in players.values()],
        "seats": [each.seat for each in players.values()],
    }
    return _parse_proposal(json.dumps(data))


@lru_cache(maxsize=48)
def parse_document(text: str) -> Document:
    """Raises ValueError for anything that is not a well-formed document."""
    data = read_fields(read_json(text, PROTOCOL), Document._fields)
    require_choice("state", data["state"], ("watching", "seated", "left"))
    proposals = read_list(data["proposals"], MOST_MATCHES)
    return Document(
        serial=read_number(data["serial"]),
        name=clean_name(data["name"]),
        state=data["state"],
        seat=read_number(data["seat"], MOST_SEATS - 1),
        claimed_at=read_number(data["claimed_at"]),
        cancelled_claims=read_texts(data["cancelled_claims"], MOST_MATCHES),
        rules=None if data["rules"] is None else _parse_rules(json.dumps(data["rules"])),
        proposals=tuple(_parse_proposal(json.dumps(each)) for each in proposals),
        logs=read_logs(data["logs"]),
        picked=read_picked(data["picked"]),
        ready_for=str(data["ready_for"]),
    )


# These two take text so that they can be cached: every new document repeats the same ones.
@lru_cache(maxsize=16)
def _parse_rules(text: str) -> RoomRules:
    data = read_fields(json.loads(text), ("revision", "version", "setup"))
    if read_number(data["version"]) > VERSION:
        raise OtherVersion(f"set-up {data['version']}")
    setup = Setup.from_json(data["setup"])
    setup.start()  # It raises if no match can be played with this set-up.
    return RoomRules(read_number(data["revision"]), setup)


@lru_cache(maxsize=MOST_MATCHES)
def _parse_proposal(text: str) -> Proposal:
    fields = ("number", "started", "rules", "players", "commitments", "seats")
    data = read_fields(json.loads(text), fields)
    players = read_players(data["players"])
    commitments = read_texts(data["commitments"], MOST_SEATS)
    seats = tuple(
        read_number(each, MOST_SEATS - 1) for each in read_list(data["seats"], MOST_SEATS)
    )
    if not 2 <= len(players) == len(commitments) == len(seats) == len(set(seats)):
        raise ValueError("a proposal has a commitment and a seat for each of its players")
    return Proposal(
        id=digest("deal", text).hex()[:24],
        text=text,
        number=read_number(data["number"]),
        started=read_number(data["started"]),
        rules=_parse_rules(json.dumps(data["rules"])),
        players=players,
        commitments=commitments,
        seats=seats,
    )
