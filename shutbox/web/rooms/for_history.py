"""A room's matches as this player's History keeps them."""

from collections.abc import Sequence

from shutbox.formats.record import Record
from shutbox.formats.seats import identities, with_identities
from shutbox.web.rooms.observer import Observer
from shutbox.web.rooms.room import RoomMatch


def named(record: Record, names: Sequence[str], own_seat: int | None, person: str) -> Record:
    """`person` is the identity that this device knows its player by, if it knows them."""
    seats = [seat._replace(name=name) for seat, name in zip(record.setup.seats, names, strict=True)]
    if own_seat is not None:
        seats[own_seat] = seats[own_seat]._replace(kind="person", id=person)
    setup = record.setup._replace(seats=with_identities(seats, identities(seats)))
    return record._replace(setup=setup)


def as_read_by(reader: Observer, match: RoomMatch, record: Record) -> Record:
    names = [reader.document_of(player).name for player in match.players]
    return named(record, names, match.seat_of(reader.id), reader.memory.get("person", ""))


def for_history(reader: Observer) -> list[Record]:
    """Those that have changed since the last call: by a turn of the reader's, or by their end."""
    filed, records = reader.memory.setdefault("filed", {}), []
    for match in reader.room.matches.values():
        if (seat := match.seat_of(reader.id)) is None:
            continue
        played = match.replayer.kept(match.logs, seat).played
        own_turns = sum(turn.seat == seat for turn in played.turns)
        receipt = f"over {len(played.turns)} {played.absent}" if played.match.over else own_turns
        if played.turns and receipt != filed.get(match.id, 0):
            filed[match.id] = receipt
            records.append(as_read_by(reader, match, played.record))
    return records
