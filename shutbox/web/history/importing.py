"""What an import did to the record, and what it leaves to be asked."""

from collections.abc import Iterator
from typing import TypedDict

from shutbox.formats.links import read_query, setup_from
from shutbox.formats.people import StoredPeople, StoredPerson, identity_now
from shutbox.game.games import game_name
from shutbox.language.messages import all_of, plural, tr
from shutbox.web.history.facts import Facts, link_key, of_kind, value_of
from shutbox.web.history.identities import members_by_person, met_by, people_in, sat_together
from shutbox.web.history.tally import Tally

_MOST_NAMED = 8


class Knowledge(TypedDict):
    facts: Facts
    totals: Tally
    """The rows of who has met whom, as a match can part two who were merged."""


class Namesake(TypedDict):
    question: str
    link: str
    """The key of the fact that says whether the two are one."""
    known: str


class ImportNews(TypedDict):
    sentences: list[str]
    namesakes: list[Namesake]
    rules_question: str


def news(
    before: Knowledge, after: Knowledge, rules: str, added: int, corrected: int, deleted: int
) -> ImportNews:
    """`rules` are the file's."""
    were, are = people_in(**before), people_in(**after)
    sentences = list(dict.fromkeys(_news_of_people(were, are)))
    if len(sentences) > _MOST_NAMED:
        more = len(sentences) - _MOST_NAMED
        sentences[_MOST_NAMED:] = [
            plural(more, "There is {count} more change.", "There are {count} more changes.")
        ]
    own_rules, question = value_of(before["facts"], "rules"), ""
    if rules and own_rules and _settings(rules) != _settings(own_rules):
        question = tr(
            "The file’s house rules are “{theirs}”, and this device’s are “{ours}”. "
            "Take the file’s?",
            theirs=_name_of(rules),
            ours=_name_of(own_rules),
        )
    elif rules and value_of(after["facts"], "rules") != own_rules:
        sentences.append(tr("The house rules are now “{rules}”.", rules=_name_of(rules)))
    if of_kind(before["facts"], "practice") != of_kind(after["facts"], "practice"):
        sentences.append(tr("Its practice has been added."))
    if of_kind(before["facts"], "season") != of_kind(after["facts"], "season"):
        sentences.append(tr("The seasons have been updated."))
    counts = [
        (added, plural(added, "Imported {count} match.", "Imported {count} matches.")),
        (
            corrected,
            plural(corrected, "{count} match was corrected.", "{count} matches were corrected."),
        ),
        (deleted, plural(deleted, "{count} match was deleted.", "{count} matches were deleted.")),
    ]
    sentences[:0] = [sentence for count, sentence in counts if count]
    return {
        "sentences": sentences or [tr("Everything in it is here already.")],
        "namesakes": list(_namesakes(were, are, **after)),
        "rules_question": question,
    }


def _settings(query: str) -> object:
    return setup_from(read_query(query))


def _name_of(query: str) -> str:
    setup = setup_from(read_query(query))
    return game_name(setup.rules, setup.format)


def _news_of_people(were: StoredPeople, are: StoredPeople) -> Iterator[str]:
    old_groups, groups = members_by_person(were), members_by_person(are)
    new = sorted(
        are[id]["name"]
        for id, group in groups.items()
        if group.isdisjoint(were) and are[id]["name"]
    )
    if len(new) > _MOST_NAMED:
        yield plural(len(new), "{count} person is new here.", "{count} people are new here.")
    elif new:
        yield tr("New here: {names}.", names=all_of(new))
    if _own_name(are) and not _own_name(were):
        yield tr("Games with no name on this device now count for {name}.", name=_own_name(are))
    for id, old_group in old_groups.items():
        was, now = were[id], are.get(identity_now(are, id))
        name, group = was["name"], groups.get(identity_now(are, id), old_group)
        joined = [each for each in sorted(group - old_group) if each in were]
        if now is None:
            yield tr("{name} has been removed.", name=name)
        elif name:
            if old_group - group:
                yield tr("A merge with {name} has been undone.", name=name)
            others = [were[identity_now(were, each)]["name"] for each in joined]
            if now["name"]:
                yield from _news_of_one(was, now, [other for other in others if other])
        elif (joined or old_group - group or now["name"]) and not (
            was.get("is_you") and _own_name(are)
        ):
            yield tr("Some games with no name now count for somebody else.")


def _news_of_one(was: StoredPerson, now: StoredPerson, joined: list[str]) -> Iterator[str]:
    name = now["name"]
    # Either side of a merge tells it in the same words, which are said once.
    for other in [was["name"]] if joined and was["name"] != name else joined:
        yield tr("{name} is now one person with {other}.", name=other, other=name)
    if was["name"] != name and not joined:
        yield tr("{name} is now called {other}.", name=was["name"], other=name)
    if now.get("picture") != was.get("picture"):
        yield tr("{name} has a new picture.", name=name)
    if now.get("away") and not was.get("away"):
        yield tr("{name} has been put away.", name=name)
    elif was.get("away") and not now.get("away"):
        yield tr("{name} is playing again.", name=name)


def _own_name(people: StoredPeople) -> str:
    return next((person["name"] for person in people.values() if person.get("is_you")), "")


def _namesakes(
    were: StoredPeople, are: StoredPeople, facts: Facts, totals: Tally
) -> Iterator[Namesake]:
    """Newcomers who might be somebody known here, unless that has been answered on any device."""
    groups = members_by_person(are)
    here = [id for id in groups if not groups[id].isdisjoint(were)]
    known = {are[id]["name"].casefold(): id for id in here if are[id]["name"]}
    known |= [("", id) for id in here if are[id].get("is_you")]
    for id, group in groups.items():
        name = are[id]["name"]
        other = known.get(name.casefold())
        if other is None or not group.isdisjoint(were) or not (name or met_by(group, totals)):
            continue
        if link_key(id, other) not in facts and not sat_together(group, groups[other], totals):
            question = (
                tr("The file has its own {name}. Is that the {name} who plays here?", name=name)
                if name
                else tr("The file has games that were played with no name. Are you that player?")
            )
            yield {"question": question, "link": link_key(id, other), "known": other}
