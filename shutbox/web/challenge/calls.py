"""Making a challenge's link, and opening one."""

from typing import TypedDict

from shutbox.formats.challenge import Challenge, play_of, read_challenge
from shutbox.formats.links import query_of
from shutbox.formats.people import StoredPeople, as_known
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.formats.shapes import StoredRecord
from shutbox.language.messages import tr
from shutbox.web.play.rival import figure_of, friend_label, friends_match, verdict
from shutbox.web.words import sentences


class ChallengeLink(TypedDict):
    text: str
    """What follows `#challenge=`."""
    message: str


class OpenedChallenge(TypedDict):
    id: str
    """Of the match to show: the one to play or, if there is none, the answered one."""
    query: str
    name: str
    answered: StoredRecord | None
    news: str


def link(
    record: StoredRecord, people: StoredPeople, reply_to: StoredRecord | None
) -> ChallengeLink:
    """A finished challenge makes a link back. So does its return match, which carries both."""
    played = as_known(Record.from_json(record), people).played()
    own = played.record
    device_owner = next((each["name"] for each in people.values() if each.get("is_you")), "")
    setup = own.setup._replace(
        seats=(Seat(),), dice="site", goal="auto", hints=False, children=False
    )
    answer = Record.from_json(reply_to).played() if reply_to else played
    friend = answer.record.friend
    challenge = Challenge(
        setup,
        own.setup.seats[0].name or device_owner,
        "" if own.friend else play_of(played),
        (friend.play, play_of(answer)) if friend else (),
    )
    return {
        "text": challenge.text(),
        "message": sentences(
            tr("I’ve played your dice. See who won!") if friend else "",
            tr("Can you do better than me on the same dice?") if challenge.play else "",
        ),
    }


def opened(text: str, now: int) -> OpenedChallenge:
    challenge = read_challenge(text)
    answered = challenge.answered(now) if challenge.answer else None
    shown = answered if answered and not challenge.play else challenge.to_play(now)
    return {
        "id": shown.id,
        "query": query_of(challenge.setup),
        "name": shown.friend.name if shown.friend else "",
        "answered": answered.to_json() if answered else None,
        "news": _news(answered) if answered else "",
    }


def _news(record: Record) -> str:
    played = record.played()
    return sentences(
        tr("Your last challenge has been played."),
        verdict(played).heading,
        tr(
            "You: {own}. {name}: {theirs}.",
            own=figure_of(played),
            name=friend_label(record),
            theirs=figure_of(friends_match(record)),
        ),
    )
