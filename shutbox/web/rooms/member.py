"""One honest browser in a room: what it adds to its own document, when asked and unasked."""

from collections.abc import Collection

from shutbox.formats.record import Action
from shutbox.formats.seats import Seat, clean_name
from shutbox.formats.setup import Setup
from shutbox.game.prospects import why_endless
from shutbox.game.referee import IllegalMove
from shutbox.language.messages import Explained, tr
from shutbox.web.rooms.contact import Contact
from shutbox.web.rooms.document import DECLINED, Document, RoomRules, new_proposal
from shutbox.web.rooms.document_store import DocumentStore
from shutbox.web.rooms.game import Game, log_after
from shutbox.web.rooms.merge import QUIT, REMOVE, MergedMatch
from shutbox.web.rooms.observer import Observer
from shutbox.web.rooms.player_log import SEED_LINK, PlayerLog, with_log
from shutbox.web.rooms.reading import LARGEST_NUMBER, read_picked
from shutbox.web.rooms.room import Room, seat_claim
from shutbox.web.rooms.waiting import WARNING_SECONDS, Timers, Wait

_PROPOSER_SECONDS = 3
"""Each ready player gives those before them this long to propose, so that two seldom do at once."""
_GRACE_SECONDS = 3
"""For an action that was already on its way when a vote was carried."""
_ECHO_SECONDS = 0.5
"""Between looks at whether a relay has sent this player's document back."""


class Member(Observer):
    def __init__(
        self,
        store: DocumentStore[Document],
        protocol: int,
        secret: str,
        timers: Timers,
        contact: Contact,
    ) -> None:
        super().__init__(store, protocol, timers, contact)
        self._secret = secret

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
        now = _above([each.claimed_at for each in documents.values()], int(self.timers.now))
        seated = self.document._replace(
            name=clean_name(name) if self.may_identify else self.document.name,
            joined=self.document.joined or now,
            state="seated",
            seat=seat,
            claimed_at=now,
            cancelled_claims=cancelled,
        )
        self._update(seated)
        if not self.is_playing:
            self.get_ready()

    def get_ready(self) -> None:
        self._commit()
        # Before the first match, the guests have come for whatever game the host settles on.
        if self.room.rules and self.room.matches and self.document.has_field("ready_for"):
            self._update(self.document._replace(ready_for=self.room.rules.game_id))

    def start(self, without: Collection[str] = ()) -> None:
        ready = self.room.ready
        commitments = {player: ready[player] for player in ready if player not in without}
        if len(commitments) < 2 or self.room.rules is None:
            raise Explained(tr("A match online needs at least two players."))
        number = _above([match.proposal.number for match in self.room.matches.values()], 0)
        proposal = new_proposal(number, int(self.timers.now), self.room.rules, commitments)
        self._update(self.document._replace(proposals=(*self.document.proposals, proposal)))
        self._join(proposal.id)

    def leave(self) -> None:
        if self.id not in self.store.documents:
            return
        match = self.under_way
        if match and self.is_playing:
            # A quitter cannot win, so quitting a match that has ended unseen could change its
            # result. One that waits for this player cannot have ended with them in it.
            cannot_have_won = self.id in match.awaited or not self.out_of_contact(match)
            if cannot_have_won:
                self._add_entry(match, QUIT)
        self._withdraw_commitment()
        self._update(self.document._replace(state="left", picked=()))

    def stay(self) -> None:
        """Any new document shows that its author is here."""
        wait = self.wait()
        if wait and self.id in wait.awaited and self.id in self.store.documents:
            self._write(self.document)

    def pick(self, tiles: list[int]) -> None:
        self._own_turn()
        self._update(self.document._replace(picked=read_picked(tiles)))

    def play(self, actions: list[Action]) -> None:
        match, game = self._own_turn()
        index = self._log_index(match)
        actions = [*match.unrecorded_quits, *actions]
        log = log_after(self.document.logs[index], game, actions, self._secret, index)
        self._update(self._with_log(index, log)._replace(picked=()))
        if self.out_of_contact(match):
            self.contact.unconfirmed = match.proposal.id

    def vote(self) -> None:
        if wait := self.wait():
            self._update(self.document._replace(votes=tuple(wait.vote_texts)))

    def respond(self) -> None:
        """Does whatever the others' documents and the time call for, which needs no tap."""
        if self.room.rules is None or self.id not in self.store.documents:
            return
        self._keep_a_seat()
        self._answer_proposals(self.room.rules)
        self._answer_votes()
        self._act_on_own_vote()
        self._stay_ready()
        self._start_when_all_are_ready()
        self.contact.unconfirmed = self.unconfirmed()

    def _keep_a_seat(self) -> None:
        """Two people can claim one seat at once, and an absent player's can be taken."""
        if self.document.state != "seated" or self.is_seated:
            return
        if any(seat not in self.room.seats for seat in self.free_seats()):
            self.sit(self.document.name)
        else:
            self._withdraw_commitment()
            self._update(self.document._replace(state="watching"))

    def _answer_proposals(self, rules: RoomRules) -> None:
        for match in self.room.matches.values():
            log, proposal = self.document.unused_log, match.proposal
            if not log or self.id not in match.yet_to_join:
                continue
            if proposal.commitment_of(self.id) != log.commitment:
                continue
            if proposal.rules == rules:
                self._join(proposal.id)
            elif proposal.rules.revision <= rules.revision:
                # The host has since changed the rules. Withdrawing makes this one fall through.
                self._withdraw_commitment()
                self._commit()

    def _answer_votes(self) -> None:
        """A slow player who is in sight removes themselves, so no move of theirs is undone."""
        wait, match = self.wait(), self.under_way
        if not wait or self.id not in wait.awaited or self.timers.here is None:
            return
        has_been_warned = wait.has_lasted(self.timers, self.id, WARNING_SECONDS)
        if not has_been_warned:
            vote_text = wait.awaited[self.id]
            if any(vote_text in each.votes for each in self.store.documents.values()):
                self.stay()
        elif wait.removes and match and match.recorded and wait.is_carried(self.timers):
            self._add_entry(match, REMOVE + self.id)

    def _act_on_own_vote(self) -> None:
        wait, match = self.wait(), self.under_way
        if not wait or self.id not in wait.voted or not wait.is_carried(self.timers):
            return
        grace_is_over = self.timers.lasted(f"carried {wait.key}", _GRACE_SECONDS)
        if not grace_is_over or not wait.is_overdue(self.timers):
            return
        if not wait.removes:
            self.start(without=wait.awaited)
        elif match and self._connection_is_proved(wait):
            for player in wait.awaited:
                self._add_entry(match, REMOVE + player)

    def _connection_is_proved(self, wait: Wait) -> bool:
        """A dead connection looks alive for a while, and would hide the awaited player's moves.

        So the voter publishes a new document, and waits for a relay to send it back.
        """
        if self.timers.has_just_begun(f"proving {wait.key}"):
            self._write(self.document)
        elif self.contact.is_delivered:
            return True
        self.timers.wake_at(self.timers.now + _ECHO_SECONDS)
        return False

    def _stay_ready(self) -> None:
        """Those who joined a proposal that fell through still want a match."""
        own = self.room.last_joined(self.id)
        fell_through = own and not own.starters and self.id not in own.removed_before_start
        if fell_through and self.is_seated:
            self._commit()
        # Whoever sat down just too late for the first match has now seen what the game is.
        if self.document.unused_log and not self.document.ready_for:
            self.get_ready()

    def _start_when_all_are_ready(self) -> None:
        ready = self.room.ready
        if not self.room.matches or self.under_way or self.unready():
            return
        proposers = [player for player in ready if self.timers.is_here(player)]
        if self.id in proposers and len(ready) > 1:
            delay = _PROPOSER_SECONDS * proposers.index(self.id)
            if self.timers.lasted(f"ready {ready[self.id]}", delay):
                self.start()

    def _commit(self) -> None:
        if not self.document.unused_log:
            index = len(self.document.logs)
            self._update(self._with_log(index, PlayerLog.committed(self._secret, index)))

    def _withdraw_commitment(self) -> None:
        if log := self.document.unused_log:
            index = len(self.document.logs) - 1
            self._update(self._with_log(index, log._replace(proposal=DECLINED)))

    def _join(self, proposal_id: str) -> None:
        """The proposal fixes every commitment, so nobody can now search for good dice."""
        index = len(self.document.logs) - 1
        log = self.document.logs[index].revealed(self._secret, index, SEED_LINK)
        joined = self._with_log(index, log._replace(proposal=proposal_id))
        self._update(joined._replace(picked=(), votes=()))

    def _own_turn(self) -> tuple[MergedMatch, Game]:
        match = self.under_way
        if match and match.recorded and self.is_playing and match.recorded.on_turn == self.id:
            return match, match.recorded
        raise IllegalMove("it is not your turn")

    def _log_index(self, match: MergedMatch) -> int:
        return [log.proposal for log in self.document.logs].index(match.proposal.id)

    def _add_entry(self, match: MergedMatch, token: str) -> None:
        index = self._log_index(match)
        log = self.document.logs[index]
        if (match.next_place, token) not in log.entries:
            self._update(self._with_log(index, log.with_entry(match.next_place, token)))

    def _with_log(self, index: int, log: PlayerLog) -> Document:
        return self.document._replace(logs=with_log(self.document.logs, index, log))

    def _update(self, document: Document) -> None:
        if document != self.document:
            self._write(document)

    def _write(self, document: Document) -> None:
        self.store.write(document._replace(serial=document.serial + 1))
        self.room = Room(self.store.host, self.store.documents)


def _above(numbers: list[int], least: int) -> int:
    """Greater than all of them, unless a cheat has used up the range."""
    return min(max(least, max(numbers, default=-1) + 1), LARGEST_NUMBER)
