"""What a room's documents add up to: its rules, who has the seats, and the matches so far."""

from collections.abc import Mapping
from functools import cached_property

from shutbox.web.rooms.document import DECLINED, Document, Proposal
from shutbox.web.rooms.merge import MergedMatch, Participant, merger_for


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
    def ready(self) -> dict[str, str]:
        """The commitment of each seated player who wants the next match, as its rules now are."""
        commitments = {}
        for player in self.seats.values():
            log = self.documents[player].unused_log
            if log and not self.game_changed_for(player):
                commitments[player] = log.commitment
        return commitments

    def game_changed_for(self, player: str) -> bool:
        """Whether the host has chosen another game since this player got ready."""
        document = self.documents.get(player)
        if not (document and document.unused_log and document.ready_for and self.rules):
            return False
        return document.ready_for != self.rules.game_id

    @cached_property
    def matches(self) -> dict[str, MergedMatch]:
        """By the proposal's id, oldest first, with those that fell through."""
        proposals = {
            proposal.id: proposal
            for player, document in self.documents.items()
            for proposal in document.proposals
            if player in proposal.players
        }
        ordered = sorted(proposals.values(), key=lambda each: (each.number, each.started, each.id))
        return {each.id: merger_for(each).merge(self._participants_in(each)) for each in ordered}

    def last_joined(self, player: str) -> MergedMatch | None:
        logs = self.documents[player].logs if player in self.documents else ()
        ids = [log.proposal for log in logs if log.proposal not in ("", DECLINED)]
        return self.matches.get(ids[-1]) if ids else None

    def current(self, player: str) -> MergedMatch | None:
        """A room that was cut in two can have two matches at once. A player's own comes first."""
        own = self.last_joined(player)
        if own and own.is_playing(player):
            return own
        return next((each for each in reversed(self.matches.values()) if each.starters), None)

    def _participants_in(self, proposal: Proposal) -> tuple[Participant, ...]:
        return tuple(
            self._by_commitment.get((player, commitment), Participant(player, None, False))
            for player, commitment in zip(proposal.players, proposal.commitments, strict=True)
        )

    @cached_property
    def _by_commitment(self) -> dict[tuple[str, str], Participant]:
        participants = {}
        for player, document in self.documents.items():
            in_later_match = False
            for log in reversed(document.logs):
                participants[player, log.commitment] = Participant(player, log, in_later_match)
                if log.has_revealed:
                    in_later_match = True
        return participants
