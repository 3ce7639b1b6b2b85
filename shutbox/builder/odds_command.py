"""`shutbox odds`: the exact odds of any rules, position and roll, in a terminal."""

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shutbox.analysis.rounding import fixed, percent
from shutbox.analysis.solver import GOALS, solve
from shutbox.analysis.strategy import Odds
from shutbox.builder.errors import BuildError
from shutbox.formats.links import rules_from, text_of, values_from
from shutbox.formats.untrusted import Json
from shutbox.game.board import board_of
from shutbox.game.games import rules_name
from shutbox.game.referee import checked_position
from shutbox.game.rules import Rules, settled, values_of
from shutbox.game.tiles import tiles_of
from shutbox.variants import SETTINGS, TURN_SETTINGS
from shutbox.variants.kit import Roll, listed
from shutbox.web.positions import dice_in, roll_from, tiles_in

_AIMS = {"score": "a low score", "shut": "a shut box"}


class _Question(NamedTuple):
    rules: Rules
    open: tuple[int, ...]
    roll: Roll
    """Empty before the roll."""
    typed_roll: list[int]
    """The dice, or only their total."""
    overridden: list[str]
    """Why a flag had no effect."""


def declare(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_run)
    parser.add_argument("--open", nargs="+", metavar="TILES", help="the open tiles, such as 1,2,4")
    parser.add_argument("--roll", nargs="+", metavar="DICE", help="the dice, such as 3,4")
    parser.add_argument("--json", action="store_true", help="print JSON, with exact fractions")
    rules = parser.add_argument_group("rules")
    for setting in TURN_SETTINGS:
        usual = " | ".join(text_of(setting, each.value) for each in setting.offered)
        default = text_of(setting, setting.default)
        rules.add_argument(
            _flag(setting.field),
            nargs="+" if setting.many else 1,
            metavar="TILES" if setting.many else "VALUE",
            help=f"{setting.legend}: {usual} (default: {default})".replace("%", "%%"),
        )


def _flag(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def _run(arguments: argparse.Namespace) -> None:
    try:
        question = _question(arguments)
    except ValueError as error:
        raise BuildError(f"{error}.") from error
    print(json.dumps(_as_json(question), indent=2) if arguments.json else _as_text(question))


def _question(arguments: argparse.Namespace) -> _Question:
    typed = {
        name: " ".join(words) for name, words in vars(arguments).items() if type(words) is list
    }
    fields = {name: text for name, text in typed.items() if name in SETTINGS}
    rules = rules_from(fields)
    board = board_of(rules)
    position = board.start
    if "open" in typed:
        position = checked_position(board, tiles_in(typed["open"], "--open"))
    if not position:
        raise ValueError("--open names no tile")
    numbers = dice_in(typed.get("roll", ""), "--roll")
    if "roll" in typed and not numbers:
        raise ValueError("--roll names no die: write a roll like 3,4")
    roll = roll_from(board, position, numbers)
    chosen = values_from(fields)
    overridden = [
        f"{_flag(field)} has no effect. {reason}"
        for field, reason in settled(rules).forced.items()
        if field in chosen and chosen[field] != getattr(rules, field)
    ]
    return _Question(rules, tuple(tiles_of(position)), roll, numbers, overridden)


def _as_json(question: _Question) -> Json:
    rules, tiles, roll = question.rules, question.open, question.roll

    def figures(odds: Odds) -> Json:
        exact = {f"{name}_exact": str(value) for name, value in odds._asdict().items()}
        return {name: float(value) for name, value in odds._asdict().items()} | exact

    def answer(goal: str) -> Json:
        best = solve(rules, goal)
        found = figures(best.odds(tiles))
        found["dice"] = [{"dice": count} | figures(odds) for count, odds in best.dice(tiles)]
        if roll:
            moves = best.moves(tiles, roll)
            found["moves"] = [{"tiles": sorted(move)} | figures(odds) for move, odds in moves]
        return found

    return {
        "rules": {
            name: sorted(value) if isinstance(value, frozenset) else value
            for name, value in values_of(rules).items()
        },
        "open": tiles,
        "roll": question.typed_roll,
        "goals": {goal: answer(goal) for goal in GOALS},
    }


def _as_text(question: _Question) -> str:
    lines = [f"Rules: {rules_name(question.rules)}", *question.overridden]
    lines.append(f"Open: {_named(question.rules, question.open)}")
    if question.roll:
        lines.append(f"Roll: {listed(question.typed_roll)}")
    return "\n\n".join(["\n".join(lines), *_answers(question)])


def _answers(question: _Question) -> Iterator[str]:
    rules, tiles, roll = question.rules, question.open, question.roll
    solutions = {_AIMS[goal]: solve(rules, goal) for goal in GOALS}
    if not roll:
        yield _table("Playing for", [(aim, best.odds(tiles)) for aim, best in solutions.items()])
    for aim, best in solutions.items():
        if roll:
            choices = [(f"shut {_named(rules, m)}", odds) for m, odds in best.moves(tiles, roll)]
            if not choices:
                board = board_of(rules)
                score = board.score(checked_position(board, tiles))
                yield f"That roll has no move, so the turn ends with a score of {score}."
                return
            yield _table(f"For {aim}, best first", choices)
        elif len(dice := best.dice(tiles)) > 1:
            choices = [("roll one die" if n == 1 else "roll two dice", odds) for n, odds in dice]
            yield _table(f"For {aim}, best first", choices)


def _named(rules: Rules, ids: Iterable[int]) -> str:
    tiles = (board_of(rules).tiles[id] for id in sorted(ids))
    return listed(f"back {tile.number}" if tile.row else tile.number for tile in tiles)


def _table(heading: str, rows: Sequence[tuple[str, Odds]]) -> str:
    cells = [(heading, "Chance to shut", "Average score")]
    cells += [(name, percent(odds.shut_chance), fixed(odds.mean_score)) for name, odds in rows]
    first, second, third = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join(f"{a:<{first}}  {b:>{second}}  {c:>{third}}" for a, b, c in cells)
