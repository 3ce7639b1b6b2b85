"""What a lone player is challenged to do, how that stands as they play, and the verdict."""

from typing import NamedTuple

from shutbox.analysis.rounding import rounded
from shutbox.analysis.solver import solve
from shutbox.formats.record import Played, Record
from shutbox.formats.setup import Setup
from shutbox.language.messages import number, tr, tr_later
from shutbox.web.play.narration import headline, shut_to_finish
from shutbox.web.words import Mood, Who

DAYS_CHALLENGE = tr_later("Can you match perfect play on these dice?")

_NEAR_MISS = 2


class Verdict(NamedTuple):
    heading: str
    mood: Mood
    line: str = ""


class _Wording(NamedTuple):
    target_unknown: str
    opening: str
    over_several_rounds: str
    in_the_last_round: str
    under_way: str
    only_by_shutting: str
    done: str


_BEAT_THE_AVERAGE = _Wording(
    tr_later("Low score wins."),
    tr_later("Low score wins. Can you beat {target}?"),
    tr_later("To beat {target}, score {allowed} or less in the rounds that are left."),
    tr_later("You need {allowed} or less to beat {target}."),
    tr_later("Get down to {allowed} to beat {target}."),
    tr_later("Only shutting the box can beat {target} now."),
    tr_later("You have beaten {target} already! How low can you go?"),
)
_MATCH_PERFECT_PLAY = _Wording(
    DAYS_CHALLENGE,
    tr_later("Perfect play scores {target} on these dice. Can you match it?"),
    tr_later(
        "To match perfect play’s {target}, score {allowed} or less in the rounds that are left."
    ),
    tr_later("You need {allowed} or less to match perfect play’s {target}."),
    tr_later("Get down to {allowed} to match perfect play’s {target}."),
    tr_later("Only shutting the box can match perfect play’s {target} now."),
    tr_later("You have matched perfect play’s {target} already! How low can you go?"),
)


def may_have_a_child(setup: Setup) -> bool:
    return setup.children or any(seat.kind == "gentle" for seat in setup.seats)


def target_of(record: Record) -> int:
    """What perfect play scores on a day's dice, or else its average."""
    if record.day:
        # Imported here, so that starting an ordinary game does not pay for dates and hashes.
        from shutbox.web.day.hindsight import perfect_total

        return perfect_total(record.day)
    average = solve(record.setup.rules).odds().mean_score * record.setup.format.rounds
    return max(1, int(rounded(average, 0)))


def challenge(played: Played, odds_ready: bool) -> str:
    """What is still needed, or "" once that is out of reach."""
    record, match = played.record, played.match
    recipe, board = match.recipe, match.board
    if record.friend:
        return tr("You have your friend’s dice, so your choices decide it.")
    if recipe.counts != "total":
        return tr(recipe.solo_aim or recipe.aim, limit=recipe.limit)
    wording = _MATCH_PERFECT_PLAY if record.day else _BEAT_THE_AVERAGE
    if not odds_ready:
        return tr(wording.target_unknown)
    target = target_of(record)
    highest_that_will_do = target if record.day else target - 1
    allowed = highest_that_will_do - match.totals[0]
    if allowed < 0:
        return ""
    rounds_left = recipe.rounds - match.standings.round + 1
    # Saying that it is done would add up the tiles for a child who is meant to do that.
    counts_down = rounds_left == 1 and match.position != board.start and record.setup.sums
    if counts_down and board.score(match.position) <= allowed:
        sentence = wording.done
    elif counts_down and allowed:
        sentence = wording.under_way
    elif match.standings.round == 1:
        sentence = wording.opening
    elif allowed == 0:
        sentence = wording.only_by_shutting
    elif rounds_left > 1:
        sentence = wording.over_several_rounds
    else:
        sentence = wording.in_the_last_round
    return tr(sentence, target=number(target), allowed=number(allowed))


def verdict(played: Played, who: Who, odds_ready: bool = True) -> Verdict:
    """The answer to the challenge, for a lone player's finished match. A day has its own."""
    record, match = played.record, played.match
    plain_result = headline(played, [who])
    if match.winner is not None and shut_to_finish(match):
        return Verdict(plain_result, "shut")
    if match.winner is not None and match.recipe.counts == "taken":
        return Verdict(plain_result, "won")
    if match.winner is None or match.recipe.counts != "total" or not odds_ready:
        return Verdict(plain_result, "level")
    total, target = match.totals[0], target_of(record)
    return _against_the_average(total, target, who, record.setup.children)


def _against_the_average(total: int, target: int, who: Who, for_a_child: bool) -> Verdict:
    gap = abs(total - target)
    if total < target:
        beat_it = who.says(tr("You beat it!"), tr("{name} beat it!"), tr("The computer beat it!"))
        return Verdict(
            beat_it,
            "won",
            tr("That’s {gap} under {target}.", gap=number(gap), target=number(target)),
        )
    if total == target:
        return Verdict(
            tr("So close!"),
            "level",
            tr("That’s level with {target}. Another go?", target=number(target)),
        )
    if for_a_child:
        return Verdict(
            tr("Good try!"),
            "level",
            tr("Have another go at beating {target}.", target=number(target)),
        )
    if gap <= _NEAR_MISS:
        return Verdict(
            tr("Not this time"),
            "lost",
            tr("That’s just {gap} over {target}.", gap=gap, target=number(target)),
        )
    return Verdict(
        tr("Not this time"),
        "lost",
        tr("The score to beat was {target}.", target=number(target)),
    )
