"""The "Players" panel: who is in the match, and whether anybody else can be."""

from typing import TypedDict

from shutbox.formats.people import StoredPeople, as_known, colours
from shutbox.formats.record import Record
from shutbox.formats.seats import identities
from shutbox.formats.setup import seat_from_json, seat_to_json
from shutbox.formats.shapes import StoredRecord, StoredSeat
from shutbox.game.rules import MOST_ON_THE_PAD, MOST_SEATS
from shutbox.language.messages import tr
from shutbox.web.setup.joining import can_be_joined
from shutbox.web.setup.starting import next_seats
from shutbox.web.words import cast_of


class SeatedPlayer(TypedDict):
    seat: int
    label: str
    colour: int
    question: str
    """To ask before they leave, or "" if they can't."""


class AtTheTable(TypedDict):
    players: list[SeatedPlayer]
    """Those who have not left."""
    taken: list[str]
    """Those who can't join. A leaver can have a seat in the next match only."""
    joins_now: bool
    """Otherwise a latecomer waits for the next match."""
    free_seats: int


def playing_next(
    record: StoredRecord, joining: list[StoredSeat], people: StoredPeople
) -> list[StoredSeat]:
    """Who a match under other rules seats."""
    played = as_known(Record.from_json(record), people).played()
    setup, departed = played.record.setup, played.match.standings.departed
    seats = next_seats(setup, range(len(setup.seats)), departed, list(map(seat_from_json, joining)))
    return list(map(seat_to_json, seats))


def at_the_table(record: StoredRecord, people: StoredPeople) -> AtTheTable:
    played = as_known(Record.from_json(record), people).played()
    match, seats = played.match, played.record.setup.seats
    cast, ids = cast_of(seats, colours=colours(seats, people)), identities(seats)
    staying = [seat for seat in range(len(seats)) if seat not in match.standings.departed]
    can_leave = len(staying) > 1 and not match.over
    most = MOST_ON_THE_PAD if played.record.setup.dice == "pad" else MOST_SEATS
    # Somebody who has left keeps their seat in this match, but not in the next.
    joins_now = can_be_joined(played) and len(seats) < most
    questions = [
        who.says(
            tr("Leave this match? You then can’t win it, and the others play on."),
            tr("Is {name} leaving this match? They then can’t win it, and the others play on."),
            tr("Is the computer leaving this match? The others play on."),
        )
        for who in cast
    ]
    return {
        "players": [
            {
                "seat": seat,
                "label": cast[seat].label,
                "colour": cast[seat].colour,
                "question": questions[seat] if can_leave else "",
            }
            for seat in staying
        ],
        "taken": ids if joins_now else [ids[seat] for seat in staying],
        "joins_now": joins_now,
        "free_seats": most - len(staying),
    }
