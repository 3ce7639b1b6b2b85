"""What could still happen: the fate that each score would bring, and whether a match can end."""

from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from shutbox.game.board import Board
from shutbox.game.dice import ROLLS
from shutbox.game.match import Match
from shutbox.game.standings import Turn
from shutbox.game.tiles import Mask
from shutbox.language.messages import tr


class Band(NamedTuple):
    """A run of possible scores that all bring one fate, in the points that they would add."""

    fate: str
    """Settled: "win", "tie" (a tie-break), "on" (another round) or "lose". With seats still to
    play: "lead", "level" or "behind" in a last round, else "under" or "reached" the limit."""
    best: int
    worst: int
    only_shut: bool


def is_last_round(match: Match) -> bool:
    """Whether the best total after this round must win, or tie."""
    standings, recipe = match.standings, match.recipe
    if standings.over:
        return False
    # Totals only rise, so nobody who would stop now could play on later.
    going_on = standings.playing_on(recipe)
    if not going_on:
        return True
    only_this_seat = (match.seat,)
    rivals_are_out = going_on == only_this_seat and standings.waiting == only_this_seat
    return recipe.last_one_wins and rivals_are_out


def is_decided(match: Match) -> bool:
    """Whether the seat on turn wins, or loses, whatever becomes of the rest of its turn."""
    standing = match.board.score(match.position)
    # The extremes settle it, but a shut box stands apart: in a race with doubling it can do worse.
    extremes = [score for score in (*match.board.scores[:2], standing) if score <= standing]
    fates = {_result(match, score)[0] for score in extremes}
    return fates in ({"win"}, {"lose"})


def bands(match: Match) -> list[Band]:
    """The fates open to the seat on turn, from its best score to its worst."""
    # The fates do not depend on the tiles, so leaving those out lets a whole turn share one answer.
    return _bands(replace(match, sides=()))


@lru_cache(maxsize=8)
def _bands(match: Match) -> list[Band]:
    found = []
    results = [(*_result(match, score), score) for score in match.board.scores]
    for fate, run in groupby(results, key=lambda result: result[0]):
        _, points, scores = zip(*run, strict=True)
        found.append(Band(fate, points[0], points[-1], scores == (0,)))
    return found


def _result(match: Match, score: int) -> tuple[str, int]:
    """The fate that ending the turn on this score brings, and the points that it adds."""
    seat, before, recipe = match.seat, match.standings, match.recipe
    after = match.after_turn(Turn(seat, before.round, score))
    (points,) = recipe.points([score], match.board.full_score)
    if after.over:
        return "win" if after.winner == seat else "lose", points
    if after.round > before.round:
        going_on = "tie" if after.first_tie_break else "on"
        return going_on if seat in after.contenders else "lose", points
    if not is_last_round(match):
        reached = recipe.has_limit and after.totals[seat] >= recipe.limit
        return "reached" if reached else "under", points
    sign = -1 if recipe.highest_wins else 1
    rivals = [each for each in after.contenders if each not in before.waiting]
    gap = min((sign * (after.totals[each] - after.totals[seat]) for each in rivals), default=1)
    if gap == 0:
        return "level", points
    return "lead" if gap > 0 else "behind", points


def can_shut(board: Board) -> bool:
    seen, unexplored = {board.start}, [board.start]
    while unexplored and 0 not in seen:
        fresh = _successors(board, unexplored.pop()) - seen
        seen |= fresh
        unexplored += sorted(fresh, reverse=True)  # The emptiest box is tried next.
    return 0 in seen


def why_endless(match: Match) -> str:
    """Why a match that has just been set up could never end, or ""."""
    board, recipe = match.board, match.recipe
    if recipe.must_shut and not can_shut(board):
        return tr("This box can never be shut, so first to shut would never end.")
    if not _successors(board, board.start) and (len(match.names) > 1 or recipe.highest_wins):
        return tr("No roll can shut a tile, so the match would never end.")
    return ""


def _successors(board: Board, position: Mask) -> set[Mask]:
    rolls = (roll for count in board.dice(position) for roll in ROLLS[count])
    return {position ^ move for roll in rolls for move in board.moves(position, roll)}
