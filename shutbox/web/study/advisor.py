"""The advisor page: a position and a roll, with every choice ranked."""

from shutbox.analysis.readiness import solve_some
from shutbox.formats.links import rules_from
from shutbox.formats.setup import Setup
from shutbox.game.board import board_of
from shutbox.game.tiles import tiles_of
from shutbox.language.messages import explanation, tr
from shutbox.web.study.advice import Advice, advice_view
from shutbox.web.study.advisor_input import AdvisorInput, Edit, edited
from shutbox.web.study.chosen import Chosen, read_link
from shutbox.web.study.positions import POSITION_FIELDS, position_in
from shutbox.web.words import sentences


def advise(
    query: str = "", entry: AdvisorInput | None = None, edits: list[Edit] | None = None
) -> Advice:
    """Applies `edits` to the last answer's `entry`, or at first to the page's `query`."""
    fault = warning = ""
    if entry is None:
        entry, fault, warning = _from_link(query)
    for edit in edits or ():
        entry, remark = edited(entry, edit)
        warning = remark or warning
    if fault and not edits:
        return advice_view(entry, sentences(fault, tr("Set up the position by hand.")), warning)
    return advice_view(entry, warning=fault or warning)


def solve_more(chosen: Chosen) -> float:
    """A slice of the work behind a big box's odds. Returns the share that is done."""
    return solve_some(Setup(rules_from(chosen)).start())


def _from_link(query: str) -> tuple[AdvisorInput, str, str]:
    """As much as can be read, what cannot, and what was ignored."""
    fields, chosen, faults, warning = read_link(query, POSITION_FIELDS)
    board = board_of(rules_from(chosen))
    try:
        position = position_in(board, fields)
    except ValueError as error:
        position, faults = board.start, [*faults, explanation(error)]
    entry = AdvisorInput(
        chosen=chosen, open=list(tiles_of(position)), roll=fields.get("roll", ""), first_die=0
    )
    fault = sentences(tr("That link can’t be used."), faults[0]) if faults else ""
    return entry, fault, warning
