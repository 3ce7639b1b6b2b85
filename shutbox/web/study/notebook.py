"""What practice remembers: the mistakes that are still to be put right, and the running count."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from shutbox.formats.links import numbers_in, query_of, read_query, rules_from
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import Json, require_id
from shutbox.game.board import board_of
from shutbox.game.referee import checked_position, checked_roll
from shutbox.game.rules import Rules
from shutbox.game.tiles import Mask, tiles_of
from shutbox.variants.kit import Roll, require_choice, require_whole

MOST_NOTES = 200
MOST_MATCHES = 500

_MOST_ANSWERS = 10**9


class Note(NamedTuple):
    """One mistake. With no roll, it was the number of dice."""

    rules: Rules
    goal: str
    position: Mask
    roll: Roll
    source: str
    """ "match" or "practice"."""
    due: int
    """It comes back once the notebook's `answered` has reached this."""


class Notebook(NamedTuple):
    answered: int = 0
    right: int = 0
    notes: tuple[Note, ...] = ()
    matches: tuple[str, ...] = ()
    """The ids of the matches whose mistakes have been noted."""

    def to_values(self) -> Json:
        """As facts of the record. Beyond the limits, the oldest are left out."""
        mistakes = {_key_of(note): [note.source, note.due] for note in self.notes[-MOST_NOTES:]}
        score = {"practice|score": [self.answered, self.right]} if self.answered else {}
        read = {"practice|read": list(self.matches[-MOST_MATCHES:])} if self.matches else {}
        return {**mistakes, **score, **read}

    @classmethod
    def from_values(cls, values: Json) -> "Notebook":
        """What cannot be read, such as a newer release's rules, is passed over."""
        notebook, notes = cls(), []
        with suppress(ValueError, TypeError, KeyError):
            answered, right = values["practice|score"]
            require_whole("answered", answered, 0, _MOST_ANSWERS)
            require_whole("right", right, 0, answered)
            notebook = cls(answered, right)
        with suppress(ValueError, TypeError, KeyError):
            read = tuple(require_id("a match's id", id) for id in values["practice|read"])
            notebook = notebook._replace(matches=read)
        for key, value in values.items():
            with suppress(ValueError, TypeError):
                notes.append(_note_from(key, value))
        return notebook._replace(notes=tuple(sorted(notes, key=lambda note: note.due)))


def values_of_version_1(stored: Json) -> Json:
    """Earlier releases kept the notebook in localStorage."""
    values = {
        "practice|score": [stored["answered"], stored["right"]],
        "practice|read": stored["matches"],
    }
    for each in stored["mistakes"]:
        tiles, roll = (",".join(map(str, each[field])) for field in ("open", "roll"))
        values[f"practice|{each['rules']}|{each['goal']}|{tiles}|{roll}"] = [
            each["source"],
            each["due"],
        ]
    return Notebook.from_values(values).to_values()


def _key_of(note: Note) -> str:
    tiles, roll = (",".join(map(str, each)) for each in (tiles_of(note.position), note.roll))
    return "|".join(["practice", _query_of(note.rules), note.goal, tiles, roll])


def _note_from(key: str, value: Any) -> Note:
    (_, query, goal, tiles, dice), (source, due) = key.split("|"), value
    require_choice("goal", goal, ("score", "shut"))
    require_choice("source", source, ("match", "practice"))
    require_whole("due", due, 0, _MOST_ANSWERS)
    rules = _rules_in(query)
    position = checked_position(board_of(rules), numbers_in("open", tiles))
    roll = checked_roll(board_of(rules), position, numbers_in("roll", dice)) if dice else ()
    return Note(rules, goal, position, roll, source, due)


@lru_cache(maxsize=32)
def _query_of(rules: Rules) -> str:
    return query_of(Setup(rules))


@lru_cache(maxsize=32)
def _rules_in(query: str) -> Rules:
    return rules_from(read_query(query))
