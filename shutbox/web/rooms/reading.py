"""Checks on the parts of a document. Each raises ValueError."""

import re
from typing import Any

from shutbox.formats.untrusted import Json, parse_json
from shutbox.game.rules import MOST_SEATS
from shutbox.variants.kit import require_whole
from shutbox.variants.size import MOST_TILES

LARGEST_DOCUMENT = 400_000
LARGEST_NUMBER = 2**36
_PLAYER_ID = re.compile(r"[0-9a-f]{32}")


class OtherVersion(ValueError):
    """A document from a different version of the site."""


def read_json(text: str, protocol: int) -> Json:
    if len(text) > LARGEST_DOCUMENT:
        raise ValueError("the document is too large")
    data = parse_json(text)
    if not isinstance(data, dict):
        raise ValueError("a document is a JSON object")
    found = data.get("protocol")
    if type(found) is int and found != protocol:
        raise OtherVersion(f"protocol {found}")
    return data


def read_fields(value: object, names: tuple[str, ...]) -> Json:
    """Any other field is ignored, so that adding an optional one needs no new protocol."""
    if not isinstance(value, dict) or not value.keys() >= set(names):
        raise ValueError(f"expected an object with {', '.join(names)}")
    return value


def read_list(value: object, longest: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > longest:
        raise ValueError(f"expected a list of at most {longest} items")
    return value


def read_texts(value: object, longest: int) -> tuple[str, ...]:
    return tuple(map(str, read_list(value, longest)))


def read_number(value: Any, most: int = LARGEST_NUMBER) -> int:
    require_whole("a number", value, 0, most)
    return int(value)


def read_players(value: object) -> tuple[str, ...]:
    players = read_texts(value, MOST_SEATS)
    well_formed = all(_PLAYER_ID.fullmatch(player) for player in players)
    if not players or not well_formed or len(set(players)) < len(players):
        raise ValueError("the seats should be different players")
    return players


def read_picked(value: object) -> tuple[int, ...]:
    most = 2 * MOST_TILES  # A box can have two rows.
    return tuple(read_number(tile, most) for tile in read_list(value, most))
