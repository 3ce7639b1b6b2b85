"""The JSON that the page draws a room from."""

from typing import Literal, TypedDict

from shutbox.formats.shapes import StoredRecord, StoredSetup
from shutbox.web.shapes import View

Ability = Literal["sit", "identify", "rules", "help", "start", "ready", "go_on", "resume"]
Presence = Literal["here", "away", "left", "unknown"]
Stage = Literal["searching", "lobby", "playing", "between", "halted"]


class RoomMemory(TypedDict, total=False):
    """What the page keeps for the engine, from step to step and across reloads."""

    person: str
    """The identity that this device knows its player by, if it knows them."""
    seen: tuple[str, int]
    """A match, and how many of its turns this player has looked at."""
    paused_at: StoredRecord
    """The match as this player's turn left it, which stays on show until they look on."""
    resumed: str
    """An earlier match that they have gone back to."""
    filed: dict[str, str | int]
    """By match, how far it had got when History was last given it."""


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
    key: str


class MatchOnShow(TypedDict):
    view: View
    record: StoredRecord
    picked: list[int]
    rolls: int
    turns: int


class RoomView(TypedDict):
    stage: Stage
    status: str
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
    title: str
    """For the browser's tab."""
    leaving: RoomQuestion | None
    match: MatchOnShow | None
