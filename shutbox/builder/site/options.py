"""What a deployer can choose, in site.toml or with flags, checked."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote_plus, urlsplit

from shutbox.builder.errors import BuildError
from shutbox.builder.site import addresses, branding, colours
from shutbox.builder.translation.languages import language_code
from shutbox.formats.links import read_query, setup_from, unknown_fields
from shutbox.formats.setup import Setup
from shutbox.game.games import game_named
from shutbox.language.messages import all_of
from shutbox.web.setup.starting import playable

PUBLIC_RELAYS = ("wss://test.mosquitto.org:8081", "wss://broker.emqx.io:8084/mqtt")
SETTINGS_FILE = Path("site.toml")
_LONGEST_TITLE = 60
_ABOUT_QUOTES = 'A line looks like title = "The Red Lion", with straight quotes.'
_ABOUT_BACKSLASHES = (
    "Backslashes have a special meaning between double quotes. "
    'Write a path with forward slashes, as in logo = "C:/Users/me/lion.png".'
)
_DARK_GREEN = "#14432f"
_FLAGS = {"base_url": "--base-url", "relays": "--relay"}


@dataclass(frozen=True)
class Options:
    """The fields are site.toml's keys."""

    base_url: str = ""
    relays: tuple[str, ...] = PUBLIC_RELAYS
    _: KW_ONLY
    title: str = "Shut the Box"
    rules: str = ""
    source_url: str = ""
    colour: str = ""
    logo: str = ""
    languages: tuple[str, ...] = ("en", "de", "fr", "es")

    def __post_init__(self) -> None:
        for key in _CHECKS:
            object.__setattr__(self, key, _checked(key, getattr(self, key), _FLAGS.get(key, key)))

    @property
    def setup(self) -> Setup:
        """The game that a new visitor gets."""
        return _setup_of(self.rules)

    def home_of(self, language: str) -> str:
        """The folder of a language's pages. The first language is at the root."""
        return "" if language == self.languages[0] else f"{language.lower()}/"

    @property
    def app_id(self) -> str:
        """What makes every language one installed app. Browsers read it from the domain's root."""
        return urlsplit(self.base_url).path or f"/{quote(self.title, safe='')}"

    @property
    def theme_colour(self) -> str:
        """For the browser's own bars, and for the screen that an installed site opens with."""
        return self.colour or _DARK_GREEN

    @property
    def dark_colour(self) -> str:
        """A background for pale text on the 404 page, which cannot load the style sheets."""
        own, limit = colours.rgb_of(self.theme_colour), colours.rgb_of(_DARK_GREEN)
        return colours.hex_of(colours.no_lighter_than(limit, own))

    @property
    def relay_origins(self) -> list[str]:
        return [addresses.origin_of(relay) for relay in self.relays]


def read_options(file: Path | None, flags: Mapping[str, Any]) -> Options:
    """`file`, or else site.toml if the current folder has one, with `flags` winning over it."""
    if file is None and not SETTINGS_FILE.exists():
        return Options(**flags)
    file = file or SETTINGS_FILE
    values = _read(file)
    logo = values.get("logo")
    if isinstance(logo, str) and logo.strip():
        values["logo"] = str(file.parent / logo.strip())
    for key, value in values.items():
        if key not in _CHECKS:
            close = difflib.get_close_matches(key.lower(), _CHECKS, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"The keys are {all_of(_CHECKS)}."
            raise BuildError(f"{file}: {key!r:.40} is not a setting. {advice}")
        _checked(key, value, f"{file}: {key}")
    return Options(**values | dict(flags))


def _read(file: Path) -> dict[str, Any]:
    try:
        text = file.read_text("utf-8-sig")
        return tomllib.loads(text)
    except OSError as error:
        raise BuildError(f"{file} could not be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise BuildError(f"{file} is not UTF-8 text. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{file}: {error}. {_advice(text, error)}") from error


def _advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    return _ABOUT_BACKSLASHES if "\\" in line else _ABOUT_QUOTES


def _checked(key: str, value: object, name: str) -> Any:
    try:
        return _CHECKS[key](value)
    except ValueError as error:
        raise BuildError(f"{name} {error}.") from error


def _text(check: Callable[[str], str]) -> Callable[[object], str]:
    def checked(value: object) -> str:
        if not isinstance(value, str):
            raise ValueError(f"must be text in quotes, not {value!r:.40}")
        return check(value)

    return checked


def _title(text: str) -> str:
    title = " ".join(text.split())
    if not title or len(title) > _LONGEST_TITLE:
        raise ValueError(f"must have 1 to {_LONGEST_TITLE} characters, not {len(title)}")
    for character in title:
        if unicodedata.category(character) == "Cc":
            raise ValueError(f"must not hold the control character {character!r}")
    return title


def _colour(text: str) -> str:
    return colours.colour_named(text) if text.strip() else ""


def _logo(path: str) -> str:
    if not path.strip():
        return ""
    # In "art\new.png", TOML reads the backslash and the n as a line break.
    if any(unicodedata.category(character) == "Cc" for character in path):
        raise ValueError(f"cannot be {path!r}. {_ABOUT_BACKSLASHES.rstrip('.')}")
    branding.read_logo(Path(path))
    return path


def _rules(text: str) -> str:
    try:
        playable(_setup_of(text))
    except ValueError as error:
        raise ValueError(f"cannot be played: {str(error).rstrip('.')}") from error
    return text


def _setup_of(rules: str) -> Setup:
    """From a game's name, a rules link's query, or the whole link."""
    query = re.sub(r"^[^=?]*\?|#.*", "", rules)
    fields = read_query(unquote_plus(query))
    if fields and "=" not in unquote_plus(rules):
        game = game_named(rules)
        return Setup(game.rules, game.format)
    if unknown := unknown_fields(fields):
        raise ValueError(f"{unknown[0]!r} is not a rule (write them as in tiles=12&rounds=3)")
    return setup_from(fields)


def _relays(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(each, str) for each in value):
        raise ValueError(f'must be a list such as ["wss://example.org:8081"], not {value!r:.60}')
    return tuple(dict.fromkeys(map(addresses.relay_address, value)))


def _languages(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or {type(each) for each in value} != {str}:
        raise ValueError(f'must be a list such as ["en", "de"], not {value!r:.60}')
    return tuple(dict.fromkeys(map(language_code, value)))


_CHECKS: dict[str, Callable[[object], Any]] = {
    "title": _text(_title),
    "rules": _text(_rules),
    "relays": _relays,
    "base_url": _text(addresses.site_address),
    "source_url": _text(addresses.link_address),
    "colour": _text(_colour),
    "logo": _text(_logo),
    "languages": _languages,
}
