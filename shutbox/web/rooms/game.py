"""A match between players who are known by id, with a place for each of its actions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from shutbox.formats.record import Action, Played, Record, parse_action
from shutbox.formats.seats import Seat
from shutbox.game.match import Match
from shutbox.game.referee import IllegalMove
from shutbox.language.messages import Explained, tr
from shutbox.web.rooms.dice import CHAIN_LENGTH, digest, roll_from
from shutbox.web.rooms.player_log import SEED_LINK, Place, PlayerLog

LEAVE = Action("leave")


class Game(NamedTuple):
    number: int
    """It orders the room's matches."""
    players: tuple[str, ...]
    seed: str
    played: Played
    place: Place
    hashes: tuple[str, ...]
    """The place's hash at the start, and after each action."""
    rolls: tuple[int, ...]
    """How many each seat has made."""
    turn_ends: tuple[int, ...]
    """For each seat, the length of the log when its last turn ended."""
    quits: tuple[tuple[str, int], ...] = ()
    """Who chose to leave, and at what length of the log."""

    @classmethod
    def start(cls, number: int, players: tuple[str, ...], seed: str, record: Record) -> "Game":
        seats = tuple(Seat(kind="remote") for _ in players)
        zeros = tuple(0 for _ in players)
        played = record._replace(setup=record.setup._replace(seats=seats, dice="site")).played()
        place = Place(1, seed[:8])
        return cls(number, players, seed, played, place, (place.hash,), zeros, zeros)

    @property
    def id(self) -> str:
        return self.played.record.id

    @property
    def match(self) -> Match:
        return self.played.match

    @property
    def on_turn(self) -> str:
        return self.players[self.match.seat]

    @property
    def winner(self) -> str | None:
        return None if self.match.winner is None else self.players[self.match.winner]

    @property
    def remaining(self) -> list[str]:
        """All but those who quit or were removed."""
        departed = self.match.standings.departed
        return [player for seat, player in enumerate(self.players) if seat not in departed]

    @property
    def next_link(self) -> int:
        """The link of the mover's chain that decides their next roll."""
        return SEED_LINK + 1 + self.rolls[self.match.seat]

    def has_quit(self, player: str) -> bool:
        return player in dict(self.quits)

    def was_removed(self, player: str) -> bool:
        return player in self.players and player not in self.remaining and not self.has_quit(player)

    def then(self, action: Action) -> "Game":
        seat, played = self.match.seat, self.played.then(action)
        place = Place(self.place.number + 1, digest(self.place.hash, action).hex()[:8])
        rolls, turn_ends = list(self.rolls), list(self.turn_ends)
        if action.kind == "roll":
            rolls[seat] += 1
        if played.just_ended:
            turn_ends[seat] = len(played.record.log)
        return self._replace(
            played=played,
            place=place,
            hashes=(*self.hashes, place.hash),
            rolls=tuple(rolls),
            turn_ends=tuple(turn_ends),
        )

    def after_token(self, token: str, links: Sequence[bytes]) -> "Game | None":
        """None for a roll whose link is not revealed. Raises ValueError if it is no legal move."""
        action = parse_action(token)
        if action.kind == "shut":
            return self.then(action)
        if action.kind != "roll" or action.numbers not in ((1,), (2,)):
            raise IllegalMove("a roll is one die or two")
        if self.next_link >= len(links):
            return None
        roll = roll_from(self.seed, links[self.next_link], action.numbers[0])
        return self.then(action._replace(numbers=roll))


def log_after(
    log: PlayerLog, game: Game, actions: Iterable[Action], secret: str, index: int
) -> PlayerLog:
    """A roll's `numbers` hold how many dice to roll. The chain decides what they show."""
    mover = game.on_turn
    for action in actions:
        if game.on_turn != mover:
            raise IllegalMove("it is not your turn")
        if action.kind == "roll":
            if game.next_link > CHAIN_LENGTH:
                raise Explained(tr("This match has used up its dice, so please start another."))
            log = log.revealed(secret, index, game.next_link)
        log = log.with_entry(game.place, str(action))
        if action.kind == "leave":
            game = game.then(action)
        elif following := game.after_token(str(action), log.links):
            game = following
    return log
