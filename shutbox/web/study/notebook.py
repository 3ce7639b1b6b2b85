"""What practice remembers: the mistakes that are still to be put right, and the running count."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from shutbox.formats.links import query_of, read_query, rules_from
from shutbox.formats.record import BadRecord, require_version
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import parse_json, require_fields, require_id
from shutbox.game.board import board_of
from shutbox.game.referee import checked_position, checked_roll
from shutbox.game.rules import Rules
from shutbox.game.tiles import Mask, tiles_of
from shutbox.variants.kit import Roll, require_choice, require_whole

VERSION = 1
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

    def to_text(self) -> str:
        """Beyond the limits, the oldest are left out."""
        notes = self.notes[-MOST_NOTES:]
        queries = {rules: query_of(Setup(rules)) for rules in {note.rules for note in notes}}
        stored = {
            "version": VERSION,
            "answered": self.answered,
            "right": self.right,
            "mistakes": [
                {
                    "rules": queries[note.rules],
                    "goal": note.goal,
                    "open": tiles_of(note.position),
                    "roll": note.roll,
                    "source": note.source,
                    "due": note.due,
                }
                for note in notes
            ],
            "matches": self.matches[-MOST_MATCHES:],
        }
        return json.dumps(stored, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> "Notebook":
        """No text is a new notebook."""
        if not text:
            return cls()
        try:
            return cls._from_json(parse_json(text))
        except BadRecord:
            raise
        except (ValueError, TypeError) as error:
            raise BadRecord(str(error)) from error

    @classmethod
    def _from_json(cls, data: object) -> "Notebook":
        require_version("it", data, VERSION)
        stored = require_fields("it", data, ("version", "answered", "right", "mistakes", "matches"))
        require_whole("answered", stored["answered"], 0, _MOST_ANSWERS)
        require_whole("right", stored["right"], 0, stored["answered"])
        matches = tuple(require_id("a match's id", id) for id in stored["matches"])
        return cls(stored["answered"], stored["right"], _notes_from(stored["mistakes"]), matches)


def _notes_from(mistakes: Iterable[object]) -> tuple[Note, ...]:
    notes = []
    known: dict[str, Rules] = {}
    for mistake in mistakes:
        each = require_fields(
            "a mistake", mistake, ("rules", "goal", "open", "roll", "source", "due")
        )
        require_choice("goal", each["goal"], ("score", "shut"))
        require_choice("source", each["source"], ("match", "practice"))
        require_whole("due", each["due"], 0, _MOST_ANSWERS)
        if (query := each["rules"]) not in known:
            known[query] = rules_from(read_query(query))
        board = board_of(known[query])
        position = checked_position(board, each["open"])
        roll = checked_roll(board, position, each["roll"]) if each["roll"] else ()
        notes.append(Note(known[query], each["goal"], position, roll, each["source"], each["due"]))
    return tuple(notes)
