"""Checks tiles, rolls and moves against a board, and says what is wrong with them."""

from collections.abc import Iterable

from shutbox.game.board import Board
from shutbox.game.dice import FACES, ROLLS
from shutbox.game.tiles import Mask, mask_of, tiles_of
from shutbox.language.messages import all_of, any_of
from shutbox.variants.kit import Roll, quoted

_EACH_DIE_COUNTS = "under these rules each die counts, so give both, such as 3,4"


class IllegalMove(ValueError):
    """An action that the rules do not allow in this position."""

    __module__ = "shutbox"  # Tracebacks give the name that can be imported.


def checked_tiles(board: Board, tiles: Iterable[int]) -> Mask:
    mask = 0
    for tile in tiles:
        if type(tile) is not int or tile not in board.tiles:
            raise IllegalMove(_no_such_tile(board, tile))
        bit = mask_of([tile])
        if mask & bit:
            raise IllegalMove(f"tile {tile} is named twice")
        mask |= bit
    return mask


def _no_such_tile(board: Board, tile: object) -> str:
    size = board.recipe.size
    if not board.has_back_row:
        return f"there is no tile {quoted(tile)}: this box has 1 to {size}"
    back = [each.id for each in board.tiles.values() if each.row]
    return (
        f"there is no tile {quoted(tile)}: this box has 1 to {size}, "
        f"and {min(back)} to {max(back)} behind"
    )


def checked_position(board: Board, open_tiles: Iterable[int]) -> Mask:
    position = checked_tiles(board, open_tiles)
    if strays := position & ~board.start:
        raise IllegalMove(f"tile {tiles_of(strays)[0]} is never open under these rules")
    for tile in board.open_tiles(board.start ^ position):
        if tile.cover and position & mask_of([tile.cover]):
            raise IllegalMove(
                f"the back {tile.number} cannot be shut while the {tile.cover} before it is open"
            )
    return position


def checked_roll(board: Board, position: Mask, dice: Iterable[int]) -> Roll:
    roll = tuple(dice)
    if len(roll) not in ROLLS:
        raise IllegalMove(f"a roll is one die or two, not {len(roll)}")
    for die in roll:
        if type(die) is not int or die not in FACES:
            raise IllegalMove(f"a die shows 1 to 6, not {quoted(die)}")
    if position and len(roll) not in board.dice(position):
        rule = board.recipe.dice
        raise IllegalMove(rule.why_not_two if len(roll) == 2 else rule.why_not_one)
    return roll


def roll_for_total(board: Board, position: Mask, total: int) -> Roll:
    """A roll that stands for all with this total, where the rules treat them alike."""
    allowed = board.dice(position) or (2,)
    if 2 in allowed and not board.recipe.adds_the_dice:
        raise IllegalMove(_EACH_DIE_COUNTS)
    rolls = [roll for count in allowed for roll in ROLLS[count] if sum(roll) == total]
    if type(total) is not int or not rolls:
        if 2 in allowed:
            raise IllegalMove(f"two dice cannot make {quoted(total)}")
        raise IllegalMove(f"the one die that these rules call for here cannot make {quoted(total)}")
    opening = position == board.start
    if len({board.candidates(roll, opening) for roll in rolls}) > 1:
        raise IllegalMove(_EACH_DIE_COUNTS)
    return rolls[0]


def why_not_move(board: Board, position: Mask, roll: Roll, move: Mask) -> str:
    """The reason that a move is not among the legal ones."""
    if not move:
        return "a move shuts at least one tile"
    if move & ~position:
        return f"tile {tiles_of(move & ~position)[0]} is already shut"
    if reason := board.banned(position, roll).get(move):
        return reason
    tiles, demand = board.open_tiles(move), board.recipe.demand(roll)
    for tile in tiles:
        if tile.cover and (position ^ move) & mask_of([tile.cover]):
            return f"the back {tile.number} is still behind the {tile.cover}"
    numbers = [tile.number for tile in tiles]
    if demand.total:
        return f"the roll is {demand.total}, but the tiles ({all_of(numbers)}) make {sum(numbers)}"
    ways = sorted(demand.sets, key=lambda each: (len(each), -each[-1]))
    return f"a roll of {all_of(roll)} shuts {any_of(map(_one_option, ways))}, not {all_of(numbers)}"


def _one_option(tiles: tuple[int, ...]) -> str:
    if len(tiles) == 2:
        return f"{tiles[0]} with {tiles[1]}"
    return all_of(tiles)
