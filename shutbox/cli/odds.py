"""`shutbox odds`: its flags, and the question that they ask. `odds_answer` prints the answer."""

import argparse
import json

from shutbox.builder.errors import BuildError
from shutbox.cli.odds_answer import Question, as_json, as_text
from shutbox.formats.links import rules_from, text_of, values_from
from shutbox.game.board import board_of
from shutbox.game.games import NamedGame, game_named
from shutbox.game.referee import checked_position
from shutbox.game.rules import settled
from shutbox.game.tiles import tiles_of
from shutbox.variants import SETTINGS, TURN_SETTINGS
from shutbox.variants.length import ROUNDS
from shutbox.web.study.positions import dice_in, roll_from, tiles_in


def declare(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_run)
    parser.add_argument("--open", nargs="+", metavar="TILES", help="the open tiles, such as 1,2,4")
    parser.add_argument("--roll", nargs="+", metavar="DICE", help="the dice, such as 3,4")
    parser.add_argument("--rounds", nargs=1, metavar="N", help="add the figures for N turns")
    parser.add_argument(
        "--distribution", action="store_true", help="add the chance of each score, or each total"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with exact fractions")
    rules = parser.add_argument_group("rules")
    rules.add_argument(
        "--game", nargs="+", metavar="NAME", help='start from a named game, such as "Full house"'
    )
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
        answer = json.dumps(as_json(question), indent=2) if arguments.json else as_text(question)
    except ValueError as error:
        raise BuildError(f"{str(error).rstrip('.')}.") from error
    print(answer)


def _question(arguments: argparse.Namespace) -> Question:
    typed = {
        name: " ".join(words) for name, words in vars(arguments).items() if isinstance(words, list)
    }
    game = game_named(typed["game"]) if "game" in typed else None
    fields = _rule_fields(typed)
    rules = rules_from(_fields_of(game) | fields if game else fields)
    board = board_of(rules)

    position = board.start
    if "open" in typed:
        position = checked_position(board, tiles_in(typed["open"], "--open"))
    if not position:
        raise ValueError("--open names no tile: write tiles like 1,2,4 or 1-9")
    numbers = dice_in(typed.get("roll", ""), "--roll")
    if "roll" in typed and not numbers:
        raise ValueError("--roll names no die: write a roll like 3,4")

    chosen = values_from(fields)
    return Question(
        rules,
        game,
        open=tiles_of(position),
        roll=roll_from(board, position, numbers),
        typed_roll=numbers,
        rounds=_rounds(typed, game),
        distribution=arguments.distribution,
        overridden=[
            f"{_flag(field)} has no effect. {reason}"
            for field, reason in settled(rules).forced.items()
            if field in chosen and chosen[field] != getattr(rules, field)
        ],
    )


def _rule_fields(typed: dict[str, str]) -> dict[str, str]:
    """The rules that were given as flags, as a link would write them."""
    fields = {}
    for setting in TURN_SETTINGS:
        if setting.field in typed:
            text = typed[setting.field]
            if setting.many and text.strip().lower() not in setting.words:
                text = ",".join(map(str, tiles_in(text, _flag(setting.field))))
            fields[setting.field] = text
    return fields


def _fields_of(game: NamedGame) -> dict[str, str]:
    """Without the rules that the game forces, so that a flag which frees them does free them."""
    variants, forced = settled(game.rules)
    return {
        field: text_of(SETTINGS[field], variant.value)
        for field, variant in variants.items()
        if field not in forced
    }


def _rounds(typed: dict[str, str], game: NamedGame | None) -> int | None:
    within_a_turn = "open" in typed or "roll" in typed
    if "rounds" in typed:
        if within_a_turn:
            raise ValueError("--rounds counts whole turns, so it cannot go with --open or --roll")
        rounds: int = ROUNDS.check(values_from({"rounds": typed["rounds"]})["rounds"])
        return rounds
    if game and game.format.rounds > 1 and not within_a_turn:
        return game.format.rounds
    return None
