"""The people whom a device knows.

A match keeps the names that it was played under. Today's are applied whenever it is shown, so
neither a rename nor a merge has to rewrite History.
"""

from collections.abc import Sequence
from itertools import chain, cycle
from typing import NotRequired, TypedDict

from shutbox.formats.record import Record
from shutbox.formats.seats import Seat, identities, seat_numbers, with_identities

COLOUR_COUNT = 12
PICTURE_COUNT = 24


class StoredPerson(TypedDict):
    name: str
    colour: int
    same_as: NotRequired[str]
    """The identity that they were merged into."""
    picture: NotRequired[int]
    """Its place in the page's list of pictures, if they have chosen one."""
    is_you: NotRequired[bool]
    """Whoever plays on this device without giving a name. Their own name may be empty."""
    away: NotRequired[bool]
    """They no longer play, so they are not offered a seat."""


StoredPeople = dict[str, StoredPerson]
"""By identity. web/history/identities.py works them out from the record."""


def identity_now(people: StoredPeople, id: str) -> str:
    """Who somebody is, after any merges."""
    return people[id].get("same_as", id) if id in people else id


def seats_as_known(seats: Sequence[Seat], people: StoredPeople) -> tuple[Seat, ...]:
    """The same seats, with today's names and identities."""
    ids = identities(seats)
    for index, id in enumerate(ids):
        # Two people who sat at one table stay two in that match, even if they were merged since.
        if identity_now(people, id) not in ids:
            ids[index] = identity_now(people, id)
    renamed = [
        seat._replace(name=people[id]["name"]) if seat.is_named and id in people else seat
        for seat, id in zip(seats, ids, strict=True)
    ]
    return with_identities(renamed, ids)


def as_known(record: Record, people: StoredPeople) -> Record:
    seats = seats_as_known(record.setup.seats, people)
    return record._replace(setup=record.setup._replace(seats=seats))


def colours(seats: Sequence[Seat], people: StoredPeople) -> list[int]:
    """A person has their own colour. Any other seat, or a second of one colour, gets a free one."""
    if all(seat.number for seat in seats):
        return [seat.number - 1 for seat in seats]
    wanted = [person["colour"] if person else None for person in _seated(seats, people)]
    every = range(COLOUR_COUNT)
    free = chain((colour for colour in every if colour not in wanted), cycle(every))
    given: dict[int, int] = {}
    # In order of their numbers, so that guests keep their colours when they change places.
    for index in sorted(range(len(seats)), key=seat_numbers(seats).__getitem__):
        colour = wanted[index]
        given[index] = next(free) if colour is None or colour in given.values() else colour
    return [given[index] for index in range(len(seats))]


def pictures(seats: Sequence[Seat], people: StoredPeople) -> list[int | None]:
    return [person.get("picture") if person else None for person in _seated(seats, people)]


def _seated(seats: Sequence[Seat], people: StoredPeople) -> list[StoredPerson | None]:
    return [people.get(id) for id in identities(seats_as_known(seats, people))]
