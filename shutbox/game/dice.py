"""The rolls that one die or two can give."""

from shutbox.variants.kit import Roll

FACES = range(1, 7)
HIGHEST_TOTAL = 12
WAYS = 36
"""Chances are counted in 36ths, for one die as for two."""

ROLLS: dict[int, dict[Roll, int]] = {
    1: {(face,): 6 for face in FACES},
    2: {(low, high): 1 if low == high else 2 for low in FACES for high in range(low, 7)},
}
"""For each number of dice: its distinct rolls, and the ways in 36 to get each."""


def roll_from_digest(digest: bytes, count: int) -> Roll:
    """One die takes the first of the pair."""
    # A 256-bit number modulo 36 is uneven by less than one part in 2**250.
    first, second = divmod(int.from_bytes(digest) % WAYS, 6)
    return (first + 1, second + 1)[:count]
