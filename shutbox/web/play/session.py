"""Play on one device: applies the page's actions to a record."""

from collections.abc import Sequence
from typing import TypedDict

from shutbox.formats.people import StoredPeople, seats_as_known
from shutbox.formats.record import Record, require_offset, require_start_time
from shutbox.formats.seats import Seat, same_players
from shutbox.formats.setup import Setup, seat_from_json
from shutbox.formats.untrusted import require_id
from shutbox.game.referee import IllegalMove
from shutbox.game.tiles import tiles_of
from shutbox.language.messages import Explained, all_of, tr
from shutbox.web.play import pad
from shutbox.web.play.actions import PageAction, logged, with_choice
from shutbox.web.setup.joining import joined
from shutbox.web.setup.starting import setup_again, setup_for, unknown_in_link
from shutbox.web.words import cast_of


class Correction(TypedDict):
    """The log on either side of a corrected score, so that it can be taken back."""

    before: str
    after: str


class Session:
    """A match, and how many of its finished turns the players have looked at."""

    def __init__(
        self, record: Record, seen: int, people: StoredPeople, corrections: Sequence[Correction]
    ) -> None:
        self.played = record.played()
        self.seen = seen if type(seen) is int else 0
        self.corrections = list(corrections)
        self.picked: tuple[int, ...] = ()
        self.for_history: list[Record] = []
        self.remark = ""
        self.news = ""
        self._people = people

    def apply(self, action: PageAction) -> None:
        before = self.played
        self.news = ""
        match action["do"]:
            case "start":
                self._start(with_choice(action, before.record.setup))
                return
            case "next":
                self.seen = len(before.turns)
            case "undo":
                self._take_back()
            case "amend":
                self._amend(Setup.from_json(action["setup"]))
            case "join":
                self.played = joined(before, self._known_setup.seats, _joining(action))
            case "correct":
                self._correct(action["round"], action["seat"], action["score"])
            case _:
                self._play(action)
        if self.played.record == before.record:
            return  # Filing it again would undo any correction that has been imported since.
        if self.played.match.over:
            self.for_history.append(self.played.record)
        elif before.match.over:
            self.for_history.append(before.record._replace(log=()))  # An empty log withdraws it.

    @property
    def _known_setup(self) -> Setup:
        setup = self.played.record.setup
        return setup._replace(seats=seats_as_known(setup.seats, self._people))

    def _play(self, action: PageAction) -> None:
        record, move = self.played.record, logged(action)
        if not record.log and "at" in action:
            record = _dated(record, action["at"], action.get("offset", 0))
        if move.kind == "roll" and (
            given := record.given_roll(self.played.match, len(move.numbers))
        ):
            move = move._replace(numbers=given)
        self.played = self.played._replace(record=record).then(move)

    def _amend(self, setup: Setup) -> None:
        record = self.played.record
        if not same_players(self._known_setup.seats, setup.seats):
            raise Explained(tr("Other players need a new match."))
        aids = {} if record.day or record.friend else setup.aids  # Those are played without help.
        amended = record.setup._replace(seats=setup.seats, **aids)
        self.played = record._replace(setup=amended).played()

    def _correct(self, round: int, seat: int, score: int) -> None:
        before = self.played.record.to_json()["log"]
        self.played = pad.corrected(self.played, round, seat, score)
        after = self.played.record.to_json()["log"]
        if after != before:
            self.corrections.append({"before": before, "after": after})

    def _take_back(self) -> None:
        """Undo the last thing that a person entered."""
        record = self.played.record
        if record.setup.dice == "site" or not record.log:
            raise IllegalMove("only rolls of your own dice can be taken back")
        stored = record.to_json()
        if self.corrections and self.corrections[-1]["after"] == stored["log"]:
            stored["log"] = self.corrections.pop()["before"]
            self.played = Record.from_json(stored).played()
            self.news = tr("The correction is taken back.")
        elif record.log[-1].kind == "leave":
            leaver = cast_of(self._known_setup.seats)[self.played.match.standings.departed[-1]]
            self.news = leaver.says(
                tr("You are back in the match."),
                tr("{name} is back in the match."),
                tr("The computer is back in the match."),
            )
            self.played = record._replace(log=record.log[:-1]).played()
        elif record.setup.dice == "pad":
            self.news = pad.taken_back(self.played, cast_of(self._known_setup.seats))
            self.played = record._replace(log=record.log[:-1]).played()
        else:
            self._take_back_roll()
        self.seen = len(self.played.turns)

    def _take_back_roll(self) -> None:
        """A move that the roll made final becomes a pick again."""
        record = self.played.record
        log, states = list(record.log), list(record.replay())
        last = log.pop()
        by_computer = record.setup.seats[states[len(log)].seat].is_computer
        if last.kind == "shut" and by_computer:
            log.pop()  # The computer would only make its move again, so its roll goes too.
        before = states[len(log)]
        undone = record.log[len(log)]
        self.news = (
            tr("The roll of {dice} is taken back.", dice=all_of(undone.numbers))
            if undone.kind == "roll"
            else tr("The last move is taken back.")
        )
        follows_a_move = bool(before.steps) and log[-1].kind == "shut" and not before.unplayed_roll
        if follows_a_move and states[len(log) - 1].seat == before.seat:
            self.picked = tiles_of(before.steps[-1].move)
            log.pop()
        self.played = record._replace(log=tuple(log)).played()

    def _start(self, action: PageAction) -> None:
        record, departed = self.played.record, self.played.match.standings.departed
        require_id("the match's id", action["id"])
        require_start_time(action["started"])
        if "challenge" in action:
            from shutbox.formats.challenge import read_challenge

            new = read_challenge(action["challenge"]).to_play(action["started"])
            if "choice" in action:
                seat = setup_for(action["choice"]).seats[0]._replace(kind="person")
                new = new._replace(setup=new.setup._replace(seats=(seat,)))
        elif "choice" in action:
            new = Record(action["id"], action["started"], setup_for(action["choice"]))
            self.remark = unknown_in_link(action["choice"]["rules"])
        else:
            setup = setup_again(self._known_setup, departed, _joining(action))
            new = Record(action["id"], action["started"], setup)
        # Abandoned matches are kept too: leaving out the unlucky ones would skew the dice chart.
        if record.log and not self.played.match.over:
            self.for_history.append(record)
        self.played = new.played()
        self.seen, self.corrections = 0, []


def _joining(action: PageAction) -> list[Seat]:
    return [seat_from_json(seat) for seat in action.get("joining", [])]


def _dated(record: Record, at: int, offset: int) -> Record:
    require_start_time(at)
    require_offset(offset)
    day = record.day._replace(offset=offset) if record.day else None
    return record._replace(started=at, day=day)
