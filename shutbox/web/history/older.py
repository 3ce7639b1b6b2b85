"""What earlier releases kept in localStorage, as facts. A damaged part is passed over."""

from contextlib import suppress
from typing import Any, TypedDict

from shutbox.formats.links import query_of
from shutbox.formats.people import COLOUR_COUNT
from shutbox.formats.seats import identities
from shutbox.formats.setup import Setup, seat_from_json
from shutbox.formats.untrusted import Json
from shutbox.web.history.facts import LONG_AGO, Facts, facts_from_json, facts_of_people, of_kind
from shutbox.web.study.notebook import values_of_version_1

_DAMAGE = (ValueError, TypeError, KeyError, AttributeError)


class OlderStorage(TypedDict):
    settings: Any
    people: Any
    practice: Any
    setup: Any
    """Of the first release's saved match, as it kept no other house rules."""
    usual: str
    """The site's own rules, as a link's query."""


def facts_in(older: OlderStorage) -> Facts:
    settings = older["settings"] or {}
    facts: Facts = {}
    with suppress(*_DAMAGE):
        for id, person in (
            older["people"]["people"] if older["people"] else _roster(settings)
        ).items():
            with suppress(*_DAMAGE):
                facts |= facts_of_people({id: person})
    with suppress(*_DAMAGE):
        if rules := settings.get("rules") or _rules_of(older):
            facts |= facts_from_json({"rules": [0, rules]})
    with suppress(*_DAMAGE):
        facts |= {key: (0, value) for key, value in values_of_version_1(older["practice"]).items()}
    with suppress(*_DAMAGE):
        online = (
            {"online": [{"name": settings["name"], "kind": "person"}]}
            if settings.get("name")
            else {}
        )
        for way, seats in (online | settings.get("players", {})).items():
            with suppress(*_DAMAGE):
                facts = (
                    _line_up(way, seats, settings.get("answers", {}).get(way, {}), facts) | facts
                )
    return facts


def _roster(settings: Json) -> Json:
    """Before there was a list of people, the settings held their names."""
    return {
        id: {"name": name, "colour": number % COLOUR_COUNT, "changed": 0}
        for number, (id, name) in enumerate(settings.get("roster", {}).items())
    }


def _rules_of(older: OlderStorage) -> str:
    setup = Setup.from_json(older["setup"])
    query = query_of(Setup(setup.rules, setup.format, goal=setup.goal))
    return "" if query == older["usual"] else query


def _line_up(way: str, stored: list[Json], answers: Json, known: Facts) -> Facts:
    """The first release remembered a seat by its name alone."""
    ids_by_name = {name.casefold(): id for id, (_, name) in of_kind(known, "name").items()}
    seats = [seat_from_json(seat) for seat in stored]
    facts: Json = {}
    for each, seat, implied in zip(stored, seats, identities(seats), strict=True):
        if seat.is_named:
            each["id"] = seat.id or ids_by_name.get(seat.name.casefold(), implied)
            facts[f"name|{each['id']}"] = [LONG_AGO, seat.name]
    return facts_from_json(facts | {f"line-up|{way}": [0, {"seats": stored, "answers": answers}]})
