"""When one die is rolled in place of two."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from shutbox.language.messages import tr_later
from shutbox.variants.kit import DiceRule, Variant, changes, one_of

_EITHER = (2, 1)
_ONE = (1,)
_TWO = (2,)


class _Condition(NamedTuple):
    holds: Callable[[Sequence[int]], bool]
    """Given the numbers showing."""
    why_not_one: str
    why_not_two: str


_HIGH_DOWN = _Condition(
    lambda showing: max(showing) <= 6,
    "one die is allowed only once every tile above 6 is shut",
    "these rules call for one die once every tile above 6 is shut",
)
_TOTAL_SIX = _Condition(
    lambda showing: sum(showing) <= 6,
    "one die is allowed only when the tiles showing add up to 6 or less",
    "these rules call for one die when the tiles showing add up to 6 or less",
)
_LAST_ONE = _Condition(
    lambda showing: sum(showing) == 1,
    "one die is allowed only when only the 1 is open",
    "these rules call for one die when only the 1 is open",
)


def _allow(counts: tuple[int, ...], when: _Condition) -> Callable[[Any], Any]:
    def allowed(showing: Sequence[int]) -> tuple[int, ...]:
        return counts if when.holds(showing) else _TWO

    return changes(dice=DiceRule(allowed, when.why_not_one, when.why_not_two))


ONE_DIE = one_of(
    "one_die",
    tr_later("Rolling one die"),
    Variant(
        "high-down",
        tr_later("You may, once 7 and up are shut"),
        tr_later("Choose one die or two at each roll."),
        apply=_allow(_EITHER, when=_HIGH_DOWN),
    ),
    Variant(
        "high-down-must",
        tr_later("You must, once 7 and up are shut"),
        tr_later("One die from then on."),
        tr_later("only one die once 7 and up are shut"),
        _allow(_ONE, when=_HIGH_DOWN),
    ),
    Variant(
        "total-six-may",
        tr_later("You may, at 6 or less"),
        tr_later("A choice when the open tiles add up to 6 or less."),
        tr_later("a choice of dice at 6 or less"),
        _allow(_EITHER, when=_TOTAL_SIX),
    ),
    Variant(
        "total-six",
        tr_later("You must, at 6 or less"),
        tr_later("One die when the open tiles add up to 6 or less."),
        tr_later("one die at 6 or less"),
        _allow(_ONE, when=_TOTAL_SIX),
    ),
    Variant(
        "last-one",
        tr_later("Only for the last 1"),
        tr_later("One die when nothing but the 1 is open."),
        tr_later("one die for the last 1"),
        _allow(_ONE, when=_LAST_ONE),
    ),
    Variant(
        "never",
        tr_later("Never"),
        tr_later("Always two dice."),
        tr_later("always two dice"),
        changes(
            dice=DiceRule(lambda _showing: _TWO, why_not_one="these rules always use two dice")
        ),
    ),
    Variant(
        "always",
        tr_later("Always"),
        tr_later("One die throughout, as on a six-tile box."),
        tr_later("always one die"),
        changes(dice=DiceRule(lambda _showing: _ONE, why_not_two="these rules always use one die")),
    ),
)
