"""A room as one member sees it: the people, the match, and who everyone is waiting for."""

from collections import Counter

from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.game.games import game_name
from shutbox.language.messages import all_of, plural, tr, tr_as, tr_later
from shutbox.web.play.view import game_view
from shutbox.web.rooms.for_history import as_read_by
from shutbox.web.rooms.observer import Observer
from shutbox.web.rooms.room import RoomMatch
from shutbox.web.rooms.shapes import (
    MatchOnShow,
    Presence,
    RoomPerson,
    RoomQuestion,
    RoomView,
    Stage,
    WaitView,
)
from shutbox.web.rooms.waiting import Timers
from shutbox.web.words import Who, cast_of, sentences

OTHER_VERSION = tr_later(
    "This room needs a different version of the site. Reload the page to get the latest."
)
_NOT_FOUND = tr_later(
    "This room was not found. It may have expired, or its host may be offline. Still looking…"
)
_SEARCH_SECONDS = 8


def searching_view(timers: Timers) -> RoomView:
    is_late = timers.lasted("searching", _SEARCH_SECONDS)
    return empty_view("searching", tr(_NOT_FOUND) if is_late else tr("Looking for the room…"))


def empty_view(stage: Stage, status: str) -> RoomView:
    return RoomView(
        stage=stage,
        status=status,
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
        title="",
        leaving=None,
        match=None,
    )


class RoomViewer:
    def __init__(self, reader: Observer, setup: Setup, active: bool) -> None:
        """`setup` is the next match's. A tab is not `active` while another has the seat."""
        self.reader, self.room, self.setup, self.active = reader, reader.room, setup, active
        self.match, self.under_way = reader.current, reader.under_way
        self.can = reader.abilities() if active else []
        self.seated = list(self.room.seats.values())
        self.who = self._names()

    def view(self) -> RoomView:
        reader, match = self.reader, self.match
        if cheats := reader.cheats():
            return empty_view(
                "halted",
                tr(
                    "The match is halted: {names} signed two different histories, so the players "
                    "no longer agree on what happened. Make a new room to play again.",
                    names=all_of(self.who[each].label for each in cheats if each in self.who),
                ),
            )
        wins = Counter(
            each.players[winner]
            for each in self.room.matches.values()
            if (winner := each.proved.match.winner) is not None
        )
        is_on_turn = self.active and match is not None and match.is_turn_of(reader.id)
        return RoomView(
            stage="playing" if self.under_way else "between" if match else "lobby",
            status=self._status(),
            rules=self._rules(),
            setup=self.setup.to_json(),
            help=self.setup.hints,
            people=[self._person(player, wins[player]) for player in self.who],
            name=reader.document.name if reader.is_seated else "",
            seated=reader.is_seated or reader.is_playing,
            playing=reader.is_playing,
            others_seated=any(player != reader.id for player in self.seated),
            can=self.can,
            place=reader.place,
            wait=self._wait(),
            title=tr("Your turn") if is_on_turn else "",
            leaving=self._leaving() if self.active else None,
            match=self._match(match, is_on_turn) if match else None,
        )

    def _names(self) -> dict[str, Who]:
        """Those who have a seat or are in the match on show, named as its record names them."""
        seats = {player: seat for seat, player in self.room.seats.items()}
        if self.match:
            seats |= zip(self.match.players, self.match.proposal.seats, strict=True)
        players = sorted(seats, key=seats.__getitem__)
        cast = cast_of(
            [
                Seat(self.reader.document_of(each).name, "remote", number=seats[each] + 1)
                for each in players
            ]
        )
        return dict(zip(players, cast, strict=True))

    def _match(self, match: RoomMatch, is_on_turn: bool) -> MatchOnShow:
        reader, memory = self.reader, self.reader.memory
        played = match.shown_to(reader.id).played
        record = as_read_by(reader, match, played.record)
        is_paused = "paused_at" in memory and memory["paused_at"]["id"] == match.id
        if is_paused and self.under_way:
            played = Record.from_json(memory["paused_at"]).played()
        seen_match, seen_turns = memory.get("seen", ("", 0))
        # Somebody's return can put the match on show back to fewer turns.
        is_seen = seen_match == match.id and seen_turns == len(played.turns)
        cast = [
            who._replace(you=player == reader.id)
            for player, who in zip(match.players, cast_of(record.setup.seats), strict=True)
        ]
        played = played._replace(record=record._replace(log=played.record.log))
        view = game_view(played, seen_turns if is_seen else 0, cast)
        looks_on = self.active and is_paused and view["phase"] == "turn-over"
        view["actor"] = "person" if is_on_turn or looks_on else "remote"
        picked = reader.document_of(match.players[played.match.seat]).picked
        return MatchOnShow(
            view=view,
            record=record.to_json(),
            picked=[tile for tile in picked if view["phase"] == "choose" and tile in view["open"]],
            rolls=sum(action.kind == "roll" for action in played.record.log),
            turns=len(played.turns),
        )

    def _person(self, player: str, wins: int) -> RoomPerson:
        who, presence = self.who[player], self._presence(player)
        notes = [
            tr_as("badge beside any player", "You") if player == self.reader.id else "",
            tr_as("badge beside any player", "Host") if player == self.reader.store.host else "",
            self._doing(player, presence),
        ]
        return RoomPerson(
            label=who.label,
            colour=who.colour,
            presence=presence,
            notes=[note for note in notes if note],
            wins=plural(wins, "{count} win", "{count} wins") if wins else "",
        )

    def _presence(self, player: str) -> Presence:
        timers = self.reader.timers
        if self.reader.document_of(player).state == "left":
            return "left"
        if timers.here is None:
            return "unknown"
        return "here" if timers.is_here(player) else "away"

    def _doing(self, player: str, presence: Presence) -> str:
        if presence == "left":
            return tr_as("badge beside any player", "Left")
        if presence == "away":
            return tr_as("badge beside any player", "Away")
        is_outside = self.under_way and player not in self.under_way.players
        if is_outside and player in self.room.ready:
            return tr_as("badge beside any player", "Plays next")
        if is_outside:
            return tr_as("badge beside any player", "Watching")
        if player in self.room.ready and self.match:
            return tr_as("badge beside any player", "Ready")
        if presence == "here" and player != self.reader.id:
            return tr_as("badge beside any player", "Here")
        return ""

    def _rules(self) -> str:
        setup = self.under_way.proposal.rules.setup if self.under_way else self.setup
        name = game_name(setup.rules, setup.format)
        if self.match and not self.under_way:
            rules = tr("Next rules: {name}.", name=name)
        else:
            rules = tr("Rules: {name}.", name=name)
        return rules if setup.hints else sentences(rules, tr("The odds and hints are off."))

    def _status(self) -> str:
        reader, ready = self.reader, self.room.ready
        if reader.is_starting:
            return tr("Starting…")
        if reader.is_playing:
            return ""
        if "resume" in self.can:
            return tr("An earlier match has gone on, and it is your turn in it.")
        if not reader.is_seated:
            return self._status_of_watcher()
        if self.under_way and reader.id in ready:
            return tr("You are watching. You will play in the next match.")
        if self.under_way:
            return tr("You are watching. You can play the next match.")
        if self.match and self.match is not next(reversed(self.room.matches.values())):
            return tr("The others have gone on to another match. Tap “Play again” to join them.")
        if len(self.seated) < 2 and self.match:
            return tr("Everyone else has left. Send the link to a friend to play again.")
        if len(self.seated) < 2:
            return tr(
                "Send the link to your friends. "
                "The dice are live, so everyone needs to be here now."
            )
        if self.room.game_changed_for(reader.id) and reader.id != reader.store.host:
            return tr("The host has changed the game. Tap “Play again” to play the new one.")
        if self.room.proposals or len(ready) < len(self.seated):
            counts = {"ready": len(ready), "seated": len(self.seated)}
            return tr("Next match: {ready} of {seated} ready.", **counts) if ready else ""
        if "start" in self.can:
            return tr("Start when everyone is here.")
        return tr("You have a seat. Waiting for the host to start.")

    def _status_of_watcher(self) -> str:
        if "sit" not in self.can:
            return tr("Every seat is taken. You can watch.")
        if self.under_way:
            return tr("You are watching. Take a seat to play in the next match.")
        return tr("Take a seat to play. The dice are live, so everyone needs to be here now.")

    def _wait(self) -> WaitView | None:
        wait = self.reader.wait()
        if not wait or not wait.is_noticed(self.reader.timers) or self.reader.id in wait.awaited:
            return None
        names = all_of(self.who[player].label for player in wait.awaited)
        offer = tr("Play on") if wait.in_own_match else tr("Start without them")
        return WaitView(
            text=tr("Waiting for {names}.", names=names),
            offer=offer if "go_on" in self.can else "",
            key=wait.key,
        )

    def _leaving(self) -> RoomQuestion | None:
        if self.reader.is_playing:
            text = tr(
                "Leave the match? If you have a turn still to play, you give up your chance to win."
            )
            return RoomQuestion(text=text, yes=tr("Leave"))
        if not self.reader.is_seated or self.reader.id != self.reader.store.host:
            return None
        if len(self.seated) < 2:
            return RoomQuestion(
                text=tr("Close this room? Nobody will be here to play."), yes=tr("Close it")
            )
        text = tr("Leave your room? The others can play on, but only you can change the rules.")
        return RoomQuestion(text=text, yes=tr("Leave"))
