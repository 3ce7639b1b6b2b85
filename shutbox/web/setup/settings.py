"""Settings as a form shows them."""

from typing import TypedDict

from shutbox.formats.links import fields_of, text_of
from shutbox.formats.setup import Setup
from shutbox.language.messages import tr
from shutbox.variants import SETTINGS
from shutbox.variants.kit import Setting, Variant
from shutbox.variants.settle import settle


class VariantView(TypedDict):
    value: str
    label: str
    line: str


class SettingView(TypedDict):
    field: str
    legend: str
    variants: list[VariantView]


class Form(TypedDict):
    settings: list[SettingView]
    values: dict[str, str]
    forced: dict[str, str]
    """The fields that another rule decides, each with the reason."""


def setting_view(setting: Setting, current: Variant | None = None) -> SettingView:
    """`current` is listed even if it is not usually offered, as when it came from a link."""
    variants = list(setting.offered)
    if current and all(each.value != current.value for each in variants):
        variants.append(current)
    return {
        "field": setting.field,
        "legend": tr(setting.legend),
        "variants": [
            {"value": text_of(setting, each.value), "label": tr(each.label), "line": tr(each.line)}
            for each in variants
        ],
    }


def unforced(setup: Setup, names: tuple[str, ...]) -> dict[str, str]:
    """Nobody chose what a rule forces, so it goes back to its default when that rule does."""
    forced, fields = settle(SETTINGS.values(), setup.values).forced, fields_of(setup)
    defaults = fields_of(Setup())
    return {name: (defaults if name in forced else fields)[name] for name in names}
