"""A room as one member sees it: the people, the match, and who everyone is waiting for."""

from collections import Counter

from shutbox.game.games import game_name
from shutbox.language.messages import plural, tr, tr_as, tr_later
from shutbox.web.play.view import game_view
from shutbox.web.rooms.game import Game
from shutbox.web.rooms.names import RoomNames
from shutbox.web.rooms.shapes import (
    Presence,
    RoomMatch,
    RoomPerson,
    RoomQuestion,
    RoomView,
    Stage,
    WaitView,
)
from shutbox.web.rooms.state import Person, RoomState
from shutbox.web.rooms.waiting import NOTICE_SECONDS, WARNING_SECONDS, Timers, Wait
from shutbox.web.words import sentences

OTHER_VERSION = tr_later(
    "This room needs a different version of the site. Reload the page to get the latest."
)
_SEARCH_SECONDS = 8
_DOUBT_SECONDS = 2
"""A relay that has just connected takes a moment to send all that it holds."""


def searching_view(timers: Timers) -> RoomView:
    if timers.lasted("searching", _SEARCH_SECONDS):
        return empty_view(
            "searching",
            tr(
                "This room was not found. It may have expired, or its host may be offline. "
                "Still looking…"
            ),
        )
    return empty_view("searching", tr("Looking for the room…"))


def empty_view(stage: Stage, status: str) -> RoomView:
    return RoomView(
        stage=stage,
        status=status,
        doubt="",
        rules="",
        setup=None,
        help=False,
        people=[],
        name="",
        seated=False,
        playing=False,
        others_seated=False,
        can=[],
        place="",
        wait=None,
        warning="",
        title="",
        leaving=None,
        match=None,
    )


class RoomViewer:
    def __init__(
        self,
        state: RoomState,
        names: RoomNames,
        timers: Timers,
        *,
        host: str,
        reader: str,
        active: bool,
    ) -> None:
        """`active` is false in a tab that only watches, because another has the seat."""
        self.state, self.names, self.timers = state, names, timers
        self.host, self.reader, self.active = host, reader, active
        self.seated = [person for person in state.people if person.seated]
        self.me = next((person for person in self.seated if person.id == reader), None)
        self.under_way = state.game if state.game and not state.game.match.over else None

    def view(self, seen: tuple[int, int]) -> RoomView:
        state, wait = self.state, self.state.wait
        if state.cheats:
            return empty_view(
                "halted",
                tr(
                    "The match is halted: {names} signed two different histories, so the players "
                    "no longer agree on what happened. Make a new room to play again.",
                    names=self.names.listed(state.cheats),
                ),
            )
        if state.closed:
            return empty_view("halted", tr("This room has closed. Make a new one to play."))
        view = RoomView(
            stage=self._stage(),
            status=self._status(),
            doubt=self._doubt(),
            rules=self._rules(),
            setup=state.setup.to_json(),
            help=state.setup.hints,
            people=self._people(),
            name=self.me.name if self.me else "",
            seated=self.me is not None or state.playing,
            playing=state.playing,
            others_seated=any(person.id != self.reader for person in self.seated),
            can=state.abilities if self.active else [],
            place=state.place,
            wait=None,
            warning="",
            title="",
            leaving=self._leaving() if self.active else None,
            match=self._match(state.game, seen) if state.game else None,
        )
        if wait and self.reader not in wait.awaited:
            view["wait"] = self._wait(wait)
        elif wait and self.active:
            view["warning"] = self._warning(wait)
            view["title"] = self._title(wait, view["warning"])
        return view

    def _stage(self) -> Stage:
        if self.under_way:
            return "playing"
        return "between" if self.state.game else "lobby"

    def _match(self, game: Game, seen: tuple[int, int]) -> RoomMatch:
        record = self.names.record_of(game)
        shown = record._replace(setup=record.setup._replace(hints=self.state.hints))
        seen_match, seen_turns = seen
        turns_seen = seen_turns if seen_match == game.number else 0
        view = game_view(game.played._replace(record=shown), turns_seen, self.names.cast_of(game))
        if not (self.active and self.state.playing and game.on_turn == self.reader):
            view["actor"] = "remote"
        picked = self.state.picked if view["phase"] == "choose" else ()
        so_far = [each for each in self.state.games if each.number <= game.number]
        return RoomMatch(
            view=view,
            record=record.to_json(),
            picked=[tile for tile in picked if tile in view["open"]],
            rolls=sum(sum(each.rolls) for each in so_far),
            progress=(game.number, len(game.played.turns)),
        )

    def _people(self) -> list[RoomPerson]:
        games = self.state.games
        wins = Counter(game.winner for game in games if game.id != self.state.unconfirmed)
        return [
            self._person(person, wins[person.id])
            for person in self.state.people
            if person.seated or any(person.id in game.players for game in games)
        ]

    def _person(self, person: Person, wins: int) -> RoomPerson:
        who, presence = self.names.who[person.id], self._presence(person)
        notes = []
        if who.you:
            notes.append(tr_as("badge beside any player", "You"))
        if person.id == self.host:
            notes.append(tr_as("badge beside any player", "Host"))
        if doing := self._doing(person, presence):
            notes.append(doing)
        return RoomPerson(
            label=who.label,
            colour=who.colour,
            presence=presence,
            notes=notes,
            wins=plural(wins, "{count} win", "{count} wins") if wins else "",
        )

    def _presence(self, person: Person) -> Presence:
        if person.left:
            return "left"
        if self.timers.here is None or self.state.first_protocol:
            return "unknown"
        return "here" if self.timers.is_here(person.id) else "away"

    def _doing(self, person: Person, presence: Presence) -> str:
        if presence == "left":
            return tr_as("badge beside any player", "Left")
        if presence == "away":
            return tr_as("badge beside any player", "Away")
        outside_the_match = self.under_way and person.id not in self.under_way.remaining
        if outside_the_match and person.ready:
            return tr_as("badge beside any player", "Plays next")
        if outside_the_match or not person.seated:
            return tr_as("badge beside any player", "Watching")
        if person.ready and self.state.game:
            return tr_as("badge beside any player", "Ready")
        if presence == "here" and person.id != self.reader:
            return tr_as("badge beside any player", "Here")
        return ""

    def _rules(self) -> str:
        state = self.state
        if self.under_way:
            setup, hints = self.under_way.played.record.setup, state.hints
        else:
            setup, hints = state.setup, state.setup.hints
        name = game_name(setup.rules, setup.format)
        if self._stage() == "between":
            rules = tr("Next rules: {name}.", name=name)
        else:
            rules = tr("Rules: {name}.", name=name)
        return rules if hints else sentences(rules, tr("The odds and hints are off."))

    def _doubt(self) -> str:
        missing = self.state.out_of_contact
        if not missing:
            return ""
        names = self.names.listed(missing)
        if not (self.under_way or self.state.starting):
            return tr(
                "It isn’t known whether this result stands: the match may have gone on "
                "without you. You will find out when you hear from {names}.",
                names=names,
            )
        if not self.timers.lasted("doubt", _DOUBT_SECONDS):
            return ""
        return tr(
            "It isn’t known whether this match has ended, or how: the relay may have lost "
            "some of it. You will find out when you hear from {names}.",
            names=names,
        )

    def _status(self) -> str:
        state = self.state
        if state.starting:
            return tr("Starting…")
        if state.playing:
            return ""
        if self.me is None:
            return self._status_of_watcher()
        if self.under_way:
            return self._status_of_seated_watcher(self.under_way, self.me)
        if len(self.seated) < 2:
            return self._status_when_alone()
        if state.game_changed and self.reader != self.host:
            return tr("The host has changed the game. Tap “Play again” to play the new one.")
        ready = sum(person.ready for person in self.seated)
        if not ready:
            return ""
        if state.game or ready < len(self.seated):
            return tr(
                "Next match: {ready} of {seated} ready.", ready=ready, seated=len(self.seated)
            )
        if "start" in state.abilities:
            return tr("Start when everyone is here.")
        return tr("You have a seat. Waiting for the host to start.")

    def _status_of_watcher(self) -> str:
        if "sit" in self.state.abilities:
            if self.under_way:
                return tr("You are watching. Take a seat to play in the next match.")
            return tr("Take a seat to play.")
        if self.state.first_protocol and self.state.game:
            return tr("You are watching. This room’s seats were fixed when it started.")
        return tr("Every seat is taken. You can watch.")

    def _status_of_seated_watcher(self, game: Game, me: Person) -> str:
        if game.was_removed(self.reader):
            now = tr("The others went on without you.")
        else:
            now = tr("You are watching.")
        if me.ready:
            return sentences(now, tr("You will play in the next match."))
        return sentences(now, tr("You can play the next one."))

    def _status_when_alone(self) -> str:
        if not self.state.game:
            return tr("Send the link to your friends, and start when they are here.")
        if self.state.first_protocol:
            return tr("Everyone else has left. Make a new room to play again.")
        return tr("Everyone else has left. Send the link to a friend to play again.")

    def _wait(self, wait: Wait) -> WaitView | None:
        noticed = [wait.has_lasted(self.timers, each, NOTICE_SECONDS) for each in wait.awaited]
        if not any(noticed):
            return None
        names = self.names.listed(wait.awaited)
        if not wait.voted:
            text = tr("Waiting for {names}.", names=names)
        elif len(wait.voted) < wait.votes_needed:
            # No vote needs more than two voters.
            voter = self.names.listed(wait.voted)
            text = tr(
                "Waiting for {names}. {voter} chose to go on, and 1 more should agree.",
                names=names,
                voter=voter,
            )
        else:
            text = tr("Going on without {names}…", names=names)
        view = WaitView(text=text, offer="", question=None, against=wait.vote_texts)
        if not self.active or "vote" not in self.state.abilities:
            return view
        if wait.removes:
            view["offer"] = tr("Go on without them")
            view["question"] = RoomQuestion(
                text=tr(
                    "Go on without {names}? That is final for this match. They can play the next "
                    "one.",
                    names=names,
                ),
                yes=tr("Go on"),
            )
        else:
            view["offer"] = tr("Start without them")
        return view

    def _warning(self, wait: Wait) -> str:
        is_slow = wait.has_lasted(self.timers, self.reader, WARNING_SECONDS)
        others = [person.id for person in self.seated if person.id != self.reader]
        if not is_slow or not any(map(self.timers.is_here, others)):
            return ""
        if wait.removes:
            return tr("The others are waiting for you, and can soon go on without you.")
        return tr("The others are ready, and can soon start without you.")

    def _title(self, wait: Wait, warning: str) -> str:
        """A hidden tab counts as away, so its title cannot wait for the warning."""
        if warning or self.timers.here is None:
            return tr("⚠ The others are waiting")
        return tr("Your turn") if wait.removes and self.under_way else ""

    def _leaving(self) -> RoomQuestion | None:
        if self.state.playing:
            text = tr(
                "Leave the match? The others will go on without you, and you can’t rejoin it."
            )
            return RoomQuestion(text=text, yes=tr("Leave"))
        if self.me is None or self.reader != self.host:
            return None
        if len(self.seated) < 2 or (self.state.first_protocol and not self.state.game):
            return RoomQuestion(
                text=tr("Close this room? Nobody will be here to play."), yes=tr("Close it")
            )
        text = tr("Leave your room? The others can play on, but only you can change the rules.")
        return RoomQuestion(text=text, yes=tr("Leave"))
