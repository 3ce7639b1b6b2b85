"""Who sits where. A player's identity outlasts a change of name or of seat."""

import re
import unicodedata
import zlib
from collections.abc import Container, Sequence
from typing import NamedTuple

from shutbox.language.messages import Explained, tr

LONGEST_NAME = 24
SEAT_KINDS = ("person", "computer", "gentle", "remote")
SELF = "self"
"""The identity of whoever plays on this device alone, with no name."""

_GUEST = re.compile(r"seat-([0-9]{1,2})")
"""The identity of a guest among several people, with the number that they are called by."""

# These reorder the text that follows them, so a name could garble the sentence around it.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Seat(NamedTuple):
    name: str = ""
    kind: str = "person"
    id: str = ""
    """A record of version 1 or 2 may leave it out. `identities` then works it out."""
    number: int = 0
    """The seat's own in a room, from 1. It gives the colour, and the name of somebody with none."""

    @property
    def is_computer(self) -> bool:
        return self.kind in ("computer", "gentle")

    @property
    def is_named(self) -> bool:
        """Whether it holds somebody whom this device knows."""
        return self.kind == "person" and bool(self.name)

    @property
    def is_guest(self) -> bool:
        """Whether it holds somebody at this device who has given no name."""
        return self.kind == "person" and not self.name


def identities(seats: Sequence[Seat]) -> list[str]:
    """Each seat's player. No two are the same, even with one name."""
    alone = sum(seat.kind == "person" for seat in seats) == 1
    found: list[str] = []
    for number, seat in enumerate(seats, 1):
        if seat.id:
            found.append(_unused(seat.id, found))
        else:
            later_ids = [other.id for other in seats[number:]]
            found.append(_unused(_implied_id(seat, number, alone), [*found, *later_ids]))
    return found


def with_identities(seats: Sequence[Seat], ids: Sequence[str]) -> tuple[Seat, ...]:
    """A named person carries their id, and so does a guest among several, for their number."""
    several = sum(seat.kind == "person" for seat in seats) > 1
    return tuple(
        seat._replace(id=id if seat.is_named or (several and _GUEST.fullmatch(id)) else "")
        for seat, id in zip(seats, ids, strict=True)
    )


def without_lasting_id(seat: Seat) -> Seat:
    return seat if _GUEST.fullmatch(seat.id) else seat._replace(id="")


def seat_numbers(seats: Sequence[Seat]) -> list[int]:
    """From 1, by place. A guest keeps theirs when "Play again" moves everybody along."""
    numbers = []
    for place, seat in enumerate(seats, 1):
        moved = _GUEST.fullmatch(seat.id)
        numbers.append(int(moved[1]) if moved else seat.number or place)
    return numbers


def with_newcomer(seats: Sequence[Seat], newcomer: Seat) -> tuple[Seat, ...]:
    """In a last seat. A guest takes a number that nobody has."""
    # A lone guest is about to become one of several.
    ids = [
        f"seat-{number}" if seat.is_guest and id == SELF else id
        for seat, id, number in zip(seats, identities(seats), seat_numbers(seats), strict=True)
    ]
    if newcomer.is_guest:
        newcomer = newcomer._replace(id=f"seat-{max(len(seats), *seat_numbers(seats)) + 1}")
    elif identities([newcomer])[0] in ids:
        raise Explained(tr("{name} is already playing.", name=newcomer.name))
    return with_identities([*seats, newcomer], [*ids, *identities([newcomer])])


def same_players(before: Sequence[Seat], after: Sequence[Seat]) -> bool:
    """Whether a match could go on with these seats. A guest may give a name; nobody may move."""
    if [seat.kind for seat in before] != [seat.kind for seat in after]:
        return False
    were_playing = identities(before)
    for seat, was, now in zip(before, were_playing, identities(after), strict=True):
        guest_gave_a_name = seat.is_guest and now not in were_playing
        if now != was and not guest_gave_a_name:
            return False
    return True


def clean_name(name: object) -> str:
    if not isinstance(name, str):
        raise ValueError("a name should be text")
    name = " ".join(unicodedata.normalize("NFC", name).translate(_DIRECTION_CONTROLS).split())
    name = "".join(char for char in name if unicodedata.category(char) not in ("Cc", "Cs"))
    if len(name) > LONGEST_NAME:
        raise ValueError(
            f"the name “{name[:LONGEST_NAME]}…” has {len(name)} characters, "
            f"and the most is {LONGEST_NAME}"
        )
    return name


def _implied_id(seat: Seat, number: int, alone: bool) -> str:
    if seat.is_named:
        return f"{zlib.crc32(seat.name.casefold().encode()):08x}"
    if seat.is_guest:
        return SELF if alone else f"seat-{number}"
    return seat.kind


def _unused(id: str, taken: Container[str]) -> str:
    number, found = 1, id
    while found in taken:
        number += 1
        found = f"{id}-{number}"
    return found
