"""Long lists are sent to the engine in batches, so that the player's own match never waits long."""

from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import TypeVar

_MOMENT_SECONDS = 0.05
_Item = TypeVar("_Item")


def for_a_moment(items: Sequence[_Item]) -> Iterator[_Item]:
    """Yields at least the first, and stops once time is up. The page sends the rest again."""
    deadline = perf_counter() + _MOMENT_SECONDS
    for item in items:
        yield item
        if perf_counter() > deadline:
            return
