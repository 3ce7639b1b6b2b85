"""The last round of a match, in which everybody plays to win and then for a low score.

It is solved backwards from the last seat. All that a seat needs to know of those before it is
the best total so far, and how many of them hold it.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from shutbox.analysis.plan import Plan
from shutbox.analysis.presolved import LAST_SEAT
from shutbox.analysis.strategy import Spread
from shutbox.game.board import board_of
from shutbox.game.dice import WAYS
from shutbox.game.match import Match
from shutbox.game.rules import MOST_SEATS, Rules

SHARES = lcm(*range(1, MOST_SEATS + 1))
"""A win in this many parts divides evenly among any number of tied seats."""
_MOST_REMEMBERED = 50_000


class Stage(NamedTuple):
    """The round as a turn begins."""

    to_beat: tuple[int, ...]
    """For each seat still to play, the score that would tie the best total so far."""
    holders: int
    """How many seats have that total."""


class Contest:
    def __init__(self, rules: Rules, shut_wins: bool) -> None:
        self._board, self._shut_wins = board_of(rules), shut_wins
        self._presolved = LAST_SEAT.get(repr(rules), {})
        self._chances: dict[Stage, tuple[Fraction, ...]] = {}
        self.plan = lru_cache(maxsize=MOST_SEATS)(self._plan)
        self.work = lru_cache(maxsize=64)(self._work)

    def stage_of(self, match: Match) -> Stage:
        standings, totals = match.standings, match.totals
        finished = [totals[seat] for seat in standings.contenders if seat not in standings.waiting]
        best = min(finished, default=totals[match.seat] + self._board.full_score + 1)
        return self.stage([best - totals[seat] for seat in standings.waiting], finished.count(best))

    def stage(self, to_beat: list[int], holders: int) -> Stage:
        """Stages that must be played alike are made equal, so that they are solved once."""
        surplus = to_beat[0] - self._board.full_score - 1 if to_beat else -1
        if surplus >= 0:
            to_beat, holders = [each - surplus for each in to_beat], 1
        return Stage(tuple(max(each, -1) for each in to_beat), holders)

    def chances(self, stage: Stage) -> tuple[Fraction, ...]:
        """Of winning: for each holder of the best total, and then for each seat still to play."""
        if stage not in self._chances:
            if len(self._chances) > _MOST_REMEMBERED:
                self._chances.clear()
            self._chances[stage] = self._solved(stage)
        return self._chances[stage]

    def unsolved_after(self, stage: Stage) -> Iterator[Stage]:
        """What this stage's plan waits for. Solve each before asking for the next."""
        for score in self._board.scores if len(stage.to_beat) > 1 else ():
            following = self._after(stage, score)
            if following not in self._chances and self._known_chance(following) is None:
                yield from self.unsolved_after(following)
                yield following

    def _work(self, stage: Stage) -> int:
        """At most how many positions must be solved for the seats after the one on turn."""
        if len(stage.to_beat) == 1 or (len(stage.to_beat) == 2 and self._presolved):
            return 0
        leads, stages = {0}, 0
        for earlier, to_beat in enumerate(stage.to_beat[:-1], 1):
            leads |= {to_beat - score for score in self._board.scores if score < to_beat}
            stages += len(leads) * earlier
        return stages * len(self._board.positions)

    def _known_chance(self, stage: Stage) -> Fraction | None:
        is_second_of_two = len(stage.to_beat) == 1 and stage.holders == 1
        known = is_second_of_two and self._presolved.get((self._shut_wins, stage.to_beat[0]))
        return Fraction(*known) if known else None

    def _after(self, stage: Stage, score: int) -> Stage:
        own, *later = stage.to_beat
        if score < own:
            return self.stage([each - (own - score) for each in later], 1)
        return self.stage(later, stage.holders + (score == own))

    def _chances_after(self, stage: Stage, score: int) -> tuple[Fraction, ...]:
        nothing = Fraction()
        if self._shut_wins and score == 0:
            return nothing, Fraction(1), *[nothing] * (len(stage.to_beat) - 1)
        held, *later = self.chances(self._after(stage, score))
        to_beat = stage.to_beat[0]
        return held if score >= to_beat else nothing, held if score <= to_beat else nothing, *later

    def _plan(self, stage: Stage) -> Plan:
        later_rolls = self._board.start.bit_count() * (len(stage.to_beat) - 1)
        certainty: int = SHARES * WAYS**later_rolls

        def losses(score: int) -> tuple[int, int]:
            return certainty - int(certainty * self._chances_after(stage, score)[1]), score

        return Plan(self._board, losses, certainty)

    def _solved(self, stage: Stage) -> tuple[Fraction, ...]:
        if not stage.to_beat:
            return (Fraction(1, stage.holders),)
        plan = self._plan(stage)
        if len(stage.to_beat) == 1:
            if (own := self._known_chance(stage)) is None:
                own = plan.value(plan.before_roll(self._board.start))
            return (1 - own) / stage.holders, own
        scores = Spread(self._board, plan.branches, WAYS).distribution
        weighted = [
            [chance * each for each in self._chances_after(stage, score)]
            for score, chance in scores.items()
        ]
        return tuple(sum(column, Fraction()) for column in zip(*weighted, strict=True))


contest_for = lru_cache(maxsize=4)(Contest)
