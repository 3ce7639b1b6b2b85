"""A challenge's link: its length, what spoils it, its fixture, and the page's own reading."""

import json
from hashlib import sha256
from random import Random
from textwrap import wrap
from urllib.parse import quote

import pytest

from shutbox import Format
from shutbox.formats.challenge import VERSION, Challenge
from shutbox.formats.record import DAY_SETUP, Record
from shutbox.formats.setup import Setup
from shutbox.game.given_dice import PLAY
from shutbox.web.play.rival import outcome_against
from tests.support.challenges import accepted, link_of, opened, played_out
from tests.support.fixtures import FIXTURES
from tests.support.matches import act, call, random_record, rewritten, scripted
from tests.support.scripts import call_script

ADDRESS = "https://somebody-or-other.github.io/shut-the-box/#challenge="
SPOILT = {
    "kind": "refused",
    "message": "Part of it is missing or changed. Ask for it to be sent again.",
}
SAMPLES = json.loads((FIXTURES / f"challenges-v{VERSION}.json").read_text("utf-8"))
LINK = SAMPLES["five rounds, with help"]["link"]


def refusal(text):
    return call("challenge.opened", text=text, now=0).get("error")


def with_checksum(body):
    return f"{body}.{sha256(body.encode()).hexdigest()[:8]}"


def test_five_rounds_fit_in_300_characters():
    random = Random(0)
    links = [link_of(random_record(DAY_SETUP, random), name="Alexandra") for _ in range(100)]
    assert max(len(ADDRESS + each) for each in links) < 300


@pytest.mark.parametrize("name", SAMPLES)
def test_version_1_links_give_the_same_dice_and_the_same_records(name):
    sample = SAMPLES[name]
    record = Record.from_json(sample["record"])
    assert record.to_json() == rewritten(sample["record"])
    assert accepted(sample["link"], record.started) == record._replace(log=())
    assert outcome_against(record.played()) == sample["outcome"]
    for back in ("link_back", "return_match"):
        assert opened(sample[back])["answered"] == rewritten(sample["answered"])
    assert accepted(sample["return_match"]).friend.name == sample["answered"]["friend"]["name"]


@pytest.mark.parametrize("link", [LINK, SAMPLES["one round, no names"]["return_match"]])
def test_every_cut_and_every_changed_character_is_refused(link):
    for place, old in enumerate(link):
        before, after = link[:place], link[place + 1 :]
        changes = [before + new + after for new in ("", *"1aZ.-_ é") if new != old]
        for spoilt in (before, after, *changes):
            assert refusal(spoilt) == SPOILT, spoilt


@pytest.mark.parametrize(
    "mangled",
    [
        *(LINK + end for end in (".", ").", "!", ">", "_", "%29", "…", "\u200b", "/", " ", "?")),
        *(LINK + end for end in ("?utm_source=chat", "&fbclid=IwAR0.x-1")),
        *(between.join(wrap(LINK, 40)) for between in ("\n", "\r\n> ", "%0A", "%20", "=\n")),
        LINK.replace("_", "\\_"),
        "".join(f"%{ord(each):02x}" for each in LINK),
        quote(f"{LINK}”"),
    ],
)
def test_a_link_opens_as_mail_and_chat_leave_it(mangled):
    assert opened(mangled) == opened(LINK)


def test_a_later_version_is_told_from_a_spoilt_link():
    assert refusal(with_checksum(f"{VERSION + 1}.anything"))["kind"] == "newer"


@pytest.mark.parametrize(
    "parts",
    [
        *([play] for play in ("", "0", "11b", "11c11", "11b11-11b11", "11b11x", "77", "11s11")),
        ["0", "11b11", "12c12"],
        ["0", "11b", "11b11"],
        ["0", "0", "0"],
        ["11b11", "11b11"],
    ],
)
def test_a_play_that_is_no_whole_match_is_refused_whatever_its_checksum(parts):
    assert refusal(Challenge(Setup(), "", parts[0], tuple(parts[1:])).text())["message"]


@pytest.mark.parametrize("piece", ["1", "1a", "11a-", "1-", "a", "%", "%2", ".", "&a", "?", "_"])
def test_no_pattern_blows_up_on_a_long_link(piece):
    """It would never end if one did."""
    assert refusal(piece * 1_000_000) == SPOILT
    assert not PLAY.fullmatch(f"1{piece * 100_000}!")
    assert refusal(with_checksum(f"1.dGlsZXM9OQ.1{piece * 1900}x"))


def test_a_match_too_long_for_a_link_says_so():
    endless = scripted(*[43] * 1400, 0, format=Format(length="first-to-shut"))
    with pytest.raises(ValueError, match="too long for a link"):
        link_of(endless)


@pytest.mark.parametrize(
    "change", [{"play": ""}, {"play": "11b11!"}, {"play": None}, {"name": 1}, {"more": 1}]
)
def test_a_record_with_a_damaged_friend_is_refused(change):
    record = SAMPLES["one round, no names"]["record"]
    damaged = record | {"friend": record["friend"] | change}
    assert call("play.act", record=damaged, seen=0, actions=[])["error"]["kind"] == "damaged"


def test_the_page_reads_a_link_and_throws_its_dice_as_the_engine_does():
    random, names = Random(0), ["", "Ann", "Åsa 🎲", "小明", "a.b~?>>>"]
    links = [LINK] + [
        link_of(random_record(setup, random), name=name)
        for name in names
        for setup in (Setup(), DAY_SETUP, Setup(sums=False), Setup(format=Format(rounds=20)))
    ]
    back = link_of(played_out(accepted(LINK), random))
    left_to_python = [back, SAMPLES["one round, no names"]["return_match"], LINK[:-1], f"{LINK}."]
    left_to_python.append(LINK.replace("-", "-1", 1))
    read = """({ quickRead, firstRolls }, links) => Promise.all(links.map(async (link) => {
      const quick = await quickRead(link);
      return quick && { ...quick, known: firstRolls(quick.play) };
    }))"""
    quick = call_script("challenge/link.js", read, links + left_to_python)
    assert quick[len(links) :] == [None] * len(left_to_python)
    throw = """({ givenDice }, all) => Promise.all(all.map(async ({ play, known }) => {
      const dice = await givenDice(`shutbox challenge|${play}`, known);
      return Array.from({ length: 10 }, (_, index) => [dice(1, index), dice(2, index)]);
    }))"""
    page = {"calendar": {"most_rolls": 10}}
    dice = call_script("table/given-dice.js", throw, quick[: len(links)], opening=page)
    for link, read, thrown in zip(links, quick, dice, strict=False):
        friend = accepted(link).friend
        assert read == opened(link) | {"play": friend.play, "known": read["known"]}
        assert thrown == [
            [list(friend.roll(1, n, count)) for count in (1, 2)] for n in range(1, 11)
        ]


def test_a_spoilt_link_leaves_the_match_as_it_was():
    under_way = scripted("r45 s9")
    reply = act(under_way, {"do": "start", "id": "x", "started": 1, "challenge": LINK[:-1]})
    assert (reply["record"], reply["refusal"]) == (under_way.to_json(), SPOILT["message"])
    assert not reply["for_history"]
