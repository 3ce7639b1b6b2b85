"""History as counters. Each match adds its tally to the totals, so no total needs a replay.

A tally is rows of counters. A row's name is its kind and then stable ids, joined by "|":

    results|RULES|PLAYER      matches, contests, wins
    scores|RULES|PLAYER       turns, by score
    choices|RULES|PLAYER|DAY  unhelped turns, and how often each habit showed and what it cost
    table|GAME|PLAYER         played, won, left, turns, points and shut, against an opponent
    rivals|GAME|PLAYER        matches won, by rival
    met|PLAYER                matches, by each person at the table, this one included
    rolls|ROLLER|DICE         rolls, by total
    totals|GAME               solo matches, by total
    days|PLAYER               finished boxes of the day, by DATE|TOTAL|LATE|OFFSET|STARTED
    chase|PLAYER              boxes shut, and results against each computer alone and each friend
    run|PLAYER                turns with no mistake since the last with one, and whether any had one
    all                       matches, and those shared by several people here
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

from shutbox.formats.links import read_query, rules_from, settings_id, setup_from
from shutbox.formats.people import StoredPeople, identity_now
from shutbox.formats.record import Played, Record
from shutbox.formats.seats import identities
from shutbox.formats.setup import Setup
from shutbox.game.rules import Format, Rules
from shutbox.web.play.rival import outcome_against

Tally = dict[str, dict[str, int]]

PARTS_OF_A_POINT = 1_000_000
"""Points given away are fractions, and a counter is a whole number."""

EDITION = 3
"""Raise it when a tally changes. Every device then counts its matches again."""

_ROWS_OF_A_PLAYER = ("results", "scores", "choices", "table", "rivals")


class Counting:
    def __init__(self) -> None:
        self._rows: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, row: Sequence[object], counter: object, amount: int = 1) -> None:
        if amount:
            self._rows["|".join(map(str, row))][str(counter)] += amount

    @property
    def tally(self) -> Tally:
        return {name: dict(counters) for name, counters in self._rows.items()}


def rows_of(totals: Tally, *start: str) -> list[tuple[list[str], Mapping[str, int]]]:
    """The rows whose names start with these parts, each with the rest of its name."""
    prefix = "|".join(start) + "|"
    names = [name for name in totals if name.startswith(prefix)]
    return [(name.removeprefix(prefix).split("|"), totals[name]) for name in names]


def row_of(totals: Tally, *name: str) -> Counter[str]:
    return Counter(totals.get("|".join(name), {}))


@lru_cache(maxsize=128)
def rules_id(rules: Rules) -> str:
    return settings_id(Setup(rules))


@lru_cache(maxsize=128)
def rules_with_id(id: str) -> Rules:
    return rules_from(read_query(id))


@lru_cache(maxsize=128)
def game_id(rules: Rules, format: Format) -> str:
    return settings_id(Setup(rules, format))


@lru_cache(maxsize=128)
def game_with_id(id: str) -> tuple[Rules, Format]:
    setup = setup_from(read_query(id))
    return setup.rules, setup.format


def people_of(record: Record) -> dict[int, str]:
    """The identities of those who played on this device, by seat."""
    seats = record.setup.seats
    return {seat: id for seat, id in enumerate(identities(seats)) if seats[seat].kind == "person"}


def with_merges(totals: Tally, people: StoredPeople) -> Tally:
    """The totals as if each merged person had always played as the one they were merged into."""
    if not any("same_as" in person for person in people.values()):
        return totals
    counting = Counting()
    for name, counters in totals.items():
        row = name.split("|")
        if row[0] == "chase":
            row[1] = identity_now(people, row[1])
        if row[0] in _ROWS_OF_A_PLAYER:
            row[2] = identity_now(people, row[2])
        for counter, amount in counters.items():
            known_as = identity_now(people, counter) if row[0] == "rivals" else counter
            counting.add(row, known_as, amount)
    return counting.tally


def count_match(counting: Counting, played: Played) -> None:
    """Counts all that needs no solver."""
    record, match = played.record, played.match
    if record.setup.dice == "site" and not record.friend:
        _count_rolls(counting, played)
    _count_results(counting, played)
    counting.add(("all",), "matches")
    counting.add(("all",), "shared", len(people_of(record)) > 1)
    for one, other in product(people_of(record).values(), repeat=2):
        counting.add(("met", one), other)
    if played.is_finished and len(record.setup.seats) > 1:
        _count_contest(counting, played)
    if match.over and record.day:
        late = int(record.day.is_late(record.started))
        attempt = record.day.date, match.totals[0], late, record.day.offset, record.started
        for player in people_of(record).values():
            counting.add(("days", player), "|".join(map(str, attempt)))


def count_challenge(counting: Counting, played: Played) -> None:
    """A friend on another device is known only by name."""
    friend, (player,) = played.record.friend, people_of(played.record).values()
    if friend:
        counting.add(("chase", player), f"{outcome_against(played)}|friend|{friend.name}")
    if friend and friend.answered:
        counting.add(("met", player), player)


def _count_rolls(counting: Counting, played: Played) -> None:
    finished = [(turn.seat, turn.steps) for turn in played.turns]
    unfinished = [(number, side.steps) for number, side in enumerate(played.match.sides)]
    for number, steps in finished + unfinished:
        seat = played.record.setup.seats[number]
        if seat.kind == "remote":
            continue
        roller = "computer" if seat.is_computer else "person"
        for step in steps:
            counting.add(("rolls", roller, len(step.roll)), sum(step.roll))


def _count_results(counting: Counting, played: Played) -> None:
    rules, people = rules_id(played.match.rules), people_of(played.record)
    if played.is_finished:
        for player in people.values():
            counting.add(("results", rules, player), "matches")
    for turn in played.turns:
        if turn.seat in people:
            counting.add(("scores", rules, people[turn.seat]), turn.score)
            counting.add(("chase", people[turn.seat]), "shut", not turn.score)


def _count_contest(counting: Counting, played: Played) -> None:
    """A finished match with an opponent."""
    match, seats = played.match, played.record.setup.seats
    rules, game = rules_id(match.rules), game_id(match.rules, match.format)
    people = people_of(played.record)
    for seat, player in people.items():
        results, table = ("results", rules, player), ("table", game, player)
        scores = [turn.score for turn in played.turns if turn.seat == seat]
        counting.add(results, "contests")
        counting.add(table, "played")
        if seat in match.standings.departed:
            # A good turn before leaving must not outrank those who played them all.
            counting.add(table, "left")
            continue
        if seat == match.winner:
            counting.add(results, "wins")
            counting.add(table, "won")
        counting.add(table, "turns", len(scores))
        counting.add(table, "points", sum(scores))
        counting.add(table, "shut", scores.count(0))
    # Two computers of one level are one rival, and people online have no lasting identity.
    players = people | {number: seat.kind for number, seat in enumerate(seats) if seat.is_computer}
    if len(seats) == len(players) == 2 and len(people) == 1 and match.winner is not None:
        ((seat, player),) = people.items()
        result = "won" if seat == match.winner else "lost"
        counting.add(("chase", player), f"{result}|{players[1 - seat]}")
    if match.winner in players:
        winner = players[match.winner]
        for rival in sorted(set(players.values()) - {winner}):
            counting.add(("rivals", game, winner), rival)
