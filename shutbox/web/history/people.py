"""Merging people, and undoing it."""

from typing import TypedDict

from shutbox.formats.record import BadRecord
from shutbox.formats.shapes import StoredRecord
from shutbox.formats.untrusted import Json
from shutbox.language.messages import Explained, tr
from shutbox.web.history.entry import read_record
from shutbox.web.history.facts import Facts, link_key, of_kind
from shutbox.web.history.identities import members_by_person, met_by, people_in, sat_together
from shutbox.web.history.labels import HistoryPlayer, players_by_id
from shutbox.web.history.tally import Tally, people_of


class Alias(TypedDict):
    label: str
    changes: Json
    """What undoes this merge."""


class PersonOptions(TypedDict):
    could_be: list[HistoryPlayer]
    aliases: list[Alias]
    has_matches: bool


def options(id: str, facts: Facts, totals: Tally, under_way: StoredRecord | None) -> PersonOptions:
    """What can be done about somebody. `totals` needs the rows of who has met whom."""
    people = people_in(facts, totals)
    groups = members_by_person(people)
    own = groups.get(id, {id})
    rivals = met_by(own, _with_table(totals, under_way))
    players = players_by_id(groups, people)
    others = [each for each in groups if each != id and rivals.isdisjoint(groups[each])]
    has_begun = bool(under_way and under_way.get("log"))
    return {
        "could_be": sorted(
            (players[each] for each in others), key=lambda each: each["label"].casefold()
        ),
        "aliases": [
            {"label": _separating(people[alias]["name"]), "changes": _cuts(alias, id, own, facts)}
            for alias in sorted(own - {id})
        ],
        "has_matches": bool(rivals if has_begun else met_by(own, totals)),
    }


def merge(id: str, into: str, facts: Facts, totals: Tally, under_way: StoredRecord | None) -> Json:
    """The change that makes two people one, under the name of the second if they have one."""
    people = people_in(facts, totals)
    groups = members_by_person(people)
    if sat_together(groups.get(id, {id}), groups.get(into, {into}), _with_table(totals, under_way)):
        raise Explained(tr("They have sat at one table, so they can’t be one person."))
    return {link_key(id, into): into if into in people and people[into]["name"] else id}


def _cuts(alias: str, id: str, group: set[str], facts: Facts) -> Json:
    """Frees an alias, with any who were merged into it. Several devices can have made a ring."""
    links = {
        f"link|{ends}": set(ends.split("|"))
        for ends, (_, kept) in of_kind(facts, "link").items()
        if kept and not group.isdisjoint(ends.split("|"))
    }
    staying = {id}
    for _ in group:
        staying.update(*(ends & group - {alias} for ends in links.values() if ends & staying))
    # A link that leads out of the group was passed over, and must not take effect now.
    return {
        key: "" for key, ends in links.items() if not (ends <= staying or ends <= group - staying)
    }


def _separating(name: str) -> str:
    if name:
        return tr("Undo the merge with {name}", name=name)
    return tr("Undo the merge with the games that had no name")


def _with_table(totals: Tally, under_way: StoredRecord | None) -> Tally:
    """The match on the table has not been counted yet."""
    try:
        played = read_record(under_way).played()
    except BadRecord:
        return totals
    seated = {} if played.match.over else dict.fromkeys(people_of(played.record).values(), 1)
    return totals | {f"met|{id}": totals.get(f"met|{id}", {}) | seated for id in seated}
