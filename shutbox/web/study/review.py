"""The review of the player's own match, or of one from a link."""

from shutbox.formats import share
from shutbox.formats.people import StoredPeople, as_known, colours
from shutbox.formats.record import Record
from shutbox.formats.shapes import StoredRecord
from shutbox.web.study.review_view import Review, review_view
from shutbox.web.words import cast_of


def own(record: StoredRecord, people: StoredPeople | None = None) -> Review:
    """With each person's present name and colour."""
    known = as_known(Record.from_json(record), people or {})
    seats = known.setup.seats
    return review_view(known, cast_of(seats, colours=colours(seats, people or {})))


def shared(packed: str) -> Review:
    record = share.unpack(packed)
    return review_view(record, cast_of(record.setup.seats, reader_plays=False))
