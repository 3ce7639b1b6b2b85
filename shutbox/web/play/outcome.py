"""Who won a match and with what. The card, the shared text and History all tell it from here."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypedDict

from shutbox.formats.record import Played
from shutbox.game.standings import points_by_seat
from shutbox.language.messages import all_of, tr, tr_as
from shutbox.web.play.absence import still_to_finish
from shutbox.web.play.narration import headline, won_by_shutting
from shutbox.web.shapes import Placing
from shutbox.web.words import Who, sentences


class Outcome(TypedDict):
    headline: str
    table: list[Placing]
    """The winner first. A lone player has none."""
    tie_break: str
    """A sentence on who won it, if there was one."""


class Total(NamedTuple):
    """A seat's total, with the tie-breaks apart."""

    regular: int
    tie_breaks: list[int]

    @property
    def tie_break_text(self) -> str:
        return ", ".join(map(str, self.tie_breaks))


def outcome_of(played: Played, cast: Sequence[Who]) -> Outcome:
    """For a finished match. It needs no solver."""
    return {
        "headline": headline(played, cast),
        "table": [_placing(played, cast, seat) for seat in _seats_by_place(played)],
        "tie_break": _tie_break(played, cast),
    }


def points_by_round(played: Played, first_round: int) -> dict[int, dict[int, int]]:
    """From this round on, what each added to the total of each seat that has played in it."""
    match = played.match
    turns = [turn for turn in played.turns if turn.round >= first_round]
    return {
        number: points_by_seat(match.recipe, match.board.full_score, list(of_round))
        for number, of_round in groupby(turns, key=lambda turn: turn.round)
    }


def totals_apart(played: Played) -> list[Total]:
    rounds = _tie_break_rounds(played)
    totals = []
    for seat, total in enumerate(played.match.totals):
        tie_breaks = [points[seat] for points in rounds if seat in points]
        totals.append(Total(total - sum(tie_breaks), tie_breaks))
    return totals


def who_won(played: Played, cast: Sequence[Who]) -> str:
    match = played.match
    if played.absent:
        return still_to_finish(played, cast)
    if match.winner is None:
        return tr("Nobody is still in the match.")
    winner = cast[match.winner]
    if len(cast) == 1:
        return ""
    if match.standings.first_tie_break:
        return _tie_break(played, cast)
    if won_by_shutting(match):
        return winner.says(
            tr("You win the match."),
            tr("{name} wins the match."),
            tr("The computer wins the match."),
        )
    total = match.totals[match.winner]
    return winner.says(
        tr("You win with {total}."),
        tr("{name} wins with {total}."),
        tr("The computer wins with {total}."),
        total=total,
    )


def told_to_a_friend(played: Played, cast: Sequence[Who]) -> str:
    """The outcome of a match of several, for a reader who is not the "you" of the page."""
    match = played.match
    won_at_once = won_by_shutting(match) and not (match.standings.first_tie_break or played.absent)
    if match.winner is not None and won_at_once:
        return cast[match.winner].says(
            tr("I shut the box and won!"),
            tr("{name} shut the box and won!"),
            tr("The computer shut the box and won!"),
        )
    places = []
    for placing in outcome_of(played, cast)["table"]:
        name = tr("Me") if cast[placing["seat"]].you else placing["label"]
        places.append(f"{name} {placing['value']}".strip())
    return sentences(f"{', '.join(places)}.", _tie_break(played, cast, to_a_friend=True))


def _tie_break_rounds(played: Played) -> list[dict[int, int]]:
    first = played.match.standings.first_tie_break
    return list(points_by_round(played, first).values()) if first else []


def _tie_break(played: Played, cast: Sequence[Who], to_a_friend: bool = False) -> str:
    seat, rounds = played.match.winner, _tie_break_rounds(played)
    if seat is None or not rounds or played.absent:
        return ""
    winner, points = cast[seat], rounds[-1]
    departed = played.match.standings.departed
    beaten = [each for rival, each in points.items() if rival != seat and rival not in departed]
    if seat not in points or not beaten:
        own = tr("I won the tie-break.") if to_a_friend else tr("You won the tie-break.")
        return winner.says(
            own, tr("{name} won the tie-break."), tr("The computer won the tie-break.")
        )
    own = tr("You won the tie-break, {score} to {others}.")
    if to_a_friend:
        own = tr("I won the tie-break, {score} to {others}.")
    named = tr("{name} won the tie-break, {score} to {others}.")
    return winner.says(
        own,
        named,
        tr("The computer won the tie-break, {score} to {others}."),
        score=points[seat],
        others=all_of(sorted(beaten)),
    )


def _seats_by_place(played: Played) -> list[int]:
    match, standings = played.match, played.match.standings
    if len(match.names) == 1:
        return []
    last_round = {turn.seat: turn.round for turn in played.turns}
    sign = -1 if match.recipe.highest_wins else 1

    def place(seat: int) -> tuple[bool, bool, bool, int, int]:
        """Whoever stayed in longer comes first, whatever the totals."""
        has_left, never_played = seat in standings.departed, seat not in last_round
        lasted = standings.round if seat in standings.contenders else last_round.get(seat, 0)
        return seat != match.winner, has_left, never_played, -lasted, sign * match.totals[seat]

    return sorted(range(len(match.names)), key=place)


def _placing(played: Played, cast: Sequence[Who], seat: int) -> Placing:
    match, total = played.match, totals_apart(played)[seat]
    if seat in played.absent:
        value = tr_as("badge beside any player", "Yet to finish")
    elif seat in match.standings.departed:
        value = tr_as("badge beside any player", "Left")
    elif seat == match.winner and won_by_shutting(match) and not total.tie_breaks:
        value = tr("Shut!")
    elif match.recipe.must_shut or all(turn.seat != seat for turn in played.turns):
        value = ""
    else:
        value = str(total.regular)
    return {
        "seat": seat,
        "label": cast[seat].label,
        "colour": cast[seat].colour,
        "value": value,
        "tie_break": total.tie_break_text,
    }
