"""The JSON of a record. A key that is not required is written only when it is not the default."""

from typing import NotRequired, TypedDict

SettingValue = str | int | bool | list[int] | None


class StoredSeat(TypedDict):
    name: str
    kind: str
    id: NotRequired[str]
    number: NotRequired[int]


class StoredSetup(TypedDict):
    rules: dict[str, SettingValue]
    format: dict[str, SettingValue]
    seats: list[StoredSeat]
    goal: str
    dice: str
    sums: NotRequired[bool]
    greying: NotRequired[bool]
    hints: NotRequired[bool]
    children: NotRequired[bool]


class StoredDay(TypedDict):
    date: str
    offset: int


class StoredFriend(TypedDict):
    name: str
    play: str
    answered: bool


class StoredRecord(TypedDict):
    version: int
    id: str
    started: int
    setup: StoredSetup
    log: str
    day: NotRequired[StoredDay]
    friend: NotRequired[StoredFriend]
