"""One honest browser in a room: what it adds to its own document, when asked and unasked."""

from shutbox.formats.record import Action
from shutbox.formats.seats import Seat, clean_name
from shutbox.formats.setup import Setup
from shutbox.game.prospects import why_endless
from shutbox.game.referee import IllegalMove
from shutbox.language.messages import Explained, tr
from shutbox.web.rooms.dice import CHAIN_LENGTH
from shutbox.web.rooms.document import DECLINED, Document, RoomRules, new_proposal
from shutbox.web.rooms.document_store import DocumentStore
from shutbox.web.rooms.observer import Observer
from shutbox.web.rooms.player_log import QUIT, SEED_LINK, PlayerLog
from shutbox.web.rooms.reading import LARGEST_NUMBER, read_picked
from shutbox.web.rooms.room import Room, RoomMatch, seat_claim
from shutbox.web.rooms.shapes import RoomMemory
from shutbox.web.rooms.waiting import Timers

_PROPOSER_SECONDS = 3
"""Each ready player gives those before them this long to propose, so that two seldom do at once."""
_LAPSE_SECONDS = 12
"""How long a proposal waits for all of its players to join."""


class Member(Observer):
    def __init__(
        self, store: DocumentStore, timers: Timers, memory: RoomMemory, secret: str
    ) -> None:
        super().__init__(store, timers, memory)
        self.secret = secret

    def set_rules(self, setup: Setup) -> None:
        if reason := why_endless(setup._replace(seats=(Seat(), Seat())).start()):
            raise IllegalMove(reason)
        revision = self.room.rules.revision + 1 if self.room.rules else 0
        rules = RoomRules(revision, setup._replace(seats=(Seat(),), dice="site"))
        self._update(self.document._replace(rules=rules))

    def allow_help(self, allowed: bool) -> None:
        if self.room.rules:
            self.set_rules(self.room.rules.setup._replace(hints=allowed))

    def rename(self, name: str) -> None:
        self._update(self.document._replace(name=clean_name(name)))

    def sit(self, name: str) -> None:
        documents, seat = self.store.documents, self.free_seats()[0]
        cancelled = self.document.cancelled_claims
        if holder := self.room.seats.get(seat):
            cancelled = (*cancelled, seat_claim(holder, documents[holder]))
        seated = self.document._replace(
            name=clean_name(name) if self.may_identify else self.document.name,
            state="seated",
            seat=seat,
            claimed_at=_above([each.claimed_at for each in documents.values()], self.timers.now),
            cancelled_claims=cancelled,
        )
        self._update(seated)
        if not self.is_playing:
            self.get_ready()

    def get_ready(self) -> None:
        self._commit()
        self.memory["resumed"] = ""
        # Before the first match, the guests have come for whatever game the host settles on.
        if self.room.rules and self.room.proposals:
            self._update(self.document._replace(ready_for=self.room.rules.game_id))

    def start(self) -> None:
        players = {player: self.document_of(player) for player in self.room.ready}
        if len(players) < 2 or self.room.rules is None:
            raise Explained(tr("A match online needs at least two players."))
        number = _above([proposal.number for proposal in self.room.proposals], 0)
        proposal = new_proposal(number, int(self.timers.now), self.room.rules, players)
        self._update(self.document._replace(proposals=(*self.document.proposals, proposal)))
        self._join(proposal.id)

    def go_on(self) -> None:
        """Stops waiting. It takes nothing from the player who was waited for."""
        match = self.current
        if not (match and self.is_playing):
            return self.start()
        seat, index = match.shown_to(self.id).match.seat, self._log_index(match)
        log = self.document.logs[index]
        mark = seat, len(match.logs[seat].tokens)
        return self._write_log(index, log._replace(played_past=(*log.played_past, mark)))

    def resume(self) -> None:
        if match := self.to_resume:
            self._withdraw_commitment()
            self.memory["resumed"] = match.id

    def leave(self) -> None:
        if self.id not in self.store.documents:
            return
        # That includes a match that is only starting, and an earlier one that has gone on.
        for index, log in enumerate(self.document.logs):
            match = self.room.matches.get(log.proposal)
            is_open = match.is_playing(self.id) if match else log.has_revealed
            if is_open and QUIT not in log.tokens:
                self._write_log(index, log._replace(tokens=(*log.tokens, QUIT)))
        self._withdraw_commitment()
        self._update(self.document._replace(state="left", picked=()))

    def pick(self, tiles: list[int]) -> None:
        self._own_turn()
        self._update(self.document._replace(picked=read_picked(tiles)))

    def play(self, actions: list[Action]) -> None:
        """A roll's `numbers` hold how many dice to roll. The chain decides what they show."""
        match = self._own_turn()
        index, replay = self._log_index(match), match.shown_to(self.id)
        log, seat = self.document.logs[index], replay.match.seat
        for action in actions:
            if replay.match.seat != seat:
                raise IllegalMove("it is not your turn")
            if action.kind == "roll":
                if replay.next_link > CHAIN_LENGTH:
                    raise Explained(tr("This match has used up its dice, so please start another."))
                log = log.revealed(self.secret, index, replay.next_link)
            replay = replay.after_token(str(action), log.links)
            log = log._replace(tokens=(*log.tokens, str(action)))
        self._write_log(index, log)
        self.memory.pop("paused_at", None)
        # Somebody who is catching up would else never see their own last roll.
        read_since = self.room.matches[match.id].shown_to(self.id).tokens_read != replay.tokens_read
        if read_since and replay.played.just_ended and not replay.match.over:
            self.memory["paused_at"] = replay.played.record.to_json()

    def look_on(self, turns_seen: int) -> None:
        """Leaves a finished turn, which is no part of the match."""
        self.memory.pop("paused_at", None)
        if self.current:
            self.memory["seen"] = self.current.id, turns_seen

    def respond(self) -> None:
        """Does whatever the others' documents and the time call for, which needs no tap."""
        if self.room.rules is None or self.id not in self.store.documents:
            return
        self._keep_a_seat()
        self._stay_ready()
        self._answer_proposals(self.room.rules)
        self._start_when_all_are_ready()

    def _keep_a_seat(self) -> None:
        """Two people can claim one seat at once, and an absent player's can be taken."""
        if self.document.state != "seated" or self.is_seated:
            return
        if any(seat not in self.room.seats for seat in self.free_seats()):
            self.sit(self.document.name)
        else:
            self._withdraw_commitment()
            self._update(self.document._replace(state="watching"))

    def _stay_ready(self) -> None:
        """Those whose proposal lapses still want a match."""
        log = self.document.logs[-1] if self.document.logs else None
        if log is None or not self.is_seated:
            return
        is_spent = log.commitment in self.room.spent_commitments
        if self.is_starting:
            if is_spent or self.timers.lasted(f"starting {log.proposal}", _LAPSE_SECONDS):
                self._commit()
        elif is_spent and not log.proposal:
            self._withdraw_commitment()
            self._commit()
        # Whoever sat down just too late for the first match has now seen what the game is.
        if self.document.unused_log and not self.document.ready_for:
            self.get_ready()

    def _answer_proposals(self, rules: RoomRules) -> None:
        for proposal in self.room.proposals:
            log = self.document.unused_log
            if not log or log.commitment not in proposal.commitments:
                continue
            if proposal.rules == rules:
                self._join(proposal.id)
            elif proposal.rules.revision <= rules.revision:
                # The host has since changed the rules. Withdrawing makes this one lapse.
                self._withdraw_commitment()
                self._commit()

    def _start_when_all_are_ready(self) -> None:
        ready = self.room.ready
        if not self.room.proposals or self.timers.here is None or self.under_way or self.unready():
            return
        proposers = [player for player in ready if self.timers.is_here(player)]
        if self.id in proposers and len(ready) > 1:
            delay = _PROPOSER_SECONDS * proposers.index(self.id)
            if self.timers.lasted(f"ready {len(self.document.logs)}", delay):
                self.start()

    def _commit(self) -> None:
        if not self.document.unused_log:
            index = len(self.document.logs)
            self._write_log(index, PlayerLog.committed(self.secret, index))

    def _withdraw_commitment(self) -> None:
        if log := self.document.unused_log:
            self._write_log(len(self.document.logs) - 1, log._replace(proposal=DECLINED))

    def _join(self, proposal_id: str) -> None:
        """The proposal fixes every commitment, so nobody can now search for good dice."""
        index = len(self.document.logs) - 1
        log = self.document.logs[index].revealed(self.secret, index, SEED_LINK)
        self._write_log(index, log._replace(proposal=proposal_id))

    def _own_turn(self) -> RoomMatch:
        if self.current and self.current.is_turn_of(self.id):
            return self.current
        raise IllegalMove("it is not your turn")

    def _log_index(self, match: RoomMatch) -> int:
        return [log.proposal for log in self.document.logs].index(match.id)

    def _write_log(self, index: int, log: PlayerLog) -> None:
        logs = self.document.logs
        self._update(
            self.document._replace(logs=(*logs[:index], log, *logs[index + 1 :]), picked=())
        )

    def _update(self, document: Document) -> None:
        if document != self.document:
            self.store.write(document._replace(serial=document.serial + 1))
            self.room = Room(self.store.host, self.store.documents)


def _above(numbers: list[int], least: float) -> int:
    """Greater than all of them, unless a cheat has used up the range."""
    return min(max(int(least), max(numbers, default=-1) + 1), LARGEST_NUMBER)
