"""A latecomer's seat in a match that has begun."""

from collections.abc import Sequence

from shutbox.formats.record import Played
from shutbox.formats.seats import Seat, with_newcomer
from shutbox.language.messages import Explained, tr
from shutbox.web.setup.starting import playable


def can_be_joined(played: Played) -> bool:
    """Until the dice come back to the first seat, a last seat changes nothing that was played."""
    record, match = played.record, played.match
    if record.day or record.friend or match.over or match.standings.round > 1:
        return False
    if match.recipe.passes_each_roll and record.setup.dice != "pad":
        last_seat = len(match.names) - 1
        has_moved = any(step.move for step in match.sides[last_seat].steps)
        return last_seat in match.standings.waiting and not has_moved
    return True


def joined(played: Played, seats: Sequence[Seat], newcomers: Sequence[Seat]) -> Played:
    """`seats` are the match's own, with today's names."""
    if not can_be_joined(played):
        raise Explained(
            tr("Everybody has had their first go, so it is too late to join this match.")
        )
    for newcomer in newcomers:
        seats = with_newcomer(seats, newcomer)
    record = played.record
    return record._replace(setup=playable(record.setup._replace(seats=tuple(seats)))).played()
