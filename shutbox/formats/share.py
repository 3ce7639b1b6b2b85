"""A whole match as text for a link's fragment. zlib's checksum catches a damaged one."""

import base64
import json
import re
import zlib

from shutbox.formats.record import Record
from shutbox.formats.seats import without_lasting_id
from shutbox.formats.untrusted import parse_json, unescaped
from shutbox.language.messages import Explained, tr, tr_later

_LARGEST_RECORD = 1_000_000
_DAMAGED = tr_later("Part of it is missing or changed.")


def pack(record: Record) -> str:
    """It holds no more than a reader needs: no lasting id, no time and no time zone."""
    seats = tuple(map(without_lasting_id, record.setup.seats))
    day = record.day and record.day._replace(offset=0)
    shared = Record("shared", 0, record.setup._replace(seats=seats), record.log, day)
    text = json.dumps(shared.to_json(), separators=(",", ":"), ensure_ascii=False)
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> Record:
    # Mail and chat escape characters, wrap long lines, and take in the punctuation after a link.
    packed = unescaped(packed)
    packed = re.sub(r"[^\w-]", "", packed, flags=re.ASCII)
    if len(packed) % 4 == 1:
        packed = packed[:-1]  # No base64 has that length, so the last character is not part of it.
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), _LARGEST_RECORD)
        data = parse_json(text.decode()) if inflater.eof else None
    except (ValueError, zlib.error) as error:
        raise Explained(tr(_DAMAGED)) from error
    if not inflater.eof:
        raise Explained(
            tr("It is longer than any real match.") if inflater.unconsumed_tail else tr(_DAMAGED)
        )
    return Record.from_json(data)
