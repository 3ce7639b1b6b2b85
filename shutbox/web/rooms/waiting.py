"""Who is being waited for, and for how long. Each browser times this by its own clock."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

NOTICE_SECONDS = 10
"""Until the others are told who they are waiting for."""
SLOW_SECONDS = 45
"""Until the others may go on without someone who is here."""
AWAY_SECONDS = 20
"""Until the others may go on without someone who is away."""


class Timers:
    """Times how long each named fact has been true.

    A fact that is not asked about during a step is forgotten, so its timer starts again.
    """

    def __init__(self, now: float, here: Collection[str] | None, since: Mapping[str, float]):
        self.now = now
        self.here = here
        """None while this browser has no relay."""
        self.since: dict[str, float] = {}
        """When each fact began, for the next step."""
        self.due: float | None = None
        """The next time at which an answer changes."""
        self._earlier = since

    def is_here(self, player: str) -> bool:
        return self.here is None or player in self.here

    def lasted(self, fact: str, seconds: float) -> bool:
        # If the device's clock has been put back, a fact would seem to begin in the future.
        self.since[fact] = began = min(self._earlier.get(fact, self.now), self.now)
        if self.now >= began + seconds:
            return True
        self.due = min(self.due or began + seconds, began + seconds)
        return False

    def has_been_away(self, player: str, seconds: float = AWAY_SECONDS) -> bool:
        return not self.is_here(player) and self.lasted(f"away {player}", seconds)


class Wait(NamedTuple):
    awaited: tuple[str, ...]
    key: str
    """It changes when the wait is over, so that a stale tap never counts in a later one."""
    in_own_match: bool
    """Whether going on means playing on. If not, it means starting a match without them."""

    def is_noticed(self, timers: Timers) -> bool:
        return timers.lasted(self.key, NOTICE_SECONDS)

    def is_overdue(self, timers: Timers) -> bool:
        anyone_is_here = any(map(timers.is_here, self.awaited))
        return timers.lasted(self.key, SLOW_SECONDS if anyone_is_here else AWAY_SECONDS)
