"""What a variant is made of.

A setting is a field of `Rules` or `Format`, and a variant is one of its values. Each variant edits
a recipe, which `game/` then reads without knowing which variants made it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from shutbox.language.messages import any_of

Roll = tuple[int, ...]
Values = Mapping[str, Any]
"""Settings' values, by field."""
_NOTHING: Values = MappingProxyType({})


class Tile(NamedTuple):
    id: int
    number: int
    row: int = 0
    cover: int = 0
    """The id of the tile that must be shut before this one, or with it."""
    weight: int = 1
    """How many times its number counts in a Golf score."""


class Demand(NamedTuple):
    """What a roll asks for: any tiles that add up to `total`, or else one of `sets`."""

    total: int = 0
    working: str = ""
    """How the dice make the total, such as "4 + 5"."""
    sets: tuple[tuple[int, ...], ...] = ()
    workings: tuple[tuple[str, int], ...] = ()
    """The sums by which two dice make single tiles in `sets`, such as ("6 − 2", 4)."""


class Attempt(NamedTuple):
    """A move that meets its roll's demand, for a ban to judge."""

    tiles: tuple[Tile, ...]
    roll: Roll
    opening: bool
    """Whether it would be the first move of the turn."""


class DiceRule(NamedTuple):
    allowed: Callable[[Sequence[int]], tuple[int, ...]]
    """From the numbers showing, the counts of dice that may be rolled. Two comes before one."""
    why_not_one: str = ""
    why_not_two: str = ""


class TurnRecipe(NamedTuple):
    size: int = 0
    lay_out: Callable[[int], Iterable[Tile]] = lambda _size: ()
    start: frozenset[int] | None = None
    demand: Callable[[Roll], Demand] = lambda _roll: Demand()
    adds_the_dice: bool = False
    """Whether a roll asks only for tiles that add up to its total."""
    dice: DiceRule = DiceRule(lambda _showing: ())
    score: Callable[[Sequence[Tile]], int] = len
    """It must be 0 for a shut box only, and must fall with every move."""
    bans: tuple[Callable[[Attempt], str], ...] = ()
    """Each gives its reason for refusing a move, or ""."""


class RoundEnd(NamedTuple):
    number: int
    totals: Mapping[int, int]
    """For the seats that are still in."""
    rounds: int
    limit: int


class MatchRecipe(NamedTuple):
    rounds: int = 0
    limit: int = 0
    playing_on: Callable[[RoundEnd], Iterable[int]] = lambda _end: ()
    """The seats that play another round. With none, the best total wins."""
    points: Callable[[Sequence[int], int], Sequence[int]] = lambda scores, _full: scores
    """What a round's scores add to the totals, given the score of an untouched box."""
    counts: str = "total"
    """What a lone player is measured by: "total", rounds "lasted", or turns "taken"."""
    has_limit: bool = False
    highest_wins: bool = False
    last_one_wins: bool = False
    shut_wins: bool = False
    must_shut: bool = False
    """Whether only a shut box ends the match."""
    passes_each_roll: bool = False
    points_can_change: bool = False
    """Whether a later turn of the round can change what an earlier one added."""
    plays_to_win: bool = True
    """Whether the solver can work out the chance of winning its last round."""
    aim: str = ""
    solo_aim: str = ""
    """Sentences, which may name {rounds} and {limit}."""
    unsuited: Callable[[Values], str] = lambda _rules: ""
    """Why these turn rules cannot be played to this length, or ""."""


class Variant(NamedTuple):
    """Its words are shown through `tr`. Those that name a number are translated as it is made."""

    value: Any
    label: str
    line: str = ""
    phrase: str = ""
    """How it reads in a game's name, which may name {limit}. The default's is empty."""
    apply: Callable[[Any], Any] = lambda recipe: recipe
    forces: Values = _NOTHING
    """Later settings that this one overrides."""
    because: str = ""
    """Why it overrides them, for the player."""


class Setting(NamedTuple):
    field: str
    legend: str
    default: Any
    offers: Callable[[], Iterable[Variant]]
    """It is a function so that words with a number in them are made in the reader's language."""
    check: Callable[[object], Any]
    """Returns the value in its one proper form, or raises ValueError."""
    variant: Callable[[Any, Values], Variant]
    """For a checked value, given the settings that come before this one."""
    words: Values = _NOTHING
    """Spellings in a link for values that are not numbers or text. The first is the one written."""
    many: bool = False
    """Whether the value is a set of numbers."""

    @property
    def offered(self) -> tuple[Variant, ...]:
        """What "Rule choices" lists. The library and links may take more."""
        return tuple(self.offers())


YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False}


def changes(**parts: object) -> Callable[[Any], Any]:
    """A variant's `apply`, which replaces these parts of the recipe."""
    return lambda recipe: recipe._replace(**parts)


def bans(ban: Callable[[Attempt], str]) -> Callable[[TurnRecipe], TurnRecipe]:
    """A variant's `apply`, which adds this ban to those that the recipe has."""
    return lambda recipe: recipe._replace(bans=(*recipe.bans, ban))


def one_of(field: str, legend: str, *variants: Variant, words: Values | None = None) -> Setting:
    """A setting with a fixed list of variants. The first is the default."""
    by_value = {variant.value: variant for variant in variants}

    def check(value: object) -> object:
        require_choice(field, value, tuple(by_value))
        return value

    return Setting(
        field,
        legend,
        variants[0].value,
        lambda: variants,
        check,
        lambda value, _earlier: by_value[value],
        words or {},
    )


def whole_number_check(
    field: str, lowest: int, highest: int, optional: bool = False
) -> Callable[[object], Any]:
    def check(value: object) -> object:
        if value is None and optional:
            return None
        require_whole(field, value, lowest, highest)
        return value

    return check


def require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    # Types are compared too, because True == 1 and 2.0 == 2.
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        allowed = any_of(map(repr, choices))
        raise ValueError(f"{name} must be {allowed}, not {quoted(value)}")


def require_whole(name: str, value: object, lowest: int, highest: int) -> None:
    if type(value) is not int or not lowest <= value <= highest:
        raise ValueError(
            f"{name} must be a whole number from {lowest} to {highest}, not {quoted(value)}"
        )


def quoted(value: object) -> str:
    """A bad value as a message repeats it, cut short in case it is huge."""
    return repr(value)[:40]
