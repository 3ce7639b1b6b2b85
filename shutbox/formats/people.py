"""The people whom a device knows.

A record keeps the names that it was played under. Renames and merges are stored here, and applied
whenever a match is shown, so that neither has to rewrite History.
"""

from collections.abc import Sequence
from itertools import chain, cycle
from typing import NotRequired, TypedDict

from shutbox.formats.record import Record
from shutbox.formats.seats import Seat, clean_name, identities, seat_numbers, with_identities
from shutbox.formats.untrusted import require_fields, require_id
from shutbox.variants.kit import require_whole

COLOUR_COUNT = 12
PICTURE_COUNT = 24
_LATEST_CHANGE = 2**53


class StoredPerson(TypedDict):
    name: str
    colour: int
    changed: int
    """When they were last renamed, merged or given a picture, in seconds since 1970, or 0."""
    same_as: NotRequired[str]
    """The identity that they were merged into."""
    picture: NotRequired[int]
    """Its place in the page's list of pictures, if they have chosen one."""


StoredPeople = dict[str, StoredPerson]
"""By identity."""


def identity_now(people: StoredPeople, id: str) -> str:
    """Who somebody is, after any merges."""
    # Bounded, because damaged storage could hold merges that go round in a circle.
    for _ in people:
        if id not in people or "same_as" not in people[id]:
            break
        id = people[id]["same_as"]
    return id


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


def combined(ours: StoredPeople, theirs: StoredPeople) -> StoredPeople:
    """After an import. The later name wins, a merge on either side stands, and colours stay."""
    people = {id: person.copy() for id, person in ours.items()}
    for id, their in theirs.items():
        newcomer = StoredPerson(name=their["name"], colour=their["colour"], changed=0)
        person = people.setdefault(id, newcomer)
        if their["changed"] > person["changed"]:
            person["name"], person["changed"] = their["name"], their["changed"]
        if "picture" in their and (
            their["changed"] == person["changed"] or "picture" not in person
        ):
            person["picture"] = their["picture"]
    for id, their in theirs.items():
        merged, kept = identity_now(people, id), identity_now(people, their.get("same_as", id))
        if merged != kept:
            people[merged]["same_as"] = kept
    return people


def people_from_json(data: object) -> StoredPeople:
    if not isinstance(data, dict):
        raise ValueError("the people should be an object")
    people = {require_id("a person's id", id): _person_from_json(each) for id, each in data.items()}
    for id, person in people.items():
        last = identity_now(people, id)
        if last not in people or "same_as" in people[last]:
            raise ValueError(f"“{person['name']}” is merged with nobody who is listed")
    return people


def _person_from_json(data: object) -> StoredPerson:
    stored = require_fields("a person", data, ("name", "colour", "changed"), ("same_as", "picture"))
    require_whole("a person's colour", stored["colour"], 0, COLOUR_COUNT - 1)
    require_whole("the time of a person's change", stored["changed"], 0, _LATEST_CHANGE)
    name = clean_name(stored["name"])
    if not name:
        raise ValueError("a person has no name")
    person = StoredPerson(name=name, colour=stored["colour"], changed=stored["changed"])
    if "same_as" in stored:
        person["same_as"] = require_id("a person's id", stored["same_as"])
    if "picture" in stored:
        require_whole("a person's picture", stored["picture"], 0, PICTURE_COUNT - 1)
        person["picture"] = stored["picture"]
    return person
