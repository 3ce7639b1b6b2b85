"""Everything agreed before the first roll, and its form in JSON."""

from typing import Any, NamedTuple, cast

from shutbox.formats.seats import SEAT_KINDS, Seat, clean_name
from shutbox.formats.shapes import SettingValue, StoredSeat, StoredSetup
from shutbox.formats.untrusted import require_fields, require_id
from shutbox.game.match import Match
from shutbox.game.rules import (
    FORMAT_FIELDS,
    MOST_ON_THE_PAD,
    MOST_SEATS,
    RULE_FIELDS,
    Format,
    Rules,
    values_of,
)
from shutbox.language.messages import Explained, tr
from shutbox.variants import AID_SETTINGS, SETTINGS
from shutbox.variants.kit import Values, require_choice, require_whole
from shutbox.variants.settle import settle

DICE_SOURCES = ("site", "own", "pad")

# Every version has these fields. Any other is left out while it is at its default.
_VERSION_1_RULES = ("tiles", "style", "one_die", "max_tiles", "scoring")
_VERSION_1_FORMAT = ("length", "rounds", "limit", "shut_wins")
_VERSION_1_SETUP = ("rules", "format", "seats", "goal", "dice")


class Setup(NamedTuple):
    rules: Rules = Rules()
    format: Format = Format()
    seats: tuple[Seat, ...] = (Seat(),)
    goal: str = "auto"
    dice: str = "site"
    sums: bool = True
    greying: bool = True
    hints: bool = True
    children: bool = False
    """Whether it is played on the children's screen. No link or house rule carries this."""

    def start(self) -> Match:
        return Match.start(self.rules, self.format, [seat.name for seat in self.seats])

    @property
    def aids(self) -> dict[str, Any]:
        return {setting.field: getattr(self, setting.field) for setting in AID_SETTINGS}

    @property
    def values(self) -> dict[str, Any]:
        """Every setting that a link can carry."""
        return values_of(self.rules) | values_of(self.format) | self.aids

    def with_values(self, values: Values) -> "Setup":
        """The same seats and dice, with these settings and every other at its default."""
        return self._replace(
            rules=Rules(**{name: values[name] for name in RULE_FIELDS if name in values}),
            format=Format(**{name: values[name] for name in FORMAT_FIELDS if name in values}),
            **settle(AID_SETTINGS, values).values,
        )

    def to_json(self) -> StoredSetup:
        stored = {
            "rules": _written(values_of(self.rules), _VERSION_1_RULES),
            "format": _written(values_of(self.format), _VERSION_1_FORMAT),
            "seats": [seat_to_json(seat) for seat in self.seats],
            "goal": self.goal,
            "dice": self.dice,
        }
        screen = {"children": True} if self.children else {}
        return cast(StoredSetup, stored | _written(self.aids, ()) | screen)

    @classmethod
    def from_json(cls, data: object) -> "Setup":
        setup = require_fields("the set-up", data, _VERSION_1_SETUP, cls._fields)
        require_choice("dice", setup["dice"], DICE_SOURCES)
        values = (
            setup
            | require_fields("the rules", setup["rules"], _VERSION_1_RULES, RULE_FIELDS)
            | require_fields("the format", setup["format"], _VERSION_1_FORMAT, FORMAT_FIELDS)
        )
        seats = seats_from_json(setup["seats"], setup["dice"])
        children = setup.get("children") is True
        return cls(seats=seats, dice=setup["dice"], children=children).with_values(values)


def seat_to_json(seat: Seat) -> StoredSeat:
    stored = StoredSeat(name=seat.name, kind=seat.kind)
    if seat.id:
        stored["id"] = seat.id
    if seat.number:
        stored["number"] = seat.number
    return stored


def seats_from_json(data: object, dice: str = "site") -> tuple[Seat, ...]:
    require_room(len(data) if isinstance(data, list) else 0, dice)
    return tuple(map(seat_from_json, cast(list[object], data)))


def require_room(seats: int, dice: str) -> None:
    if dice == "pad" and not 1 <= seats <= MOST_ON_THE_PAD:
        raise Explained(tr("The most players on the score pad is {most}.", most=MOST_ON_THE_PAD))
    if dice != "pad" and not 1 <= seats <= MOST_SEATS:
        raise Explained(
            tr(
                "The most players in a match is {most}, "
                "so that nobody waits too long for the dice. The score pad takes more.",
                most=MOST_SEATS,
            )
        )


def seat_from_json(data: object) -> Seat:
    seat = require_fields("a seat", data, ("name", "kind"), ("id", "number"))
    require_choice("a seat's kind", seat["kind"], SEAT_KINDS)
    id = require_id("a player's id", seat["id"]) if "id" in seat else ""
    require_whole("a seat's number", seat.get("number", 0), 0, MOST_SEATS)
    return Seat(clean_name(seat["name"]), seat["kind"], id, seat.get("number", 0))


def _written(values: Values, always: tuple[str, ...]) -> dict[str, SettingValue]:
    return {
        name: sorted(value) if isinstance(value, frozenset) else value
        for name, value in values.items()
        if name in always or value != SETTINGS[name].default
    }
