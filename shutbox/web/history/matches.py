"""One match, as History lists it."""

from typing import TypedDict

from shutbox.formats.people import COLOUR_COUNT, StoredPeople
from shutbox.formats.record import BadRecord, OversizedRecord, Record
from shutbox.language.messages import explanation, tr
from shutbox.web.history.entry import HistoryEntry, seated
from shutbox.web.history.labels import cast_in_history
from shutbox.web.play.narration import match_name
from shutbox.web.play.outcome import outcome_of
from shutbox.web.play.rival import (
    figure_of,
    friend_label,
    friends_match,
    outcome_against,
    verdict,
)
from shutbox.web.words import sentences


class ListedPlayer(TypedDict):
    label: str
    colour: int
    score: str
    tie_break: str
    won: bool


class MatchSummary(TypedDict):
    game: str
    result: str
    players: list[ListedPlayer]
    """In order of finishing, with their scores once the match is over."""
    named: bool
    """False for somebody alone with no name, who needs no mention."""
    remark: str
    reviewable: bool


def match_summary(entry: HistoryEntry, people: StoredPeople) -> MatchSummary:
    try:
        return _summary(seated(entry, people), people)
    except BadRecord as error:
        result = (
            tr("Too long to open") if isinstance(error, OversizedRecord) else tr("Cannot be opened")
        )
        return _unopened("", result, sentences(tr("It is kept for export."), explanation(error)))


def _summary(record: Record, people: StoredPeople) -> MatchSummary:
    if record.is_very_long:
        return _unopened(_game(record), tr("A very long match"), "")
    played, seats = record.played(), record.setup.seats
    cast = cast_in_history(seats, people)
    summary = MatchSummary(
        game=_game(record),
        result=tr("Not finished"),
        players=[unscored(who.label, who.colour) for who in cast],
        named=len(seats) > 1 or not cast[0].you,
        remark="",
        reviewable=any(turn.steps for turn in played.turns),
    )
    if not played.is_finished:
        return summary
    outcome = outcome_of(played, cast)
    summary["result"], summary["remark"] = outcome["headline"], outcome["tie_break"]
    if len(seats) > 1:
        summary["players"] = [
            {
                "label": placing["label"],
                "colour": placing["colour"],
                "score": placing["value"],
                "tie_break": placing["tie_break"],
                "won": place == 1 and played.match.winner is not None,
            }
            for place, placing in enumerate(outcome["table"], 1)
        ]
    else:
        summary["players"][0]["score"] = str(played.match.totals[0])
    if record.friend:
        own, friend = (
            summary["players"][0],
            unscored(friend_label(record), (cast[0].colour + 1) % COLOUR_COUNT),
        )
        own["score"], friend["score"] = figure_of(played), figure_of(friends_match(record))
        own["won"], friend["won"] = (outcome_against(played) == each for each in ("won", "lost"))
        summary["players"] = [friend, own] if friend["won"] else [own, friend]
        summary["result"], summary["named"] = verdict(played).heading, True
    return summary


def unscored(label: str, colour: int) -> ListedPlayer:
    return ListedPlayer(label=label, colour=colour, score="", tie_break="", won=False)


def _unopened(game: str, result: str, remark: str) -> MatchSummary:
    return MatchSummary(
        game=game, result=result, players=[], named=False, remark=remark, reviewable=False
    )


def _game(record: Record) -> str:
    if record.day and record.day.is_late(record.started):
        return tr("Box {number} (played late)", number=record.day.number)
    game = match_name(record)
    return tr("{game} (score pad)", game=game) if record.setup.dice == "pad" else game
