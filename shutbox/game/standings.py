"""Who is on turn, who is still in and who has won, from one finished turn to the next."""

from collections.abc import Sequence
from typing import NamedTuple

from shutbox.game.tiles import Mask
from shutbox.variants.kit import MatchRecipe, Roll, RoundEnd


class Step(NamedTuple):
    """One roll. `move` is 0 until tiles are shut, and stays 0 for a dead roll."""

    open_tiles: Mask
    roll: Roll
    move: Mask


class Turn(NamedTuple):
    """A finished turn. One from the score pad has a score, but no steps or tiles."""

    seat: int
    round: int
    score: int
    steps: tuple[Step, ...] = ()
    left_open: Mask = 0


class Standings(NamedTuple):
    """It holds only the present round, so an action costs the same however long the match."""

    totals: tuple[int, ...]
    banked: tuple[int, ...]
    """The totals when this round began."""
    contenders: tuple[int, ...]
    """The seats that can still win."""
    waiting: tuple[int, ...]
    """The seats yet to finish this round, starting with the one on turn."""
    this_round: tuple[Turn, ...] = ()
    last: Turn | None = None
    turn_count: int = 0
    round: int = 1
    first_tie_break: int | None = None
    """The number of the first round that was played to break a tie."""
    departed: tuple[int, ...] = ()
    winner: int | None = None

    @classmethod
    def at_start(cls, seat_count: int) -> "Standings":
        seats, zeros = tuple(range(seat_count)), (0,) * seat_count
        return cls(totals=zeros, banked=zeros, contenders=seats, waiting=seats)

    @property
    def over(self) -> bool:
        return not self.waiting

    def after_turn(self, recipe: MatchRecipe, full_score: int, turn: Turn) -> "Standings":
        turns = (*self.this_round, turn)
        totals = list(self.banked)
        for seat, points in points_by_seat(recipe, full_score, turns).items():
            totals[seat] += points
        scored = self._replace(
            totals=tuple(totals),
            waiting=self.waiting[1:],
            this_round=turns,
            last=turn,
            turn_count=self.turn_count + 1,
        )
        if recipe.shut_wins and turn.score == 0:
            return scored._replace(waiting=(), winner=turn.seat)
        return scored if scored.waiting else scored._end_round(recipe)

    def after_passing(self) -> "Standings":
        return self._replace(waiting=(*self.waiting[1:], self.waiting[0]))

    def after_leaving(self, recipe: MatchRecipe, leaver: int) -> "Standings":
        left = self._replace(
            contenders=tuple(seat for seat in self.contenders if seat != leaver),
            waiting=tuple(seat for seat in self.waiting if seat != leaver),
            departed=(*self.departed, leaver),
        )
        if left.contenders and not left.waiting:
            return left._end_round(recipe)
        return left

    def playing_on(self, recipe: MatchRecipe) -> tuple[int, ...]:
        """Who would play another round if this one ended now, a tie-break aside."""
        if self.first_tie_break:
            return ()
        totals = {seat: self.totals[seat] for seat in self.contenders}
        return tuple(recipe.playing_on(RoundEnd(self.round, totals, recipe.rounds, recipe.limit)))

    def _end_round(self, recipe: MatchRecipe) -> "Standings":
        seats = self.playing_on(recipe)
        had_rivals = len(self.totals) > 1
        if recipe.last_one_wins and had_rivals and len(seats) == 1:
            return self._replace(contenders=seats, winner=seats[0])
        return self._next_round(seats) if seats else self._best_wins(recipe)

    def _best_wins(self, recipe: MatchRecipe) -> "Standings":
        totals = [self.totals[seat] for seat in self.contenders]
        best = max(totals) if recipe.highest_wins else min(totals)
        leaders = tuple(seat for seat in self.contenders if self.totals[seat] == best)
        if len(leaders) > 1:
            first_tie_break = self.first_tie_break or self.round + 1
            return self._next_round(leaders)._replace(first_tie_break=first_tie_break)
        still_in = leaders if recipe.last_one_wins else self.contenders
        return self._replace(contenders=still_in, winner=leaders[0])

    def _next_round(self, seats: tuple[int, ...]) -> "Standings":
        return self._replace(
            round=self.round + 1, banked=self.totals, this_round=(), contenders=seats, waiting=seats
        )


def points_by_seat(recipe: MatchRecipe, full_score: int, turns: Sequence[Turn]) -> dict[int, int]:
    """What the turns of one round add to the totals."""
    points = recipe.points([turn.score for turn in turns], full_score)
    return {turn.seat: each for turn, each in zip(turns, points, strict=True)}
