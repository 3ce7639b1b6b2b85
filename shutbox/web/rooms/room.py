"""What a room's documents add up to: its rules, who has the seats, and the matches so far."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.web.rooms.dice import digest
from shutbox.web.rooms.document import Document, Proposal
from shutbox.web.rooms.player_log import QUIT, SEED_LINK
from shutbox.web.rooms.replay import Logs, Replay, Replayer, replayer_for


class RoomMatch(NamedTuple):
    """A proposal that all of its players have joined."""

    proposal: Proposal
    logs: Logs
    replayer: Replayer

    @classmethod
    def begun(cls, proposal: Proposal, logs: Logs) -> "RoomMatch":
        seed = digest("seed", proposal.id, *(log.links[SEED_LINK].hex() for log in logs)).hex()
        seats = tuple(Seat(kind="remote", number=seat + 1) for seat in proposal.seats)
        setup = proposal.rules.setup._replace(seats=seats, dice="site")
        return cls(proposal, logs, replayer_for(seed, Record(proposal.id, proposal.started, setup)))

    @property
    def id(self) -> str:
        return self.proposal.id

    @property
    def players(self) -> tuple[str, ...]:
        return self.proposal.players

    @property
    def proved(self) -> Replay:
        return self.replayer.proved(self.logs)

    def seat_of(self, player: str) -> int | None:
        return self.players.index(player) if player in self.players else None

    def shown_to(self, player: str) -> Replay:
        return self.replayer.shown(self.logs, self.seat_of(player))

    def is_playing(self, player: str) -> bool:
        seat = self.seat_of(player)
        if seat is None or QUIT in self.logs[seat].tokens:
            return False
        return not self.shown_to(player).match.over

    def is_turn_of(self, player: str) -> bool:
        return self.is_playing(player) and self.shown_to(player).match.seat == self.seat_of(player)


def seat_claim(player: str, document: Document) -> str:
    return f"{player} {document.claimed_at}"


class Room:
    def __init__(self, host: str, documents: Mapping[str, Document]) -> None:
        self.documents = dict(documents)
        self.rules = documents[host].rules if host in documents else None

    @cached_property
    def seats(self) -> dict[int, str]:
        """The holder of each seat that is taken, in the order of play."""
        cancelled = {claim for each in self.documents.values() for claim in each.cancelled_claims}
        claims = sorted(
            (document.seat, document.claimed_at, player)
            for player, document in self.documents.items()
            if document.state == "seated" and seat_claim(player, document) not in cancelled
        )
        holders: dict[int, str] = {}
        for seat, _, player in claims:
            holders.setdefault(seat, player)
        return holders

    @cached_property
    def ready(self) -> list[str]:
        """The seated players who want the next match, as its rules now are."""
        return [
            player
            for player in self.seats.values()
            if (log := self.documents[player].unused_log)
            and log.commitment not in self.spent_commitments
            and not self.game_changed_for(player)
        ]

    def game_changed_for(self, player: str) -> bool:
        """Whether the host has chosen another game since this player got ready."""
        document = self.documents.get(player)
        if not (document and document.unused_log and document.ready_for and self.rules):
            return False
        return document.ready_for != self.rules.game_id

    @cached_property
    def proposals(self) -> list[Proposal]:
        """Oldest first."""
        proposals = {
            proposal.id: proposal
            for player, document in self.documents.items()
            for proposal in document.proposals
            if player in proposal.players
        }
        return sorted(proposals.values(), key=lambda each: (each.number, each.started, each.id))

    @cached_property
    def matches(self) -> dict[str, RoomMatch]:
        """By id, oldest first."""
        joined = {
            (player, log.commitment, log.proposal): log
            for player, document in self.documents.items()
            for log in document.logs
            if log.has_revealed
        }
        matches = {}
        for proposal in self.proposals:
            keys = [(*each, proposal.id) for each in _commitments(proposal)]
            if all(key in joined for key in keys):
                logs = tuple(joined[key] for key in keys)
                matches[proposal.id] = RoomMatch.begun(proposal, logs)
        return matches

    @cached_property
    def spent_commitments(self) -> set[str]:
        """Those of any proposal that one of its players gave up on before it began.

        All of them must commit afresh, so one who has gone cannot stall a second match.
        """
        return {
            commitment
            for proposal in self.proposals
            if proposal.id not in self.matches
            and any(self._has_moved_on(*each, proposal.id) for each in _commitments(proposal))
            for commitment in proposal.commitments
        }

    def _has_moved_on(self, player: str, commitment: str, proposal_id: str) -> bool:
        logs = self.documents[player].logs if player in self.documents else ()
        return any(
            log.commitment == commitment
            and (log is not logs[-1] or log.proposal not in ("", proposal_id))
            for log in logs
        )


def _commitments(proposal: Proposal) -> list[tuple[str, str]]:
    return list(zip(proposal.players, proposal.commitments, strict=True))
