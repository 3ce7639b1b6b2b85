"""A match on this device."""

from typing import TypedDict

from shutbox.analysis.readiness import solve_some
from shutbox.formats.links import query_of
from shutbox.formats.people import StoredPeople, as_known, colours, pictures
from shutbox.formats.record import Played, Record
from shutbox.formats.shapes import StoredRecord
from shutbox.game.games import game_name
from shutbox.language.messages import explanation
from shutbox.web.play.actions import PageAction, readable
from shutbox.web.play.session import Correction, Session
from shutbox.web.play.view import game_view
from shutbox.web.setup.starting import (
    StartChoice,
    has_rounds,
    is_childrens_game,
    is_for_several,
    setup_for,
)
from shutbox.web.shapes import View
from shutbox.web.words import cast_of, sentences


class PlayReply(TypedDict):
    record: StoredRecord
    seen: int
    picked: list[int]
    corrections: list[Correction]
    view: View
    for_history: list[StoredRecord]
    refusal: str
    remark: str
    news: str
    """What the last action did, where the view does not show it."""


class GameSummary(TypedDict):
    name: str
    query: str
    rounds: int | None
    """None where the length is not a number of rounds."""
    for_several: bool


def act(
    record: StoredRecord,
    seen: int,
    actions: list[PageAction],
    people: StoredPeople | None = None,
    corrections: list[Correction] | None = None,
) -> PlayReply:
    """Actions after one that is refused are dropped, and `refusal` says why."""
    people = people or {}
    session = Session(_from_save(record), seen, people, corrections or [])
    actions = [readable(action) for action in actions]
    refusal = ""
    try:
        for action in actions:
            session.apply(action)
    except ValueError as error:
        refusal = explanation(error)
    return {
        "record": session.played.record.to_json(),
        "seen": session.seen,
        "picked": list(session.picked),
        "corrections": session.corrections,
        "view": _view(session.played, session.seen, people),
        "for_history": [finished.to_json() for finished in session.for_history],
        "refusal": refusal,
        "remark": session.remark,
        "news": session.news,
    }


def solve_more(record: StoredRecord) -> float:
    """A slice of the work behind a big box's odds. Returns the share that is done."""
    return solve_some(Record.from_json(record).played().match)


def summarise(choice: StartChoice) -> GameSummary:
    """The game that this choice would start."""
    setup = setup_for(choice)
    return {
        "name": game_name(setup.rules, setup.format),
        "query": query_of(setup),
        "rounds": setup.format.rounds if has_rounds(setup.format) else None,
        "for_several": is_for_several(setup.format),
    }


def _from_save(stored: StoredRecord) -> Record:
    """Before version 4, the rules alone decided on the children's screen."""
    record = Record.from_json(stored)
    if stored["version"] < 4 and is_childrens_game(record.setup):
        return record._replace(setup=record.setup._replace(children=True))
    return record


def _view(played: Played, seen: int, people: StoredPeople) -> View:
    played = played._replace(record=as_known(played.record, people))
    seats = played.record.setup.seats
    cast = cast_of(seats, colours=colours(seats, people), pictures=pictures(seats, people))
    view = game_view(played, seen, cast)
    if played.record.day or played.record.friend:
        _add_rival(played, view)
    return view


def _add_rival(played: Played, view: View) -> None:
    # Imported here, so that starting an ordinary game does not pay for dates and hashes.
    from shutbox.web.day.result import day_result
    from shutbox.web.play.rival import after_round, challenge_result

    if view["phase"] in ("turn-over", "match-over"):
        view["sequel"] = sentences(view["sequel"], after_round(played))
    if view["result"]:
        day = played.record.day
        view["result"] = (
            day_result(played, day, view["result"])
            if day
            else challenge_result(played, view["result"])
        )
