"""Works out what is played from what somebody chose, as one choice can override another."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from shutbox.language.messages import tr
from shutbox.variants.kit import Setting, Values, Variant

Recipe = TypeVar("Recipe")


class Settled(NamedTuple):
    variants: dict[str, Variant]
    forced: dict[str, str]
    """The fields that an earlier variant overrides, each with the reason, translated."""

    @property
    def values(self) -> dict[str, Any]:
        return {field: variant.value for field, variant in self.variants.items()}

    def recipe(self, blank: Recipe) -> Recipe:
        for variant in self.variants.values():
            blank = variant.apply(blank)
        return blank


def settle(settings: Iterable[Setting], chosen: Values) -> Settled:
    """Raises ValueError for a bad value, even one that is overridden."""
    variants: dict[str, Variant] = {}
    reasons: dict[str, str] = {}
    values: dict[str, Any] = {}  # Of the settings so far, and of later ones that they override.
    for setting in settings:
        field = setting.field
        checked = setting.check(chosen.get(field, setting.default))
        variant = setting.variant(values.get(field, checked), values)
        variants[field] = variant
        values[field] = variant.value
        for later, forced_value in variant.forces.items():
            if later not in values:
                values[later] = forced_value
                reasons[later] = tr(variant.because)
    return Settled(variants, reasons)
