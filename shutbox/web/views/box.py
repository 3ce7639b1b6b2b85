"""The tiles and dice of one position, with what to say about each wrong tap."""

from shutbox.game.board import Board
from shutbox.game.tiles import Mask, mask_of, tiles_of
from shutbox.variants.kit import Demand, Roll, Tile, listed
from shutbox.web.narration import ban_on, what_to_shut
from shutbox.web.views.shapes import BoxView, TileView
from shutbox.web.words import capital, sentences, tile_label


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
        need = f"You need {demand.total}." if sums else f"The dice say {demand.working}."
        view["misfit"] = sentences("{sum} is {total}.", need, ban_on(board, position, roll))
    else:
        view["misfit"] = "The {tile} doesn’t go with that."
    for tile in board.tiles.values():
        view["why"][str(tile.id)] = _why_not(board, position, roll, tile, sums)
    return view


def number_sentence(working: str, answer: int) -> str:
    return f"{working} = {answer}."


def _tile_view(tile: Tile) -> TileView:
    name = f"Tile {tile.number}, back row" if tile.row else f"Tile {tile.number}"
    return TileView(id=tile.id, number=tile.number, row=tile.row, cover=tile.cover, name=name)


def _why_not(board: Board, position: Mask, roll: Roll, tile: Tile, sums: bool) -> str:
    for move, reason in board.banned(position, roll).items():
        if tile.id in tiles_of(move):
            return f"{capital(reason)}."
    demand, name = board.recipe.demand(roll), tile_label(tile)
    if tile.cover and position & mask_of([tile.cover]):
        return f"The {name} is behind the {tile.cover}, which must go too."
    if demand.total:
        return _does_not_add_up(demand, tile, sums)
    refusal = f"The {name} doesn’t fit this roll."
    if sums:
        worked = [number_sentence(*working) for working in demand.workings]
        return sentences(refusal, *worked, what_to_shut(board, position, roll))
    if demand.workings:
        questions = listed(working for working, _ in demand.workings)
        return sentences(refusal, f"Work out {questions}, and try again!")
    return sentences(refusal, "Try again!")


def _does_not_add_up(demand: Demand, tile: Tile, sums: bool) -> str:
    name, short = tile_label(tile), demand.total - tile.number
    target = demand.total if sums else demand.working
    if short < 0:
        return f"The {name} is more than {target}. Try a smaller tile."
    if short == 0:
        return ""
    if not sums:
        return f"The {name} is less than {target}, and no open tiles make up the rest."
    return f"The {name} needs {short} more to make {target}, and no other tiles give that."
