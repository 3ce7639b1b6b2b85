"""Dice that are fixed before a match begins: by a date, or by a friend's play."""

import re
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from shutbox.game.dice import roll_from_digest
from shutbox.variants.kit import Roll

TILE_LETTERS = "abcdefghijklmnopqrs"
HELPED = "_"
_STEP = re.compile(r"([1-6]{1,2})([a-s]*)")
_ROUND = r"(?:[1-6]{1,2}[a-s]+)*(?:[1-6]{1,2}[a-s]*)"
PLAY = re.compile(rf"{_ROUND}(?:-{_ROUND})*{HELPED}?")
"""A solo match: each roll's dice, a letter for each tile that it shut, and "-" between rounds."""


def given_roll(seed: str, round: int, number: int, count: int, known: Roll = ()) -> Roll:
    """Any die that is not `known` comes from the seed. Rounds and their rolls count from 1."""
    derived = roll_from_digest(sha256(f"{seed}|{round}|{number}".encode()).digest(), 2)
    return (*known, *derived[len(known) :])[:count]


@lru_cache(maxsize=4)
def steps_in(play: str) -> list[list[tuple[Roll, tuple[int, ...]]]]:
    """By round, each roll with the tiles that it shut."""
    return [
        [
            (tuple(map(int, dice)), tuple(TILE_LETTERS.index(each) + 1 for each in letters))
            for dice, letters in _STEP.findall(round)
        ]
        for round in play.split("-")
    ]


class Friend(NamedTuple):
    """The other side of a challenge."""

    name: str
    play: str
    answered: bool
    """Whether they played second, on the dice of the match that holds this."""

    @property
    def had_help(self) -> bool:
        return self.play.endswith(HELPED)

    def roll(self, round: int, number: int, count: int = 2) -> Roll:
        rolls = [roll for steps in steps_in(self.play)[round - 1 : round] for roll, _ in steps]
        known = rolls[number - 1] if number <= len(rolls) else ()
        return given_roll(f"shutbox challenge|{self.play}", round, number, count, known)
