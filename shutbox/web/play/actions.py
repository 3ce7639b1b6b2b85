"""The actions that the page sends for a match. They wait in a save, so they are a stored format."""

from typing import Literal, NotRequired, TypedDict, cast

from shutbox.formats.links import query_of
from shutbox.formats.record import Action, BadRecord
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredSeat, StoredSetup
from shutbox.formats.untrusted import Json
from shutbox.game.rules import Format
from shutbox.web.setup.starting import StartChoice


class PageAction(TypedDict):
    do: Literal[
        "roll", "shut", "score", "correct", "next", "undo", "amend", "leave", "join", "start"
    ]
    dice: NotRequired[list[int]]
    """On a day's box only their count matters."""
    tiles: NotRequired[list[int]]
    score: NotRequired[int]
    round: NotRequired[int]
    seat: NotRequired[int]
    helped: NotRequired[bool]
    at: NotRequired[int]
    offset: NotRequired[int]
    setup: NotRequired[StoredSetup]
    """For "amend": the same match, with other help or with a guest's name."""
    choice: NotRequired[StartChoice]
    """For "start". Without it, the last match is played again."""
    challenge: NotRequired[str]
    """For "start": a link's text, which then stands in for the choice."""
    joining: NotRequired[list[StoredSeat]]
    """For "join", and for "Play again": those who take new seats."""
    id: NotRequired[str]
    started: NotRequired[int]


_REQUIRED_KEYS: dict[str, dict[str, type]] = {
    "roll": {"dice": list},
    "shut": {"tiles": list},
    "score": {"score": int},
    "correct": {"round": int, "seat": int, "score": int},
    "leave": {"seat": int},
    "join": {"joining": list},
    "next": {},
    "undo": {},
    "amend": {"setup": dict},
    "start": {"id": str, "started": int},
}
_TYPES = {
    "numbers": list,
    "joining": list,
    "choice": dict,
    "link": dict,
    "query": str,
    "challenge": str,
}
"""The other keys are checked where they are read."""
_OLDER_START_KEYS = {"setup", "query", "link", "seats", "dice", "against_computer"}


def readable(stored: object) -> PageAction:
    """An action from a save of any version. `with_choice` finishes upgrading a start."""
    action = _upgraded(stored) if isinstance(stored, dict) and _has_types(stored) else {}
    required = _REQUIRED_KEYS.get(str(action.get("do")))
    if required is None or any(type(action.get(key)) is not kind for key, kind in required.items()):
        raise BadRecord("its last taps cannot be read")
    return cast(PageAction, action)


def logged(action: PageAction) -> Action:
    """A roll, a move, a score or a leaving, as a record's log holds it."""
    given: Json = dict(action)
    (value,) = (given[key] for key in _REQUIRED_KEYS[action["do"]])
    numbers = tuple(value) if isinstance(value, list) else (value,)
    return Action(action["do"], numbers, bool(action.get("helped")))


def _has_types(action: Json) -> bool:
    if any(not isinstance(action[key], _TYPES[key]) for key in _TYPES.keys() & action.keys()):
        return False
    return "choice" not in action or _is_choice(action["choice"])


def _upgraded(action: Json) -> Json:
    """Up to version 3, one list called `numbers` held what now has a field each."""
    if action.get("do") == "rename":
        return action | {"do": "amend"}
    fields = _REQUIRED_KEYS.get(str(action.get("do")), {})
    if "numbers" not in action:
        return action
    values = [action["numbers"]] if list in fields.values() else action["numbers"]
    return action | dict(zip(fields, values, strict=False))


def _is_choice(choice: Json) -> bool:
    return choice.keys() == StartChoice.__required_keys__ and isinstance(choice["rules"], str)


def with_choice(start: PageAction, last: Setup) -> PageAction:
    """A start from a save of version 1 or 2 spelt its choice out in other fields."""
    older: Json = dict(start)
    if "choice" in start or not older.keys() & _OLDER_START_KEYS:
        return start
    return cast(PageAction, older | {"choice": _older_choice(older, last)})


def _older_choice(start: Json, last: Setup) -> StartChoice:
    """In those versions, whatever a start left out stayed as it was in the last match."""
    setup = Setup.from_json(start["setup"]) if "setup" in start else last
    rules = start.get("query", query_of(setup))
    if "link" in start:
        rules = "&".join(f"{name}={text}" for name, text in start["link"].items())
    seats, rounds = setup.to_json()["seats"], None
    if start.get("against_computer"):
        people = [seat for seat in seats if seat["kind"] == "person"]
        person = people[0] if people else {"name": "", "kind": "person"}
        seats = [person, {"name": "", "kind": "computer"}]
        rounds = 5 if setup.format == Format() else None
    return {
        "way": "link",
        "rules": rules,
        "rounds": rounds,
        "seats": start.get("seats", seats),
        "dice": start.get("dice", setup.dice),
    }
