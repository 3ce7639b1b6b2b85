"""How long a match lasts, and who wins it."""

from collections.abc import Iterable, Sequence

from shutbox.language.messages import plural, tr, tr_later
from shutbox.variants.kit import (
    RoundEnd,
    Setting,
    Values,
    Variant,
    changes,
    one_of,
    whole_number_check,
)

MOST_ROUNDS = 20
_HIGHEST_LIMIT = 1_000_000
_ONE_ROUND = {"rounds": 1}
_USUAL_LIMIT = {"limit": 45}


def _until_the_last_round(end: RoundEnd) -> Iterable[int]:
    return end.totals if end.number < end.rounds else ()


def _under_the_limit(end: RoundEnd) -> Iterable[int]:
    return [seat for seat, total in end.totals.items() if total < end.limit]


def _until_anyone_reaches_it(end: RoundEnd) -> Iterable[int]:
    return end.totals if max(end.totals.values()) < end.limit else ()


def _tiles_shut(scores: Sequence[int], full: int) -> list[int]:
    return [full - score for score in scores]


def _unsuited_to_a_race(rules: Values) -> str:
    suited = rules["scoring"] == "golf" and rules["rows"] == 1
    return "" if suited else tr("A race needs Golf scoring on one row.")


LENGTH = one_of(
    "length",
    tr_later("Length"),
    Variant(
        "rounds",
        tr_later("A set number of rounds"),
        tr_later("The lowest total wins."),
        apply=changes(playing_on=_until_the_last_round, aim=tr_later("Lowest total wins.")),
        forces=_USUAL_LIMIT,
        because=tr_later("A set number of rounds has no limit."),
    ),
    Variant(
        "tournament",
        tr_later("Tournament"),
        tr_later("Reach the limit and you are out. The last one left wins."),
        tr_later("tournament, out at {limit}"),
        changes(
            playing_on=_under_the_limit,
            counts="lasted",
            has_limit=True,
            last_one_wins=True,
            aim=tr_later("Reach {limit} and you’re out."),
        ),
        _ONE_ROUND,
        tr_later("A tournament lasts until one player is left."),
    ),
    Variant(
        "first-to-shut",
        tr_later("First to shut"),
        tr_later("Play on until someone shuts the box."),
        tr_later("first to shut"),
        changes(
            playing_on=lambda end: end.totals,
            counts="taken",
            must_shut=True,
            aim=tr_later("First to shut the box wins."),
            solo_aim=tr_later("How soon can you shut the box?"),
        ),
        _ONE_ROUND | _USUAL_LIMIT | {"shut_doubles": False, "shut_wins": True},
        tr_later("In first to shut, shutting the box is how you win."),
    ),
    Variant(
        "to-limit",
        tr_later("Up to a limit"),
        tr_later(
            "It ends with the round in which anyone reaches the limit. The lowest total wins."
        ),
        tr_later("to {limit}"),
        changes(
            playing_on=_until_anyone_reaches_it,
            counts="lasted",
            has_limit=True,
            plays_to_win=False,
            aim=tr_later("Lowest total wins, once anyone reaches {limit}."),
            solo_aim=tr_later("How long can you stay under {limit}?"),
        ),
        _ONE_ROUND,
        tr_later("This match lasts until someone reaches the limit."),
    ),
    Variant(
        "race",
        tr_later("Race"),
        tr_later(
            "Score the tiles that you shut. When anyone reaches the limit, the highest total wins."
        ),
        tr_later("race to {limit}"),
        changes(
            playing_on=_until_anyone_reaches_it,
            points=_tiles_shut,
            counts="taken",
            has_limit=True,
            highest_wins=True,
            plays_to_win=False,
            aim=tr_later("Score what you shut. Race to {limit}."),
            unsuited=_unsuited_to_a_race,
        ),
        _ONE_ROUND,
        tr_later("A race lasts until someone reaches the limit."),
    ),
)


def _rounds(count: int, _earlier: object = None) -> Variant:
    phrase = plural(count, "{count} round", "{count} rounds") if count > 1 else ""
    return Variant(count, str(count), phrase=phrase, apply=changes(rounds=count))


def _limit(limit: int, _earlier: object = None) -> Variant:
    return Variant(limit, str(limit), apply=changes(limit=limit))


ROUNDS = Setting(
    "rounds",
    tr_later("Rounds"),
    1,
    lambda: map(_rounds, range(1, MOST_ROUNDS + 1)),
    whole_number_check("rounds", 1, MOST_ROUNDS),
    _rounds,
)
LIMIT = Setting(
    "limit",
    tr_later("Limit"),
    45,
    lambda: map(_limit, (45, 100, 200)),
    whole_number_check("limit", 1, _HIGHEST_LIMIT),
    _limit,
)
