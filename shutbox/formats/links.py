"""Settings as text: in a link, in "Rule choices" and on the command line."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from shutbox.formats.record import VERSION, NewerRecord
from shutbox.formats.setup import Setup
from shutbox.game.rules import RULE_FIELDS, Rules
from shutbox.variants import SETTINGS
from shutbox.variants.kit import Setting

Fields = Mapping[str, str]

_MOST_DIGITS = 9
_BETWEEN_FIELDS = re.compile(r"[&?](?:amp;)*|;(?=\w+=)", re.IGNORECASE)
_BETWEEN_NUMBERS = re.compile(r"[\s,;+、]+")
# Mail and chat often make the punctuation that follows a link part of it.
_TRAILING_PUNCTUATION = " \t\r\n.,;:!?)]}>*_=\"'’”»…。/\u200b\u200e\u200f"
_TRACKING = re.compile(r"utm.*|.*clid|mc_\w+|_\w*|ref\w*|s|si|igsh\w*|source|feature|mibextid")


def read_query(query: str) -> dict[str, str]:
    """The fields of a percent-decoded query, as it arrives through mail and chat."""
    fields: dict[str, str] = {}
    for pair in _BETWEEN_FIELDS.split(unicodedata.normalize("NFKC", query).replace("\\", "")):
        name, _, text = pair.partition("=")
        name, text = (
            name.strip().lower().replace("-", "_"),
            text.strip().rstrip(_TRAILING_PUNCTUATION),
        )
        if not name.strip(_TRAILING_PUNCTUATION) or _TRACKING.fullmatch(name):
            continue
        first = fields.setdefault(name, text)
        if first.lower() != text.lower():
            raise ValueError(f"{name[:20]} is given twice, as “{first[:20]}” and “{text[:20]}”")
    version = fields.pop("v", "1")
    if version.isdecimal() and int(version[:_MOST_DIGITS]) > VERSION:
        raise NewerRecord
    return fields


def unknown_fields(fields: Fields, also_known: tuple[str, ...] = ()) -> list[str]:
    return [name[:20] for name in fields if name not in SETTINGS and name not in also_known]


def fields_of(setup: Setup) -> dict[str, str]:
    return {name: text_of(SETTINGS[name], value) for name, value in setup.values.items()}


@lru_cache(maxsize=32)
def query_of(setup: Setup) -> str:
    """`tiles` is always there, so that the standard rules make a link too."""
    values = setup.values
    written = {
        name: text
        for name, text in fields_of(setup).items()
        if name == "tiles" or values[name] != SETTINGS[name].default
    }
    return "&".join(f"{name}={text}" for name, text in written.items())


def settings_id(setup: Setup) -> str:
    """A query to use as a stored key. Adding or reordering settings never changes it."""
    return "&".join(sorted(query_of(setup).split("&")))


def values_from(fields: Fields) -> dict[str, object]:
    return {name: _value_of(SETTINGS[name], fields[name]) for name in fields if name in SETTINGS}


def rules_from(fields: Fields) -> Rules:
    return setup_from({name: fields[name] for name in RULE_FIELDS if name in fields}).rules


def setup_from(fields: Fields, players: Setup = Setup()) -> Setup:  # noqa: B008
    """The settings in `fields`, played by the seats and with the dice of `players`."""
    return players.with_values(values_from(fields))


def text_of(setting: Setting, value: object) -> str:
    if isinstance(value, frozenset):
        return ",".join(map(str, sorted(value)))
    return next((word for word, meant in setting.words.items() if meant is value), str(value))


def numbers_in(name: str, text: str) -> list[int]:
    words = _BETWEEN_NUMBERS.split(unicodedata.normalize("NFKC", text).lower())
    words = [word for word in words if word not in ("", "and")]
    for word in words:
        if not word.isdecimal() or len(word) > _MOST_DIGITS:
            raise ValueError(f"“{word[:20]}” in {name} is not a tile or a die")
    return [int(word) for word in words]


def _value_of(setting: Setting, text: str) -> object:
    text = text.strip().lower()
    if text in setting.words:
        return setting.words[text]
    if setting.many:
        return numbers_in(setting.field, text)
    if text.isdecimal() and len(text) <= _MOST_DIGITS:
        return int(text)
    return re.sub(r"[\s_–]+", "-", text)
