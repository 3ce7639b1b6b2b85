"""What one player has done in one match. It holds their own turns only, and it only grows."""

import re
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.untrusted import Json
from shutbox.game.rules import MOST_SEATS
from shutbox.web.rooms.dice import CHAIN_LENGTH, links_up_to, own_chain
from shutbox.web.rooms.reading import read_fields, read_list, read_number

MOST_MATCHES = 200
SEED_LINK = 1
"""Link 0 of a chain is the commitment, this one goes into the seed, and the rest are rolls."""
QUIT = "x"
_MARK = re.compile(r"([0-9]):([0-9]{1,6})")


class PlayerLog(NamedTuple):
    links: tuple[bytes, ...]
    """As much of the player's hash chain as they have revealed."""
    tokens: tuple[str, ...] = ()
    """Actions as a record writes them, but a roll says only how many dice: "r1" or "r2"."""
    proposal: str = ""
    """The id of the match that it is for, once there is one."""
    played_past: tuple[tuple[int, int], ...] = ()
    """Each seat that this player stopped waiting for, with how many tokens it had then.

    No result depends on these.
    """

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

    def extends(self, earlier: "PlayerLog") -> bool:
        return self is earlier or (
            earlier.proposal in ("", self.proposal)
            and self.links[: len(earlier.links)] == earlier.links
            and self.tokens[: len(earlier.tokens)] == earlier.tokens
            and self.played_past[: len(earlier.played_past)] == earlier.played_past
        )

    def to_json(self) -> Json:
        return {
            "depth": len(self.links) - 1,
            "link": self.links[-1].hex(),
            "tokens": " ".join(self.tokens),
            "proposal": self.proposal,
            "played_past": " ".join(f"{seat}:{count}" for seat, count in self.played_past),
        }


def read_logs(value: object) -> tuple[PlayerLog, ...]:
    fields = ("depth", "link", "tokens", "proposal", "played_past")
    logs = [read_fields(each, fields) for each in read_list(value, MOST_MATCHES)]
    depths = [read_number(log["depth"], CHAIN_LENGTH) for log in logs]
    # Checking a link takes a hash for each step of depth, so the total must be bounded too.
    if sum(depths) > 2 * CHAIN_LENGTH:
        raise ValueError("the document holds too many rolls")
    return tuple(
        (_read_log if log is logs[-1] else _read_earlier_log)(
            depth, *(str(log[name]) for name in fields[1:])
        )
        for log, depth in zip(logs, depths, strict=True)
    )


def _read_log(depth: int, link: str, tokens: str, proposal: str, played_past: str) -> PlayerLog:
    latest = bytes.fromhex(link)
    if len(latest) != 32:
        raise ValueError("a link is 32 bytes")
    marks = tuple((int(seat), int(count)) for seat, count in _MARK.findall(played_past))
    return PlayerLog(tuple(links_up_to(latest, depth)), tuple(tokens.split()), proposal, marks)


# As a rule only the last log changes from roll to roll, so the others need reading only once.
_read_earlier_log = lru_cache(maxsize=MOST_SEATS * MOST_MATCHES)(_read_log)
