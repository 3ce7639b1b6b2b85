"""What has been entered in the advisor, and what each tap does to it."""

from typing import Literal, NotRequired, TypedDict

from shutbox.formats.links import rules_from
from shutbox.game.board import Board, board_of
from shutbox.game.dice import FACES
from shutbox.game.tiles import Mask, mask_of, tiles_of
from shutbox.language.messages import tr
from shutbox.web.study.chosen import Chosen, changed
from shutbox.web.study.positions import dice_in, roll_from


class AdvisorInput(TypedDict):
    chosen: Chosen
    open: list[int]
    roll: str
    """As it was typed, even if it cannot be used."""
    first_die: int
    """A die that waits for its partner, or 0."""


class Edit(TypedDict):
    do: Literal["flip", "die", "one-die", "type", "shut", "reset", "choose"]
    tile: NotRequired[int]
    face: NotRequired[int]
    tiles: NotRequired[list[int]]
    field: NotRequired[str]
    text: NotRequired[str]


def edited(entry: AdvisorInput, edit: Edit) -> tuple[AdvisorInput, str]:
    """The entry afterwards, and a remark if the edit changed more than was asked."""
    board, position = board_of(rules_from(entry["chosen"])), mask_of(entry["open"])
    chosen, roll, first_die = entry["chosen"], entry["roll"], entry["first_die"]
    remark = ""
    match edit["do"]:
        case "flip":
            tile = edit["tile"]
            position = _flipped(board, position, tile)
            if tile in board.tiles and not board.start & mask_of([tile]):
                remark = tr("Under these rules the {tile} is shut from the start.", tile=tile)
        case "die" if first_die:
            roll, first_die = f"{first_die},{edit['face']}", 0
        case "die":
            roll, first_die = "", edit["face"]
        case "one-die" if first_die:
            roll, first_die = str(first_die), 0
        case "type":
            first_die = _half_typed(board, position, edit["text"])
            roll = "" if first_die else edit["text"]
        case "shut":
            position, roll, first_die = position & ~mask_of(edit["tiles"]), "", 0
        case "reset":
            position, roll, first_die = board.start, "", 0
        case "choose":
            chosen, remark = changed(chosen, edit["field"], edit["text"])
            before, board = board, board_of(rules_from(chosen))
            position = position if board.start == before.start else board.start
    if first_die and 2 not in board.dice(position):
        roll, first_die = str(first_die), 0
    return AdvisorInput(
        chosen=chosen, open=[*tiles_of(position)], roll=roll, first_die=first_die
    ), remark


def _flipped(board: Board, position: Mask, id: int) -> Mask:
    """A back tile takes its front tile down with it, and a front tile brings its back one up."""
    if id not in board.tiles:
        return position
    if position & mask_of([id]):
        return position & ~mask_of([id, board.tiles[id].cover or id])
    behind = [tile.id for tile in board.tiles.values() if tile.cover == id]
    return position | (mask_of([id, *behind]) & board.start)


def _half_typed(board: Board, position: Mask, text: str) -> int:
    """The die in text such as "3,", which is on its way to being two dice. Otherwise 0."""
    try:
        (die,) = dice_in(text)
    except ValueError:
        return 0
    if die not in FACES:
        return 0
    try:
        roll_from(board, position, [die])
    except ValueError:
        return die
    return 0 if text.rstrip()[-1].isdigit() else die
