"""History's table and its matches as CSV."""

import csv
import io
import re
import time
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypedDict

from shutbox.formats.people import StoredPeople
from shutbox.language.messages import (
    tr,
    tr_as,
    tr_later,
)
from shutbox.web.history.batches import for_a_moment
from shutbox.web.history.entry import HistoryEntry
from shutbox.web.history.matches import match_summary, unscored
from shutbox.web.history.player import NO_FIGURE
from shutbox.web.history.table import TableRow

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not read the file as UTF-8."""
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u2068\u2069"))
_NUMBER_OR_FORMULA = re.compile(r"[=+\-@'#]|[(.,\s]*(R?\$|[£€¥])?\s*[.,]?\d")
_WORD_AND_NUMBER = re.compile(r"([^\W\d]{3,})[\s.,/-]*\d")
_TRUTH_VALUES = tr_later("TRUE FALSE")
_MONTHS = tr_later(
    "January February March April May June July August September October November December"
)


class MatchRows(TypedDict):
    text: str
    count: int
    """How many of the matches were dealt with."""


def table(rows: list[TableRow]) -> str:
    headings = tr("Rank"), tr("Player"), tr("Played"), tr("Won"), tr("Average"), tr("Boxes shut")
    thousands = tr_as("between thousands", ",")
    lines = [
        (
            row["rank"],
            _as_text(row["player"]["label"]),
            row["played"],
            row["won"],
            "" if row["average"] == NO_FIGURE else row["average"].replace(thousands, ""),
            row["shut"],
        )
        for row in rows
    ]
    return _BYTE_ORDER_MARK + _csv([headings, *lines])


def match_headings() -> str:
    of_the_match = tr("Match"), tr("Started"), tr("Game"), tr("Result")
    of_the_player = tr("Player"), tr("Score"), tr("Tie-break"), tr("Won")
    return _BYTE_ORDER_MARK + _csv([of_the_match + of_the_player])


def match_rows(matches: list[HistoryEntry], people: StoredPeople, first: int) -> MatchRows:
    """A row for each player in each match, winner first. The matches are numbered from `first`."""
    lines: list[Sequence[object]] = []
    count = 0
    for match in for_a_moment(matches):
        summary = match_summary(match, people)
        local_time = time.gmtime(match["record"]["started"] + 60 * match["offset"])
        started = time.strftime("%Y-%m-%d %H:%M", local_time)
        shared = first + count, started, summary["game"], _as_text(summary["result"])
        for player in summary["players"] or [unscored("", 0)]:
            name, won = _as_text(player["label"]), int(player["won"])
            lines.append((*shared, name, player["score"], player["tie_break"], won))
        count += 1
    return {"text": _csv(lines), "count": count}


def _as_text(words: str) -> str:
    """An apostrophe stops a spreadsheet from running a name, or making a number or date of it."""
    words = words.translate(_DIRECTION_MARKS)
    return f"'{words}" if _is_misread(unicodedata.normalize("NFKC", words).casefold()) else words


def _is_misread(text: str) -> bool:
    """A spreadsheet knows the words of its own language, and often the English ones too."""
    truth_values = f"{_TRUTH_VALUES} {tr(_TRUTH_VALUES)}".casefold().split()
    months = f"{_MONTHS} {tr(_MONTHS)}".casefold().split()
    dated = _WORD_AND_NUMBER.match(text)
    is_a_date = dated is not None and any(month.startswith(dated[1]) for month in months)
    return is_a_date or text in truth_values or bool(_NUMBER_OR_FORMULA.match(text))


def _csv(lines: Iterable[Sequence[object]]) -> str:
    """Where the comma is the decimal mark, a spreadsheet splits on semicolons.

    All text is quoted, so that one which splits on both finds no cell inside a name.
    """
    delimiter = ";" if tr_as("decimal mark", ".") == "," else ","
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    return text.getvalue()
