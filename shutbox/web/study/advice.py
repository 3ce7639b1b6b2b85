"""The advisor's answer to what has been entered."""

from typing import TypedDict

from shutbox.formats.links import rules_from
from shutbox.game.board import Board, board_of
from shutbox.game.tiles import Mask, mask_of, tiles_of
from shutbox.language.messages import all_of, tr
from shutbox.variants.kit import Roll
from shutbox.web.play.box import box_view
from shutbox.web.play.narration import then_roll, why_dead
from shutbox.web.play.ranking import Ranking
from shutbox.web.setup.settings import Form
from shutbox.web.shapes import DiceOption, TileView
from shutbox.web.study.advisor_input import AdvisorInput
from shutbox.web.study.chosen import basis_of, goal_of, is_solved, query_from
from shutbox.web.study.form import form_of
from shutbox.web.study.positions import dice_in, position_fields, roll_from
from shutbox.web.words import move_label, sentences


class RankedMove(TypedDict):
    tiles: list[int]
    label: str
    odds: list[str]
    best: list[bool]


class Advice(TypedDict):
    entry: AdvisorInput
    query: str
    form: Form
    tiles: list[TileView]
    faces: list[int]
    """The dice that were entered. A bare total has none."""
    may_be_one_die: bool
    """The die that waits for a partner could be the whole roll."""
    solving: bool
    """The odds are still to come: ask for `advisor.solve_more` until it returns 1."""
    problem: str
    warning: str
    answer: str
    basis: str
    columns: list[str]
    moves: list[RankedMove]
    dice: list[DiceOption]
    dice_heading: str


def advice_view(entry: AdvisorInput, problem: str = "", warning: str = "") -> Advice:
    """With a `problem`, the box is drawn but nothing is advised."""
    chosen, first_die = entry["chosen"], entry["first_die"]
    rules, goal, position = rules_from(chosen), goal_of(chosen), mask_of(entry["open"])
    board = board_of(rules)
    try:
        numbers = dice_in(entry["roll"])
        roll = roll_from(board, position, numbers)
    except ValueError:
        numbers, roll = [], ()
        refusal = tr("The roll “{typed}” can’t be used.", typed=entry["roll"].strip()[:40])
        problem = problem or sentences(refusal, _how_to_type_a_roll(board, position))
    view = Advice(
        entry=entry,
        query=query_from(position_fields(position, numbers if roll else ()) | chosen),
        form=form_of(chosen),
        tiles=box_view(board, position)["tiles"],
        faces=_faces(first_die, numbers, roll),
        may_be_one_die=bool(first_die) and 1 in board.dice(position),
        solving=not is_solved(rules),
        problem=problem,
        warning=warning,
        answer="",
        basis=basis_of(chosen),
        columns=[],
        moves=[],
        dice=[],
        dice_heading=tr("Next roll"),
    )
    if not problem:
        if not view["solving"]:
            _rank(view, Ranking.of(rules, goal), position, roll)
        view["answer"] = _answer(view, board, position, roll)
    return view


def _how_to_type_a_roll(board: Board, position: Mask) -> str:
    counts = board.dice(position)
    if counts == (1,):
        return tr("The rules call for one die here, so type a number from 1 to 6.")
    if 1 in counts:
        return tr("Type one die or two, each from 1 to 6, like 5 or 3,4.")
    return tr("The rules call for two dice here, so type both, each from 1 to 6, like 3,4.")


def _faces(first_die: int, numbers: list[int], roll: Roll) -> list[int]:
    if first_die:
        return [first_die]
    is_a_bare_total = len(numbers) != len(roll)
    return [] if is_a_bare_total else list(roll)


def _ranked_moves(ranking: Ranking, position: Mask, roll: Roll) -> list[RankedMove]:
    return [
        RankedMove(
            tiles=[*tiles_of(move)], label=move_label(ranking.board, move), odds=odds, best=best
        )
        for move, (odds, best) in ranking.moves(position, roll).items()
    ]


def _rank(view: Advice, ranking: Ranking, position: Mask, roll: Roll) -> None:
    view["columns"] = ranking.columns
    if not roll:
        view["dice"] = ranking.dice(position)
    elif moves := _ranked_moves(ranking, position, roll):
        view["moves"] = moves
        view["dice"] = ranking.dice(position ^ mask_of(moves[0]["tiles"]))
        view["dice_heading"] = tr("After {move}", move=moves[0]["label"])


def _answer(view: Advice, board: Board, position: Mask, roll: Roll) -> str:
    if not position:
        return tr("Every tile is down: the box is shut.")
    if first_die := view["entry"]["first_die"]:
        return tr("That’s a {first_die}. What does the other die show?", first_die=first_die)
    if roll and not board.moves(position, roll):
        ending = tr("The turn ends with a score of {score}.", score=board.score(position))
        return sentences(why_dead(board, position, roll), ending)
    if view["solving"]:
        return tr("This is a big box, so the odds take a moment.")
    dice = view["dice"]
    rolls_one = bool(dice) and dice[0]["count"] == 1
    if not roll and rolls_one:
        return tr("Roll one die, then tap in what you get.")
    if not roll:
        return tr("Roll two dice, then tap in what you get.")
    shown = sum(roll) if board.recipe.adds_the_dice else all_of(roll)
    move = tr("With a roll of {roll}, shut {tiles}.", roll=shown, tiles=view["moves"][0]["label"])
    return sentences(move, then_roll(dice[0]["count"]) if dice else tr("That shuts the box!"))
