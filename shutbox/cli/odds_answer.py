"""What `shutbox odds` prints, as text or as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from shutbox.analysis.rounding import fixed, percent
from shutbox.analysis.solver import GOALS, solve
from shutbox.analysis.strategy import Odds
from shutbox.analysis.totals import Distribution, quantile, total_distribution
from shutbox.builder.articles.odds_files import exact_figures, rules_as_json
from shutbox.formats.untrusted import Json
from shutbox.game.board import board_of
from shutbox.game.games import NamedGame, rules_name
from shutbox.game.rules import Rules, recipe_of
from shutbox.game.tiles import mask_of
from shutbox.language.messages import all_of
from shutbox.variants.kit import Roll

_AIMS = {"score": "a low score", "shut": "a shut box"}
_RANKED_FOR = {"score": "For a low score, best first", "shut": "For a shut box, best first"}
_DICE = {1: "roll one die", 2: "roll two dice"}
_MOST_TOTALS = 5000
"""Digital scores can add up to millions of different totals, which would take hours to list."""


class Question(NamedTuple):
    rules: Rules
    game: NamedGame | None
    open: tuple[int, ...]
    roll: Roll
    """Empty before the roll."""
    typed_roll: list[int]
    """The dice, or only their total."""
    rounds: int | None
    distribution: bool
    overridden: list[str]
    """Why a flag had no effect."""


class _Rounds(NamedTuple):
    """Several turns, all played out."""

    shut_chance: Fraction
    """Of at least one shut box."""
    mean_total: Fraction
    median_total: int | None
    """None where the totals are too many to list."""


def as_json(question: Question) -> Json:
    return {
        "rules": rules_as_json(question.rules),
        "open": question.open,
        "roll": question.typed_roll,
        "goals": {goal: _goal_as_json(question, goal) for goal in GOALS},
    }


def _goal_as_json(question: Question, goal: str) -> Json:
    best, tiles = solve(question.rules, goal), question.open

    def figures(odds: Odds) -> Json:
        return exact_figures(**odds._asdict())

    found = figures(best.odds(tiles))
    found["dice"] = [{"dice": count} | figures(odds) for count, odds in best.dice(tiles)]
    if question.roll:
        moves = best.moves(tiles, question.roll)
        found["moves"] = [{"tiles": sorted(move)} | figures(odds) for move, odds in moves]
    if question.rounds:
        shut_chance, mean_total, median_total = _over_rounds(question.rules, goal, question.rounds)
        found["rounds"] = {"rounds": question.rounds, "median_total": median_total}
        found["rounds"] |= exact_figures(shut_chance=shut_chance, mean_total=mean_total)
    if question.distribution:
        found["distribution"] = [
            {"score": score} | exact_figures(chance=chance)
            for score, chance in _distribution(question, goal).items()
        ]
    return found


def as_text(question: Question) -> str:
    parts = ["\n".join(_restated(question))]
    parts += _move_tables(question) if question.roll else _position_tables(question)
    if question.rounds:
        parts.append(_rounds_table(question.rules, question.rounds))
    if question.distribution:
        parts.append(_distribution_table(question))
    return "\n\n".join(parts)


def _restated(question: Question) -> Iterator[str]:
    if game := question.game:
        yield f"Game: {game.name}"
        if recipe_of(game.format).highest_wins:
            yield "Scores here are for the tiles left open. The race counts those that are shut."
    yield f"Rules: {rules_name(question.rules)}"
    yield from question.overridden
    yield f"Open: {_named(question.rules, question.open)}"
    if question.roll:
        yield f"Roll: {all_of(question.typed_roll)}"


def _position_tables(question: Question) -> Iterator[str]:
    rules, tiles = question.rules, question.open
    yield _odds_table(
        "Playing for", {_AIMS[goal]: solve(rules, goal).odds(tiles) for goal in GOALS}
    )
    for goal in GOALS:
        dice = solve(rules, goal).dice(tiles)
        if len(dice) > 1:
            yield _odds_table(_RANKED_FOR[goal], {_DICE[count]: odds for count, odds in dice})


def _move_tables(question: Question) -> Iterator[str]:
    rules, tiles = question.rules, question.open
    for goal in GOALS:
        moves = solve(rules, goal).moves(tiles, question.roll)
        if not moves:
            score = board_of(rules).score(mask_of(tiles))
            yield f"That roll has no move, so the turn ends with a score of {score}."
            return
        named = {f"shut {_named(rules, move)}": odds for move, odds in moves}
        yield _odds_table(_RANKED_FOR[goal], named)


def _rounds_table(rules: Rules, rounds: int) -> str:
    heading = "Over 1 round, for" if rounds == 1 else f"Over {rounds} rounds, for"
    rows = [(heading, "At least one shut", "Average total", "Median total")]
    for goal in GOALS:
        shut_chance, mean, median = _over_rounds(rules, goal, rounds)
        shown = "not worked out" if median is None else fixed(median, 0)
        rows.append((_AIMS[goal], percent(shut_chance), fixed(mean), shown))
    return _table(rows)


def _distribution_table(question: Question) -> str:
    for_score, for_shut = (_distribution(question, goal) for goal in GOALS)
    heading = "Total" if question.rounds else "Score"
    rows = [[heading, "For a low score", "This or less", "For a shut box", "This or less"]]
    score_so_far = shut_so_far = Fraction()
    for score in sorted(for_score.keys() | for_shut.keys()):
        score_so_far += for_score.get(score, 0)
        shut_so_far += for_shut.get(score, 0)
        chances = (for_score.get(score, 0), score_so_far, for_shut.get(score, 0), shut_so_far)
        rows.append([str(score), *map(percent, chances)])
    return _table(rows)


def _over_rounds(rules: Rules, goal: str, rounds: int) -> _Rounds:
    turn, totals = solve(rules, goal).odds(), _totals(rules, goal, rounds)
    return _Rounds(
        shut_chance=1 - (1 - turn.shut_chance) ** rounds,
        mean_total=turn.mean_score * rounds,
        median_total=quantile(totals, Fraction(1, 2)) if totals else None,
    )


@lru_cache(maxsize=len(GOALS))
def _totals(rules: Rules, goal: str, rounds: int) -> Distribution | None:
    if rounds > 1 and rounds * board_of(rules).full_score > _MOST_TOTALS:
        return None
    return total_distribution(solve(rules, goal).distribution(), rounds)


def _distribution(question: Question, goal: str) -> Distribution:
    """Of the total of the rounds, or else of this turn's score, given its roll if there is one."""
    if question.rounds:
        totals = _totals(question.rules, goal, question.rounds)
        if totals is None:
            raise ValueError("these scores make too many totals to list: leave out --distribution")
        return totals
    best, tiles = solve(question.rules, goal), set(question.open)
    if not question.roll:
        return best.distribution(tiles)
    moves = best.moves(tiles, question.roll)
    if not moves:
        return {board_of(question.rules).score(mask_of(tiles)): Fraction(1)}
    best_move, _ = moves[0]
    return best.distribution(tiles - best_move)


def _named(rules: Rules, ids: Iterable[int]) -> str:
    tiles = (board_of(rules).tiles[id] for id in sorted(ids))
    return all_of(f"back {tile.number}" if tile.row else tile.number for tile in tiles)


def _odds_table(heading: str, odds_by_name: dict[str, Odds]) -> str:
    rows = [(heading, "Chance to shut", "Average score")]
    for name, odds in odds_by_name.items():
        rows.append((name, percent(odds.shut_chance), fixed(odds.mean_score)))
    return _table(rows)


def _table(rows: Sequence[Sequence[str]]) -> str:
    """The first column is set to the left, and the others to the right."""
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = []
    for name, *figures in rows:
        cells = [figure.rjust(width) for figure, width in zip(figures, widths, strict=True)]
        lines.append("  ".join([name.ljust(name_width), *cells]))
    return "\n".join(lines)
