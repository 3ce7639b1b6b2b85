"""All of a device's record but its matches: people, house rules, line-ups, practice and amendments.

Each is a fact with its own key and its own time. Of two facts with one key the later stands, so
two records combine in any order to the same result. docs/formats.md lists the keys.
"""

import json
from collections.abc import Callable
from typing import Any

from shutbox.formats.links import read_query, setup_from
from shutbox.formats.people import COLOUR_COUNT, PICTURE_COUNT
from shutbox.formats.seats import clean_name
from shutbox.formats.setup import seat_from_json
from shutbox.formats.untrusted import Json, require_fields, require_id
from shutbox.variants.kit import require_choice, require_whole

Facts = dict[str, tuple[int, Any]]
"""By key, a time in seconds since 1970 and a value."""

LONG_AGO = -(2**40)
"""Added to the time of a name that nobody chose to change, so that any rename outranks it."""

_LARGEST_TIME = 2**52
_OWN_CHOICES = ("you", "rules", "line-up|", "practice|score", "practice|read")


def combined(ours: Facts, theirs: Facts) -> Facts:
    facts = dict(ours)
    for key, fact in theirs.items():
        if key not in facts or (fact != facts[key] and _rank(fact) > _rank(facts[key])):
            facts[key] = fact
    return facts


def with_changes(facts: Facts, values: Json, now: int) -> Facts:
    """A change outranks all that the record has heard of, whatever the clock says."""
    time = max([now, *(time + 1 for time, _ in facts.values())])
    return facts | {key: (_dated(facts, key, value, time), value) for key, value in values.items()}


def _dated(facts: Facts, key: str, value: object, time: int) -> int:
    """Namesakes are one from the last that was heard of them, so a rename elsewhere survives."""
    kind, *ids = key.split("|")
    if kind != "link" or not value or value_of(facts, key) not in (None, value):
        return time
    one, other = ((value_of(facts, f"name|{id}") or "").casefold() for id in ids)
    heard = (facts[each][0] for each in facts if set(ids) & set(each.split("|")))
    return max(heard) if one and one == other else time


def without_own_choices(theirs: Facts, ours: Facts) -> Facts:
    """A friend's file must not change who plays here, or how, unless that was never chosen."""
    return {
        key: fact
        for key, fact in theirs.items()
        if not (key.startswith(_OWN_CHOICES) and value_of(ours, key))
    }


def of_kind(facts: Facts, kind: str) -> Facts:
    """Those whose keys start with this kind, by the rest of their keys."""
    prefix = f"{kind}|"
    return {key.removeprefix(prefix): fact for key, fact in facts.items() if key.startswith(prefix)}


def value_of(facts: Facts, key: str) -> Any:
    return facts[key][1] if key in facts else None


def link_key(one: str, other: str) -> str:
    return "|".join(["link", *sorted([one, other])])


def facts_from_json(data: object) -> Facts:
    """A kind that this release does not know is kept as it is, for one that does."""
    if not isinstance(data, dict):
        raise ValueError("the facts should be an object")
    for key, fact in data.items():
        if not isinstance(fact, list) or len(fact) != 2:
            raise ValueError(f"{key!r:.40} should be a time and a value")
        require_whole(f"the time of {key!r:.40}", fact[0], -_LARGEST_TIME, _LARGEST_TIME)
        kind, *subjects = key.split("|")
        if kind in _CHECKS:
            count, check = _CHECKS[kind]
            if len(subjects) != count:
                raise ValueError(f"{key!r:.40} is not a key")
            check(fact[1])
            if kind not in ("deleted", "seat"):
                for subject in subjects:
                    require_id(f"what follows “{kind}|”", subject)
            if kind == "name":
                fact[1] = clean_name(fact[1])
    return data


def facts_of_people(data: object) -> Facts:
    """From the list of people in a history file of version 1 or 2."""
    if not isinstance(data, dict):
        raise ValueError("the people should be an object")
    facts: Json = {}
    for id, stored in data.items():
        require_id("a person's id", id)
        person = require_fields(
            "a person", stored, ("name", "colour", "changed"), ("same_as", "picture")
        )
        for field in person.keys() & {"name", "colour", "picture"}:
            facts[f"{field}|{id}"] = [person["changed"], person[field]]
        if "same_as" in person:
            kept = require_id("a person's id", person["same_as"])
            facts[link_key(id, kept)] = [person["changed"], kept]
    return facts_from_json(facts)


def _rank(fact: tuple[int, Any]) -> tuple[int, str]:
    return fact[0], json.dumps(fact[1], sort_keys=True)


def _check_rules(query: object) -> None:
    if not isinstance(query, str):
        raise ValueError("the house rules should be text")
    setup_from(read_query(query))


def _check_line_up(data: object) -> None:
    line_up = require_fields("a line-up", data, ("seats", "answers"))
    if not isinstance(line_up["seats"], list) or not list(map(seat_from_json, line_up["seats"])):
        raise ValueError("a line-up should have seats")
    answers = line_up["answers"]
    if not isinstance(answers, dict) or {type(each) for each in answers.values()} - {str}:
        raise ValueError("a line-up's answers should be text")


def _check_seats(data: object) -> None:
    if not isinstance(data, dict):
        raise ValueError("a match's amended seats should be an object")
    for id in data.values():
        require_id("a seat's person", id)


_CHECKS: dict[str, tuple[int, Callable[[Any], object]]] = {
    "you": (0, lambda value: require_id("the device's own player", value)),
    "name": (1, clean_name),
    "colour": (1, lambda value: require_whole("a colour", value, 0, COLOUR_COUNT - 1)),
    "picture": (1, lambda value: require_whole("a picture", value, 0, PICTURE_COUNT - 1)),
    "status": (1, lambda value: require_choice("a status", value, ("", "away", "removed"))),
    "link": (2, lambda value: value == "" or require_id("the person who is kept", value)),
    "rules": (0, _check_rules),
    "line-up": (1, _check_line_up),
    "deleted": (1, lambda value: require_choice("a deletion", value, (True, False))),
    "seat": (1, _check_seats),
    "season": (1, lambda value: require_choice("a season", value, ("wins", "average", None))),
}
"""By kind: how many parts follow it in a key, and a check of its value."""
