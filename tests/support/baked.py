"""Compares the views that a build baked with the engine's, for any rules and in any language."""

import gzip
import json
import subprocess
from itertools import product
from pathlib import Path
from random import Random

from shutbox import Format
from shutbox.analysis.winning import is_deciding
from shutbox.formats.links import read_query
from shutbox.formats.people import colours, pictures
from shutbox.formats.record import DAY_SETUP, Action, Record
from shutbox.formats.setup import Setup
from shutbox.game.daily import Day, read_date
from shutbox.game.rules import MOST_SEATS
from shutbox.language.compiled import use_compiled_catalog
from shutbox.language.messages import tr, use_catalog
from shutbox.variants.length import MOST_ROUNDS
from shutbox.web.play.calls import act
from shutbox.web.play.target import DAYS_CHALLENGE
from shutbox.web.play.view import game_view
from shutbox.web.shapes import TurnPart
from shutbox.web.words import cast_of
from tests.support.challenges import link_of, opened
from tests.support.matches import page_action, random_action, random_record
from tests.support.pages import page_at

PLAY_BAKED = Path(__file__).with_name("play-baked.js")
PEOPLE = {
    "ann": {"name": "Ann $& {score}", "colour": 1, "changed": 0, "picture": 3},
    "bo": {"name": "Bo", "colour": 1, "changed": 0},
    "cy": {"name": "Cy", "colour": 0, "changed": 0, "picture": 0},
    "di": {"name": "Di", "colour": 0, "changed": 0},
    "ed": {"name": "Ed", "colour": 1, "changed": 0},
    "flo": {"name": "Flo", "colour": 11, "changed": 0},
}
NAMED = [{"name": each["name"], "kind": "person", "id": id} for id, each in PEOPLE.items()]
GUEST, COMPUTER, GENTLE = ({"name": "", "kind": kind} for kind in ("person", "computer", "gentle"))
PLAY_AGAIN = {"do": "start", "id": "again", "started": 0}
FIRST_BOX = "tiles=6&length=first-to-shut"
DATES = ("2026-12-01", "2028-03-01")
_ROUNDS = (None, *range(1, MOST_ROUNDS + 1))


def choice(*seats, rules="tiles=9", rounds=None, dice="site"):
    return {"way": "link", "rules": rules, "rounds": rounds, "seats": list(seats), "dice": dice}


def starting(chosen):
    return {"do": "start", "id": "new", "started": 0, "choice": chosen}


def after(record, action):
    """None if the engine refuses."""
    reply = act(record.to_json(), 0, [action], PEOPLE)
    return None if reply["refusal"] else Record.from_json(reply["record"]).played()


def started(chosen):
    return after(Record("old", 0, Setup()), starting(chosen))


def taps_of(played):
    return [page_action(each) for each in played.record.log]


def live_view(played):
    seats = played.record.setup.seats
    return game_view(
        played, 0, cast_of(seats, True, colours(seats, PEOPLE), pictures(seats, PEOPLE))
    )


def config_of(folder, home):
    return json.loads(page_at(folder, home).find(id="config").text)


def baked_in(folder, home=""):
    """What the game page of one language carries, and the tables that it can fetch."""
    files = folder / config_of(folder, home)["build"]
    names = ("starts.json", "turn.json", "first-box.json", "challenge.json")
    return {
        "baked": json.loads(page_at(folder, home).find(id="opening").text),
        "tables": [json.loads((files / name).read_bytes()) for name in names],
    }


def baked_views(site, games):
    """The view after each game, or None. play-baked.js says what a game holds."""
    request = json.dumps({**site, "people": PEOPLE, "games": games})
    printed = subprocess.run(
        ["node", PLAY_BAKED], input=request, capture_output=True, encoding="utf-8", check=True
    )
    return [json.loads(line) for line in printed.stdout.splitlines()]


def some_moments(start, turns, random):
    """Each roll of some first turns, and their ends."""
    for _ in range(turns):
        played = start
        while not played.turns and played.match.seat == start.match.seat:
            action = random_action(played.match, random)
            if action.kind == "roll":
                given = played.record.given_roll(played.match, len(action.numbers))
                action = Action("roll", given or action.numbers)
            played = played.then(action)
            if action.kind == "roll" or played.turns:
                yield played


def check_agreement(baked, played):
    """The two are equal, but for what the baked view says is still to come."""
    live, record = live_view(played), played.record
    assert baked, record
    if (record.day or record.friend) and played.turns:
        assert baked["awaits_engine"], "only the engine can say what the rival made of the round"
    if baked["awaits_engine"]:
        assert played.turns
        assert live["sequel"].startswith(baked["sequel"])
        assert live["result"] or live["title"] == baked["title"]
        for key in {*TurnPart.__annotations__, "name", "game", "next_label"} - {"phase"}:
            assert baked[key] == live[key], (key, record)
        return
    if baked["solving"]:
        # One baked turn serves any number of rivals, and with many it is played for score.
        assert live["solving"] or is_deciding(played.match)
        unaided = record._replace(setup=record.setup._replace(hints=False))
        withheld = {"game": live["game"], "help": True, "solving": True}
        live = live_view(played._replace(record=unaided)) | withheld
    if live["result"] and not live["may_be_faultless"]:
        # After a slip, or with help, only the engine can say how the turn was played.
        live["result"]["skill"] = None
    if record.day:
        live["need"] = tr(DAYS_CHALLENGE)
    assert {key: baked[key] for key in baked if baked[key] != live.get(key)} == {
        key: live[key] for key in live if live[key] != baked.get(key)
    }, record


def seating(random, with_computers=True):
    """A person first, as nothing is baked for a match that a computer opens."""
    count, named = random.randint(1, MOST_SEATS), iter(random.sample(NAMED, len(NAMED)))
    people = random.choice([["guest"], ["named"], ["guest", "named"]])
    rivals = random.choice([[], [COMPUTER], [GENTLE], [COMPUTER, GENTLE]]) if with_computers else []
    others = random.choice([people + rivals, rivals or people])
    kinds = [random.choice(people), *random.choices(others, k=count - 1)]
    guests = [GUEST] * MOST_SEATS
    if random.random() < 0.5:
        # "Play again" has moved them along, and some may have left since.
        numbers = random.sample(range(1, MOST_SEATS + 1), MOST_SEATS)
        guests = [GUEST | {"id": f"seat-{number}"} for number in numbers]
    seats = [
        next(named) if kind == "named" else guests.pop() if kind == "guest" else kind
        for kind in kinds
    ]
    if kinds[-1] == "guest" and GUEST | {"id": f"seat-{count}"} not in seats:
        seats[-1] = random.choice([seats[-1], GUEST])  # One who has only just been added.
    return seats


def generated_starts(query, random):
    """Every length by every way in, on the box of `query`, and the First box with each switch."""
    fields = read_query(query)
    box = "&".join(
        f"{name}={fields[name]}" for name in fields if name not in ("rounds", "shut_wins")
    )
    for rounds in _ROUNDS:
        yield choice(GUEST, rules=query, rounds=rounds)
        # One round has a result, or odds of winning, that the longer matches lack.
        for _ in range(20 if rounds in (None, 1) else 3):
            yield choice(*seating(random), rules=query, rounds=rounds)
        yield choice(*seating(random, False), rules=query, rounds=rounds, dice="pad")
    for rounds, ending in product(
        range(1, MOST_ROUNDS + 1), ("", "&shut_wins=yes", "&shut_wins=no")
    ):
        link = f"{box}&rounds={rounds}{ending}".removeprefix("tiles=9&")
        yield choice(GUEST, rules=link)
        yield choice(*seating(random), rules=link)
    for off in product(("", "&sums=no"), ("", "&greying=no"), ("", "&hints=no")):
        yield choice(GUEST, rules=FIRST_BOX + "".join(off))
        yield choice(*seating(random), rules=FIRST_BOX + "".join(off))


def _cases(baked, random):
    """Each is a game for the page, the engine's match, and whether a standard site bakes it."""
    own = Record.from_json(baked["record"]).played()
    for played in [own, *some_moments(own, 5 * (own.record.setup.dice != "pad"), random)]:
        yield {"actions": taps_of(played)}, played, True
    for chosen in generated_starts(baked["query"], random):
        if not (start := started(chosen)):
            continue
        # One round that a shut box does not win would add a quarter to the size of turn.json.
        usual = start.record.setup.format != Format(shut_wins=False)
        moments = [start, *some_moments(start, int(chosen["dice"] != "pad"), random)]
        for played in moments:
            yield {"actions": [starting(chosen), *taps_of(played)]}, played, usual
        if again := after(moments[-1].record, PLAY_AGAIN):
            stay_seated = sum(seat["kind"] == "person" for seat in chosen["seats"]) == 1
            yield {"actions": [starting(chosen), PLAY_AGAIN]}, again, usual and stay_seated
            yield (
                {"first": live_view(moments[-1]), "actions": [PLAY_AGAIN]},
                again,
                usual and stay_seated,
            )
            for played in list(some_moments(again, int(chosen["dice"] != "pad"), random))[:2]:
                yield {"first": live_view(again), "actions": taps_of(played)}, played, usual
    for date in DATES if baked["day"] else ():
        first = Record.from_json(baked["day"]["record"])
        start = first._replace(day=Day(read_date(date), 0)).played()
        for played in [start, *some_moments(start, 10, random)]:
            yield {"date": date, "actions": taps_of(played)}, played, True
    yield from _challenges(baked, random)


def _challenges(baked, random):
    """One of each length on the site's own box, and the day's, started as the page does."""
    alone = (started(choice(GUEST, rules=baked["query"], rounds=rounds)) for rounds in _ROUNDS)
    setups = [each.record.setup for each in alone if each]
    for setup in setups + ([DAY_SETUP] if baked["day"] else []):
        sent = random_record(setup, random, most_actions=1000)
        if not sent.played().match.over:
            continue
        text = link_of(sent, name=random.choice(["", "Ann"]))
        chosen = choice(GUEST, rules=opened(text)["query"]) | {"way": "alone"}
        action = starting(chosen) | {"challenge": text}
        start = after(Record("old", 0, Setup()), action)
        for played in [start, *some_moments(start, 4, random)]:
            yield {"actions": [action, *taps_of(played)]}, played, True


def check_language(folder, home, seed):
    site, catalog = baked_in(folder, home), config_of(folder, home)["downloads"].get("catalog.bin")
    if catalog:
        use_compiled_catalog(gzip.decompress((folder / catalog["path"]).read_bytes()))
    try:
        cases = list(_cases(site["baked"], Random(seed)))
        views = baked_views(site, [game for game, _, _ in cases])
        for view, (_, played, _) in zip(views, cases, strict=True):
            if view:
                check_agreement(view, played)
    finally:
        use_catalog(None)
    assert sum(map(bool, views)) > 50, "the First box is baked on every site"
    pairs = zip(views, cases, strict=True)
    return [played.record for view, (_, played, expected) in pairs if expected and not view]


def check_build(folder):
    """Every baked view must agree. Gives the matches that were left out of the baking."""
    addresses = ["", *(f"{page.parent.name}/" for page in sorted(folder.glob("*/index.html")))]
    homes = [home for home in addresses if page_at(folder, home).find(id="opening")]
    assert homes[:1] == [""]
    return [each for seed, home in enumerate(homes) for each in check_language(folder, home, seed)]
