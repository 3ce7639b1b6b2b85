"""What History calls each player, and their colour."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from shutbox.formats.people import StoredPeople, colours, identity_now, seats_as_known
from shutbox.formats.seats import SELF, Seat
from shutbox.language.messages import tr
from shutbox.web.words import Who, cast_of, distinct

COMPUTERS = ("computer", "gentle")


class HistoryPlayer(TypedDict):
    id: str
    label: str
    colour: int | None
    """None for a guest or a computer, who cannot be renamed or merged."""


def players_by_id(ids: Iterable[str], people: StoredPeople) -> dict[str, HistoryPlayer]:
    """No two have the same label. Namesakes are numbered in the order of their identities."""
    namesakes: dict[str, list[str]] = {}
    for id in sorted(set(ids)):
        namesakes.setdefault(_name(id, people).casefold(), []).append(id)
    labels: dict[str, str] = {}
    for group in namesakes.values():
        labels.update(zip(group, distinct([_name(id, people) for id in group]), strict=True))
    # Somebody may really be called "Sam (2)", so the numbered labels are compared again.
    if len({label.casefold() for label in labels.values()}) < len(labels):
        labels = dict(zip(labels, distinct(list(labels.values())), strict=True))
    return {
        id: {"id": id, "label": label, "colour": people[id]["colour"] if id in people else None}
        for id, label in labels.items()
    }


def cast_in_history(seats: Sequence[Seat], people: StoredPeople) -> list[Who]:
    """Of those who gave no name, only this device's own player is "You"."""
    cast = cast_of(seats_as_known(seats, people), True, colours(seats, people))
    for number, seat in enumerate(seats):
        id = identity_now(people, seat.id)
        if id in people and not people[id]["name"]:
            cast[number] = cast[number]._replace(
                label=cast[number].label if seat.number else _name(id, people),
                you="is_you" in people[id],
            )
    return cast


def _name(id: str, people: StoredPeople) -> str:
    if id in people:
        unnamed = tr("You") if people[id].get("is_you") else tr("Somebody on another device")
        return people[id]["name"] or unnamed
    if id in COMPUTERS:
        return cast_of([Seat(kind=id)])[0].label
    if id == SELF:
        return tr("You")
    return tr("Player {number}", number=id.removeprefix("seat-"))
