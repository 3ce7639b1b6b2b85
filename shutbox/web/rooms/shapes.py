"""The JSON that the page draws a room from."""

from typing import Literal, TypedDict

from shutbox.formats.shapes import StoredRecord, StoredSetup
from shutbox.web.rooms.state import Ability
from shutbox.web.shapes import View

Presence = Literal["here", "away", "left", "unknown"]
Stage = Literal["searching", "lobby", "playing", "between", "halted"]


class RoomPerson(TypedDict):
    label: str
    colour: int
    presence: Presence
    notes: list[str]
    """Such as "you", "host" and "away"."""
    wins: str


class RoomQuestion(TypedDict):
    text: str
    yes: str


class WaitView(TypedDict):
    text: str
    offer: str
    """The label for going on without them, once that is allowed."""
    question: RoomQuestion | None
    against: list[str]
    """What a vote must name, so that it never counts in a later wait."""


class RoomMatch(TypedDict):
    view: View
    record: StoredRecord
    picked: list[int]
    rolls: int
    progress: tuple[int, int]
    """The match's number, and how many turns it has had."""


class RoomView(TypedDict):
    stage: Stage
    status: str
    doubt: str
    """Why what is on show may not be the whole of the match."""
    rules: str
    setup: StoredSetup | None
    help: bool
    people: list[RoomPerson]
    name: str
    """The reader's, as the others have it."""
    seated: bool
    playing: bool
    others_seated: bool
    can: list[Ability]
    place: str
    wait: WaitView | None
    warning: str
    title: str
    """For the browser's tab."""
    leaving: RoomQuestion | None
    match: RoomMatch | None
