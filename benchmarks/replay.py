"""Replaying a long record against a short one, and refusing one that is over the limit."""

import json
from collections.abc import Iterator
from functools import partial
from time import process_time

from benchmarks.bench import Bench, Row, interleaved
from shutbox import Format
from shutbox.formats import share
from shutbox.formats.record import MOST_ACTIONS, Record
from shutbox.web.api import handle
from tests.support.matches import scripted

_ACTIONS_IN_A_TURN = 3


def match_of(turns: int) -> Record:
    record: Record = scripted(*[43] * turns, format=Format(length="first-to-shut"))
    return record


def playing(turns: int) -> str:
    stored = match_of(turns).to_json()
    return json.dumps({"call": "play.act", "record": stored, "seen": 0, "actions": []})


def reviewing(turns: int) -> str:
    return json.dumps({"call": "review.shared", "packed": share.pack(match_of(turns))})


def seconds(request: str, outcome: str = "result") -> float:
    started = process_time()
    reply = handle(request)
    took = process_time() - started
    assert outcome in json.loads(reply), reply[:200]
    return took


def measure(_bench: Bench) -> Iterator[Row]:
    for what, request in (("Opening a match", playing), ("Opening a review link", reviewing)):
        short, long = interleaved(
            3, partial(seconds, request(2000)), partial(seconds, request(20_000))
        )
        result = f"{long / short:.1f} × ({long * 1000:,.0f} ms against {short * 1000:.0f} ms)"
        yield Row(f"{what} of 20,000 turns, against 2,000", "15 ×", result, long <= 15 * short)
    most = MOST_ACTIONS // _ACTIONS_IN_A_TURN
    opened, refused = interleaved(
        1, partial(seconds, reviewing(most)), partial(seconds, reviewing(most + 1), "error")
    )
    yield Row(
        "Refusing a review link just over the limit, against opening one just under it",
        "0.05 ×",
        f"{refused / opened:.3f} × ({refused * 1000:.0f} ms against {opened * 1000:,.0f} ms)",
        refused <= opened / 20,
    )
