"""What rules/my-box/ needs to put any link's rules into words without Python."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import TypedDict

from shutbox.formats.links import fields_of, text_of
from shutbox.formats.setup import Setup
from shutbox.variants import MATCH_SETTINGS, SETTINGS, TURN_SETTINGS
from shutbox.variants.kit import Setting
from shutbox.variants.length import MOST_ROUNDS
from shutbox.variants.size import MOST_TILES
from shutbox.web.setup.instructions import Sentence, steps

_ANY_NUMBER = "[1-9][0-9]{0,5}|1000000"


class BakedSetting(TypedDict):
    field: str
    usual: str
    accepts: str
    """A regular expression for the values that a link may give it."""
    spellings: dict[str, str]
    forces: dict[str, dict[str, str]]
    """By value, the later settings that it overrides."""


class Clash(TypedDict):
    fields: dict[str, str]
    reason: str


class MyBox(TypedDict):
    settings: list[BakedSetting]
    """In the order that they are applied."""
    steps: list[list[Sentence]]
    clashes: list[Clash]


def my_box() -> MyBox:
    settings = [_baked(setting) for setting in (*TURN_SETTINGS, *MATCH_SETTINGS)]
    return {"settings": settings, "steps": steps(), "clashes": list(_clashes())}


def _baked(setting: Setting) -> BakedSetting:
    texts = [text_of(setting, variant.value) for variant in setting.offered]
    texts += [str(number) for number in range(1, MOST_ROUNDS + 1) if _accepts(setting, number)]
    if setting.many:
        tile = "|".join(map(str, range(1, MOST_TILES + 1)))
        texts.append(f"({tile})(,({tile}))*")
    if _accepts(setting, 1_000_000):
        texts.append(_ANY_NUMBER)
    return {
        "field": setting.field,
        "usual": fields_of(Setup())[setting.field],
        "accepts": "|".join(dict.fromkeys(texts)),
        "spellings": {word: text_of(setting, value) for word, value in setting.words.items()},
        "forces": {
            text_of(setting, variant.value): {
                field: text_of(SETTINGS[field], value) for field, value in variant.forces.items()
            }
            for variant in setting.offered
            if variant.forces
        },
    }


def _accepts(setting: Setting, value: object) -> bool:
    with suppress(ValueError):
        return setting.check(value) is not None
    return False


def _clashes() -> Iterator[Clash]:
    """Each length of match with each turn rule that it can't be played under."""
    length = SETTINGS["length"]
    for lasting, setting in product(length.offered, TURN_SETTINGS):
        for variant in setting.offered:
            try:
                Setup().with_values({"length": lasting.value, setting.field: variant.value}).start()
            except ValueError as error:
                fields = {"length": lasting.value, setting.field: text_of(setting, variant.value)}
                yield {"fields": fields, "reason": str(error)}
