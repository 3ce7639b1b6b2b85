"""The score that counts towards a personal best."""

from shutbox.formats.links import settings_id
from shutbox.formats.record import Played
from shutbox.formats.setup import Setup
from shutbox.web.shapes import PersonalScore


def personal_score(played: Played) -> PersonalScore | None:
    """A finished solo match that is measured by its total. Lower is better."""
    match, setup = played.match, played.record.setup
    alone = [seat.kind for seat in setup.seats] == ["person"]
    finished = match.winner == 0 and match.standings.turn_count >= match.recipe.rounds
    if played.record.friend or not (alone and finished and match.recipe.counts == "total"):
        return None
    return {"key": settings_id(Setup(match.rules, match.format)), "score": match.totals[0]}
