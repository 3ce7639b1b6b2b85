"""Who is who. A merge is a link between two identities, which can be cut again."""

import zlib
from collections.abc import Collection

from shutbox.formats.people import COLOUR_COUNT, StoredPeople, StoredPerson, identity_now
from shutbox.formats.untrusted import Json
from shutbox.web.history.facts import Facts, of_kind, value_of
from shutbox.web.history.tally import Tally, row_of


def people_in(facts: Facts, totals: Tally) -> StoredPeople:
    """Replays the renames and merges in order of time, so every device finds the same people."""
    # The first of a group is the one whom the others were merged into.
    groups = {id: [id] for id in of_kind(facts, "name")}
    traits: dict[str, Json] = {id: {} for id in groups}
    for key in sorted(facts, key=lambda key: (facts[key][0], key.startswith("link|"), key)):
        (kind, *ids), value = key.split("|"), facts[key][1]
        if value == "" or not all(id in groups for id in ids):
            continue
        if kind in ("name", "colour", "picture"):
            traits[groups[ids[0]][0]][kind] = value
        elif kind == "link" and value in ids:
            staying, going = groups[value], groups[ids[1] if value == ids[0] else ids[0]]
            # Another device may have merged two who have met here.
            if staying is not going and not sat_together(staying, going, totals):
                traits[staying[0]] = traits.pop(going[0]) | traits[staying[0]]
                staying += going
                groups |= dict.fromkeys(going, staying)

    people: StoredPeople = {}
    for id in sorted(traits):
        # Somebody with no name is in no list, so could never be brought back.
        status = "name" in traits[id] and value_of(facts, f"status|{id}")
        if status != "removed" or met_by(groups[id], totals):
            people |= _one_person(groups[id], traits[id] | {"away": status}, facts)
    return people


def _one_person(group: list[str], traits: Json, facts: Facts) -> StoredPeople:
    (id, *aliases), name = group, traits.get("name", "")
    colour = traits.get("colour", zlib.crc32(id.encode()) % COLOUR_COUNT if name else 0)
    person = StoredPerson(name=name, colour=colour)
    if value_of(facts, "you") in group:
        person["is_you"] = True
    if "picture" in traits:
        person["picture"] = traits["picture"]
    if traits["away"]:
        person["away"] = True
    return {id: person} | {
        alias: {"name": value_of(facts, f"name|{alias}"), "colour": colour, "same_as": id}
        for alias in aliases
    }


def members_by_person(people: StoredPeople) -> dict[str, set[str]]:
    groups: dict[str, set[str]] = {}
    for id in people:
        groups.setdefault(identity_now(people, id), set()).add(id)
    return groups


def met_by(group: Collection[str], totals: Tally) -> set[str]:
    """Everybody at any of their tables, themselves included."""
    return {other for id in group for other in row_of(totals, "met", id)}


def sat_together(one: Collection[str], other: Collection[str], totals: Tally) -> bool:
    return not met_by(one, totals).isdisjoint(other)
