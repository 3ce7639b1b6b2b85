"""The score pad: reading a turn's score, and correcting an earlier one."""

import re
import unicodedata
from collections.abc import Sequence

from shutbox.formats.record import Action, Played, Record
from shutbox.game.match import Match
from shutbox.game.referee import checked_tiles
from shutbox.game.tiles import Mask, mask_of
from shutbox.language.messages import Explained, tr
from shutbox.web.words import Who

# A comma or a space sets off thousands only, so that the tiles "1, 2" are never taken for 12.
_WHOLE_NUMBER = re.compile(r"(\d{1,15}|\d{1,3}([,. '’]\d{3}){1,4})\.?")


def left_standing(match: Match, tiles: list[int]) -> Mask:
    """A tile that stands keeps the one behind it standing."""
    board = match.board
    behind = mask_of(tile.id for tile in board.tiles.values() if tile.cover in tiles)
    return (checked_tiles(board, tiles) | behind) & board.start


def typed_score(match: Match, text: str) -> int:
    """People type what the turn adds to their total, which in a race is not the tiles left."""
    text = unicodedata.normalize("NFKC", text).strip()
    if not _WHOLE_NUMBER.fullmatch(text):
        raise Explained(tr("“{text}” is not one whole number.", text=text[:20]))
    typed = int("".join(filter(str.isdecimal, text)))
    for score in match.board.scores:
        if points(match, score) == typed:
            return score
    raise Explained(tr("No tiles on this box score {typed}.", typed=typed))


def points(match: Match, score: int) -> int:
    """What a player writes down: before another player's shut box doubles it."""
    return match.recipe.points([score], match.board.full_score)[0]


def corrected(played: Played, round: int, seat: int, score: int) -> Played:
    """Each later score stays with its player and round, as far as the match still reaches it."""
    scores = {(turn.round, turn.seat): turn.score for turn in played.turns}
    if (round, seat) not in scores:
        raise Explained(tr("That score has not been entered."))
    scores[round, seat] = score
    record, log = played.record, []
    leavings = _leavings(record)
    match = record.setup.start()
    while not match.over:
        turn = (match.standings.round, match.seat)
        if leavings and leavings[0][0] <= turn:
            log.append(leavings.pop(0)[1])
        elif turn in scores:
            log.append(Action("score", (scores[turn],)))
        else:
            break
        match = record.after(match, log[-1])
    return record._replace(log=tuple(log)).played()


def _leavings(record: Record) -> list[tuple[tuple[int, int], Action]]:
    """Each with the round and the seat that were on turn at the time."""
    return [
        ((match.standings.round, match.seat), action)
        for match, action in zip(record.replay(), record.log, strict=False)
        if action.kind == "leave"
    ]


def taken_back(played: Played, cast: Sequence[Who]) -> str:
    """What to say as the last score is taken back."""
    turn = played.turns[-1]
    return cast[turn.seat].says(
        tr("Your score of {n} is taken back."),
        tr("{name}’s score of {n} is taken back."),
        n=points(played.match, turn.score),
    )
