"""What one player has done in one match."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.untrusted import Json, require_fields
from shutbox.game.rules import MOST_SEATS
from shutbox.web.rooms.dice import CHAIN_LENGTH, links_up_to, own_chain
from shutbox.web.rooms.reading import LARGEST_DOCUMENT, read_list, read_number, read_texts

MOST_MATCHES = 200
SEED_LINK = 1
"""Link 0 of a chain is the commitment, this one goes into the seed, and the rest are rolls."""
_ENTRY = re.compile(r"([0-9]{1,7}) ([0-9a-z]{1,8}) ([0-9a-z+*]{1,40})")


class Place(NamedTuple):
    """A point in a match: a number that grows with each action, and a hash of them all."""

    number: int
    hash: str


BEFORE_START = Place(0, "open")


class Entry(NamedTuple):
    place: Place
    token: str


class PlayerLog(NamedTuple):
    links: tuple[bytes, ...]
    """As much of the player's hash chain as they have revealed."""
    entries: tuple[Entry, ...] = ()
    proposal: str = ""
    """The id of the match that it is for, once there is one. Protocol 1 has no proposals."""

    @classmethod
    def committed(cls, secret: str, index: int) -> "PlayerLog":
        """A new log. `index` is its position in the player's document."""
        return cls((own_chain(secret, index)[0],))

    @property
    def commitment(self) -> str:
        return self.links[0].hex()

    @property
    def has_revealed(self) -> bool:
        return len(self.links) > SEED_LINK

    def revealed(self, secret: str, index: int, depth: int) -> "PlayerLog":
        count = max(depth + 1, len(self.links))
        return self._replace(links=tuple(own_chain(secret, index)[:count]))

    def with_entry(self, place: Place, token: str) -> "PlayerLog":
        return self._replace(entries=(*self.entries, Entry(place, token)))

    def extends(self, earlier: "PlayerLog") -> bool:
        return self is earlier or (
            earlier.proposal in ("", self.proposal)
            and self.links[: len(earlier.links)] == earlier.links
            and self.entries[: len(earlier.entries)] == earlier.entries
        )

    def to_json(self) -> Json:
        data: Json = {
            "depth": len(self.links) - 1,
            "link": self.links[-1].hex(),
            "log": [f"{place.number} {place.hash} {token}" for place, token in self.entries],
        }
        if self.proposal:
            data["deal"] = self.proposal
        return data


def logs_extend(logs: Sequence[PlayerLog], earlier: Sequence[PlayerLog]) -> bool:
    return len(logs) >= len(earlier) and all(map(PlayerLog.extends, logs, earlier))


def with_log(logs: Sequence[PlayerLog], index: int, log: PlayerLog) -> tuple[PlayerLog, ...]:
    return (*logs[:index], log, *logs[index + 1 :])


class _WrittenLog(NamedTuple):
    """A log as a document holds it, with only the latest link."""

    depth: int
    link: str
    lines: tuple[str, ...]
    proposal: str


def read_logs(value: object, optional_fields: tuple[str, ...] = ()) -> tuple[PlayerLog, ...]:
    written = []
    for each in read_list(value, MOST_MATCHES):
        data = require_fields("a log", each, ("depth", "link", "log"), optional_fields)
        depth = read_number(data["depth"], CHAIN_LENGTH)
        lines = read_texts(data["log"], LARGEST_DOCUMENT)
        written.append(_WrittenLog(depth, str(data["link"]), lines, str(data.get("deal", ""))))
    # Checking a link takes a hash for each step of depth, so the total must be bounded too.
    if sum(each.depth for each in written) > 2 * CHAIN_LENGTH:
        raise ValueError("the document holds too many rolls")
    if not written:
        return ()
    *earlier, latest = written
    return (*map(_read_earlier_log, earlier), _read_log(latest))


def _read_log(written: _WrittenLog) -> PlayerLog:
    link = bytes.fromhex(written.link)
    if len(link) != 32:
        raise ValueError("a link is 32 bytes")
    entries = []
    for line in written.lines:
        found = _ENTRY.fullmatch(line)
        if not found:
            raise ValueError("a log entry is malformed")
        entries.append(Entry(Place(int(found[1]), found[2]), found[3]))
    return PlayerLog(tuple(links_up_to(link, written.depth)), tuple(entries), written.proposal)


# Only a document's last log changes from roll to roll, so the others need reading only once.
_read_earlier_log = lru_cache(maxsize=MOST_SEATS * MOST_MATCHES)(_read_log)
