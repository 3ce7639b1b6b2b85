"""What a room's people are called, on screen and in a match's record."""

from collections.abc import Iterable, Sequence

from shutbox.formats.record import Record
from shutbox.formats.seats import Seat, identities, with_identities
from shutbox.language.messages import all_of, tr
from shutbox.web.rooms.game import Game
from shutbox.web.rooms.state import Person
from shutbox.web.words import Who, distinct, name_label


class RoomNames:
    def __init__(self, people: Sequence[Person], reader: str, identity: str) -> None:
        """`reader` is this browser's id in the room, and `identity` its player's on the device."""
        self._seats: dict[str, Seat] = {}
        self.who: dict[str, Who] = {}
        taken: set[str] = set()
        for number, person in enumerate(people, 1):
            if person.id == reader:
                self._seats[person.id] = Seat(person.name, "person", identity)
            else:
                self._seats[person.id] = Seat(person.name, "remote")
            label = name_label(person.name) or tr("Player {number}", number=number)
            # Only the later of two namesakes is marked, so that a newcomer renames nobody.
            while label.casefold() in taken:
                label = f"{label} ({number})"
            taken.add(label.casefold())
            self.who[person.id] = Who(distinct([label])[0], person.colour, person.id == reader)

    def listed(self, players: Iterable[str]) -> str:
        return all_of(map(self._name_in_a_sentence, players))

    def _name_in_a_sentence(self, player: str) -> str:
        # A player can be named in a proposal before their own document has come.
        if player not in self.who:
            return "…"
        return self.who[player].label

    def cast_of(self, game: Game) -> list[Who]:
        return [self.who[each]._replace(removed=game.was_removed(each)) for each in game.players]

    def record_of(self, game: Game) -> Record:
        record = game.played.record
        seats = [self._seats[player] for player in game.players]
        return record._replace(
            setup=record.setup._replace(seats=with_identities(seats, identities(seats)))
        )
