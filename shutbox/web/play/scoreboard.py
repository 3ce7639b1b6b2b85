"""The scores by round, who is out, and each player's row on a four-sided box."""

from collections import Counter
from collections.abc import Sequence

from shutbox.formats.record import Played
from shutbox.game.match import Match
from shutbox.game.tiles import tiles_of
from shutbox.language.messages import all_of, tr, tr_as
from shutbox.web.play.narration import points_of
from shutbox.web.play.outcome import points_by_round, totals_apart
from shutbox.web.shapes import RoundScore, ScoreRow, SeatStatus, SideView
from shutbox.web.words import Who, sentences

_MOST_ROUNDS = 30
"""First to shut can run to hundreds. Only the score pad, where any can be corrected, shows all."""


def score_rows(played: Played, cast: Sequence[Who]) -> list[ScoreRow]:
    match, on_the_pad = played.match, played.record.setup.dice == "pad"
    keeps_score = on_the_pad or not match.recipe.must_shut
    first_shown = 1 if on_the_pad else match.standings.round - _MOST_ROUNDS + 1
    points = points_by_round(played, first_shown) if keeps_score else {}
    have_played = {turn.seat for turn in played.turns}
    rows: list[ScoreRow] = []
    for seat, (who, total) in enumerate(zip(cast, totals_apart(played), strict=True)):
        status = _status(played, seat)
        shown_total = str(total.regular) if seat in have_played else "–"
        rounds: list[RoundScore] = [
            {
                "round": number,
                "name": round_name(match, number) or tr("Round 1"),
                "points": str(by_seat[seat]),
            }
            for number, by_seat in points.items()
            if seat in by_seat
        ]
        rows.append(
            {
                "label": who.label,
                "colour": who.colour,
                "picture": who.picture,
                "is_person": played.record.setup.seats[seat].kind == "person",
                "status": status,
                "note": _note(status),
                "total": shown_total if keeps_score else "",
                "tie_break": total.tie_break_text,
                "rounds": rounds,
            }
        )
    return rows


def ranking(played: Played) -> list[tuple[int, int]]:
    """Only those who have had the most turns are given a place, so fewer turns never lead."""
    match, standings = played.match, played.match.standings
    turns = Counter(turn.seat for turn in played.turns)
    sign = -1 if match.recipe.highest_wins else 1
    most = max(turns[seat] for seat in standings.contenders) if standings.contenders else 0

    def key(seat: int) -> tuple[bool, bool, bool, int, int]:
        is_out, has_left = seat not in standings.contenders, seat in standings.departed
        return seat != match.winner, has_left, is_out, -turns[seat], sign * match.totals[seat]

    order = sorted(range(len(match.names)), key=key)
    keys = list(map(key, order))
    is_placed = [turns[seat] == most > 0 and seat in standings.contenders for seat in order]
    return [
        (seat, keys.index(key(seat)) + 1 if placed and not match.recipe.must_shut else 0)
        for seat, placed in zip(order, is_placed, strict=True)
    ]


def up_next(match: Match) -> int | None:
    """None where that depends on the score."""
    standings, recipe = match.standings, match.recipe
    if len(standings.waiting) > 1:
        return standings.waiting[1]
    goes_on = recipe.counts == "total" and standings.round < recipe.rounds
    return (
        standings.contenders[0]
        if goes_on and standings.waiting and len(standings.contenders) > 1
        else None
    )


def totals_told(played: Played, cast: Sequence[Who]) -> str:
    """Those of the seats that have played and not left."""
    if played.match.recipe.must_shut:
        return ""
    seats = {turn.seat for turn in played.turns} - set(played.match.standings.departed)
    totals, told = totals_apart(played), []
    for seat in sorted(seats):
        who, total = cast[seat], totals[seat]
        told.append(
            who.says(
                tr("You have {total}."),
                tr("{name} has {total}."),
                tr("The computer has {total}."),
                total=total.regular,
            )
        )
        if total.tie_breaks:
            scores = all_of(total.tie_breaks)
            told.append(tr("In the tie-break: {scores}.", scores=scores))
    return sentences(*told)


def round_name(match: Match, number: int) -> str:
    tie_break = match.standings.first_tie_break
    if tie_break and number >= tie_break:
        return tr("Tie-break {number}", number=number - tie_break + 1)
    if match.recipe.counts != "total":
        return tr("Round {number}", number=number)
    return (
        tr("Round {number} of {rounds}", number=number, rounds=match.format.rounds)
        if match.format.rounds > 1
        else ""
    )


def side_views(played: Played, cast: Sequence[Who], number: int, shown: int) -> list[SideView]:
    """The rows as they stand in round `number`, with seat `shown` on the big one."""
    match = played.match
    if not match.recipe.passes_each_roll or len(cast) == 1 or played.record.setup.dice == "pad":
        return []
    finished = {turn.seat: turn for turn in played.turns[-2 * len(cast) :] if turn.round == number}
    views: list[SideView] = []
    for seat, who in enumerate(cast):
        position, status = match.sides[seat].position, _status(played, seat)
        note = _note(status) if status in ("out", "left", "absent") else ""
        if turn := finished.get(seat):
            position = turn.left_open
            stuck = (
                tr("Stuck")
                if match.recipe.must_shut
                else tr("Score {points}", points=points_of(match, turn))
            )
            note = stuck if turn.score else tr("Shut!")
        views.append(
            {
                "label": who.label,
                "colour": who.colour,
                "open": list(tiles_of(position)),
                "note": note,
                "on_turn": seat == shown,
            }
        )
    return views


def _status(played: Played, seat: int) -> SeatStatus:
    match = played.match
    if seat in played.absent:
        return "absent"
    if seat == match.winner:
        return "winner" if len(match.names) > 1 and played.is_finished else ""
    if seat in match.standings.departed:
        return "left"
    if seat not in match.standings.contenders and not played.absent:
        return "out"
    return "playing" if seat == match.seat and not match.over else ""


def _note(status: SeatStatus) -> str:
    """It stands beside any player's label, "You" included, so it is no part of a sentence."""
    return {
        "": "",
        "playing": tr_as("badge beside any player", "To play"),
        "winner": tr_as("badge beside any player", "Winner"),
        "out": tr_as("badge beside any player", "Out"),
        "left": tr_as("badge beside any player", "Left"),
        "absent": tr_as("badge beside any player", "Yet to finish"),
    }[status]
