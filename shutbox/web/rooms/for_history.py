"""Which of a room's matches belong in this player's History, and how much of each."""

from collections.abc import Sequence

from shutbox.formats.record import Record
from shutbox.web.rooms.game import Game
from shutbox.web.rooms.names import RoomNames
from shutbox.web.rooms.state import RoomState


def for_history(
    state: RoomState, names: RoomNames, reader: str, filed: Sequence[str]
) -> tuple[list[Record], list[str]]:
    """The records that History lacks, and a receipt for each that it should then hold.

    A receipt is a match's id and the hash of as much as was filed, with a colon between.
    """
    # Receipts of protocol 1 have no hash, and those of protocol 2 may have a third part.
    filed_hashes = {parts[0]: parts[1] for each in filed if len(parts := each.split(":")) > 1}
    records: list[Record] = []
    hashes: dict[str, str] = {}
    for game in state.games:
        length = _length_to_file(state, game, reader)
        if not length:
            continue
        hashes[game.id] = game.hashes[length]
        if filed_hashes.get(game.id) != hashes[game.id]:
            record = names.record_of(game)
            records.append(record._replace(log=record.log[:length]))
    # An empty log withdraws a record, as when the player's only turn has been undone.
    records += [Record(id, 0, state.setup) for id in sorted(filed_hashes.keys() - hashes.keys())]
    return records, [f"{id}:{hash}" for id, hash in hashes.items()]


def _length_to_file(state: RoomState, game: Game, reader: str) -> int:
    if reader not in game.players:
        return 0
    over, length = game.match.over, len(game.played.record.log)
    if not over and state.playing and game is state.game:
        return 0
    # Leaving out the last action keeps a match as one that was not finished.
    unfinished_length = length - 1 if over else length
    if game.has_quit(reader):
        return min(dict(game.quits)[reader], unfinished_length)
    if game.id == state.unconfirmed and over:
        return unfinished_length
    return length if over else game.turn_ends[game.players.index(reader)]
