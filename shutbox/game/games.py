"""The games that have names, and a name for any other."""

import unicodedata
from typing import NamedTuple

from shutbox.game.rules import Format, Rules, settled
from shutbox.variants.kit import listed


class NamedGame(NamedTuple):
    name: str
    line: str
    group: str
    """ "common", "children" or "more"."""
    rules: Rules = Rules()
    format: Format = Format()


_TO_SHUT = Format(length="first-to-shut")

GAMES = {
    "standard": NamedGame("Standard", "Nine tiles, one turn each.", "common"),
    "five-rounds": NamedGame(
        "Five-round match",
        "Five turns each. The lowest total wins.",
        "common",
        format=Format(rounds=5, shut_wins=False),
    ),
    "four-sided": NamedGame(
        "Four-sided box",
        "Ten tiles each, and the dice pass after every roll.",
        "common",
        Rules(tiles=10),
        Format(passing="roll"),
    ),
    "full-house": NamedGame("Full house", "Twelve tiles.", "common", Rules(tiles=12)),
    "tournament": NamedGame(
        "Tournament",
        "Reach the limit and you are out.",
        "common",
        format=Format(length="tournament", shut_wins=False),
    ),
    "two-rows": NamedGame("Two rows", "A second row behind the first.", "common", Rules(rows=2)),
    "exact": NamedGame(
        "Total or both dice", "No other way to split a roll.", "common", Rules(style="exact")
    ),
    "first-box": NamedGame(
        "First box", "Six tiles. First to shut them wins.", "children", Rules(tiles=6), _TO_SHUT
    ),
    "young": NamedGame(
        "Young players",
        "Match a die, both dice or their total.",
        "children",
        Rules(style="young"),
        _TO_SHUT,
    ),
    "take-aways": NamedGame(
        "Take-aways",
        "Add the dice, or take one from the other.",
        "children",
        Rules(style="difference"),
    ),
    "times-tables": NamedGame(
        "Times tables", "Multiply the dice.", "children", Rules(tiles=12, style="product")
    ),
    "thai": NamedGame("Thai style", "One tile for each roll.", "more", Rules(style="thai")),
    "to-100": NamedGame(
        "To 100",
        "When anyone reaches 100, the lowest total wins.",
        "more",
        format=Format(length="to-limit", limit=100, shut_wins=False),
    ),
    "race-to-200": NamedGame(
        "Race to 200",
        "Score the tiles that you shut.",
        "more",
        format=Format(length="race", limit=200, shut_wins=False),
    ),
    "2-to-go": NamedGame("2 to go", "The 2 must go first.", "more", Rules(first_tile=2)),
    "3-to-go": NamedGame("3 to go", "The 3 must go first.", "more", Rules(first_tile=3)),
    "3-down-extreme": NamedGame(
        "3 down extreme", "Start without the 1, 2 and 3.", "more", Rules(start=range(4, 10))
    ),
    "against-all-odds": NamedGame(
        "Against all odds", "Only the odd tiles.", "more", Rules(start=range(1, 10, 2))
    ),
    "even-stevens": NamedGame(
        "Even Stevens", "Only the even tiles.", "more", Rules(start=range(2, 10, 2))
    ),
    "lucky-7": NamedGame("Lucky 7", "First to roll a 7 wins.", "more", Rules(start=[7]), _TO_SHUT),
    "unlucky-7": NamedGame("Unlucky 7", "A 7 ends your turn.", "more", Rules(unlucky=7)),
}
_KEYS = {(game.rules, game.format): key for key, game in GAMES.items()}


def game_key(rules: Rules, format: Format) -> str | None:
    return _KEYS.get((rules, format))


def game_named(text: str) -> NamedGame:
    """By its name or its key, whatever the capitals, spaces and hyphens."""
    for key, game in GAMES.items():
        if _letters_and_digits(text) in (_letters_and_digits(key), _letters_and_digits(game.name)):
            return game
    names = listed(game.name for game in GAMES.values())
    raise ValueError(f"no game is called “{text[:40]}”: the games are {names}")


def _letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def rules_name(rules: Rules) -> str:
    """How the turn rules differ from the standard ones, in lower case."""
    return ", ".join(_phrases(rules)) or "standard rules"


def game_name(rules: Rules, format: Format) -> str:
    if key := game_key(rules, format):
        return GAMES[key].name
    name = ", ".join([*_phrases(rules), *_phrases(format)]).format(limit=format.limit)
    return name[:1].upper() + name[1:]


def _phrases(settings: Rules | Format) -> list[str]:
    variants, forced = settled(settings)
    return [each.phrase for field, each in variants.items() if each.phrase and field not in forced]
