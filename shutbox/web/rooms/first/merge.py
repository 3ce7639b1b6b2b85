"""Merges a match in protocol 1. Votes are log entries, and a quitter goes when their turn comes."""

from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.record import Record
from shutbox.web.rooms.dice import digest
from shutbox.web.rooms.first.document import RoomSettings
from shutbox.web.rooms.game import LEAVE, Game
from shutbox.web.rooms.player_log import BEFORE_START, SEED_LINK, Place, PlayerLog
from shutbox.web.rooms.waiting import votes_needed

VOTE = "d"
"""The token is this letter and a player's id."""
_PLACE_GAP = 1_000_000
"""Added to the place when a player goes, so that it is past any play that a late vote undid."""


class Participant(NamedTuple):
    id: str
    log: PlayerLog
    left: bool


class Starting(NamedTuple):
    """A match that cannot begin until every player has committed, and then revealed a link."""

    players: tuple[str, ...]
    uncommitted: tuple[str, ...]
    unrevealed: tuple[str, ...]


class EntryIndex:
    """Every entry in a match, looked up by its place."""

    def __init__(self, participants: tuple[Participant, ...]) -> None:
        self.moves: dict[tuple[str, Place], list[str]] = defaultdict(list)
        self._voters: dict[tuple[str, Place], set[str]] = defaultdict(set)
        for participant in participants:
            furthest = 0
            for place, token in participant.log.entries:
                if not token.startswith(VOTE):
                    self.moves[participant.id, place].append(token)
                elif place.number >= furthest and token.removeprefix(VOTE) != participant.id:
                    # Whoever has played on past a place can no longer vote at it.
                    self._voters[token.removeprefix(VOTE), place].add(participant.id)
                furthest = max(furthest, place.number)

    def votes(self, against: str, place: Place, voters: list[str]) -> set[str]:
        return self._voters.get((against, place), set()).intersection(voters)


@lru_cache(maxsize=64)
def merge_first(
    settings: RoomSettings, number: int, participants: tuple[Participant, ...]
) -> tuple[Starting | Game, EntryIndex]:
    entries = EntryIndex(participants)
    starters = _starters(participants, entries)
    ids = tuple(each.id for each in starters)
    unrevealed = tuple(each.id for each in starters if not each.log.has_revealed)
    if unrevealed or not starters:
        uncommitted = tuple(each.id for each in starters if not each.log.links)
        return Starting(ids, uncommitted, unrevealed), entries
    links = (f"{each.id}:{each.log.links[SEED_LINK].hex()}" for each in starters)
    seed = digest("seed", number, *links).hex()
    # Only the room has a time, so its matches are set a second apart to keep their order.
    game = Game.start(
        number, ids, seed, Record(seed[:24], settings.created + number, settings.setup)
    )
    while not game.match.over:
        following = _after_next_action(game, starters[game.match.seat], entries)
        if following is None:
            break
        game = following
    return game, entries


def _starters(participants: tuple[Participant, ...], entries: EntryIndex) -> list[Participant]:
    """All but those who left or were voted out. Each who goes may lower the votes needed."""
    seated = [each.id for each in participants]
    starters = [each for each in participants if each.log.has_revealed or not each.left]
    while True:
        needed = votes_needed(len(starters))
        staying = [
            each for each in starters if len(entries.votes(each.id, BEFORE_START, seated)) < needed
        ]
        if len(staying) == len(starters):
            return starters
        starters = staying


def _after_next_action(game: Game, mover: Participant, entries: EntryIndex) -> Game | None:
    votes = entries.votes(mover.id, game.place, game.remaining)
    if len(votes) >= votes_needed(len(game.match.standings.contenders)):
        return _without_mover(game)
    for token in entries.moves.get((mover.id, game.place), ()):
        with suppress(ValueError):
            if following := game.after_token(token, mover.log.links):
                return following
    if not mover.left:
        return None
    quit = (mover.id, len(game.played.record.log))
    return _without_mover(game._replace(quits=(*game.quits, quit)))


def _without_mover(game: Game) -> Game:
    after = game.then(LEAVE)
    return after._replace(place=after.place._replace(number=game.place.number + _PLACE_GAP))
