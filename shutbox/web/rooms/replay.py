"""A match as a pure function of its players' logs, which are read in the order of play.

A turn depends only on its player's own dice and choices, so a log reads the same whatever the
others hold. More of any log can therefore only lengthen the match, and never changes its winner.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from shutbox.formats.record import Action, Played, Record, parse_action
from shutbox.game.match import Match
from shutbox.web.rooms.dice import roll_from
from shutbox.web.rooms.player_log import MOST_MATCHES, QUIT, SEED_LINK, PlayerLog

Logs = tuple[PlayerLog, ...]


class Replay(NamedTuple):
    seed: str
    played: Played
    tokens_read: tuple[int, ...]
    rolls: tuple[int, ...]
    """Both count by seat."""

    @classmethod
    def start(cls, seed: str, record: Record) -> "Replay":
        zeros = (0,) * len(record.setup.seats)
        return cls(seed, record.played(), zeros, zeros)

    @property
    def match(self) -> Match:
        return self.played.match

    @property
    def next_link(self) -> int:
        """The link of the mover's chain that decides their next roll."""
        return SEED_LINK + 1 + self.rolls[self.match.seat]

    def has_more(self, logs: Logs, seat: int) -> bool:
        """Whether a seat that is still in has played further than this."""
        unread = logs[seat].tokens[self.tokens_read[seat] :]
        return seat in self.match.standings.contenders and any(each != QUIT for each in unread)

    def after_token(self, token: str, links: Sequence[bytes]) -> "Replay":
        """Raises ValueError if it is no legal move for the seat on turn."""
        action, seat, rolls = parse_action(token), self.match.seat, self.rolls
        is_roll = action.kind == "roll" and action.numbers in ((1,), (2,))
        if is_roll and self.next_link < len(links):
            roll = roll_from(self.seed, links[self.next_link], action.numbers[0])
            action, rolls = action._replace(numbers=roll), _one_more(rolls, seat)
        elif action.kind != "shut" and token != QUIT:
            raise ValueError("a log holds only its player's own rolls and moves")
        return Replay(self.seed, self.played.then(action), _one_more(self.tokens_read, seat), rolls)

    def continued(self, logs: Logs, skips: Callable[["Replay"], bool]) -> "Replay":
        """As far as the logs go, and past any seat with nothing to play that `skips` allows."""
        replay = self
        while not replay.match.over:
            log, read = logs[replay.match.seat], replay.tokens_read[replay.match.seat]
            try:
                replay = replay.after_token(log.tokens[read], log.links)
            except (IndexError, ValueError):
                # An illegal token ends what can be read of a log.
                if not skips(replay):
                    break
                replay = replay._replace(played=replay.played.then(Action("absent")))
        return replay


class Replayer:
    """Keeps the last replay of one match, so that a roll does not replay all the rest."""

    def __init__(self, seed: str, record: Record) -> None:
        self._start = self._proved = Replay.start(seed, record)
        self._logs: Logs = ()
        self._shown: dict[int | None, Replay] = {}

    def proved(self, logs: Logs) -> Replay:
        """What every browser with these logs agrees on. Only this can name a winner."""
        if logs != self._logs:
            so_far = self._proved if all(map(PlayerLog.extends, logs, self._logs)) else self._start
            self._logs, self._shown = logs, {}
            self._proved = so_far.continued(logs, lambda _: False)
        return self._proved

    def shown(self, logs: Logs, reader: int | None) -> Replay:
        """It goes past those whom a player has stopped waiting for, but never past the reader."""
        proved = self.proved(logs)
        if reader not in self._shown:
            self._shown[reader] = _played_on(proved, logs, reader)
        return self._shown[reader]

    def kept(self, logs: Logs, reader: int) -> Replay:
        """For History, which counts the reader's turns even while somebody catches up."""
        return self.shown(logs, reader).continued(
            logs, lambda replay: replay.match.seat != reader and replay.has_more(logs, reader)
        )


replayer_for = lru_cache(maxsize=2 * MOST_MATCHES)(Replayer)


def _played_on(proved: Replay, logs: Logs, reader: int | None) -> Replay:
    marks = {mark for log in logs for mark in log.played_past if mark[0] != reader}

    def is_still_away(replay: Replay) -> bool:
        return (replay.match.seat, len(logs[replay.match.seat].tokens)) in marks

    def is_away_or_behind(replay: Replay) -> bool:
        """Nobody is held up by a player who has come back and is catching up."""
        was_away = any(seat == replay.match.seat for seat, _ in marks)
        is_behind = was_away and any(replay.has_more(logs, seat) for seat in range(len(logs)))
        return is_still_away(replay) or is_behind

    furthest = proved.continued(logs, is_away_or_behind)
    # With no turn of their own left to take, the others watch that player's dice.
    return proved.continued(logs, is_still_away) if furthest.match.over else furthest


def _one_more(counts: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return (*counts[:seat], counts[seat] + 1, *counts[seat + 1 :])
