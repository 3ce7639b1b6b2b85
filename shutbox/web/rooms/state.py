"""A room as one member knows it, in the same form for every protocol."""

from typing import Literal, NamedTuple

from shutbox.formats.setup import Setup
from shutbox.web.rooms.game import Game
from shutbox.web.rooms.waiting import Wait

Ability = Literal["sit", "identify", "rename", "rules", "help", "start", "ready", "vote"]
"""To "identify" is to say who you are, and to "rename" is to correct that person's name."""


class Person(NamedTuple):
    id: str
    name: str
    colour: int
    seated: bool
    left: bool
    ready: bool


class RoomState(NamedTuple):
    setup: Setup
    """For the next match."""
    people: list[Person]
    """Everyone who has had a seat, in the order of coming."""
    games: list[Game]
    """Every match that has begun."""
    game: Game | None
    """The one on show."""
    hints: bool
    """Whether the match on show allows help."""
    place: str
    """What a move must name, so that a stale tap does nothing."""
    picked: tuple[int, ...]
    starting: bool
    playing: bool
    """Whether this member is in a match that has not ended."""
    wait: Wait | None
    abilities: list[Ability]
    cheats: list[str]
    out_of_contact: tuple[str, ...] = ()
    """Players in the current match who may have done more than this browser has seen."""
    unconfirmed: str = ""
    """The id of a match whose result may not stand, for that reason."""
    game_changed: bool = False
    """Whether this member was ready until the host chose another game."""
    closed: bool = False
    first_protocol: bool = False
    """Such a room's seats and rules are fixed, and it does not know who is here."""
