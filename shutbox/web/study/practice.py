"""The practice page. `notebook` holds the values of the record's facts about practice."""

from contextlib import suppress
from fractions import Fraction
from typing import TypedDict

from shutbox.analysis.bad_habits import HABITS
from shutbox.analysis.drills import Spot, choice_at, drawn, drills_for
from shutbox.formats.links import Fields, rules_from
from shutbox.formats.record import BadRecord, Record
from shutbox.formats.shapes import StoredRecord
from shutbox.formats.untrusted import Json
from shutbox.game.board import board_of
from shutbox.game.rules import RULE_FIELDS, Rules
from shutbox.game.tiles import mask_of, tiles_of
from shutbox.language.messages import explanation, tr
from shutbox.web.setup.settings import Form, VariantView
from shutbox.web.study.chosen import (
    Chosen,
    basis_of,
    changed,
    goal_of,
    is_solved,
    query_from,
    read_link,
)
from shutbox.web.study.form import form_of
from shutbox.web.study.notebook import Notebook
from shutbox.web.study.positions import POSITION_FIELDS, dice_in, position_in, roll_from
from shutbox.web.study.practice_set import Ending, ending_view
from shutbox.web.study.question import Question, SpotView, question_view, standing
from shutbox.web.study.revision import Revision
from shutbox.web.words import sentences

_LUCK = 2**32


class Course(TypedDict):
    """What is being practised."""

    chosen: Chosen
    habit: str
    linked: SpotView | None
    """The position that the address asks for."""
    query: str
    basis: str
    form: Form
    solving: bool
    """Ask for `advisor.solve_more` until it returns 1, before any other call."""
    warning: str


class Asked(TypedDict):
    question: Question | None
    """None if these rules never leave a choice."""
    habits: Form
    standing: str
    warning: str


class Marked(TypedDict):
    notebook: Json
    standing: str


def read(query: str, usual: str) -> Course:
    """`usual` is a query too. Its rules apply if `query` has neither rules nor a position."""
    fields, chosen, faults, warning = read_link(query, (*POSITION_FIELDS, "habit"))
    if not fields.keys() & {*RULE_FIELDS, *POSITION_FIELDS}:
        rules = read_link(usual, ()).chosen
        chosen = {name: rules[name] for name in rules if name in RULE_FIELDS} | chosen
    habit = fields.get("habit", "").lower()
    if habit and habit not in HABITS:
        faults.append(tr("This page knows no habit called “{habit}”.", habit=habit[:20]))
        habit = ""
    linked = None
    try:
        linked = None if faults else _linked(rules_from(chosen), fields)
    except ValueError as error:
        faults = [explanation(error)]
    fault = sentences(tr("Part of that link was left out."), faults[0]) if faults else ""
    return _course(chosen, habit, sentences(fault, warning), linked)


def choose(chosen: Chosen, habit: str, field: str, value: str) -> Course:
    if field == "habit":
        return _course(chosen, value)
    chosen, remark = changed(chosen, field, value)
    return _course(chosen, habit, remark)


def ask(
    chosen: Chosen,
    habit: str,
    notebook: Json,
    seen: list[SpotView],
    luck: int,
    linked: SpotView | None = None,
) -> Asked:
    """`seen` is what was asked lately, latest last. `luck` is 32 random bits."""
    revision = _revision(chosen, notebook)
    rules, goal = revision.rules, revision.goal
    drills, warning = drills_for(rules, goal), ""
    if habit and habit not in drills:
        habit, warning = "", tr("That habit hardly arises under these rules, so here is a mix.")
    spot = _spot(linked) if linked else None
    if spot and len(set(choice_at(rules, goal, spot).values.values())) < 2:
        spot, warning = None, tr("There is no better or worse choice in that link’s position.")
    # An old mistake comes at most every other time, so that new positions still appear.
    if not spot and (not seen or revision.notebook.answered % 2 == 0):
        spot = revision.next_due(habit)
    if not spot and drills:
        groups = [drills[habit]] if habit else list(drills.values())
        spot = drawn(board_of(rules), groups, list(map(_spot, seen)), Fraction(luck % _LUCK, _LUCK))
    return {
        "question": question_view(revision, chosen, spot) if spot else None,
        "habits": _habits_form(list(drills), habit),
        "standing": standing(revision),
        "warning": warning if spot else "",
    }


def mark(chosen: Chosen, notebook: Json, spot: SpotView, right: bool) -> Marked:
    revision = _revision(chosen, notebook)
    return _marked(revision, revision.answered(_spot(spot), right))


def ending(answers: list[str]) -> Ending:
    """`answers` holds the `habit` of each outcome that was chosen in a set."""
    return ending_view(answers)


def unread(chosen: Chosen, notebook: Json, records: list[StoredRecord]) -> list[str]:
    """The ids of the matches that `learn` has yet to see. History reports any that are damaged."""
    revision, ids = _revision(chosen, notebook), []
    for record in records:
        with suppress(BadRecord):
            if _is_to_learn(revision, Record.from_json(record)):
                ids.append(record["id"])
    return ids


def learn(chosen: Chosen, notebook: Json, record: StoredRecord) -> Marked:
    """One match at a time, because a review can take seconds on a big box."""
    revision, match = _revision(chosen, notebook), Record.from_json(record)
    with suppress(BadRecord):
        if _is_to_learn(revision, match):
            return _marked(revision, revision.with_match(match))
    return _marked(revision, revision.notebook)


def forget(notebook: Json) -> Marked:
    """The matches stay marked as read, or their mistakes would come straight back."""
    blank = Notebook(matches=Notebook.from_values(notebook).matches)
    return {"notebook": blank.to_values(), "standing": ""}


def _is_to_learn(revision: Revision, record: Record) -> bool:
    """History does not judge a very long match either, as that would take many seconds."""
    return revision.wants(record) and not record.is_very_long


def _habits_form(habits: list[str], current: str) -> Form:
    labels = {"": tr("A bit of everything")} | {habit: tr(HABITS[habit].name) for habit in habits}
    variants = [VariantView(value=value, label=label, line="") for value, label in labels.items()]
    return {
        "settings": [{"field": "habit", "legend": tr("Work on"), "variants": variants}],
        "values": {"habit": current},
        "forced": {},
    }


def _revision(chosen: Chosen, notebook: Json) -> Revision:
    return Revision(Notebook.from_values(notebook), rules_from(chosen), goal_of(chosen))


def _marked(revision: Revision, notebook: Notebook) -> Marked:
    return {
        "notebook": notebook.to_values(),
        "standing": standing(revision._replace(notebook=notebook)),
    }


def _spot(view: SpotView) -> Spot:
    return Spot(mask_of(view["open"]), tuple(view["roll"]))


def _linked(rules: Rules, fields: Fields) -> SpotView | None:
    if not fields.keys() & POSITION_FIELDS:
        return None
    position = position_in(board_of(rules), fields)
    roll = roll_from(board_of(rules), position, dice_in(fields.get("roll", "")))
    return {"open": list(tiles_of(position)), "roll": list(roll)}


def _course(
    chosen: Chosen, habit: str, warning: str = "", linked: SpotView | None = None
) -> Course:
    rules = rules_from(chosen)
    # `tiles` is always there, or the standard rules would give way to the usual ones on a reload.
    fields = {"tiles": str(Rules().tiles)} | chosen
    if habit:
        fields["habit"] = habit
    return {
        "chosen": chosen,
        "habit": habit,
        "linked": linked,
        "query": query_from(fields),
        "basis": basis_of(chosen),
        "form": form_of(chosen),
        "solving": not is_solved(rules),
        "warning": warning,
    }
