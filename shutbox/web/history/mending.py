"""A match that is opened in History, and the changes that can be made to it."""

from contextlib import suppress
from typing import TypedDict

from shutbox.formats.people import StoredPeople, as_known, identity_now
from shutbox.formats.record import BadRecord
from shutbox.formats.seats import identities
from shutbox.formats.shapes import StoredRecord
from shutbox.formats.untrusted import Json
from shutbox.web.history.entry import HistoryEntry, read_record, seated
from shutbox.web.history.labels import cast_in_history
from shutbox.web.history.matches import MatchSummary, match_summary
from shutbox.web.play import pad
from shutbox.web.play.scoreboard import score_rows
from shutbox.web.shapes import ScoreRow


class OpenedMatch(TypedDict):
    summary: MatchSummary
    record: StoredRecord
    """With its people as they are known today."""
    scores: list[ScoreRow]
    """Empty if the match cannot be replayed. It can still be deleted."""
    people: list[str]
    """By seat."""
    on_the_pad: bool


def opened(entry: HistoryEntry, people: StoredPeople) -> OpenedMatch:
    summary = match_summary(entry, people)
    match = OpenedMatch(
        summary=summary, record=entry["record"], scores=[], people=[], on_the_pad=False
    )
    with suppress(BadRecord):
        record = seated(entry, people)
        known, seats = as_known(record, people), record.setup.seats
        match["scores"] = score_rows(known.played(), cast_in_history(seats, people))
        match["record"], match["on_the_pad"] = known.to_json(), known.setup.dice == "pad"
        match["people"] = [identity_now(people, id) for id in identities(seats)]
    return match


def corrected(record: StoredRecord, round: int, seat: int, score: int) -> StoredRecord:
    return pad.corrected(read_record(record).played(), round, seat, score).record.to_json()


def reseat(entry: HistoryEntry, people: StoredPeople, seat: int, person: str) -> Json:
    """The change which says that a seat was somebody else. If they had another, the two swap."""
    ids = identities(seated(entry, people).setup.seats)
    seats = entry["seats"] | {str(seat): person}
    for other, id in enumerate(ids):
        if identity_now(people, id) == identity_now(people, person):
            seats |= {str(seat): id, str(other): ids[seat]}
    return {f"seat|{entry['key']}": seats}
