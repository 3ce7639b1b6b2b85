"""Who is who. A merge is a link between two identities, which can be cut again."""

import zlib
from collections.abc import Collection
from typing import Any

from shutbox.formats.people import COLOUR_COUNT, StoredPeople, StoredPerson, identity_now
from shutbox.web.history.facts import Facts, of_kind, value_of
from shutbox.web.history.tally import Tally, row_of


def people_in(facts: Facts, totals: Tally) -> StoredPeople:
    names = of_kind(facts, "name")
    groups = {id: {id} for id in names}
    merged_away: dict[str, int] = {}
    # Another device may have merged two who have met here. Taking the earliest links first, and
    # passing over those, gives every device the same people.
    for ends, (time, kept) in sorted(
        of_kind(facts, "link").items(), key=lambda each: (each[1][0], each[0])
    ):
        one, other = ends.split("|")
        if kept not in (one, other) or not {one, other} <= groups.keys():
            continue
        if groups[one] is groups[other] or not sat_together(groups[one], groups[other], totals):
            merged_away[other if kept == one else one] = time
            joined = groups[one] | groups[other]
            groups.update(dict.fromkeys(joined, joined))

    people: StoredPeople = {}
    for id in names:
        group = groups[id]
        if id == min(group, key=lambda each: (each in merged_away, each)):
            people |= _one_person(id, group, merged_away, facts, totals)
    return people


def _one_person(
    id: str, group: set[str], merged_away: dict[str, int], facts: Facts, totals: Tally
) -> StoredPeople:
    def latest(field: str) -> Any:
        """What somebody had before they were merged away counts only for want of anything else."""
        found = []
        for member in group:
            if (fact := facts.get(f"{field}|{member}")) and (fact[1] != "" or field != "name"):
                is_current = member not in merged_away or fact[0] > merged_away[member]
                found.append((is_current, fact[0], member, fact[1]))
        return max(found)[-1] if found else None

    if latest("status") == "removed" and not met_by(group, totals):
        return {}
    name, colour, picture = latest("name") or "", latest("colour"), latest("picture")
    if colour is None:
        colour = zlib.crc32(id.encode()) % COLOUR_COUNT if name else 0
    person = StoredPerson(name=name, colour=colour)
    if value_of(facts, "you") in group:
        person["is_you"] = True
    if picture is not None:
        person["picture"] = picture
    if latest("status"):
        person["away"] = True
    return {id: person} | {
        member: {"name": value_of(facts, f"name|{member}"), "colour": colour, "same_as": id}
        for member in group - {id}
    }


def members_by_person(people: StoredPeople) -> dict[str, set[str]]:
    groups: dict[str, set[str]] = {}
    for id in people:
        groups.setdefault(identity_now(people, id), set()).add(id)
    return groups


def met_by(group: Collection[str], totals: Tally) -> set[str]:
    """Everybody at any of their tables, themselves included."""
    return {other for id in group for other in row_of(totals, "met", id)}


def sat_together(one: set[str], other: set[str], totals: Tally) -> bool:
    return not met_by(one, totals).isdisjoint(other)
