"""What one browser makes of a room: its match, who it waits for, and what its player may do."""

from shutbox.game.rules import MOST_SEATS
from shutbox.web.rooms.document import Document
from shutbox.web.rooms.document_store import DocumentStore
from shutbox.web.rooms.player_log import QUIT
from shutbox.web.rooms.room import Room, RoomMatch
from shutbox.web.rooms.shapes import Ability, RoomMemory
from shutbox.web.rooms.waiting import SLOW_SECONDS, Timers, Wait

_IDLE_SECONDS = 300
"""Until a host who is here loses the right to start, and an absent player their seat mid-match."""


class Observer:
    def __init__(self, store: DocumentStore, timers: Timers, memory: RoomMemory) -> None:
        self.id, self.store, self.timers, self.memory = store.reader, store, timers, memory
        self.room = Room(store.host, store.documents)

    @property
    def document(self) -> Document:
        return self.document_of(self.id)

    def document_of(self, player: str) -> Document:
        return self.store.documents.get(player) or Document()

    @property
    def current(self) -> RoomMatch | None:
        """The match on show: the player's own, until they have asked for another."""
        matches = self.room.matches
        ids = [*(log.proposal for log in self.document.logs), self.memory.get("resumed", "")]
        own = next((matches[id] for id in reversed(ids) if id in matches), None)
        has_moved_on = self.document.unused_log or not self.is_seated
        if own and (own.is_playing(self.id) or not has_moved_on):
            return own
        return next(reversed(matches.values()), None)

    @property
    def under_way(self) -> RoomMatch | None:
        match = self.current
        return match if match and not match.shown_to(self.id).match.over else None

    @property
    def to_resume(self) -> RoomMatch | None:
        """An earlier match that needs this player again, as when a late turn has made a tie."""
        for match in self.room.matches.values():
            was_played = any(set(log.tokens) - {QUIT} for log in match.logs)
            if was_played and match is not self.current and match.is_turn_of(self.id):
                return match
        return None

    @property
    def is_seated(self) -> bool:
        return self.id in self.room.seats.values()

    @property
    def is_playing(self) -> bool:
        return self.current is not None and self.current.is_playing(self.id)

    @property
    def is_starting(self) -> bool:
        """Whether this player has joined a proposal that has yet to begin."""
        logs = self.document.logs
        return bool(logs) and logs[-1].has_revealed and logs[-1].proposal not in self.room.matches

    @property
    def may_identify(self) -> bool:
        """Once they have played, a change of person would give their results to somebody else."""
        return not any(log.has_revealed for log in self.document.logs)

    @property
    def place(self) -> str:
        """What a move must name, so that a stale tap does nothing."""
        match = self.current
        seat = match.seat_of(self.id) if match else None
        return f"{match.id} {len(match.logs[seat].tokens)}" if match and seat is not None else ""

    def cheats(self) -> list[str]:
        """Only the host and the players can halt a match. A watcher cannot."""
        players = self.under_way.players if self.under_way else ()
        return [each for each in self.store.contradictions if each in (self.store.host, *players)]

    def free_seats(self) -> list[int]:
        """The best first: this player's own, one that nobody has had, an empty one, an idle one."""
        holders = self.room.seats
        used = {each.seat for each in self.store.documents.values() if each.claimed_at}
        own = self.document.seat if self.document.claimed_at else None
        empty = [seat for seat in range(MOST_SEATS) if seat not in holders]
        idle = [seat for seat, player in holders.items() if self._is_idle(player)]
        return sorted(empty, key=lambda seat: (seat != own, seat in used)) + idle

    def unready(self) -> tuple[str, ...]:
        """The seated players whom the next match waits for. One absence is waited for only once."""
        finishers: set[str] = set()
        if match := self.current:
            departed = match.shown_to(self.id).match.standings.departed
            finishers = set(match.players) - {match.players[seat] for seat in departed}
        return tuple(
            player
            for player in self.room.seats.values()
            if player not in self.room.ready
            and (not self.timers.has_been_away(player) or player in finishers)
        )

    def wait(self) -> Wait | None:
        if match := self.under_way:
            seat = match.shown_to(self.id).match.seat
            key = f"{match.id} {seat} {len(match.logs[seat].tokens)}"
            return Wait((match.players[seat],), key, in_own_match=self.is_playing)
        if (unready := self.unready()) and len(self.room.ready) > 1:
            return Wait(unready, f"{len(self.room.proposals)} {unready}", in_own_match=False)
        return None

    def abilities(self) -> list[Ability]:
        seated, ready, wait = self.is_seated, self.room.ready, self.wait()
        busy = self.is_playing or self.is_starting
        may_set_rules = self.id == self.store.host and seated and not (busy or self.under_way)
        is_held_up = wait and wait.is_overdue(self.timers) and self.id not in wait.awaited
        able: dict[Ability, object] = {
            "sit": not seated and self.free_seats(),
            "identify": self.may_identify,
            "rules": may_set_rules,
            "help": may_set_rules,
            "start": not self.room.proposals and self._may_start(),
            "ready": seated and self.id not in ready and not busy,
            "go_on": is_held_up and (self.is_playing or (self.id in ready and len(ready) > 1)),
            "resume": not busy and self.to_resume,
        }
        return [ability for ability, allowed in able.items() if allowed]

    def _is_idle(self, player: str) -> bool:
        if self.under_way and player in self.under_way.players:
            return self.timers.has_been_away(player, _IDLE_SECONDS)
        return self.timers.has_been_away(player)

    def _may_start(self) -> bool:
        """The first match is the host's to start, unless they have gone."""
        host = self.store.host
        if self.id not in self.room.ready:
            return False
        if self.id == host or host not in self.room.ready:
            return True
        here = self.timers.is_here(host)
        patience = _IDLE_SECONDS if here else SLOW_SECONDS
        return self.timers.lasted(f"host {self.document_of(host).serial} {here}", patience)
