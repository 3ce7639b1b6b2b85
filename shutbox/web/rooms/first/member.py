"""One honest browser in a room of protocol 1."""

from typing import NamedTuple

from shutbox.formats.record import Action
from shutbox.formats.seats import clean_name
from shutbox.game.referee import IllegalMove
from shutbox.game.rules import MOST_SEATS
from shutbox.language.messages import Explained, tr
from shutbox.web.rooms.document_store import DocumentStore
from shutbox.web.rooms.first.document import FirstDocument, RoomSettings
from shutbox.web.rooms.first.merge import VOTE, EntryIndex, Participant, Starting, merge_first
from shutbox.web.rooms.game import Game, log_after
from shutbox.web.rooms.player_log import BEFORE_START, SEED_LINK, Place, PlayerLog, with_log
from shutbox.web.rooms.reading import read_picked
from shutbox.web.rooms.state import Ability, Person, RoomState
from shutbox.web.rooms.waiting import Timers, Wait, votes_needed


class Progress(NamedTuple):
    number: int = 0
    """Of the newest match, begun or not."""
    games: tuple[Game, ...] = ()
    starting: Starting | None = None
    entries: EntryIndex = EntryIndex(())

    @property
    def live_game(self) -> Game | None:
        return self.games[-1] if self.games and not self.games[-1].match.over else None

    @property
    def place(self) -> Place:
        return self.live_game.place if self.live_game else BEFORE_START


class FirstMember:
    def __init__(self, store: DocumentStore[FirstDocument], secret: str, timers: Timers) -> None:
        self.id, self.store, self.timers, self._secret = store.reader, store, timers, secret
        # A copy that knows only protocol 1 never says whether it is here, so all count as here.
        if timers.here is not None:
            timers.here = {*self.store.documents, *self._seats()}

    @property
    def document(self) -> FirstDocument:
        return self._document_of(self.id)

    @property
    def settings(self) -> RoomSettings | None:
        return self._document_of(self.store.host).settings

    @property
    def place(self) -> str:
        return self._progress().place.hash

    @property
    def is_seated(self) -> bool:
        return self.id in self._seats()

    def cheats(self) -> list[str]:
        known = (self.store.host, *self._seats())
        return [player for player in self.store.contradictions if player in known]

    def abilities(self) -> list[Ability]:
        progress, seats, wait = self._progress(), self._seats(), self.wait()
        lobby = self.settings is not None and not self.settings.started
        staying = [player for player in seats if not self._document_of(player).left]
        between = bool(progress.games) and not progress.live_game and len(staying) > 1
        committed = len(self.document.logs) > len(progress.games)
        able: dict[Ability, bool] = {
            "sit": lobby and self.id not in seats and len(seats) < MOST_SEATS,
            "identify": lobby,
            "rename": lobby,
            "help": lobby and self.id == self.store.host,
            "start": lobby and self.id == self.store.host,
            "ready": between and self.id in staying and not committed,
            "vote": wait is not None and wait.can_vote(self.timers, self.id),
        }
        return [ability for ability, allowed in able.items() if allowed]

    def state(self) -> RoomState | None:
        settings, progress = self.settings, self._progress()
        if settings is None:
            return None
        documents = {player: self._document_of(player) for player in self._seats()}
        begun, starting, live = len(progress.games), progress.starting, progress.live_game
        people = [
            Person(
                id,
                each.name,
                colour,
                seated=not each.left,
                left=each.left,
                ready=len(each.logs) > begun,
            )
            for colour, (id, each) in enumerate(documents.items())
        ]
        host_left = not settings.started and self._document_of(self.store.host).left
        return RoomState(
            setup=settings.setup._replace(hints=settings.help),
            people=people,
            games=list(progress.games),
            game=progress.games[-1] if progress.games else None,
            hints=settings.help,
            place=progress.place.hash,
            picked=documents[live.on_turn].picked if live else (),
            starting=starting is not None and not starting.uncommitted,
            playing=live is not None and self.id in live.remaining and not self.document.left,
            wait=self.wait(),
            abilities=self.abilities(),
            cheats=self.cheats(),
            closed=host_left or (starting is not None and not starting.players),
            first_protocol=True,
        )

    def rename(self, name: str) -> None:
        self._update(self.document._replace(name=clean_name(name)))

    def sit(self, name: str) -> None:
        self.rename(name)
        self._update(self._committed(0)._replace(sitting=True))

    def allow_help(self, allowed: bool) -> None:
        if self.settings:
            self._update(self.document._replace(settings=self.settings._replace(help=allowed)))

    def start(self) -> None:
        if len(self._seats()) < 2 or self.settings is None:
            raise Explained(tr("A match online needs at least two players."))
        settings = self.settings._replace(seats=self._seats(), started=True)
        self._update(self.document._replace(settings=settings))

    def get_ready(self) -> None:
        self._update(self._committed(len(self._progress().games)))

    def leave(self) -> None:
        if self.id not in self._seats():
            return
        if self.id == self.store.host or (self.settings and self.settings.started):
            self._update(self.document._replace(left=True, sitting=True))
        else:
            # A guest in the lobby only stands up, and may sit down again.
            self._update(self.document._replace(left=False, sitting=False))

    def stay(self) -> None:
        wait = self.wait()
        if wait and self.id in wait.awaited and not self.document.left:
            self.store.write(self.document._replace(serial=self.document.serial + 1))

    def pick(self, tiles: list[int]) -> None:
        self._own_turn()
        self._update(self.document._replace(picked=read_picked(tiles)))

    def play(self, actions: list[Action]) -> None:
        game = self._own_turn()
        log = log_after(self.document.logs[game.number], game, actions, self._secret, game.number)
        self._update(self._with_log(game.number, log)._replace(picked=()))

    def vote(self) -> None:
        progress, wait = self._progress(), self.wait()
        if wait is None:
            return
        log = self.document.logs[progress.number]
        for player in wait.awaited:
            log = log.with_entry(progress.place, VOTE + player)
        self._update(self._with_log(progress.number, log))

    def respond(self) -> None:
        """The host notes who has sat down, and players reveal a first link."""
        settings = self.settings
        if self.document.left or settings is None:
            return
        if self.id == self.store.host and not settings.started:
            self._update(self.document._replace(settings=settings._replace(seats=self._seats())))
        number, _, starting, _ = self._progress()
        # Revealing before everyone has committed would let the last one search for good dice.
        if starting and not starting.uncommitted and self.id in starting.unrevealed:
            log = self.document.logs[number].revealed(self._secret, number, SEED_LINK)
            self._update(self._with_log(number, log))

    def _document_of(self, player: str) -> FirstDocument:
        return self.store.documents.get(player) or FirstDocument()

    def _seats(self) -> tuple[str, ...]:
        """In the lobby: those the host has seated, then any it has not heard from yet."""
        settings, documents = self.settings, self.store.documents
        if settings is None:
            return ()
        if settings.started:
            return settings.seats
        sitting = [
            player
            for player in dict.fromkeys([*settings.seats, *sorted(documents)])
            if player not in documents or (documents[player].sitting and documents[player].logs)
        ]
        return tuple(sitting[:MOST_SEATS])

    def _progress(self) -> Progress:
        settings = self.settings
        if settings is None or not settings.started:
            return Progress()
        documents = {player: self._document_of(player) for player in settings.seats}
        games: list[Game] = []
        while True:
            number = len(games)
            participants = tuple(
                Participant(
                    id, each.logs[number] if number < len(each.logs) else PlayerLog(()), each.left
                )
                for id, each in documents.items()
            )
            merged, entries = merge_first(settings, number, participants)
            if isinstance(merged, Starting):
                return Progress(number, tuple(games), merged, entries)
            games.append(merged)
            another_is_wanted = any(len(each.logs) > len(games) for each in documents.values())
            if not merged.match.over or not another_is_wanted:
                return Progress(number, tuple(games), None, entries)

    def wait(self) -> Wait | None:
        progress = self._progress()
        starting, game, place = progress.starting, progress.live_game, progress.place
        if starting and starting.players:
            awaited, count = starting.uncommitted or starting.unrevealed, len(starting.players)
            counted = list(self._seats())
        elif game:
            awaited, count = (game.on_turn,), len(game.match.standings.contenders)
            counted = game.remaining
        else:
            return None
        documents = {player: self._document_of(player) for player in self._seats()}
        voters = tuple(
            each
            for each in counted
            if each not in awaited
            and len(documents[each].logs) > progress.number
            and not documents[each].left
        )
        texts = {each: f"{place.hash} {each} {documents[each].serial}" for each in awaited}
        votes = [progress.entries.votes(player, place, counted) for player in awaited]
        voted = frozenset(set.intersection(*votes))
        return Wait(texts, voters, voted, votes_needed(count), removes=True)

    def _own_turn(self) -> Game:
        game = self._progress().live_game
        if game is None or game.on_turn != self.id:
            raise IllegalMove("it is not your turn")
        return game

    def _committed(self, number: int) -> FirstDocument:
        """The document with a commitment for every match up to `number`."""
        logs = self.document.logs
        new = (PlayerLog.committed(self._secret, index) for index in range(len(logs), number + 1))
        return self.document._replace(logs=(*logs, *new))

    def _with_log(self, number: int, log: PlayerLog) -> FirstDocument:
        return self.document._replace(logs=with_log(self.document.logs, number, log))

    def _update(self, document: FirstDocument) -> None:
        if document == self.document:
            return
        if self.document.left:
            raise IllegalMove("you have left this room")
        self.store.write(document._replace(serial=document.serial + 1))
