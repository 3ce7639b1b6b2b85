"""Dice that nobody chooses: each player's committed hash chain, mixed with the match's seed."""

from functools import lru_cache
from hashlib import sha256

from shutbox.game.dice import roll_from_digest
from shutbox.variants.kit import Roll

CHAIN_LENGTH = 16_384
"""The most rolls that one player can make in one match."""


def digest(*parts: object) -> bytes:
    return sha256("|".join(map(str, parts)).encode()).digest()


@lru_cache(maxsize=2)
def own_chain(secret: str, log_index: int) -> list[bytes]:
    """A player's links, in the order of revealing. Link 0 is the commitment."""
    return links_up_to(digest("chain", secret, log_index), CHAIN_LENGTH)


def links_up_to(link: bytes, depth: int) -> list[bytes]:
    """Each link is the hash of the next, so the latest one proves all the earlier ones."""
    links = [link]
    for _ in range(depth):
        links.append(sha256(links[-1]).digest())
    return links[::-1]


def roll_from(seed: str, link: bytes, count: int) -> Roll:
    return roll_from_digest(digest("roll", seed, link.hex()), count)
