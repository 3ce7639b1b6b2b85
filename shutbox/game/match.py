"""A match as an immutable value. Every action is checked here and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shutbox.game.board import Board, board_of
from shutbox.game.referee import IllegalMove, checked_roll, checked_tiles, why_not_move
from shutbox.game.rules import MOST_ON_THE_PAD, Format, Rules, recipe_of, values_of
from shutbox.game.standings import Standings, Step, Turn
from shutbox.game.tiles import Mask, Tiles, tiles_of
from shutbox.language.messages import Explained, all_of
from shutbox.variants.kit import MatchRecipe, Roll, quoted


class Side(NamedTuple):
    """One seat's tiles in this round, and the rolls of its unfinished turn."""

    position: Mask
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Match:
    """Begin with `Match.start`. Each action returns a new match."""

    rules: Rules
    format: Format
    names: tuple[str, ...]
    standings: Standings
    sides: tuple[Side, ...]

    @classmethod
    def start(cls, rules: Rules, format: Format, names: Sequence[str]) -> "Match":
        if not isinstance(rules, Rules) or not isinstance(format, Format):
            raise ValueError("a match starts from a Rules, a Format and a list of names")
        if isinstance(names, str) or not all(isinstance(name, str) for name in names):
            raise ValueError(f"names must be a list of strings, one for each seat, not {names!r}")
        if not 1 <= len(names) <= MOST_ON_THE_PAD:
            raise ValueError(f"a match has 1 to {MOST_ON_THE_PAD} seats, not {len(names)}")
        if reason := recipe_of(format).unsuited(values_of(rules)):
            raise Explained(reason)
        sides = (Side(board_of(rules).start),) * len(names)
        return cls(rules, format, tuple(names), Standings.at_start(len(names)), sides)

    @property
    def board(self) -> Board:
        return board_of(self.rules)

    @property
    def recipe(self) -> MatchRecipe:
        return recipe_of(self.format)

    @property
    def seat(self) -> int:
        """The seat on turn or, once the match is over, the last that finished a turn."""
        if self.standings.waiting:
            return self.standings.waiting[0]
        return self.standings.last.seat if self.standings.last else 0

    @property
    def position(self) -> Mask:
        return self.sides[self.seat].position

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.sides[self.seat].steps

    @property
    def open_tiles(self) -> Tiles:
        return frozenset(tiles_of(self.position))

    @property
    def totals(self) -> tuple[int, ...]:
        return self.standings.totals

    @property
    def over(self) -> bool:
        return self.standings.over

    @property
    def winner(self) -> int | None:
        return self.standings.winner

    @property
    def unplayed_roll(self) -> Roll:
        """The roll that is waiting for a move, or () if the next action is a roll."""
        steps = self.steps
        return steps[-1].roll if steps and not steps[-1].move else ()

    @property
    def dice_will_pass(self) -> bool:
        """Whether the roll after this seat's move is somebody else's."""
        return self.recipe.passes_each_roll and len(self.standings.waiting) > 1

    def roll(self, *dice: int) -> "Match":
        """Take a roll of one die or two. A roll with no legal move ends the turn."""
        position, steps = self._side_on_turn()
        if steps and not steps[-1].move:
            raise IllegalMove(f"shut tiles for the roll of {all_of(steps[-1].roll)} first")
        board = self.board
        roll = checked_roll(board, position, dice)
        side = Side(position, (*steps, Step(position, roll, 0)))
        if not board.moves(position, roll):
            return self._end(side)
        return self._with(self.standings, side)

    def shut(self, *tiles: int) -> "Match":
        """Shut tiles for the last roll. Shutting the last tile ends the turn."""
        position, steps = self._side_on_turn()
        if not steps or steps[-1].move:
            raise IllegalMove("roll before shutting tiles")
        board, roll = self.board, steps[-1].roll
        move = checked_tiles(board, tiles)
        if move not in board.moves(position, roll):
            raise IllegalMove(why_not_move(board, position, roll, move))
        side = Side(position ^ move, (*steps[:-1], Step(position, roll, move)))
        if not side.position:
            return self._end(side)
        standings = self.standings.after_passing() if self.dice_will_pass else self.standings
        return self._with(standings, side)

    def write_down(self, score: int) -> "Match":
        """A whole turn that was played on a real box, known only by its score."""
        side = self._side_on_turn()
        if side.steps:
            raise IllegalMove("this turn has begun, so it must be played out")
        if type(score) is not int or score not in self.board.scores:
            raise IllegalMove(f"no tiles on this box score {quoted(score)}")
        return self._with(self.after_turn(Turn(self.seat, self.standings.round, score)), side)

    def leave(self, seat: int | None = None) -> "Match":
        """A seat, by default the one on turn, leaves. Its unfinished turn does not count."""
        side = self._side_on_turn()
        leaver = self.seat if seat is None else seat
        if leaver not in range(len(self.names)) or leaver in self.standings.departed:
            raise IllegalMove("that seat is not in the match")
        left = self._with(self.standings.after_leaving(self.recipe, leaver), side)
        sides = list(left.sides)
        sides[leaver] = Side(sides[leaver].position)
        return Match(self.rules, self.format, self.names, left.standings, tuple(sides))

    def after_turn(self, turn: Turn) -> Standings:
        return self.standings.after_turn(self.recipe, self.board.full_score, turn)

    def _side_on_turn(self) -> Side:
        if not self.standings.waiting:
            raise IllegalMove("the match is over")
        return self.sides[self.standings.waiting[0]]

    def _end(self, side: Side) -> "Match":
        score = self.board.score(side.position)
        turn = Turn(self.seat, self.standings.round, score, side.steps, side.position)
        return self._with(self.after_turn(turn), Side(side.position))

    def _with(self, standings: Standings, side: Side) -> "Match":
        """`side` replaces that of the seat on turn, unless a new round opens every tile."""
        if standings.round == self.standings.round:
            seat = self.standings.waiting[0]
            sides = (*self.sides[:seat], side, *self.sides[seat + 1 :])
        else:
            sides = (Side(self.board.start),) * len(self.sides)
        return Match(self.rules, self.format, self.names, standings, sides)
