"""A player against a rival whose play on the same dice is known: a friend, or perfect play."""

from collections.abc import Iterator
from typing import Literal

from shutbox.formats.challenge import replayed
from shutbox.formats.record import Played, Record
from shutbox.game.standings import Step
from shutbox.language.messages import all_of, plural, tr, tr_as
from shutbox.web.day.hindsight import perfect_score
from shutbox.web.play.narration import points_of, won_by_shutting
from shutbox.web.play.target import Verdict
from shutbox.web.shapes import Result
from shutbox.web.words import cast_of, move_label, sentences

Outcome = Literal["won", "lost", "tied"]


def friends_match(record: Record) -> Played:
    return replayed(record.setup, record.friend.play if record.friend else "")


def friend_label(record: Record) -> str:
    name = record.friend.name if record.friend else ""
    return (
        cast_of([record.setup.seats[0]._replace(name=name)])[0].label if name else tr("Your friend")
    )


def after_round(played: Played) -> str:
    """What the rival made of the round that has just ended, and nothing of any later one."""
    record, match, number = played.record, played.match, len(played.turns)
    if record.day:
        points = [perfect_score(record.day, round) for round in range(1, number + 1)]
        told = tr("Perfect play scored {points} on those dice.", points=points[-1])
    else:
        turns, name = friends_match(record).turns[:number], friend_label(record)
        if len(turns) < number:
            return tr("{name} had finished by this round.", name=name)
        if not turns[-1].score:
            told = tr("{name} shut the box on those dice.", name=name)
        elif match.recipe.must_shut:
            told = tr("{name} didn’t shut the box on those dice.", name=name)
        else:
            told = tr(
                "{name} scored {points} on those dice.",
                name=name,
                points=points_of(match, turns[-1]),
            )
        points = [points_of(match, turn) for turn in turns]
    if number == 1 or match.over or match.recipe.must_shut:  # The card has the final totals.
        return told
    return sentences(
        told,
        tr("In all, you have {own} against {theirs}.", own=match.totals[0], theirs=sum(points)),
    )


def outcome_against(played: Played) -> Outcome:
    own, theirs = _merit(played), _merit(friends_match(played.record))
    return "tied" if own == theirs else "won" if own < theirs else "lost"


def verdict(played: Played) -> Verdict:
    return {
        "won": Verdict(tr("You win!"), "won"),
        "tied": Verdict(tr("It’s a tie!"), "level"),
        "lost": Verdict(tr("{name} wins!", name=friend_label(played.record)), "level"),
    }[outcome_against(played)]


def figure_of(played: Played) -> str:
    match = played.match
    if won_by_shutting(match) and match.standings.round > 1:
        return tr("Shut in round {number}", number=match.standings.round)
    if match.recipe.counts == "total" or won_by_shutting(match):
        return str(match.totals[0])
    return plural(match.standings.round, "{count} round", "{count} rounds")


def challenge_result(played: Played, solo: Result) -> Result:
    record, name = played.record, friend_label(played.record)
    heading, mood, _ = verdict(played)
    lines = [next(_partings(played), tr("You both made the same choices."))]
    if record.friend and record.friend.had_help:
        lines.append(tr("{name} played with help.", name=name))
    return solo | {
        "heading": heading,
        "mood": mood,
        "figure": None,
        "lines": lines,
        "skill": None,
        "next_box": None,
        "beside": [
            {"label": tr("You"), "value": figure_of(played)},
            {"label": name, "value": figure_of(friends_match(record))},
        ],
    }


def _merit(played: Played) -> tuple[int, int]:
    """Lower is better."""
    match, rounds = played.match, played.match.standings.round
    if won_by_shutting(match):
        return 0, rounds
    return 1, {"total": match.totals[0], "lasted": -rounds, "taken": rounds}[match.recipe.counts]


def _partings(played: Played) -> Iterator[str]:
    for turn, other in zip(played.turns, friends_match(played.record).turns, strict=False):
        for own, theirs in zip(turn.steps, other.steps, strict=False):
            if own != theirs:
                where = tr("You first parted in round {number}.", number=turn.round)
                yield sentences(
                    where if len(played.turns) > 1 else "", _parting(played, own, theirs)
                )


def _parting(played: Played, own: Step, theirs: Step) -> str:
    board, friend = played.match.board, played.record.friend
    name = (
        friend_label(played.record)
        if friend and friend.name
        else tr_as("the name in a first parting", "your friend")
    )
    if len(own.roll) < len(theirs.roll):
        return tr("You rolled one die where {name} rolled two.", name=name)
    if len(own.roll) > len(theirs.roll):
        return tr("You rolled two dice where {name} rolled one.", name=name)
    return tr(
        "On a roll of {dice} you shut {own}, and {name} shut {theirs}.",
        dice=all_of(own.roll),
        own=move_label(board, own.move),
        name=name,
        theirs=move_label(board, theirs.move),
    )
