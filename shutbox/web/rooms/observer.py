"""What one browser makes of a room: who it is waiting for, and what its player may do."""

from shutbox.game.rules import MOST_SEATS
from shutbox.web.rooms.contact import Contact
from shutbox.web.rooms.document import Document
from shutbox.web.rooms.document_store import DocumentStore
from shutbox.web.rooms.merge import MergedMatch
from shutbox.web.rooms.room import Room
from shutbox.web.rooms.state import Ability, Person, RoomState
from shutbox.web.rooms.waiting import SLOW_SECONDS, Timers, Wait, votes_needed

_IDLE_SECONDS = 300
"""Until a host who is here loses the right to start, and an absent player their seat mid-match."""


class Observer:
    def __init__(
        self, store: DocumentStore[Document], protocol: int, timers: Timers, contact: Contact
    ) -> None:
        self.id, self.store, self.timers, self.contact = store.reader, store, timers, contact
        self.room = Room(store.host, store.documents)
        self._blank = Document(protocol)

    @property
    def document(self) -> Document:
        return self._document_of(self.id)

    @property
    def current(self) -> MergedMatch | None:
        return self.room.current(self.id)

    @property
    def under_way(self) -> MergedMatch | None:
        current = self.current
        return current if current and current.under_way else None

    @property
    def is_seated(self) -> bool:
        return self.id in self.room.seats.values()

    @property
    def is_playing(self) -> bool:
        own = self.room.last_joined(self.id)
        return own is not None and own.is_playing(self.id) and self.document.state != "left"

    @property
    def may_identify(self) -> bool:
        """Once they have played, a change of person would give their results to somebody else."""
        return not any(log.has_revealed for log in self.document.logs)

    @property
    def place(self) -> str:
        current = self.current
        if current is None:
            return ""
        return current.recorded.place.hash if current.recorded else current.proposal.id

    def cheats(self) -> list[str]:
        """Only the host and the players can halt a match. A watcher cannot."""
        players = self.under_way.starters if self.under_way else ()
        return [each for each in self.store.contradictions if each in (self.store.host, *players)]

    def out_of_contact(self, match: MergedMatch) -> tuple[str, ...]:
        others = (player for player in match.remaining if player != self.id)
        return tuple(filter(self.contact.is_lost_with, others))

    def free_seats(self) -> list[int]:
        """The best first: this player's own, one that nobody has had, an empty one, an idle one."""
        holders = self.room.seats
        used = {each.seat for each in self.store.documents.values() if each.joined}
        own = self.document.seat if self.document.joined else None
        empty = [seat for seat in range(MOST_SEATS) if seat not in holders]
        idle = [seat for seat, player in holders.items() if self._is_idle(player)]
        return sorted(empty, key=lambda seat: (seat != own, seat in used)) + idle

    def unready(self) -> tuple[str, ...]:
        """The seated players whom the next match waits for. One absence is waited for only once."""
        current = self.current
        finishers = current.game.remaining if current and current.game else ()
        return tuple(
            player
            for player in self.room.seats.values()
            if player not in self.room.ready
            and (not self.timers.has_been_away(player) or player in finishers)
        )

    def wait(self) -> Wait | None:
        match = self.under_way
        if match is None:
            unready = self.unready()
            if unready and len(self.room.ready) > 1:
                return self._wait_to_start_without(unready)
            return None
        # A vote could undo moves that the relay has lost, so all that is left is to start afresh.
        if self._is_stalled(match):
            return self._wait_to_start_without(match.awaited)
        voters = tuple(
            player
            for player in match.proposal.players
            if player not in match.awaited and self._may_vote_in(match, player)
        )
        # Those outside a match cannot remove anyone from it, but need not wait for it for ever.
        if self.id not in (*voters, *match.awaited):
            start_without = self._wait_to_start_without(match.awaited)
            if self.id in start_without.voters:
                return start_without
        contenders = match.game.match.standings.contenders if match.game else match.starters
        voters_here = [
            each for each in voters if self.timers.is_here(each) and match.is_playing(each)
        ]
        needed = min(votes_needed(len(contenders)), max(1, len(voters_here)))
        return self._wait(match.awaited, voters, needed, removes=True)

    def abilities(self) -> list[Ability]:
        match, wait, seated = self.under_way, self.wait(), self.is_seated
        may_set_rules = self.id == self.store.host and seated and match is None
        stalled = match is not None and self.contact.is_connected and self._is_stalled(match)
        able: dict[Ability, bool] = {
            "sit": bool(self.free_seats()) and not seated,
            "identify": self.may_identify,
            "rename": True,
            "rules": may_set_rules,
            "help": may_set_rules,
            "start": not self.room.matches and self._may_start(),
            "ready": seated and self.id not in self.room.ready and (stalled or not self.is_playing),
            "vote": wait is not None and wait.can_vote(self.timers, self.id),
        }
        return [ability for ability, allowed in able.items() if allowed]

    def state(self) -> RoomState | None:
        """None until the host's document has come."""
        if self.room.rules is None:
            return None
        current = self.current
        games = [match.game for match in self.room.matches.values() if match.game]
        game = current.game if current else None
        starting = current is not None and game is None
        if starting:
            game = next((each for each in reversed(games) if each.match.over), None)
        in_doubt = current and (current.under_way or current.proposal.id == self.unconfirmed())
        return RoomState(
            setup=self.room.rules.setup,
            people=self._people(),
            games=games,
            game=game,
            hints=game is not None and game.played.record.setup.hints,
            place=self.place,
            picked=self._document_of(game.on_turn).picked if game else (),
            starting=starting,
            playing=self.is_playing,
            wait=self.wait(),
            abilities=self.abilities(),
            cheats=self.cheats(),
            out_of_contact=self.out_of_contact(current) if current and in_doubt else (),
            unconfirmed=self.unconfirmed(),
            game_changed=self.room.game_changed_for(self.id),
        )

    def unconfirmed(self) -> str:
        """The id of a match from which this player may have been removed before they played on."""
        match = self.room.matches.get(self.contact.unconfirmed)
        return match.proposal.id if match and self.out_of_contact(match) else ""

    def _document_of(self, player: str) -> Document:
        return self.store.documents.get(player, self._blank)

    def _people(self) -> list[Person]:
        documents = self.store.documents
        return [
            Person(
                id=player,
                name=documents[player].name,
                colour=documents[player].seat,
                seated=player in self.room.seats.values(),
                left=documents[player].state == "left",
                ready=player in self.room.ready,
            )
            for player in sorted(documents, key=lambda each: (documents[each].joined, each))
        ]

    def _is_idle(self, player: str) -> bool:
        if self.under_way and self.under_way.is_playing(player):
            return self.timers.has_been_away(player, _IDLE_SECONDS)
        return self.timers.has_been_away(player)

    def _is_stalled(self, match: MergedMatch) -> bool:
        return any(player in match.awaited for player in self.out_of_contact(match))

    def _may_start(self) -> bool:
        """The first match is the host's to start, unless they have gone."""
        host = self.store.host
        if self.id not in self.room.ready:
            return False
        if self.id == host or host not in self.room.ready:
            return True
        here = self.timers.is_here(host)
        patience = _IDLE_SECONDS if here else SLOW_SECONDS
        return self.timers.lasted(f"host {self._document_of(host).serial} {here}", patience)

    def _may_vote_in(self, match: MergedMatch, player: str) -> bool:
        """A removed player may too, or a match that all the others forgot would never end."""
        has_quit = match.game is not None and match.game.has_quit(player)
        return self.room.last_joined(player) is match and not has_quit

    def _wait_to_start_without(self, awaited: tuple[str, ...]) -> Wait:
        starters = tuple(player for player in self.room.ready if player not in awaited)
        voters = starters if len(starters) > 1 else ()
        return self._wait(awaited, voters, 1, removes=False)

    def _wait(
        self, awaited: tuple[str, ...], voters: tuple[str, ...], needed: int, removes: bool
    ) -> Wait:
        texts = {each: f"{self.place} {each} {self._document_of(each).serial}" for each in awaited}
        voted = frozenset(
            voter for voter in voters if set(texts.values()) <= set(self._document_of(voter).votes)
        )
        return Wait(texts, voters, voted, needed, removes)
