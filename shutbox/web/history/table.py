"""The ranked table of the people who play here, and one person's record against the others."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Literal, TypedDict

from shutbox.formats.people import StoredPeople, identity_now
from shutbox.game.games import game_name
from shutbox.language.messages import all_of, plural, tr
from shutbox.web.history.identities import members_by_person
from shutbox.web.history.labels import COMPUTERS, HistoryPlayer, players_by_id
from shutbox.web.history.player import Labelled, average_of
from shutbox.web.history.tally import Tally, game_with_id, rows_of

RankBy = Literal["wins", "average"]


class TableRow(TypedDict):
    rank: int
    player: HistoryPlayer
    played: int
    won: int
    average: str
    shut: int


class RecordAgainst(TypedDict):
    rival: HistoryPlayer
    won: int
    lost: int


class RankedTable(TypedDict):
    games: list[Labelled]
    """Every game that has been played against somebody, the most played first."""
    game: str
    rows: list[TableRow]
    note: str
    champion: str
    """A sentence, for a season that is closed."""
    as_text: str
    person: str
    record: list[RecordAgainst]
    """That person's."""


def ranked_table(
    all_time: Tally,
    period: Tally,
    people: StoredPeople,
    game: str,
    person: str,
    by: RankBy = "wins",
) -> RankedTable:
    games: Counter[str] = Counter()
    for (id, _), counts in rows_of(all_time, "table"):
        games[id] += counts["played"]
    if game not in games:
        game = ""
    figures: dict[str, Counter[str]] = {}
    for player, counts in _rows_for(period, "table", game):
        figures.setdefault(player, Counter()).update(counts)
    players = players_by_id([*members_by_person(people), *figures, *COMPUTERS], people)
    person = identity_now(people, person)
    rows = _ranked(figures, players, by)
    first = [row["player"]["label"] for row in rows if row["rank"] == 1]
    return {
        "games": [{"id": id, "label": game_name(*game_with_id(id))} for id in _commonest(games)],
        "game": game,
        "rows": rows,
        "note": _note(period, game),
        "champion": plural(
            len(first), "Champion: {names}", "Champions: {names}", names=all_of(first)
        )
        if first
        else "",
        "as_text": "\n".join(map(_as_text, rows)),
        "person": person,
        "record": _record(period, game, person, rows, players) if person in figures else [],
    }


def _commonest(games: Counter[str]) -> list[str]:
    return sorted(games, key=lambda id: (-games[id], id))


def _rows_for(totals: Tally, kind: str, game: str) -> Iterator[tuple[str, Mapping[str, int]]]:
    for (played, player), counts in rows_of(totals, kind):
        if game in ("", played):
            yield player, counts


def _standing(counts: Counter[str], by: RankBy, most_finished: int) -> tuple[Fraction | int, ...]:
    """Lower comes first. Playing less never puts anybody ahead."""
    average = Fraction(int(counts["points"]), counts["turns"] or 1)
    finished = counts["played"] - counts["left"]
    has_too_few = not counts["turns"] or 2 * finished < most_finished
    if by == "average":
        return has_too_few, not counts["turns"], average, -counts["won"], -finished
    return -counts["won"], has_too_few, not counts["turns"], average, -finished


def _as_text(row: TableRow) -> str:
    figures = {"won": row["won"], "played": row["played"], "average": row["average"]}
    return tr(
        "{rank}. {name}: won {won} of {played}, average {average}",
        rank=row["rank"],
        name=row["player"]["label"],
        **figures,
    )


def _ranked(
    figures: Mapping[str, Counter[str]], players: Mapping[str, HistoryPlayer], by: RankBy
) -> list[TableRow]:
    most = max((each["played"] - each["left"] for each in figures.values()), default=0)
    standings = {id: _standing(counts, by, most) for id, counts in figures.items()}
    order = sorted(figures, key=lambda id: (standings[id], players[id]["label"].casefold()))
    ranks: dict[object, int] = {}
    return [
        {
            # People who are level share the rank of the first of them.
            "rank": ranks.setdefault(standings[id], place),
            "player": players[id],
            "played": figures[id]["played"],
            "won": figures[id]["won"],
            "average": average_of(figures[id]["points"], figures[id]["turns"]),
            "shut": figures[id]["shut"],
        }
        for place, id in enumerate(order, 1)
    ]


def _note(period: Tally, game: str) -> str:
    games = {played for (played, _), _ in rows_of(period, "table") if game in ("", played)}
    if not games:
        return tr("Nobody has finished a match against anybody in that time.")
    if len({game_with_id(id)[0] for id in games}) > 1:
        return tr("These averages mix different rules. Choose one game to compare them fairly.")
    return ""


def _record(
    period: Tally,
    game: str,
    person: str,
    rows: list[TableRow],
    players: Mapping[str, HistoryPlayer],
) -> list[RecordAgainst]:
    """Against everybody else in the table, then against each computer that they have met."""
    won: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    for winner, beaten in _rows_for(period, "rivals", game):
        if winner == person:
            won.update(beaten)
        lost[winner] += beaten.get(person, 0)
    others = [row["player"]["id"] for row in rows if row["player"]["id"] != person]
    computers = [id for id in COMPUTERS if won[id] or lost[id]]
    return [{"rival": players[id], "won": won[id], "lost": lost[id]} for id in others + computers]
