"""The settings of a turn (`Rules`) and of a match (`Format`). `variants/` gives them meaning."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass, fields
from functools import lru_cache
from typing import Any, TypeVar

from shutbox.variants import MATCH_SETTINGS, TURN_SETTINGS
from shutbox.variants.kit import MatchRecipe, Setting
from shutbox.variants.settle import Settled, settle

MOST_SEATS = 6
"""The most players for whom the site rolls dice, and works out the chance of winning."""
MOST_ON_THE_PAD = 20
"""The most players in any match. The score pad takes this many."""

_Class = TypeVar("_Class", bound=type)


def _field_for_each(settings: Iterable[Setting]) -> Callable[[_Class], _Class]:
    """Adds a field for each setting that the class does not declare.

    A new setting thus needs no change in this file. Declaring it only gives it a precise type.
    """

    def add_fields(cls: _Class) -> _Class:
        declared = cls.__annotations__
        others = {each.field: each.default for each in settings if each.field not in declared}
        cls.__annotations__ = declared | dict.fromkeys(others, Any)
        for field, default in others.items():
            setattr(cls, field, default)
        return cls

    return add_fields


@dataclass(frozen=True, slots=True)
@_field_for_each(TURN_SETTINGS)
class Rules:
    """How one turn is played. Choices that another overrides are normalised away."""

    tiles: int = 9
    style: str = "classic"
    one_die: str = "high-down"
    max_tiles: int | None = None
    scoring: str = "golf"
    _: KW_ONLY
    start: Collection[int] | None = None
    first_tile: int | None = None
    unlucky: int | None = None
    rows: int = 1

    def __post_init__(self) -> None:
        _normalise(self)


@dataclass(frozen=True, slots=True)
@_field_for_each(MATCH_SETTINGS)
class Format:
    """How a match is played. Settings that its length does not use return to their defaults."""

    length: str = "rounds"
    rounds: int = 1
    limit: int = 45
    shut_wins: bool = True
    _: KW_ONLY
    shut_doubles: bool = False
    passing: str = "turn"

    def __post_init__(self) -> None:
        _normalise(self)


RULE_FIELDS = tuple(field.name for field in fields(Rules))
FORMAT_FIELDS = tuple(field.name for field in fields(Format))


def values_of(settings: Rules | Format) -> dict[str, Any]:
    names = RULE_FIELDS if isinstance(settings, Rules) else FORMAT_FIELDS
    return {name: getattr(settings, name) for name in names}


def settled(settings: Rules | Format) -> Settled:
    return settle(
        TURN_SETTINGS if isinstance(settings, Rules) else MATCH_SETTINGS, values_of(settings)
    )


@lru_cache(maxsize=64)
def recipe_of(format: Format) -> MatchRecipe:
    return settled(format).recipe(MatchRecipe())


def _normalise(settings: Rules | Format) -> None:
    for name, value in settled(settings).values.items():
        object.__setattr__(settings, name, value)
