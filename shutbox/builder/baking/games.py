"""Which games are baked, and into which file."""

import gzip
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import TypedDict

from shutbox.builder.baking.tables import Tables, can_bake, table_setup, tables_for
from shutbox.builder.vendor import Files
from shutbox.formats.links import fields_of, query_of, settings_id
from shutbox.formats.record import DAY_SETUP, Record
from shutbox.formats.seats import LONGEST_NAME, SEAT_KINDS, Seat
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredRecord
from shutbox.game.board import board_of
from shutbox.game.daily import EARLIEST_OFFSET, FIRST_DAY, GRACE_MINUTES, Day
from shutbox.game.games import GAMES
from shutbox.game.given_dice import Friend
from shutbox.game.rules import FORMAT_FIELDS, MOST_SEATS, RULE_FIELDS, Rules
from shutbox.language.messages import tr
from shutbox.variants.length import MOST_ROUNDS
from shutbox.variants.size import MOST_TILES
from shutbox.web.play.box import box_view
from shutbox.web.play.calls import GameSummary, summarise
from shutbox.web.play.narration import day_name
from shutbox.web.play.target import DAYS_CHALLENGE
from shutbox.web.play.view import game_view
from shutbox.web.setup.starting import StartChoice, has_rounds, is_childrens_game, with_rounds
from shutbox.web.shapes import TileView, View
from shutbox.web.words import COMPUTER_PICTURE, unnamed_label

LARGEST_TURN = 65_000
"""Gzipped. It comes down the line ahead of Python."""


class Length(TypedDict):
    """The site's own game, over some number of rounds."""

    summary: GameSummary
    has_same_lengths: bool
    """Whether choosing a length from this one gives the same game as from the site's own."""


class BakedDay(TypedDict):
    record: StoredRecord
    """The first day's."""
    game: str
    name: str
    """It names the day's {number}."""
    need: str


class Calendar(TypedDict):
    earliest_offset: int
    grace_minutes: int
    most_rolls: int
    """In a round of a day's box. Each roll that does not end it shuts a tile."""


class Baked(Tables):
    """What the page itself carries. Its tables hold only a first roll, until the files arrive."""

    record: StoredRecord
    start: View
    query: str
    lengths: list[Length]
    """From one round up."""
    most_seats: int
    longest_name: int
    unnamed: dict[str, tuple[str, str]]
    """By kind of seat: its label when it is the only one, and among several, with its {number}."""
    computer_picture: int
    day: BakedDay | None
    calendar: Calendar
    defaults: str
    """Every setting at its default, as a query."""
    class_rules: str
    """The settings that every link to the First box has."""


class BareBox(TypedDict):
    tiles: list[TileView]
    open: list[int]


class Boxes(TypedDict):
    """What shows a link's own box while Python loads. Keys are written by `settings_id`."""

    defaults: str
    game_fields: list[str]
    """Those that a game's name depends on."""
    names: dict[str, str]
    layout_fields: list[str]
    """Those that lay out the tiles."""
    boxes: dict[str, BareBox]


def baked_in_page(setup: Setup) -> Baked:
    record, day = _unplayed(setup), _days_box(setup)
    tables = tables_for([record, day] if day else [record], whole_turn=False)
    return Baked(
        **tables,
        record=record.to_json(),
        start=game_view(record.played(), 0),
        query=query_of(setup),
        lengths=_lengths(setup),
        most_seats=MOST_SEATS,
        longest_name=LONGEST_NAME,
        unnamed={
            kind: (unnamed_label(kind, None), unnamed_label(kind, "{number}"))
            for kind in SEAT_KINDS
        },
        computer_picture=COMPUTER_PICTURE,
        day=_baked_day(day) if day else None,
        calendar={
            "earliest_offset": EARLIEST_OFFSET,
            "grace_minutes": GRACE_MINUTES,
            "most_rolls": DAY_SETUP.rules.tiles,
        },
        defaults=_defaults(),
        class_rules=settings_id(_first_box()),
    )


def baked_files(setup: Setup, report: Callable[[str], None]) -> Files:
    """A start does not wait for the whole turn, which is ten times its size."""
    tables = _site_tables(setup, report)
    first_turns = tables["first_turns"]
    # A solo game of one turn has a result for every position, which makes it as large.
    small = [game for game, first_turn in first_turns.items() if len(first_turn["stage_at"]) <= 1]
    return {
        "starts.json": _as_json({"first_turns": {game: first_turns.pop(game) for game in small}}),
        "turn.json": _as_json(tables),
        "first-box.json": _as_json(tables_for(_class_games())),
        "challenge.json": _as_json(
            {"first_turns": tables_for(challenge_games(setup))["first_turns"]}
        ),
        "boxes.json": _as_json(_boxes()),
    }


def site_games(setup: Setup) -> Iterator[Record]:
    """Every start from "New game" or a link to rounds on the site's own box, and the day's box."""
    lengths = dict.fromkeys(_every_length(setup))
    if has_rounds(setup.format):
        # A link names its rounds without the custom that "New game" follows.
        for each, shut_wins in product(list(lengths)[1:], (True, False)):
            lengths[each._replace(format=replace(each.format, shut_wins=shut_wins))] = None
    for length, seats, dice in product(lengths, _seatings(), ("site", "pad")):
        for children in dict.fromkeys([False, is_childrens_game(setup)]):
            yield _unplayed(length._replace(seats=seats, dice=dice, children=children))
    if day := _days_box(setup):
        yield day


def challenge_games(setup: Setup) -> Iterator[Record]:
    """A first turn says nothing of the friend, so any will do."""
    day = _days_box(setup)
    for length in dict.fromkeys([setup, *_every_length(setup), *([day.setup] if day else [])]):
        for seats in _seatings()[:2]:
            unplayed = _unplayed(length._replace(seats=seats, hints=False))
            yield unplayed._replace(friend=Friend("", "1", False))


def _site_tables(setup: Setup, report: Callable[[str], None]) -> Tables:
    """There are none if these rules have none, or if they would keep a phone waiting."""
    left_out = "Leaving out the baked turn, so a first game waits for Python"
    if not can_bake(setup):
        report(f"{left_out}: a race or a big box cannot be baked.")
        return tables_for([])
    report("Baking a whole turn")
    tables = tables_for(site_games(setup))
    size = len(gzip.compress(_as_json(tables), compresslevel=6))
    if size > LARGEST_TURN:
        report(f"{left_out}: it takes {size:,} bytes gzipped, and the limit is {LARGEST_TURN:,}.")
        return tables_for([])
    return tables


def _seatings() -> list[tuple[Seat, ...]]:
    """A first turn is worded for "you" or for a name, and reads alike against any rivals."""
    you, named, rival = Seat(), Seat("{name}"), Seat(kind="computer")
    return [(you,), (named,), (you, rival), (named, rival)]


def _unplayed(setup: Setup) -> Record:
    return Record("baked", 0, setup)


def _every_length(setup: Setup) -> list[Setup]:
    counts = range(1, MOST_ROUNDS + 1)
    return [setup._replace(format=with_rounds(setup.format, rounds)) for rounds in counts]


def _lengths(setup: Setup) -> list[Length]:
    every_length = _every_length(setup)
    lengths: list[Length] = []
    for each in every_length:
        seats = each.to_json()["seats"]
        choice = StartChoice(
            way="alone", rules=query_of(each), rounds=None, seats=seats, dice="site"
        )
        same = _every_length(each) == every_length
        lengths.append({"summary": summarise(choice), "has_same_lengths": same})
    return lengths


def _days_box(setup: Setup) -> Record | None:
    """The first day stands for all. There is none if the site's own table would not serve it."""
    if table_setup(setup) != table_setup(DAY_SETUP):
        return None
    return _unplayed(DAY_SETUP)._replace(day=Day(FIRST_DAY, 0))


def _baked_day(record: Record) -> BakedDay:
    return {
        "record": record.to_json(),
        "game": game_view(record.played(), 0)["game"],
        "name": day_name("{number}"),
        "need": tr(DAYS_CHALLENGE),
    }


def _first_box() -> Setup:
    game = GAMES["first-box"]
    return Setup(game.rules, game.format, children=True)


def _class_games() -> Iterator[Record]:
    """The First box, with each mix of the switches that a teacher can set."""
    for sums, greying, hints in product((True, False), repeat=3):
        for seats in _seatings():
            aided = _first_box()._replace(sums=sums, greying=greying, hints=hints)
            yield _unplayed(aided._replace(seats=seats))


def _boxes() -> Boxes:
    layout = ["tiles", "rows", "start"]
    every_rules = [Rules(tiles=size) for size in range(1, MOST_TILES + 1)]
    every_rules += [game.rules for game in GAMES.values()]
    boxes: dict[str, BareBox] = {}
    for rules in every_rules:
        laid_out = Rules(**{field: getattr(rules, field) for field in layout})
        board = board_of(laid_out)
        view = box_view(board, board.start)
        pairs = settings_id(Setup(laid_out)).split("&")
        key = "&".join(pair for pair in pairs if pair.partition("=")[0] in layout)
        boxes[key] = {"tiles": view["tiles"], "open": view["open"]}
    return {
        "defaults": _defaults(),
        "game_fields": [*RULE_FIELDS, *FORMAT_FIELDS],
        "names": {settings_id(Setup(g.rules, g.format)): tr(g.name) for g in GAMES.values()},
        "layout_fields": layout,
        "boxes": boxes,
    }


def _defaults() -> str:
    return "&".join(f"{name}={text}" for name, text in fields_of(Setup()).items())


def _as_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()
