"""Backward induction over every position, in exact integers.

A goal gives each final score a loss, and a tie loss that decides between equal losses. Both are
multiplied by 36 for each tile, so that averaging over a roll never leaves a remainder. They are
then packed into one integer, the cost: `loss * radix + tie loss`, where the radix is above any tie
loss. Comparing two costs thus compares the losses first, and averaging costs averages both parts.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction

from shutbox.game.board import Board
from shutbox.game.dice import ROLLS, WAYS
from shutbox.game.tiles import Mask
from shutbox.variants.kit import Roll

Cost = int


class Plan:
    """Best play for one goal. It is solved when first asked, or bit by bit through `advance`.

    `losses` gives a score's loss, and a tie loss no greater than the worst score. With `certainty`,
    a loss is a chance of failing, counted in parts of `certainty`, and `value` reports the chance
    of succeeding. Without it, a loss is a score.
    """

    def __init__(
        self, board: Board, losses: Callable[[int], tuple[int, int]], certainty: int | None = None
    ) -> None:
        self.board = board
        self._losses = losses
        self._certainty = certainty
        self._scale: int = WAYS ** board.start.bit_count()
        self._radix: int = board.full_score * self._scale + 1
        self._finals: dict[int, Cost] = {}
        self._solved = 0
        """How many of the board's positions."""
        self._costs: list[Cost] = [0] * (board.start + 1)
        """By position."""
        self._best_dice: dict[Mask, int] = {}

    @property
    def progress(self) -> float:
        return self._solved / len(self.board.positions) if self._solved else 0

    def advance(self, count: int) -> None:
        """Solve this many more positions. All that a position leads to comes before it."""
        board, costs, first = self.board, self._costs, self._solved
        positions = board.positions[first : first + count]
        for position in positions:
            stuck = self.final(board.score(position))
            best_total = stuck * WAYS
            for dice in board.dice(position):
                total = 0
                for candidates, ways in board.outcomes(position, dice):
                    best = stuck  # Any move does better, as it lowers the score.
                    for involved, move in candidates:
                        if position & involved == move and (cost := costs[position ^ move]) < best:
                            best = cost
                    total += ways * best
                if total < best_total or position not in self._best_dice:
                    best_total, self._best_dice[position] = total, dice
            costs[position] = best_total // WAYS
        # Set last, so that two threads which solve at once only repeat each other's work.
        self._solved = first + len(positions)

    def final(self, score: int) -> Cost:
        """The cost of ending the turn on a score."""
        if score not in self._finals:
            loss, tie_loss = self._losses(score)
            self._finals[score] = (loss * self._radix + tie_loss) * self._scale
        return self._finals[score]

    def before_roll(self, position: Mask) -> Cost:
        """The mean cost of a position under best play."""
        if self._solved < len(self.board.positions):
            self.advance(len(self.board.positions))
        return self._costs[position]

    def after_roll(self, position: Mask, roll: Roll) -> Cost:
        costs = [self.before_roll(position ^ move) for move in self.board.moves(position, roll)]
        return min(costs) if costs else self.final(self.board.score(position))

    def move_costs(self, position: Mask, roll: Roll) -> dict[Mask, Cost]:
        """Every legal move, best first."""
        moves = self.board.moves(position, roll)
        return _best_first({move: self.before_roll(position ^ move) for move in moves})

    def dice_costs(self, position: Mask) -> dict[int, Cost]:
        """Every allowed number of dice, best first. Empty once the box is shut."""
        counts = self.board.dice(position)
        if len(counts) == 1:
            return {counts[0]: self.before_roll(position)}
        return _best_first({count: self._rolling(position, count) for count in counts})

    def costs(self, position: Mask, roll: Roll) -> dict[int, Cost]:
        """Of the moves for a roll or, with no roll, of the numbers of dice. Best first."""
        return self.move_costs(position, roll) if roll else self.dice_costs(position)

    def values(self, position: Mask, roll: Roll) -> dict[int, Fraction]:
        """The same as `costs`, in the goal's own unit."""
        return {answer: self.value(cost) for answer, cost in self.costs(position, roll).items()}

    def best_answer(self, position: Mask, roll: Roll) -> int:
        """The best move (0 for a dead roll) or, with no roll, the best number of dice."""
        return next(iter(self.costs(position, roll)), 0)

    def branches(self, position: Mask) -> Iterator[tuple[Mask, int]]:
        """What best play shuts next (0 for a dead roll), with the ways in 36 of each."""
        self.before_roll(position)
        costs, stuck = self._costs, self.final(self.board.score(position))
        for candidates, ways in self.board.outcomes(position, self._best_dice[position]):
            best_move, best = 0, stuck
            for involved, move in candidates:
                if position & involved == move and (cost := costs[position ^ move]) < best:
                    best_move, best = move, cost
            yield best_move, ways

    def value(self, cost: Cost) -> Fraction:
        """A cost in the goal's own unit: a mean score, or a chance of success."""
        loss = Fraction(cost // self._radix, self._scale)
        return loss if self._certainty is None else 1 - loss / self._certainty

    def tie_loss(self, cost: Cost) -> Fraction:
        return Fraction(cost % self._radix, self._scale)

    def equal(self, one: Cost, other: Cost) -> bool:
        """Whether two costs have the same `value`."""
        return one // self._radix == other // self._radix

    def _rolling(self, position: Mask, count: int) -> Cost:
        rolls = ROLLS[count].items()
        return sum(ways * self.after_roll(position, roll) for roll, ways in rolls) // WAYS


def _best_first(costs: dict[int, Cost]) -> dict[int, Cost]:
    return dict(sorted(costs.items(), key=lambda item: item[1]))
