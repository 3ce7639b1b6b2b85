"""A match as it is stored: its set-up and a log of actions, replayed and checked on every load."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from shutbox.formats.seats import clean_name
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredRecord
from shutbox.formats.untrusted import require_fields, require_id
from shutbox.game.match import Match
from shutbox.game.referee import IllegalMove
from shutbox.game.rules import Format
from shutbox.game.standings import Turn
from shutbox.language.messages import Explained, number, tr
from shutbox.variants.kit import Roll, require_whole

if TYPE_CHECKING:
    from shutbox.game.daily import Day
    from shutbox.game.given_dice import Friend

VERSION = 4
MOST_ACTIONS = 100_000
"""Six players over twenty rounds take about a thousand."""
DAY_SETUP = Setup(format=Format(rounds=5, shut_wins=False), hints=False)

_VERY_LONG = 10_000
_LAST_SECOND_OF_9999 = 253_402_300_799
_MINUTES_IN_A_DAY = 24 * 60
_KINDS = {"r": "roll", "s": "shut", "x": "leave", "a": "absent", "p": "score"}
_LETTERS = {kind: letter for letter, kind in _KINDS.items()}
_ACTION = re.compile(r"(r[0-9]{1,2}|s[0-9]{1,2}(\+[0-9]{1,2})*|x[0-9]{0,2}|a|p[0-9]{1,15})\*?")


class BadRecord(ValueError):
    """Stored data that cannot be opened."""


class NewerRecord(BadRecord, Explained):
    """Stored data from a later release."""

    def __init__(self) -> None:
        super().__init__(tr("It comes from a newer version of this site. Reload, and try again."))


class OversizedRecord(BadRecord, Explained):
    """A log of more than `MOST_ACTIONS`."""


class Action(NamedTuple):
    kind: str
    """ "roll", "shut", "score" (from the score pad), "leave" (with a seat, if not on turn) or
    "absent" (a room played on past the seat on turn, who may yet finish)."""
    numbers: tuple[int, ...] = ()
    helped: bool = False

    def applied_to(self, match: Match) -> Match:
        if self.kind == "roll":
            return match.roll(*self.numbers)
        if self.kind == "shut":
            return match.shut(*self.numbers)
        if self.kind == "score":
            return match.write_down(*self.numbers)
        return match.leave(*self.numbers)

    def __str__(self) -> str:
        numbers = ("+" if self.kind == "shut" else "").join(map(str, self.numbers))
        return _LETTERS[self.kind] + numbers + ("*" if self.helped else "")


@lru_cache(maxsize=1024)
def parse_action(token: str) -> Action:
    if not _ACTION.fullmatch(token):
        raise ValueError(f"{token!r:.30} is not an action")
    kind, digits = _KINDS[token[0]], token[1:].rstrip("*")
    numbers = list(digits) if kind == "roll" else re.findall(r"[0-9]+", digits)
    return Action(kind, tuple(map(int, numbers)), token.endswith("*") and kind != "leave")


class Record(NamedTuple):
    id: str
    started: int
    """The time of the first roll, in seconds since 1970."""
    setup: Setup
    log: tuple[Action, ...] = ()
    day: "Day | None" = None
    """Set for Today's box, whose dice are fixed by the date."""
    friend: "Friend | None" = None
    """Set for a challenge."""

    def after(self, match: Match, action: Action) -> Match:
        """Adds to `Match`'s checks those that depend on where the dice come from."""
        is_score, on_the_pad = action.kind == "score", self.setup.dice == "pad"
        if action.kind != "leave" and is_score != on_the_pad:
            raise IllegalMove("the score pad takes whole scores, and nothing else does")
        following = action.applied_to(match)
        dice = action.numbers if action.kind == "roll" else ()
        if dice and self.given_roll(match, len(dice)) not in ((), dice):
            raise IllegalMove("those are not the dice that were given")
        return following

    @property
    def is_very_long(self) -> bool:
        """Such a match is replayed once, for its results: any more would hold the game up."""
        return len(self.log) > _VERY_LONG

    def given_roll(self, match: Match, count: int) -> Roll:
        """() where the dice are the match's own."""
        given = self.day or (self.friend if self.friend and not self.friend.answered else None)
        return given.roll(match.standings.round, len(match.steps) + 1, count) if given else ()

    def replay(self) -> Iterator[Match]:
        """The match at the start, and after each action."""
        try:
            match = self.setup.start()
        except ValueError as error:
            raise BadRecord(str(error)) from error
        yield match
        for place, action in enumerate(self.log, 1):
            try:
                match = self.after(match, action)
            except IllegalMove as error:
                raise BadRecord(f"action {place} ({action}) is illegal: {error}") from error
            yield match

    def played(self) -> "Played":
        turns: list[Turn] = []
        absent: list[int] = []
        for match, action in zip(self.replay(), (None, *self.log), strict=True):
            if action and action.kind == "absent":
                absent.append(match.standings.departed[-1])
            else:
                finished = _newly_finished(match, turns)
                turns += finished
        return Played(self, match, turns, bool(finished), tuple(absent))

    def to_json(self) -> StoredRecord:
        stored = StoredRecord(
            version=VERSION,
            id=self.id,
            started=self.started,
            setup=self.setup.to_json(),
            log=" ".join(map(str, self.log)),
        )
        if self.day:
            stored["day"] = {"date": self.day.date.isoformat(), "offset": self.day.offset}
        if self.friend:
            name, play, answered = self.friend
            stored["friend"] = {"name": name, "play": play, "answered": answered}
        return stored

    @classmethod
    def from_json(
        cls, data: object, read_setup: Callable[[object], Setup] = Setup.from_json
    ) -> "Record":
        """Check a record's form. Its moves are checked when it is replayed."""
        require_version("the record", data, VERSION)
        try:
            stored = require_fields(
                "the record", data, ("version", "id", "started", "setup", "log"), ("day", "friend")
            )
            require_start_time(stored["started"])
            id, setup = require_id("the record's id", stored["id"]), read_setup(stored["setup"])
            day = _day_from_json(stored["day"], setup) if "day" in stored else None
            friend = _friend_from_json(stored["friend"], setup) if "friend" in stored else None
            return cls(id, stored["started"], setup, _log_from_json(stored["log"]), day, friend)
        except BadRecord:
            raise
        except ValueError as error:
            raise BadRecord(str(error)) from error


class Played(NamedTuple):
    """A record, replayed."""

    record: Record
    match: Match
    turns: list[Turn]
    """The finished ones, in the order of finishing."""
    just_ended: bool
    """Whether the last action finished a turn."""
    absent: tuple[int, ...] = ()
    """While there are any, `match` is how things stand without them, and its winner only leads."""

    @property
    def is_finished(self) -> bool:
        return self.match.over and not self.absent

    def then(self, action: Action) -> "Played":
        record, match = self.record, self.record.after(self.match, action)
        if len(record.log) >= MOST_ACTIONS:
            raise Explained(tr("This match is too long to go on."))
        finished = _newly_finished(match, self.turns)
        record = record._replace(log=(*record.log, action))
        if action.kind == "absent":
            return self._replace(record=record, match=match, absent=(*self.absent, self.match.seat))
        return Played(record, match, self.turns + finished, bool(finished), self.absent)


def _newly_finished(match: Match, known: list[Turn]) -> list[Turn]:
    last = match.standings.last
    return [last] if last and match.standings.turn_count > len(known) else []


def require_version(what: str, data: object, newest: int) -> None:
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise BadRecord(f"{what} has no version number")
    if version > newest:
        raise NewerRecord


def require_start_time(seconds: object) -> None:
    require_whole("the start time", seconds, 0, _LAST_SECOND_OF_9999)


def require_offset(minutes: object) -> None:
    require_whole("the day's offset", minutes, -_MINUTES_IN_A_DAY, _MINUTES_IN_A_DAY)


def _log_from_json(log: object) -> tuple[Action, ...]:
    if not isinstance(log, str):
        raise ValueError("the log should be text")
    tokens = log.split(maxsplit=MOST_ACTIONS)
    if len(tokens) > MOST_ACTIONS:
        raise OversizedRecord(
            tr("It is too long: the limit on rolls and moves is {most}.", most=number(MOST_ACTIONS))
        )
    return tuple(map(parse_action, tokens))


def _day_from_json(data: object, setup: Setup) -> "Day":
    # Imported here, so that starting an ordinary game does not pay for dates and hashes.
    from shutbox.game.daily import Day, read_date

    day = require_fields("the day", data, Day._fields)
    require_offset(day["offset"])
    if setup._replace(seats=DAY_SETUP.seats) != DAY_SETUP or len(setup.seats) > 1:
        raise ValueError("a day's box is five solo rounds under the standard rules")
    return Day(read_date(str(day["date"])), day["offset"])


def _friend_from_json(data: object, setup: Setup) -> "Friend":
    from shutbox.game.given_dice import PLAY, Friend

    friend = require_fields("the friend", data, Friend._fields)
    play, is_solo = str(friend["play"]), [seat.kind for seat in setup.seats] == ["person"]
    if len(play) > _VERY_LONG or not PLAY.fullmatch(play) or not is_solo or setup.dice != "site":
        raise ValueError("a challenge is one person's match against a friend's play")
    return Friend(clean_name(friend["name"]), play, friend["answered"] is True)
