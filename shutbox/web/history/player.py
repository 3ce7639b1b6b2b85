"""The top of History: one player's results under one set of turn rules."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import TypedDict

from shutbox.analysis.rounding import fixed
from shutbox.formats.people import StoredPeople, identity_now
from shutbox.game.games import rules_name
from shutbox.language.messages import number, tr
from shutbox.web.history.chase import FriendRecord, friend_records
from shutbox.web.history.identities import members_by_person
from shutbox.web.history.labels import HistoryPlayer, players_by_id
from shutbox.web.history.tally import Tally, row_of, rows_of, rules_with_id
from shutbox.web.words import capital

NO_FIGURE = "–"


class Labelled(TypedDict):
    id: str
    label: str


class PlayerResults(TypedDict):
    best: str
    shut: str
    turns: str
    average: str
    matches: str
    wins: str


class PlayerOverview(TypedDict):
    player: HistoryPlayer
    players: list[HistoryPlayer]
    rules: Labelled
    rule_sets: list[Labelled]
    """Those that this player has played."""
    results: PlayerResults
    friends: list[FriendRecord]


def player_overview(
    totals: Tally, people: StoredPeople, latest: Tally, player: str, rules: str
) -> PlayerOverview | None:
    """A choice of player or rules that has no results gives way to the latest match's."""
    turns = _turns_played(totals)
    if not turns:
        return None
    regulars = sorted(turns, key=lambda id: (-turns[id].total(), id))
    last = _turns_played(latest)
    played_last = [id for id in regulars if id in last]
    player = _first_among([identity_now(people, player), *played_last], regulars)
    usual_rules = [id for id, _ in turns[player].most_common()]
    rules = _first_among([rules, *last.get(player, ())], usual_rules)
    players = players_by_id([*members_by_person(people), *regulars], people)
    return {
        "player": players[player],
        "players": [players[id] for id in regulars],
        "rules": _rule_set(rules),
        "rule_sets": [_rule_set(id) for id in usual_rules],
        "results": _results(totals, rules, player),
        "friends": list(friend_records(row_of(totals, "chase", player)).values()),
    }


def average_of(points: int, turns: int) -> str:
    # The page adds in floating point, so a sum of Digital scores can arrive as a float.
    return fixed(Fraction(int(points), turns), 1) if turns else NO_FIGURE


def _turns_played(totals: Tally) -> dict[str, Counter[str]]:
    """By player, then by rules. It is 0 for one whose match ended before their turn came."""
    turns: dict[str, Counter[str]] = {}
    for (rules, player), _ in rows_of(totals, "results"):
        turns.setdefault(player, Counter())[rules] = 0
    for (rules, player), scores in rows_of(totals, "scores"):
        turns.setdefault(player, Counter())[rules] = sum(scores.values())
    return turns


def _first_among(wishes: Iterable[str], options: list[str]) -> str:
    return next((wish for wish in wishes if wish in options), options[0])


def _rule_set(id: str) -> Labelled:
    return {"id": id, "label": capital(rules_name(rules_with_id(id)))}


def _results(totals: Tally, rules: str, player: str) -> PlayerResults:
    counts = row_of(totals, "results", rules, player)
    scores = row_of(totals, "scores", rules, player)
    turns, points = scores.total(), sum(int(score) * times for score, times in scores.items())
    wins = tr("{won} of {played}", won=number(counts["wins"]), played=number(counts["contests"]))
    return {
        "best": str(min(map(int, scores))) if turns else NO_FIGURE,
        "shut": number(scores["0"]),
        "turns": number(turns),
        "average": average_of(points, turns),
        "matches": number(counts["matches"]),
        "wins": wins if counts["contests"] else NO_FIGURE,
    }
