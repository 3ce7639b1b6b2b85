"""Brings a player's own mistakes back until they get them right."""

from typing import NamedTuple

from shutbox.analysis.bad_habits import habit_of
from shutbox.analysis.drills import Spot, choice_at, is_visible, spot_key
from shutbox.analysis.review import review
from shutbox.formats.record import Record
from shutbox.game.board import board_of
from shutbox.game.rules import Rules
from shutbox.web.study.notebook import Note, Notebook

_GAP = 3
"""Other positions between a wrong answer and its return, so that it is not simply recited."""


class Revision(NamedTuple):
    """A notebook, as practice under one set of rules and one goal reads and writes it."""

    notebook: Notebook
    rules: Rules
    goal: str

    @property
    def notes(self) -> list[Note]:
        mine = (self.rules, self.goal)
        return [note for note in self.notebook.notes if (note.rules, note.goal) == mine]

    def note_on(self, spot: Spot) -> Note | None:
        board = board_of(self.rules)
        for note in self.notes:
            same_position = note.position == spot.position
            if same_position and spot_key(board, spot_of(note)) == spot_key(board, spot):
                return note
        return None

    def next_due(self, habit: str = "") -> Spot | None:
        """Mistakes made in practice come first, so that many from matches cannot delay them."""
        due = [note for note in self.notes if self._is_due(note)]
        for note in sorted(due, key=lambda note: note.source == "match"):
            habits = self._habits_tested_by(spot_of(note))
            if habit in habits or (habits and not habit):
                return spot_of(note)
        return None

    def _is_due(self, note: Note) -> bool:
        """A longer wait than the gap was counted on another device."""
        return not 0 < note.due - self.notebook.answered <= _GAP

    def _habits_tested_by(self, spot: Spot) -> set[str]:
        board, choice = board_of(self.rules), choice_at(self.rules, self.goal, spot)
        habits = (habit_of(board, choice._replace(chosen=answer)) for answer in choice.values)
        return {habit for habit in habits if habit}

    def answered(self, spot: Spot, right: bool) -> Notebook:
        book, note = self.notebook, self.note_on(spot)
        notes = list(book.notes)
        # A right answer before the note is due, as after a reload, was only just seen. It stays.
        if note and (not right or self._is_due(note)):
            notes.remove(note)
        if not right:
            notes.append(Note(self.rules, self.goal, *spot, "practice", book.answered + 1 + _GAP))
        return Notebook(book.answered + 1, book.right + int(right), tuple(notes), book.matches)

    def wants(self, record: Record) -> bool:
        return record.setup.rules == self.rules and record.id not in self.notebook.matches

    def with_match(self, record: Record) -> Notebook:
        """Adds what people on this device got wrong unaided, by the match's goal and by ours."""
        book = self.notebook._replace(matches=(*self.notebook.matches, record.id))
        for turn in review(record):
            if record.setup.seats[turn.turn.seat].kind != "person":
                continue
            for choice in turn.choices:
                spot = Spot(choice.open_tiles, choice.roll)
                if (
                    choice.cost
                    and not choice.helped
                    and is_visible(choice_at(self.rules, self.goal, spot), choice.chosen)
                    and not self._replace(notebook=book).note_on(spot)
                ):
                    note = Note(self.rules, self.goal, *spot, "match", 0)
                    book = book._replace(notes=(*book.notes, note))
        return book


def spot_of(note: Note) -> Spot:
    return Spot(note.position, note.roll)
