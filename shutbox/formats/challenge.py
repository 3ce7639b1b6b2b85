"""A challenge as text for a link's fragment. js/challenge/link.js reads enough for a first turn.

Its parts have dots between: the version, the rules and the sender's name in base64, the sender's
play, for a link back the play that it answers and the answer, and a checksum.
"""

import base64
import re
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from shutbox.formats.links import query_of, read_query, setup_from
from shutbox.formats.record import Action, NewerRecord, Played, Record
from shutbox.formats.setup import Setup
from shutbox.formats.untrusted import unescaped
from shutbox.game.given_dice import HELPED, TILE_LETTERS, Friend, steps_in
from shutbox.game.tiles import tiles_of
from shutbox.language.messages import Explained, tr

VERSION = 1
LONGEST_LINK = 8000
_NO_PLAY = "0"


class Challenge(NamedTuple):
    setup: Setup
    name: str
    play: str
    """Empty in a link back that has only a result."""
    answer: tuple[str, ...] = ()
    """In a link back: the reader's own play, and the sender's on the same dice."""

    def text(self) -> str:
        header = base64.urlsafe_b64encode(f"{query_of(self.setup)}\n{self.name}".encode())
        body = ".".join(
            [str(VERSION), header.decode().rstrip("="), self.play or _NO_PLAY, *self.answer]
        )
        if len(body) > LONGEST_LINK:
            raise Explained(tr("This match is too long for a link."))
        return f"{body}.{_hash(body)[:8]}"

    def to_play(self, started: int) -> Record:
        """Its id is the same wherever it is opened, so that it counts once."""
        id = f"challenge-{_hash(f'{query_of(self.setup)}|{self.play}')}"
        return _checked(Record(id, started, self.setup, friend=Friend(self.name, self.play, False)))

    def answered(self, started: int) -> Record:
        """The reader's own match, with what the sender made of its dice."""
        own, theirs = self.answer
        game = query_of(Setup(self.setup.rules, self.setup.format))
        # A friend's second attempt has the id of their first. Those with no name differ by play.
        id = f"answer-{_hash('|'.join([game, own, self.name.casefold() or theirs]))}"
        replayed(self.setup, theirs, Friend("", own, False))
        log = replayed(self.setup, own).record.log
        return _checked(
            Record(id, started, self.setup, log, friend=Friend(self.name, theirs, True))
        )


def read_challenge(text: str) -> Challenge:
    # Mail and chat escape characters, wrap long lines, and add tracking or punctuation to the end.
    text = re.split(r"[?&]\w+=", text[: 3 * LONGEST_LINK])[0]
    text = unescaped(text)
    body, _, check = re.sub(r"[^\w.-]", "", text, flags=re.ASCII).rstrip("._-").rpartition(".")
    version, *parts = body.split(".")
    is_whole = check == _hash(body)[:8]
    if is_whole and version != str(VERSION):
        raise NewerRecord
    if not is_whole or len(parts) not in (2, 4):
        raise Explained(tr("Part of it is missing or changed. Ask for it to be sent again."))
    header, play, *answer = parts
    query, _, name = base64.urlsafe_b64decode(header + "==").decode().partition("\n")
    setup = setup_from(read_query(query))._replace(hints=False)
    return Challenge(setup, name, "" if play == _NO_PLAY and answer else play, tuple(answer))


def play_of(played: Played) -> str:
    rounds = (
        "".join(
            "".join(
                [*map(str, step.roll), *(TILE_LETTERS[tile - 1] for tile in tiles_of(step.move))]
            )
            for step in turn.steps
        )
        for turn in played.turns
    )
    return "-".join(rounds) + HELPED * any(action.helped for action in played.record.log)


# One card asks for the friend's match several times.
@lru_cache(maxsize=4)
def replayed(setup: Setup, play: str, on_dice_of: Friend | None = None) -> Played:
    """Raises ValueError unless it is a whole legal match."""
    log = [
        action
        for steps in steps_in(play)
        for roll, tiles in steps
        for action in (Action("roll", roll), Action("shut", tiles))
        if action.numbers
    ]
    played = Record("friend", 0, setup, tuple(log), friend=on_dice_of).played()
    if not played.match.over or play_of(played) != play.removesuffix(HELPED):
        raise ValueError("the friend's play is not a whole match")
    return played


def _checked(record: Record) -> Record:
    checked = Record.from_json(record.to_json())
    replayed(record.setup, record.friend.play if record.friend else "")
    return checked


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:24]
