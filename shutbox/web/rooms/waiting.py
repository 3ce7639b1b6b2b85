"""Who is being waited for, and for how long. Each browser times this by its own clock."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

NOTICE_SECONDS = 10
"""Until the others are told who they are waiting for."""
WARNING_SECONDS = 30
"""Until a player who is here is told that the others are waiting."""
SLOW_SECONDS = 60
"""Until the others may go on without someone who is here."""
AWAY_SECONDS = 20
"""Until the others may go on without someone who is away."""
LONE_VOTE_SECONDS = 30
"""Until a vote that nobody has seconded is enough."""


class Timers:
    """Times how long each named fact has been true, counting only while `here` is known.

    A fact that is not asked about during a step is forgotten, so its timer starts again.
    """

    def __init__(self, now: float, here: Collection[str] | None, since: Mapping[str, float]):
        self.now = now
        self.here = here
        """None while this browser cannot tell: it has no relay, or is hidden."""
        self.since: dict[str, float] = {}
        """When each fact began, for the next step."""
        self.due: float | None = None
        """The next time at which an answer changes."""
        self._earlier = since

    def is_here(self, player: str) -> bool:
        return self.here is None or player in self.here

    def lasted(self, fact: str, seconds: float) -> bool:
        if self.here is None:
            return False
        # If the device's clock has been put back, a fact would seem to begin in the future.
        began = min(self._earlier.get(fact, self.now), self.now)
        self.since[fact] = began
        if self.now >= began + seconds:
            return True
        self.wake_at(began + seconds)
        return False

    def has_just_begun(self, fact: str) -> bool:
        self.since[fact] = self._earlier.get(fact, self.now)
        return fact not in self._earlier

    def has_been_away(self, player: str, seconds: float = AWAY_SECONDS) -> bool:
        return not self.is_here(player) and self.lasted(f"away {player}", seconds)

    def wake_at(self, time: float) -> None:
        if self.due is None or time < self.due:
            self.due = time


class Wait(NamedTuple):
    awaited: Mapping[str, str]
    """For each awaited player, the text of a vote against them: the place, and their serial.

    Anything that they do changes the serial, which voids the votes and restarts the timers.
    """
    voters: tuple[str, ...]
    voted: frozenset[str]
    """The voters who have voted against all of the awaited players."""
    votes_needed: int
    removes: bool
    """Whether going on removes them from this match. If not, it starts another without them."""

    @property
    def vote_texts(self) -> list[str]:
        return list(self.awaited.values())

    @property
    def key(self) -> str:
        return " ".join(self.vote_texts)

    def has_lasted(self, timers: Timers, player: str, seconds: float) -> bool:
        return timers.lasted(f"wait {self.awaited[player]} {timers.is_here(player)}", seconds)

    def is_overdue(self, timers: Timers) -> bool:
        # Every player is asked about, even after one is found in time, to keep all timers running.
        overdue = []
        for player in self.awaited:
            limit = SLOW_SECONDS if timers.is_here(player) else AWAY_SECONDS
            overdue.append(self.has_lasted(timers, player, limit))
        return all(overdue)

    def can_vote(self, timers: Timers, voter: str) -> bool:
        return self.is_overdue(timers) and voter in self.voters and voter not in self.voted

    def is_carried(self, timers: Timers) -> bool:
        if not self.voted:
            return False
        long_unseconded = timers.lasted(f"voted {self.key}", LONE_VOTE_SECONDS)
        return long_unseconded or len(self.voted) >= self.votes_needed


def votes_needed(players: int) -> int:
    """One player alone does not remove another from a big match."""
    return 1 if players <= 3 else 2
