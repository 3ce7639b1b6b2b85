"""The score pad: reading a turn's score, and correcting an earlier one."""

import re
import unicodedata
from collections.abc import Sequence

from shutbox.formats.record import Action, Played
from shutbox.game.match import Match
from shutbox.game.referee import IllegalMove, checked_tiles
from shutbox.game.tiles import Mask, mask_of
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
        raise IllegalMove(f"“{text[:20]}” is not one whole number")
    typed = int("".join(filter(str.isdecimal, text)))
    for score in match.board.scores:
        if points(match, score) == typed:
            return score
    raise IllegalMove(f"no tiles on this box score {typed}")


def points(match: Match, score: int) -> int:
    """What a player writes down: before another player's shut box doubles it."""
    return match.recipe.points([score], match.board.full_score)[0]


def corrected(played: Played, round: int, seat: int, score: int) -> Played:
    """Each later score stays with its player and round, as far as the match still reaches it."""
    scores = {(turn.round, turn.seat): turn.score for turn in played.turns}
    if (round, seat) not in scores:
        raise IllegalMove("that score has not been entered")
    scores[round, seat] = score
    record, log = played.record, []
    match = record.setup.start()
    while not match.over and (match.standings.round, match.seat) in scores:
        log.append(Action("score", (scores[match.standings.round, match.seat],)))
        match = record.after(match, log[-1])
    return record._replace(log=tuple(log)).played()


def taken_back(played: Played, cast: Sequence[Who]) -> str:
    """What to say as the last score is taken back."""
    turn = played.turns[-1]
    return cast[turn.seat].says(
        "Your score of {n} is taken back.",
        "{name}’s score of {n} is taken back.",
        n=points(played.match, turn.score),
    )
