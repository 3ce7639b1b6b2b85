"""Links to rules and to reviews, as they arrive through mail and chat."""

import base64
import textwrap
import zlib
from datetime import date

import pytest
from hypothesis import given

from shutbox import Format, Rules
from shutbox.formats import share
from shutbox.formats.links import fields_of, query_of, read_query, setup_from
from shutbox.formats.record import VERSION, Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from tests.support import mixes
from tests.support.histories import StoredHistory, days_box
from tests.support.matches import EVERY_FORMAT, EVERY_RULES, act, call, scripted, starting

CLEAN = "tiles=12&one_die=total-six&start=4,5,6"
MEANT = Setup(Rules(12, one_die="total-six", start=[4, 5, 6]))
MATCH = scripted(8, 24, seats=(Seat("Åsa 🎲"), Seat("Bo")))
PACKED = share.pack(MATCH)


def follow(query, record=None):
    return act(record or scripted("r45"), starting(query))


def test_every_game_of_the_first_release_survives_a_link():
    for rules in EVERY_RULES:
        for format in EVERY_FORMAT:
            setup = Setup(rules, format, goal="shut")
            assert setup_from(fields_of(setup)) == setup


@given(mixes.rules(most_tiles=12), mixes.formats, mixes.offered("sums"), mixes.offered("hints"))
def test_any_mix_survives_a_link(rules, format, sums, hints):
    setup = Setup(rules, format, sums=sums, greying=not sums, hints=hints)
    assert setup_from(read_query(query_of(setup))) == setup


def test_a_link_gives_the_tiles_and_whatever_is_not_the_default():
    assert query_of(Setup()) == "tiles=9"
    assert query_of(Setup(Rules(12), Format("tournament"))) == "tiles=12&length=tournament"
    assert query_of(MEANT) == CLEAN
    assert query_of(Setup(sums=False)) == "tiles=9&sums=no"


@pytest.mark.parametrize(
    "query",
    [
        *(
            CLEAN.replace("&", joint)
            for joint in ("&amp;", "&amp;amp;", "&AMP;", ";", "&&", "\uff06")
        ),
        *(CLEAN + tail for tail in (".", ").", "!", ">", "”", "…", "/", "*", "。", "\u200b", "=")),
        *(CLEAN + tail for tail in (",", "?fbclid=IwAR0", "&", "&v=2", "&v=2).")),
        f"utm_source=mail&{CLEAN}&gclid=x&igshid=y",
        f"{CLEAN}&tiles=12",
        CLEAN.upper(),
        CLEAN.replace("_", "\\_"),
        CLEAN.replace("_", "-").replace("total-six", "total–six"),
        " tiles = \uff11\uff12&one_die=Total Six &start=6, 5 and 4",
    ],
)
def test_a_mangled_link_plays_the_rules_that_were_sent(query):
    reply = follow(query)
    assert (reply["refusal"], reply["remark"]) == ("", "")
    assert Record.from_json(reply["record"]).setup == MEANT


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("tiles=13", "tiles must be a whole number from 1 to 12, not 13"),
        ("tiles=", "not ''"),
        ("tiles=3D12", "not '3d12'"),
        ("tiles=12&style=th", "not 'th'"),
        ("style=canoga", "not 'canoga'"),
        ("tiles=9&tiles=12", "tiles is given twice, as “9” and “12”"),
        ("start=4-9", "“4-9” in start"),
        ("tiles=6&start=7", "this box ends at 6"),
        ("length=race&scoring=digital", "A race needs Golf scoring"),
        ("length=first-to-shut&start=1&one_die=never", "would never end"),
        (f"tiles=9&v={VERSION + 1}", "newer version"),
        ("tiles=" + "9" * 100_000, "tiles must be a whole number"),
    ],
    ids=lambda text: text[:30],
)
def test_a_link_that_cannot_be_read_says_why_and_keeps_the_match(query, cause):
    reply = follow(query)
    assert cause in reply["refusal"]
    assert len(reply["refusal"]) < 200
    assert (reply["record"]["log"], reply["for_history"]) == ("r45", [])


def test_a_rule_that_this_release_does_not_know_is_named():
    reply = follow("tiles=12&jokers=2")
    assert "“jokers”, which this site doesn’t know" in reply["remark"]


@pytest.mark.parametrize(
    "packed",
    [
        *(PACKED + tail for tail in ("", ".", ").", "==", "%3D%3D", " Sent from my phone", "_")),
        "\r\n> ".join(textwrap.wrap(PACKED, 60, break_on_hyphens=False)),
        "%0A".join(textwrap.wrap(PACKED, 60, break_on_hyphens=False)),
        "".join(f"%{ord(character):02X}" for character in PACKED),
    ],
    ids=lambda packed: packed[-8:],
)
def test_a_mangled_review_link_opens(packed):
    assert share.unpack(packed) == MATCH._replace(id="shared", started=0)


@pytest.mark.parametrize("packed", ["", PACKED[:-9], PACKED[9:], PACKED.lower(), "🎲"], ids=len)
def test_a_damaged_review_link_says_so(packed):
    assert call("review.shared", packed=packed)["error"] == {
        "kind": "refused",
        "message": "Part of it is missing or changed.",
    }


def shared_text(record, people=None):
    packed = call("review.own", record=record, people=people or {})["packed"]
    return zlib.decompress(base64.urlsafe_b64decode(packed + "==")).decode()


def test_a_review_link_has_the_names_and_no_lasting_id():
    seats = (Seat("Ann", id="secret1"), Seat(id="seat-4"), Seat("", "remote", "secret2"))
    record = scripted(8, 24, 43, seats=seats)._replace(id="secret3")
    text = shared_text(record.to_json())
    assert ("secret" in text, str(record.started) in text) == (False, False)
    assert share.unpack(share.pack(record)).setup.seats == (
        Seat("Ann"),
        Seat(id="seat-4"),
        Seat("", "remote"),
    )


def test_a_review_link_to_a_days_box_is_the_same_from_any_device_hour_and_zone():
    texts = set()
    for you, hour, offset in [("mine", 9, 60), ("yours", 40, -480)]:
        history = StoredHistory(you=you).file([days_box(date(2026, 12, 5), hour, offset).to_json()])
        (key,) = history.entries
        texts.add(shared_text(history.opened(key)["record"], history.people))
    (text,) = texts
    assert "2026-12-05" in text
