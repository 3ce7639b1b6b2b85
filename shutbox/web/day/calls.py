"""Opening a day's box."""

from typing import TypedDict

from shutbox.formats.links import read_query
from shutbox.formats.record import DAY_SETUP, Record
from shutbox.formats.shapes import StoredRecord
from shutbox.game.daily import Day, read_date


class DayOpening(TypedDict):
    date: str
    record: StoredRecord
    """Before its first roll. Its id is the same on every device."""


def open_day(query: str, today: str) -> DayOpening:
    asked = read_query(query).get("day", "").lower()
    date = read_date(today if asked in ("", "today") else asked)
    record = Record(f"day-{date.isoformat()}", 0, DAY_SETUP, day=Day(date, 0))
    return {"date": date.isoformat(), "record": record.to_json()}
