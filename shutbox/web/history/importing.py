"""What an import did to the record, and what it leaves to be asked."""

from collections.abc import Iterator
from typing import TypedDict

from shutbox.formats.links import read_query, setup_from
from shutbox.formats.people import StoredPeople, identity_now
from shutbox.game.games import game_name
from shutbox.language.messages import all_of, plural, tr
from shutbox.web.history.facts import Facts, link_key, of_kind, value_of
from shutbox.web.history.identities import members_by_person, met_by, people_in, sat_together
from shutbox.web.history.tally import Tally

_MOST_NAMED = 8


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
    before: Facts, after: Facts, rules: str, totals: Tally, added: int, corrected: int, deleted: int
) -> ImportNews:
    """`rules` are the file's. `totals` needs the rows of who has met whom."""
    were, are = people_in(before, totals), people_in(after, totals)
    sentences = list(dict.fromkeys(_news_of_people(were, are)))
    if len(sentences) > _MOST_NAMED:
        more = len(sentences) - _MOST_NAMED
        sentences[_MOST_NAMED:] = [
            plural(more, "There is {count} more change.", "There are {count} more changes.")
        ]
    own_rules, question = value_of(before, "rules"), ""
    if rules and own_rules and _settings(rules) != _settings(own_rules):
        question = tr(
            "The file’s house rules are “{theirs}”, and this device’s are “{ours}”. "
            "Take the file’s?",
            theirs=_name_of(rules),
            ours=_name_of(own_rules),
        )
    elif rules and not own_rules:
        sentences.append(tr("The house rules are now “{rules}”.", rules=_name_of(rules)))
    if of_kind(before, "practice") != of_kind(after, "practice"):
        sentences.append(tr("Its practice has been added."))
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
        "namesakes": list(_namesakes(were, are, after, totals)),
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
    for id, old_group in old_groups.items():
        was, now = were[id], are.get(identity_now(are, id))
        name = was["name"]
        if not name:
            continue
        if now is None:
            yield tr("{name} has been removed.", name=name)
            continue
        group = groups[identity_now(are, id)]
        if identity_now(are, id) != id and (group - old_group) & were.keys():
            yield tr("{name} is now one person with {other}.", name=name, other=now["name"])
        elif now["name"] != name:
            yield tr("{name} is now called {other}.", name=name, other=now["name"])
        if old_group - group:
            yield tr("A merge with {name} has been undone.", name=name)
        if now.get("picture") != was.get("picture"):
            yield tr("{name} has a new picture.", name=now["name"])
        if now.get("away") and not was.get("away"):
            yield tr("{name} has been put away.", name=now["name"])
        elif was.get("away") and not now.get("away"):
            yield tr("{name} is playing again.", name=now["name"])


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
