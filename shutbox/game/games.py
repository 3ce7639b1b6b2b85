"""The games that have names, and a name for any other."""

import unicodedata
from dataclasses import replace
from typing import NamedTuple

from shutbox.game.rules import Format, Rules, settled
from shutbox.language.messages import all_of, tr, tr_later


class NamedGame(NamedTuple):
    """Its name and line are shown through `tr`."""

    name: str
    line: str
    group: str
    """ "common", "children" or "more"."""
    rules: Rules = Rules()
    format: Format = Format()


_TO_SHUT = Format(length="first-to-shut")

GAMES = {
    "standard": NamedGame(tr_later("Standard"), tr_later("Nine tiles, one turn each."), "common"),
    "five-rounds": NamedGame(
        tr_later("Five-round match"),
        tr_later("Five turns each. The lowest total wins."),
        "common",
        format=Format(rounds=5, shut_wins=False),
    ),
    "four-sided": NamedGame(
        tr_later("Four-sided box"),
        tr_later("Ten tiles each, and the dice pass after every roll."),
        "common",
        Rules(tiles=10),
        Format(passing="roll"),
    ),
    "full-house": NamedGame(
        tr_later("Full house"), tr_later("Twelve tiles."), "common", Rules(tiles=12)
    ),
    "tournament": NamedGame(
        tr_later("Tournament"),
        tr_later("Reach the limit and you are out."),
        "common",
        format=Format(length="tournament", shut_wins=False),
    ),
    "two-rows": NamedGame(
        tr_later("Two rows"), tr_later("A second row behind the first."), "common", Rules(rows=2)
    ),
    "exact": NamedGame(
        tr_later("Total or both dice"),
        tr_later("No other way to split a roll."),
        "common",
        Rules(style="exact"),
    ),
    "first-box": NamedGame(
        tr_later("First box"),
        tr_later("Six tiles. First to shut them wins."),
        "children",
        Rules(tiles=6),
        _TO_SHUT,
    ),
    "young": NamedGame(
        tr_later("Young players"),
        tr_later("Match a die, both dice or their total."),
        "children",
        Rules(style="young"),
        _TO_SHUT,
    ),
    "take-aways": NamedGame(
        tr_later("Take-aways"),
        tr_later("Add the dice, or take one from the other."),
        "children",
        Rules(style="difference"),
    ),
    "times-tables": NamedGame(
        tr_later("Times tables"),
        tr_later("Multiply the dice."),
        "children",
        Rules(tiles=12, style="product"),
    ),
    "thai": NamedGame(
        tr_later("Thai style"), tr_later("One tile for each roll."), "more", Rules(style="thai")
    ),
    "to-100": NamedGame(
        tr_later("To 100"),
        tr_later("When anyone reaches 100, the lowest total wins."),
        "more",
        format=Format(length="to-limit", limit=100, shut_wins=False),
    ),
    "race-to-200": NamedGame(
        tr_later("Race to 200"),
        tr_later("Score the tiles that you shut."),
        "more",
        format=Format(length="race", limit=200, shut_wins=False),
    ),
    "2-to-go": NamedGame(
        tr_later("2 to go"), tr_later("The 2 must go first."), "more", Rules(first_tile=2)
    ),
    "3-to-go": NamedGame(
        tr_later("3 to go"), tr_later("The 3 must go first."), "more", Rules(first_tile=3)
    ),
    "3-down-extreme": NamedGame(
        tr_later("3 down extreme"),
        tr_later("Start without the 1, 2 and 3."),
        "more",
        Rules(start=range(4, 10)),
    ),
    "against-all-odds": NamedGame(
        tr_later("Against all odds"),
        tr_later("Only the odd tiles."),
        "more",
        Rules(start=range(1, 10, 2)),
    ),
    "even-stevens": NamedGame(
        tr_later("Even Stevens"),
        tr_later("Only the even tiles."),
        "more",
        Rules(start=range(2, 10, 2)),
    ),
    "lucky-7": NamedGame(
        tr_later("Lucky 7"), tr_later("First to roll a 7 wins."), "more", Rules(start=[7]), _TO_SHUT
    ),
    "unlucky-7": NamedGame(
        tr_later("Unlucky 7"), tr_later("A 7 ends your turn."), "more", Rules(unlucky=7)
    ),
}
_KEYS = {(game.rules, game.format): key for key, game in GAMES.items()}


def game_key(rules: Rules, format: Format) -> str | None:
    return _KEYS.get((rules, format))


def game_named(text: str) -> NamedGame:
    """By its name or its key, whatever the capitals, spaces and hyphens."""
    for key, game in GAMES.items():
        if _letters_and_digits(text) in (_letters_and_digits(key), _letters_and_digits(game.name)):
            return game
    names = all_of(game.name for game in GAMES.values())
    raise ValueError(f"no game is called “{text[:40]}”: the games are {names}")


def _letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def rules_name(rules: Rules) -> str:
    """How the turn rules differ from the standard ones, in lower case."""
    return ", ".join(_phrases(rules)) or tr("standard rules")


def game_name(rules: Rules, format: Format) -> str:
    if key := game_key(rules, format):
        return tr(GAMES[key].name)
    phrases = _phrases(format)
    if format.rounds > 1 and not format.shut_doubles:
        # Over several rounds, it is playing on after a shut box that goes without saying.
        phrases = _phrases(replace(format, shut_wins=True))
        phrases += [tr("a shut box wins at once")] if format.shut_wins else []
    name = ", ".join([*_phrases(rules), *phrases]).format(limit=format.limit)
    return name[:1].upper() + name[1:]


def _phrases(settings: Rules | Format) -> list[str]:
    variants, forced = settled(settings)
    return [
        tr(each.phrase) for field, each in variants.items() if each.phrase and field not in forced
    ]
