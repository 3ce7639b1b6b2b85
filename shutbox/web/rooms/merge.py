"""Merges the players' logs into one match. The result never depends on the order of arrival."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.record import Action, Record
from shutbox.web.rooms.dice import digest
from shutbox.web.rooms.document import Proposal
from shutbox.web.rooms.game import LEAVE, Game
from shutbox.web.rooms.player_log import BEFORE_START, MOST_MATCHES, SEED_LINK, Place, PlayerLog

QUIT = "q"
REMOVE = "d"
"""The token is this letter and a player's id."""
_NOTE_QUIT = "x"
"""The token is this letter and the seat of a player who quit out of turn."""


class Participant(NamedTuple):
    """What is known of one of a proposal's players."""

    player: str
    log: PlayerLog | None
    in_later_match: bool


class MergedMatch(NamedTuple):
    proposal: Proposal
    starters: tuple[str, ...] = ()
    """Empty if the proposal fell through."""
    removed_before_start: frozenset[str] = frozenset()
    yet_to_join: tuple[str, ...] = ()
    recorded: Game | None = None
    """The match as far as its entries go. None until everyone has joined."""
    unrecorded_quits: tuple[Action, ...] = ()
    """Of players who quit out of turn. The mover records them with their own next action."""
    game: Game | None = None
    """The match as it is shown, which is `recorded` and then `unrecorded_quits`."""

    @property
    def under_way(self) -> bool:
        return not self.game.match.over if self.game else bool(self.starters)

    @property
    def remaining(self) -> tuple[str, ...]:
        return tuple(self.game.remaining) if self.game else self.starters

    @property
    def awaited(self) -> tuple[str, ...]:
        """Who must act for a match that is under way to go on."""
        return (self.game.on_turn,) if self.game else self.yet_to_join

    @property
    def next_place(self) -> Place:
        return self.recorded.place if self.recorded else BEFORE_START

    def is_playing(self, player: str) -> bool:
        return self.under_way and player in self.remaining


class Removal(NamedTuple):
    later_places: frozenset[Place]
    """Those past the removal's own, at which its author had already acted when they wrote it."""


class EntryIndex:
    """Every entry in a match, by the player whom it concerns and its place."""

    def __init__(self, participants: tuple[Participant, ...]) -> None:
        self.participants = {each.player: each for each in participants}
        self.moves: dict[tuple[str, Place], list[str]] = defaultdict(list)
        self.removals: dict[tuple[str, Place], list[Removal]] = defaultdict(list)
        self.quits: dict[str, int] = {}
        """How many actions the match had, as each quitter knew it."""
        for player, log, _ in participants:
            if log:
                self._add(player, log)

    def _add(self, author: str, log: PlayerLog) -> None:
        for index, (place, token) in enumerate(log.entries):
            if token == QUIT:
                self.quits[author] = max(place.number - 1, 0)
                return
            if token.startswith(REMOVE):
                acted_at = (entry.place for entry in log.entries[:index])
                later = frozenset(each for each in acted_at if each.number > place.number)
                self.removals[token.removeprefix(REMOVE), place].append(Removal(later))
            else:
                self.moves[author, place].append(token)

    def links(self, player: str) -> tuple[bytes, ...]:
        log = self.participants[player].log
        return log.links if log else ()

    def only_adds_moves_to(self, earlier: "EntryIndex") -> bool:
        """New moves lengthen a match. Anything else can change what has already happened."""
        if self.removals != earlier.removals or self.quits != earlier.quits:
            return False
        # Whether such a removal counts depends on the moves, so a new move can cancel it.
        if any(removal.later_places for each in self.removals.values() for removal in each):
            return False
        for player, now in self.participants.items():
            before = earlier.participants[player]
            if now == before:
                continue
            if before.in_later_match or not (now.log and before.log):
                return False
            if not now.log.extends(before.log):
                return False
        return True


class Merger:
    """Merges one match. It keeps its last result, so that a roll does not replay all the rest."""

    def __init__(self, proposal: Proposal) -> None:
        self._participants: tuple[Participant, ...] = ()
        self._entries = EntryIndex(())
        self._merged = MergedMatch(proposal)

    def merge(self, participants: tuple[Participant, ...]) -> MergedMatch:
        if participants != self._participants:
            entries, so_far = EntryIndex(participants), self._merged.recorded
            if so_far and not entries.only_adds_moves_to(self._entries):
                so_far = None
            self._participants, self._entries = participants, entries
            self._merged = _merge(self._merged.proposal, entries, so_far)
        return self._merged


merger_for = lru_cache(maxsize=2 * MOST_MATCHES)(Merger)


def _merge(proposal: Proposal, entries: EntryIndex, so_far: Game | None) -> MergedMatch:
    removed = frozenset(
        player
        for player in proposal.players
        for removal in entries.removals.get((player, BEFORE_START), ())
        if not removal.later_places
    )
    starters = tuple(player for player in proposal.players if player not in removed)
    logs = {player: entries.participants[player].log for player in starters}
    someone_declined = any(log and log.proposal not in ("", proposal.id) for log in logs.values())
    if len(starters) < 2 or someone_declined:
        return MergedMatch(proposal, removed_before_start=removed)
    yet_to_join = tuple(
        player for player, log in logs.items() if not (log and log.proposal and log.has_revealed)
    )
    if yet_to_join:
        return MergedMatch(proposal, starters, removed, yet_to_join)

    recorded = so_far or _new_game(proposal, starters, entries)
    while not recorded.match.over and (following := _after_next_action(recorded, entries)):
        recorded = following
    unrecorded_quits = tuple(
        Action("leave", (starters.index(player),))
        for player in recorded.remaining
        if player in entries.quits and not recorded.match.over
    )
    game = recorded._replace(quits=tuple(entries.quits.items()))
    for action in unrecorded_quits:
        game = game.then(action)
    return MergedMatch(proposal, starters, removed, (), recorded, unrecorded_quits, game)


def _new_game(proposal: Proposal, starters: tuple[str, ...], entries: EntryIndex) -> Game:
    links = (entries.links(player)[SEED_LINK].hex() for player in starters)
    seed = digest("seed", proposal.id, *links).hex()
    record = Record(proposal.id, proposal.started, proposal.rules.setup)
    return Game.start(proposal.number, starters, seed, record)


def _after_next_action(game: Game, entries: EntryIndex) -> Game | None:
    # A removal outranks the mover's own entry at the same place. If the one heard first counted,
    # two browsers could disagree for good.
    removals = entries.removals.get((game.on_turn, game.place), ())
    if any(not _author_played_on(game, entries, removal) for removal in removals):
        following: Game | None = game.then(LEAVE)
    else:
        following = _after_movers_entry(game, entries)
    # Whoever quit cannot win, even if the last mover had not yet heard that they had.
    while following and following.winner in entries.quits:
        if following.winner == game.on_turn:
            following = game.then(LEAVE)
        else:
            last_action = following.played.record.log[-1]
            game = game.then(Action("leave", (game.players.index(following.winner),)))
            following = game.then(last_action)
    return following


def _author_played_on(game: Game, entries: EntryIndex, removal: Removal) -> bool:
    """Whoever has accepted a move, by playing on after it, can no longer undo it."""
    if not removal.later_places:
        return False
    while not game.match.over and (following := _after_movers_entry(game, entries)):
        if following.place in removal.later_places:
            return True
        game = following
    return False


def _after_movers_entry(game: Game, entries: EntryIndex) -> Game | None:
    """The first legal entry counts. None if there is none yet, or if its proof has not come."""
    mover = game.on_turn
    for token in entries.moves.get((mover, game.place), ()):
        try:
            if not token.startswith(_NOTE_QUIT):
                return game.after_token(token, entries.links(mover))
            seat = int(token.removeprefix(_NOTE_QUIT))
            following = game.then(Action("leave", (seat,)))
            return following if game.players[seat] in entries.quits else None
        except ValueError:
            continue
    if mover in entries.quits or entries.participants[mover].in_later_match:
        return game.then(LEAVE)
    return None
