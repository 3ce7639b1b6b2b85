"""JSON from a file, a link or another player."""

import json
import re
from itertools import accumulate
from typing import Any

Json = dict[str, Any]

_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")
_DEEPEST = 20
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_ALL_BUT_QUOTES_AND_BRACKETS = bytes(byte for byte in range(128) if byte not in b'"[]{}')
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def parse_json(text: str) -> Any:
    require_shallow(text)
    return json.loads(text)


def unescaped(text: str) -> str:
    """Undoes the escapes, such as "%2D", that mail and chat put in a link."""
    return re.sub(r"%([0-9A-Fa-f]{2})", lambda escape: chr(int(escape[1], 16)), text)


def require_shallow(text: str) -> None:
    """Deep nesting overflows the browser's stack, which kills Pyodide before Python can object."""
    depths = accumulate(map(_STEP.__getitem__, _brackets_outside_strings(text)))
    if max(depths, default=0) > _DEEPEST:
        raise ValueError("the JSON is nested too deeply")


def _brackets_outside_strings(text: str) -> bytes:
    plain = _ESCAPE.sub("", text).encode("ascii", "ignore")
    marks = plain.translate(None, _ALL_BUT_QUOTES_AND_BRACKETS)
    # Most strings are now empty. Dropping them first keeps the split small for a large file.
    outside_and_inside = marks.replace(b'""', b"").split(b'"')
    return b"".join(outside_and_inside[::2])


def require_fields(
    what: str, data: object, names: tuple[str, ...], optional: tuple[str, ...] = ()
) -> Json:
    """A JSON object with these fields and no others."""
    if not isinstance(data, dict):
        raise ValueError(f"{what} should be an object")
    for name in names:
        if name not in data:
            raise ValueError(f"{name!r} is missing from {what}")
    for name in data:
        if name not in names and name not in optional:
            raise ValueError(f"{name!r:.40} does not belong in {what}")
    return data


def require_id(what: str, value: object) -> str:
    if not isinstance(value, str) or not _ID.fullmatch(value):
        raise ValueError(f"{what} should be 1 to 64 letters and digits")
    return value
