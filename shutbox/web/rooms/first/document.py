"""A player's document in protocol 1. Its nth log is for the room's nth match."""

import json
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.seats import clean_name
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import Json, require_fields
from shutbox.variants.kit import require_choice
from shutbox.web.rooms.player_log import PlayerLog, logs_extend, read_logs
from shutbox.web.rooms.reading import read_json, read_number, read_picked, read_players

FIRST_PROTOCOL = 1
_FIELDS = ("protocol", "serial", "name", "sitting", "left", "room", "hands", "picked")


class RoomSettings(NamedTuple):
    """What the host decides. It is fixed once the first match has started."""

    setup: Setup
    help: bool
    created: int
    seats: tuple[str, ...]
    started: bool = False

    def to_json(self) -> Json:
        return self._asdict() | {"setup": self.setup.to_json()}


class FirstDocument(NamedTuple):
    serial: int = 0
    name: str = ""
    sitting: bool = False
    left: bool = False
    settings: RoomSettings | None = None
    logs: tuple[PlayerLog, ...] = ()
    picked: tuple[int, ...] = ()

    @property
    def named_players(self) -> set[str]:
        return set(self.settings.seats if self.settings else ())

    def extends(self, earlier: "FirstDocument") -> bool:
        if earlier.settings and earlier.settings.started and self.settings != earlier.settings:
            return False
        if earlier.left:
            return self.left and self.logs == earlier.logs
        return logs_extend(self.logs, earlier.logs)

    def text(self) -> str:
        data = {
            "protocol": FIRST_PROTOCOL,
            "serial": self.serial,
            "name": self.name,
            "sitting": self.sitting,
            "left": self.left,
            "room": self.settings.to_json() if self.settings else None,
            "hands": [log.to_json() for log in self.logs],
            "picked": self.picked,
        }
        return json.dumps(data, separators=(",", ":"))


@lru_cache(maxsize=48)
def parse_first_document(text: str) -> FirstDocument:
    data = require_fields("the document", read_json(text, FIRST_PROTOCOL), _FIELDS)
    for flag in ("sitting", "left"):
        require_choice(flag, data[flag], (True, False))
    return FirstDocument(
        serial=read_number(data["serial"], 2**31),
        name=clean_name(data["name"]),
        sitting=data["sitting"],
        left=data["left"],
        settings=None if data["room"] is None else _read_settings(data["room"]),
        logs=read_logs(data["hands"]),
        picked=read_picked(data["picked"]),
    )


def _read_settings(value: object) -> RoomSettings:
    data = require_fields("the room", value, RoomSettings._fields)
    for flag in ("help", "started"):
        require_choice(flag, data[flag], (True, False))
    setup = Setup.from_json(data["setup"])
    setup.start()  # It raises if no match can be played with this set-up.
    created, seats = read_number(data["created"]), read_players(data["seats"])
    return RoomSettings(setup, data["help"], created, seats, data["started"])
