"""The set-up of a new match. Only "Play again" takes anything from the last one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypedDict

from shutbox.formats.links import read_query, setup_from, unknown_fields
from shutbox.formats.seats import Seat, identities, with_identities, with_newcomer
from shutbox.formats.setup import DICE_SOURCES, Setup, require_room, seats_from_json
from shutbox.formats.shapes import StoredSeat
from shutbox.game.games import GAMES
from shutbox.game.prospects import why_endless
from shutbox.game.rules import Format, recipe_of
from shutbox.language.messages import Explained, all_of, tr
from shutbox.variants.kit import require_choice

_UNKNOWN_FIELDS_NAMED = 3
_CHILDRENS_RULES = {game.rules for game in GAMES.values() if game.group == "children"}


class StartChoice(TypedDict):
    way: Literal["alone", "computer", "friends", "box", "children", "link", "rule-choices"]
    rules: str
    """A query: a link's, a children's game's, one from "Rule choices", or else the house rules."""
    rounds: int | None
    """None leaves the length as the rules give it."""
    seats: list[StoredSeat]
    dice: str


def setup_for(choice: StartChoice) -> Setup:
    require_choice("dice", choice["dice"], DICE_SOURCES)
    setup = setup_from(read_query(choice["rules"]))
    if choice["rounds"] is not None:
        setup = setup._replace(format=with_rounds(setup.format, choice["rounds"]))
    seats = seats_from_json(choice["seats"], choice["dice"])
    seats = with_identities(seats, identities(seats))
    children = choice["way"] in ("children", "link") and is_childrens_game(setup)
    return playable(setup._replace(seats=seats, dice=choice["dice"], children=children))


def is_childrens_game(setup: Setup) -> bool:
    does_the_maths = not (setup.sums and setup.greying)
    return setup.rules in _CHILDRENS_RULES or does_the_maths


def setup_again(last: Setup, departed: Sequence[int], joining: Sequence[Seat]) -> Setup:
    """The next person starts, because the first seat has an edge. Computers keep their places."""
    people = [index for index, seat in enumerate(last.seats) if seat.kind == "person"]
    moved_along = dict(zip(people, people[1:] + people[:1], strict=True))
    order = [moved_along.get(index, index) for index in range(len(last.seats))]
    return playable(last._replace(seats=next_seats(last, order, departed, joining)))


def next_seats(
    last: Setup, order: Sequence[int], departed: Sequence[int], joining: Sequence[Seat]
) -> tuple[Seat, ...]:
    """Those who have not left, in this order, and then the latecomers."""
    ids = identities(last.seats)
    staying = [index for index in order if index not in departed] or order
    seats = with_identities([last.seats[each] for each in staying], [ids[each] for each in staying])
    for newcomer in joining:
        seats = with_newcomer(seats, newcomer)
    return seats


def has_rounds(format: Format) -> bool:
    """Whether it lasts a set number of rounds, so that a player can be asked how many."""
    return recipe_of(format).counts == "total"


def with_rounds(format: Format, rounds: int) -> Format:
    """By custom a shut box wins a single round at once, and is a score of 0 in a longer match.

    Rules that follow the custom go on following it at the new length. Others keep their choice.
    """
    if not has_rounds(format):
        return format
    follows_custom = format.shut_wins == (format.rounds == 1)
    shut_wins = rounds == 1 if follows_custom else format.shut_wins
    return replace(format, rounds=rounds, shut_wins=shut_wins)


def is_for_several(format: Format) -> bool:
    """Whether one of its rules does nothing for a player alone."""
    recipe = recipe_of(format)
    return recipe.passes_each_roll or recipe.last_one_wins or recipe.points_can_change


def playable(setup: Setup) -> Setup:
    require_room(len(setup.seats), setup.dice)
    if setup.dice == "pad" and any(seat.is_computer for seat in setup.seats):
        raise Explained(tr("The score pad is for people; the computer needs its rolls tapped in."))
    if reason := why_endless(setup.start()):
        raise Explained(reason)
    return setup


def unknown_in_link(query: str) -> str:
    """What to say of the fields that this site left out, if there are any."""
    unknown = unknown_fields(read_query(query))[:_UNKNOWN_FIELDS_NAMED]
    if not unknown:
        return ""
    names = all_of(tr("“{name}”", name=name) for name in unknown)
    return tr(
        "This link also names {names}, which this site doesn’t know and has left out.", names=names
    )
