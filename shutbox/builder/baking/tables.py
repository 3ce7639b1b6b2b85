"""A match's first turn as tables, for the page to play from before Python has loaded.

One `TurnTable` holds the turn part of every view on a box, and serves every match on it. A
`FirstTurn` holds the match part for one way of starting, with {name} for the first player.
`table/baked.js` joins the two.
"""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, Generic, TypedDict, TypeVar

from shutbox.analysis.winning import goal_in_force, is_deciding
from shutbox.formats.links import settings_id
from shutbox.formats.record import Action, Played, Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.game.board import Board, board_of
from shutbox.game.dice import FACES, ROLLS
from shutbox.game.rules import recipe_of
from shutbox.game.tiles import Mask, mask_of, tiles_of
from shutbox.language.messages import all_of, tr
from shutbox.variants.kit import Roll
from shutbox.web.play import narration
from shutbox.web.play.ranking import Ranking
from shutbox.web.play.skill import own_turns, perfectly_played
from shutbox.web.play.target import challenge
from shutbox.web.play.turn_part import TurnViewer
from shutbox.web.play.view import SHOW_THE_SCORE, game_view, leaves_score_to_players
from shutbox.web.shapes import MatchPart, Outlook, Pick, TileView
from shutbox.web.words import Who, cast_of

Changes = dict[str, Any]
"""Some of a view's keys, with their new values."""
_Row = TypeVar("_Row")

_MOST_POSITIONS = 1024
_EVERY_ROLL = [roll for count in ROLLS for roll in product(FACES, repeat=count)]


class BakedRoll(TypedDict):
    faces: str
    outcome: int
    """Rolls that ask for the same thing have the same number."""


class BakedWords(TypedDict):
    target: str
    adds_up: bool
    why: dict[str, str]
    misfit: str
    comment: str


class BakedMove(TypedDict):
    mask: int
    pick: Pick
    best: list[bool]


class TurnTable(TypedDict):
    tiles: list[TileView]
    rolls: dict[str, BakedRoll]
    """By their dice, such as "4,5"."""
    words: list[BakedWords]
    moves: list[BakedMove]
    outlooks: dict[str, Outlook]
    scores: dict[str, int]
    standing: dict[str, str]
    """These three are by position."""
    offers: dict[str, list[list[int]]]
    """By position, then outcome: an index into `words`, then one into `moves` for each move."""


class Stage(TypedDict):
    """How the match part changes when a turn has come to some position."""

    playing: Changes
    ended: Changes
    """It may name the {score}."""


class FirstTurn(TypedDict):
    table: str
    start: Changes
    """The first view, less its tiles. With several seats, the second row stands for the rest."""
    rolled: str
    """It names the {faces}."""
    stages: list[Stage]
    stage_at: dict[str, int]
    """By position. One that is not listed has the first stage."""


class Tables(TypedDict):
    turn_tables: dict[str, TurnTable]
    first_turns: dict[str, FirstTurn]
    """By a view's `game`."""


class _Rows(Generic[_Row]):
    """A list in which equal rows are kept once."""

    def __init__(self) -> None:
        self.rows: list[_Row] = []
        self._indexes: dict[str, int] = {}

    def index_of(self, row: _Row) -> int:
        index = self._indexes.setdefault(repr(row), len(self.rows))
        if index == len(self.rows):
            self.rows.append(row)
        return index


def can_bake(setup: Setup) -> bool:
    """A race scores other points than the box does, and a row each passes the dice mid-turn."""
    match = setup.start()
    if match.recipe.highest_wins or match.dice_will_pass:
        return False
    return not match.board.is_big and len(match.board.positions) <= _MOST_POSITIONS


def tables_for(records: Iterable[Record], whole_turn: bool = True) -> Tables:
    """For those of these unplayed matches that can be baked: every roll, or only the first."""
    tables = Tables(turn_tables={}, first_turns={})
    for record in records:
        if not can_bake(record.setup):
            continue
        shared = table_setup(record.setup)
        key = settings_id(shared)
        if key not in tables["turn_tables"]:
            tables["turn_tables"][key] = _turn_table(shared, whole_turn)
        first_turn = _first_turn(record, key, whole_turn)
        tables["first_turns"][first_turn["start"]["game"]] = first_turn
    return tables


def table_setup(setup: Setup) -> Setup:
    """Only what a turn table depends on. Its odds are for the goal of somebody playing alone."""
    goal = goal_in_force(setup._replace(seats=(Seat(),)).start(), setup.goal)
    return Setup(setup.rules, goal=goal, sums=setup.sums)


def _turn_table(setup: Setup, whole_turn: bool) -> TurnTable:
    board = board_of(setup.rules)
    viewer = TurnViewer(Ranking.of(setup.rules, setup.goal), Who("", 0), setup.sums)
    outcomes: _Rows[object] = _Rows()
    outcome_of = {roll: outcomes.index_of(_asks_for(board, roll, setup)) for roll in _EVERY_ROLL}
    roll_for = {outcome: roll for roll, outcome in outcome_of.items()}
    words: _Rows[BakedWords] = _Rows()
    moves: _Rows[BakedMove] = _Rows()
    outlooks: dict[Mask, Outlook] = {}

    def offer(position: Mask, roll: Roll) -> list[int]:
        part = viewer.after_roll(position, roll)
        said = BakedWords(
            target=part["target"],
            adds_up=part["adds_up"],
            why=part["why"],
            misfit=part["misfit"],
            comment=part["comment"],
        )
        indexes = [words.index_of(said)]
        for move in part["moves"]:
            pick, then = move["pick"], move["then"]
            outlooks[then["position"]] = then
            row = BakedMove(mask=mask_of(pick["tiles"]), pick=pick, best=move["best"])
            indexes.append(moves.index_of(row))
        return indexes

    positions = board.positions if whole_turn else [board.start]
    offers = {
        str(position): [offer(position, roll) for roll in roll_for.values()]
        for position in positions
    }
    return {
        "tiles": viewer.at_rest(board.start)["tiles"],
        "rolls": {
            ",".join(map(str, roll)): {"faces": all_of(roll), "outcome": outcome}
            for roll, outcome in outcome_of.items()
        },
        "words": words.rows,
        "moves": moves.rows,
        "outlooks": {str(position): outlooks[position] for position in sorted(outlooks)},
        "scores": {str(position): board.score(position) for position in positions},
        "standing": {str(each): narration.still_open(board, each) for each in positions},
        "offers": offers,
    }


def _asks_for(board: Board, roll: Roll, setup: Setup) -> object:
    """Two rolls for which this is equal get the same words and moves in every position."""
    demand = board.recipe.demand(roll)
    spoken = demand._replace(working="") if setup.sums else demand
    return spoken, board.candidates(roll, True), board.candidates(roll, False)


def _first_turn(record: Record, table: str, whole_turn: bool) -> FirstTurn:
    played, cast = record.played(), cast_of(record.setup.seats)
    match, setup = played.match, record.setup
    start: Changes = dict(game_view(played, 0, cast))
    del start["tiles"]
    odds: Changes = {}
    if start["help"] and is_deciding(match):
        # The table's odds are for a low score, and this turn may be played to win.
        odds = {"columns": [], "basis": "", "solving": True}
        start |= odds | {"dice": Ranking(match.board).dice(match.position)}
    stages: _Rows[Stage] = _Rows()
    stage_at = {}
    if _is_whole_match(setup) and not record.friend:
        reached = _every_position(played) if whole_turn else {match.position: played}
        for position in sorted(reached):
            stage = _stage_of_whole_match(reached[position], start)
            stage_at[str(position)] = stages.index_of(stage)
    elif setup.dice != "pad":
        playing = odds | {"under_way": True}
        stages.index_of({"playing": playing, "ended": _dead_end(played, cast[0])})
        shut = _awaiting_engine(narration.shut_the_box(cast[0]))
        stage_at["0"] = stages.index_of({"playing": playing, "ended": shut})
    return {
        "table": table,
        "start": start,
        "rolled": narration.rolled(cast[0], "{faces}"),
        "stages": stages.rows,
        "stage_at": stage_at,
    }


def _is_whole_match(setup: Setup) -> bool:
    recipe = recipe_of(setup.format)
    one_turn = len(setup.seats) == 1 and recipe.counts == "total" and recipe.rounds == 1
    return one_turn and setup.dice != "pad" and not leaves_score_to_players(setup)


def _dead_end(played: Played, who: Who) -> Changes:
    if leaves_score_to_players(played.record.setup):
        return _awaiting_engine(narration.ask_for_score(who)) | {"next_label": tr(SHOW_THE_SCORE)}
    return _awaiting_engine(narration.scored(played.match, who, "{score}"))


def _awaiting_engine(end: narration.TurnEnd) -> Changes:
    """The turn's own result. What it means for the match is for the engine to say."""
    told = {"title": end.title, "sequel": end.sentence, "awaits_engine": True}
    nothing_to_choose = {"need": "", "tip": "", "columns": [], "basis": "", "solving": False}
    return told | nothing_to_choose | {"under_way": True, "first_turn": False}


def _every_position(start: Played) -> dict[Mask, Played]:
    """One way to reach each position that play can come to."""
    board = start.match.board
    reached = {board.start: start}
    unexplored = [board.start]
    while unexplored:
        position = unexplored.pop()
        for roll in _rolls_at(board, position):
            for move in board.moves(position, roll):
                if position ^ move not in reached:
                    rolled = reached[position].then(Action("roll", roll))
                    reached[position ^ move] = rolled.then(Action("shut", tiles_of(move)))
                    unexplored.append(position ^ move)
    return reached


def _rolls_at(board: Board, position: Mask) -> list[Roll]:
    return [roll for count in board.dice(position) for roll in ROLLS[count]]


def _stage_of_whole_match(played: Played, start: Changes) -> Stage:
    """One turn alone is the whole match, so its challenge and its result are baked too."""
    if played.match.over:
        return {"playing": {}, "ended": _match_changes(played, start)}
    board, position = played.match.board, played.match.position
    playing = {"need": challenge(played, odds_ready=True), "under_way": True}
    dead_rolls = [roll for roll in _rolls_at(board, position) if not board.moves(position, roll)]
    if not dead_rolls:
        return {"playing": playing, "ended": {}}
    ended = played.then(Action("roll", dead_rolls[0]))
    return {"playing": playing, "ended": _match_changes(ended, start)}


def _match_changes(played: Played, start: Changes) -> Changes:
    """As if it had been played with no mistake. The page knows whether it was."""
    view, turns = game_view(played, 0), own_turns(played)
    view["may_be_faultless"] = start["may_be_faultless"]
    if view["result"] and turns:
        faultless = [turn._replace(events=[]) for turn in turns]
        view["result"]["skill"] = perfectly_played(played.match.rules, faultless)
    values: Mapping[str, Any] = view
    changed = {key: values[key] for key in MatchPart.__annotations__ if values[key] != start[key]}
    return changed | {"phase": view["phase"], "under_way": view["under_way"]}
