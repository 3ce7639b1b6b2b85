"""The score pad's entry, before it is written down."""

from typing import TypedDict

from shutbox.formats.record import Played, Record
from shutbox.formats.shapes import StoredRecord
from shutbox.game.standings import points_by_seat
from shutbox.game.tiles import tiles_of
from shutbox.language.messages import Explained, plural, tr
from shutbox.web.play import pad


class PadEntry(TypedDict):
    tiles: list[int]
    score: int
    points: str
    question: str
    """To ask first, if a correction would drop later scores."""


class WrittenScore(TypedDict):
    points: str
    note: str


def read(record: StoredRecord, tiles: list[int], typed: str, correcting: list[int]) -> PadEntry:
    """From what was typed, or else the tiles. `correcting` is a round and a seat, or empty."""
    played = Record.from_json(record).played()
    match = played.match
    standing = 0 if typed else pad.left_standing(match, tiles)
    score = pad.typed_score(match, typed) if typed else match.board.score(standing)
    return {
        "tiles": list(tiles_of(standing)),
        "score": score,
        "points": str(pad.points(match, score)),
        "question": _question(played, correcting[0], correcting[1], score) if correcting else "",
    }


def written(record: StoredRecord, round: int, seat: int) -> WrittenScore:
    """A score as it was written down, which is what a correction replaces."""
    played = Record.from_json(record).played()
    match = played.match
    turns = {turn.seat: turn for turn in played.turns if turn.round == round}
    if seat not in turns:
        raise Explained(tr("That score has not been entered."))
    points = pad.points(match, turns[seat].score)
    counted_as = points_by_seat(match.recipe, match.board.full_score, list(turns.values()))[seat]
    note = tr(
        "A shut box doubled this {points} to {counted_as}. Type the score before doubling.",
        points=points,
        counted_as=counted_as,
    )
    return {"points": str(points), "note": note if counted_as != points else ""}


def _question(played: Played, round: int, seat: int, score: int) -> str:
    dropped = len(played.turns) - len(pad.corrected(played, round, seat, score).turns)
    if not dropped:
        return ""
    return plural(
        dropped,
        "That changes who plays on, so the match no longer reaches {count} later score. "
        "Correct it anyway?",
        "That changes who plays on, so the match no longer reaches {count} later scores. "
        "Correct it anyway?",
    )
