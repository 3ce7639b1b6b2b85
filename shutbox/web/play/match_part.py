"""The match part of a view: who is playing, how they stand, and what they play for."""

from collections.abc import Sequence

from shutbox.analysis.judge import decision_at
from shutbox.analysis.winning import goal_in_force, plan_for
from shutbox.formats.links import settings_id
from shutbox.formats.record import Played, Record
from shutbox.language.messages import tr
from shutbox.web.play.absence import still_to_finish
from shutbox.web.play.narration import match_name
from shutbox.web.play.needs import need
from shutbox.web.play.scoreboard import (
    ranking,
    round_name,
    score_rows,
    side_views,
    totals_told,
    up_next,
)
from shutbox.web.play.target import challenge
from shutbox.web.setup.instructions import how_to_play
from shutbox.web.shapes import Actor, DiceSource, MatchPart
from shutbox.web.words import Who

_ACTORS: dict[str, Actor] = {
    "person": "person",
    "computer": "computer",
    "gentle": "computer",
    "remote": "remote",
}
_DICE_SOURCES: dict[str, DiceSource] = {"site": "site", "own": "own", "pad": "pad"}


def match_part(
    played: Played, cast: Sequence[Who], odds_ready: bool, seat: int, round: int
) -> MatchPart:
    """With this seat's tiles of this round on show. The caller adds what belongs to the moment."""
    record, match = played.record, played.match
    setup = record.setup
    only_computers = all(setup.seats[each].is_computer for each in match.standings.contenders)
    return MatchPart(
        game=_game(record, cast[0]),
        same_again=not (
            record.day or record.friend or match.standings.departed or _has_several_people(record)
        ),
        first_turn=False,
        may_be_faultless=len(cast) == 1 and odds_ready and _is_faultless_so_far(played),
        awaits_engine=False,
        actor=_ACTORS[setup.seats[match.seat].kind],
        entry=_entry(record),
        name=match_name(record, beside_round=not match.over),
        how_to_play=how_to_play(setup.rules, setup.format),
        title="",
        colour=cast[seat].colour,
        picture=cast[seat].picture,
        for_children=setup.children,
        round=round_name(match, round),
        sequel="",
        next_label=tr("Next turn"),
        need=_need(played, cast, odds_ready),
        tip="",
        columns=[],
        basis="",
        help=setup.hints and setup.dice != "pad",
        greying=setup.greying,
        solving=not odds_ready,
        under_way=bool(record.log) and not match.over,
        can_take_back=setup.dice != "site" and bool(record.log),
        computer=None,
        only_computers=only_computers and not match.over,
        moves_on=False,
        scores=score_rows(played, cast),
        totals=totals_told(played, cast),
        sides=side_views(played, cast, round, seat),
        ranking=ranking(played) if setup.dice == "pad" and played.turns else [],
        up_next=up_next(match) if setup.dice == "pad" else None,
        can_challenge=match.over and _can_be_sent(played),
        result=None,
    )


def _is_faultless_so_far(played: Played) -> bool:
    """Only a first turn is baked, so no later one is looked at."""
    record = played.record
    if played.match.standings.round > 1 or record.setup.dice == "pad" or not record.setup.hints:
        return False
    plan = plan_for(played.match, goal_in_force(played.match, record.setup.goal))
    for match, action in zip(record.replay(), record.log, strict=False):
        position, roll, chosen, helped = decision_at(match, action)
        best_first = list(plan.costs(position, roll))
        if len(best_first) > 1 and (helped or chosen != best_first[0]):
            return False
    return True


def _can_be_sent(played: Played) -> bool:
    setup, friend = played.record.setup, played.record.friend
    is_solo = [seat.kind for seat in setup.seats] == ["person"] and played.match.winner == 0
    return is_solo and setup.dice != "pad" and not (friend and friend.answered)


def _has_several_people(record: Record) -> bool:
    return sum(seat.kind == "person" for seat in record.setup.seats) > 1


def _entry(record: Record) -> DiceSource:
    if record.friend:
        return "challenge"
    return "day" if record.day else _DICE_SOURCES[record.setup.dice]


def _game(record: Record, first: Who) -> str:
    """`table/baked.js` builds the same key, to find the first turn of a match that it starts."""
    seats = record.setup.seats
    speaker = "you" if first.you else seats[0].kind
    company = "alone" if len(seats) == 1 else "several"
    screen = ["children"] if record.setup.children else []
    return "|".join([settings_id(record.setup), _entry(record), speaker, company, *screen])


def _need(played: Played, cast: Sequence[Who], odds_ready: bool) -> str:
    match = played.match
    if match.over:
        return ""
    if played.absent:
        return still_to_finish(played, cast)
    if len(cast) == 1:
        return challenge(played, odds_ready)
    return need(match, cast[match.seat], odds_ready)
