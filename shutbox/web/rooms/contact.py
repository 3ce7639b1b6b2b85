"""Whether this browser can be sure that it has all that another player has published.

A relay may lose a room, and with it moves that this browser never saw. So browsers leave a marker
on each relay, which is lost whenever the room is. If a marker that was there when a player was
last seen is there still, that relay holds all that they have sent since.
"""

from collections.abc import Collection, Sequence
from typing import TypedDict

_MOST_MARKERS = 32


class RelayReport(TypedDict):
    """What one connected relay says."""

    markers: list[str]
    here: list[str]
    has_own_document: bool
    """Whether it has sent back this player's newest document."""


class StoredContact(TypedDict):
    """What the page keeps for the engine, from step to step and across reloads."""

    on_arrival: list[str] | None
    """The first markers that this browser saw. They count for a player it has never seen."""
    seen_with: dict[str, list[str]]
    """For each player, the markers of the relays that they have been seen on."""
    unconfirmed: str
    """The id of a match that this player went on with while out of contact with another."""


class Contact:
    def __init__(self, stored: StoredContact, relays: Sequence[RelayReport]) -> None:
        self.here = {player for relay in relays for player in relay["here"]}
        self.is_connected = bool(relays)
        self.is_delivered = any(relay["has_own_document"] for relay in relays)
        self.unconfirmed = stored["unconfirmed"]
        self._markers = {marker for relay in relays for marker in relay["markers"]}
        self._on_arrival = stored["on_arrival"]
        if self._on_arrival is None and self._markers:
            self._on_arrival = sorted(self._markers)[:_MOST_MARKERS]
        self._seen_with = dict(stored["seen_with"])
        for relay in relays:
            for player in relay["here"]:
                newest_first = dict.fromkeys([*relay["markers"], *self._seen_with.get(player, ())])
                self._seen_with[player] = list(newest_first)[:_MOST_MARKERS]

    def is_lost_with(self, player: str) -> bool:
        if player in self.here:
            return False
        markers = self._seen_with.get(player) or self._on_arrival or ()
        return self._markers.isdisjoint(markers)

    def to_json(self, players: Collection[str]) -> StoredContact:
        seen_with = {each: self._seen_with[each] for each in players if each in self._seen_with}
        return StoredContact(
            on_arrival=self._on_arrival, seen_with=seen_with, unconfirmed=self.unconfirmed
        )
