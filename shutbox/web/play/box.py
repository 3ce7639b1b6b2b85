"""The tiles and dice of one position, with what to say about each wrong tap."""

from shutbox.game.board import Board
from shutbox.game.tiles import Mask, mask_of, tiles_of
from shutbox.language.messages import all_of, tr
from shutbox.variants.kit import Demand, Roll, Tile
from shutbox.web.play.narration import ban_on, what_to_shut
from shutbox.web.shapes import BoxView, TileView
from shutbox.web.words import sentences


def box_view(board: Board, position: Mask, roll: Roll = (), sums: bool = True) -> BoxView:
    """Without `sums`, nothing gives the roll's total away."""
    view = BoxView(
        tiles=[_tile_view(tile) for tile in board.tiles.values()],
        open=list(tiles_of(position)),
        roll=list(roll),
        target="",
        adds_up=False,
        why={},
        misfit="",
    )
    if not roll:
        return view
    demand = board.recipe.demand(roll)
    if demand.total:
        view["adds_up"] = True
        view["target"] = str(demand.total) if sums else "?"
    if not board.moves(position, roll):
        return view
    if demand.total:
        need = (
            tr("You need {total}.", total=demand.total)
            if sums
            else tr("The dice say {working}.", working=demand.working)
        )
        view["misfit"] = sentences(tr("{sum} is {total}."), need, ban_on(board, position, roll))
    for tile in board.tiles.values():
        view["why"][str(tile.id)] = _why_not(board, position, roll, tile, sums)
    return view


def number_sentence(working: str, answer: int) -> str:
    return f"{working} = {answer}."


def _tile_view(tile: Tile) -> TileView:
    name = (
        tr("Tile {number}, back row", number=tile.number)
        if tile.row
        else tr("Tile {number}", number=tile.number)
    )
    return TileView(id=tile.id, number=tile.number, row=tile.row, cover=tile.cover, name=name)


def _why_not(board: Board, position: Mask, roll: Roll, tile: Tile, sums: bool) -> str:
    for move, reason in board.banned(position, roll).items():
        if tile.id in tiles_of(move):
            return reason
    demand, number = board.recipe.demand(roll), tile.number
    if tile.cover and position & mask_of([tile.cover]):
        return tr(
            "The {tile} is behind the {cover}, which must go too.", tile=number, cover=tile.cover
        )
    if demand.total:
        return _does_not_add_up(demand, tile, sums)
    refusal = tr("The {tile} doesn’t fit this roll.", tile=number)
    standing = {each.number for each in board.open_tiles(position)}
    if sums:
        worked = [number_sentence(*each) for each in demand.workings if each[1] in standing]
        return sentences(refusal, *worked, what_to_shut(board, position, roll))
    if questions := all_of(working for working, made in demand.workings if made in standing):
        return sentences(refusal, tr("Work out {questions}, and try again!", questions=questions))
    return sentences(refusal, tr("Try again!"))


def _does_not_add_up(demand: Demand, tile: Tile, sums: bool) -> str:
    number, short = tile.number, demand.total - tile.number
    target = demand.total if sums else demand.working
    if short < 0:
        return tr(
            "The {tile} is more than {target}. Try a smaller tile.", tile=number, target=target
        )
    if short == 0:
        return ""
    if not sums:
        return tr(
            "The {tile} is less than {target}, and no open tiles make up the rest.",
            tile=number,
            target=target,
        )
    return tr(
        "The {tile} needs {short} more to make {target}, and no other tiles give that.",
        tile=number,
        short=short,
        target=target,
    )
