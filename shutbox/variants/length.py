"""How long a match lasts, and who wins it."""

from collections.abc import Iterable, Sequence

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
    return "" if suited else "a race needs Golf scoring on one row"


LENGTH = one_of(
    "length",
    "Length",
    Variant(
        "rounds",
        "A set number of rounds",
        "The lowest total wins.",
        apply=changes(playing_on=_until_the_last_round, aim="Lowest total wins."),
        forces=_USUAL_LIMIT,
        because="A set number of rounds has no limit.",
    ),
    Variant(
        "tournament",
        "Tournament",
        "Reach the limit and you are out. The last one left wins.",
        "tournament, out at {limit}",
        changes(
            playing_on=_under_the_limit,
            counts="lasted",
            has_limit=True,
            last_one_wins=True,
            aim="Reach {limit} and you’re out.",
        ),
        _ONE_ROUND,
        "A tournament lasts until one player is left.",
    ),
    Variant(
        "first-to-shut",
        "First to shut",
        "Play on until someone shuts the box.",
        "first to shut",
        changes(
            playing_on=lambda end: end.totals,
            counts="taken",
            must_shut=True,
            aim="First to shut the box wins.",
            solo_aim="How soon can you shut the box?",
        ),
        _ONE_ROUND | _USUAL_LIMIT | {"shut_doubles": False, "shut_wins": True},
        "In first to shut, shutting the box is how you win.",
    ),
    Variant(
        "to-limit",
        "Up to a limit",
        "It ends with the round in which anyone reaches the limit. The lowest total wins.",
        "to {limit}",
        changes(
            playing_on=_until_anyone_reaches_it,
            counts="lasted",
            has_limit=True,
            plays_to_win=False,
            aim="Lowest total wins, once anyone reaches {limit}.",
            solo_aim="How long can you stay under {limit}?",
        ),
        _ONE_ROUND,
        "This match lasts until someone reaches the limit.",
        since=2,
    ),
    Variant(
        "race",
        "Race",
        "Score the tiles that you shut. When anyone reaches the limit, the highest total wins.",
        "race to {limit}",
        changes(
            playing_on=_until_anyone_reaches_it,
            points=_tiles_shut,
            counts="taken",
            has_limit=True,
            highest_wins=True,
            plays_to_win=False,
            aim="Score what you shut. Race to {limit}.",
            unsuited=_unsuited_to_a_race,
        ),
        _ONE_ROUND,
        "A race lasts until someone reaches the limit.",
        since=2,
    ),
)


def _rounds(count: int, _earlier: object = None) -> Variant:
    phrase = f"{count} rounds" if count > 1 else ""
    return Variant(count, str(count), phrase=phrase, apply=changes(rounds=count))


def _limit(limit: int, _earlier: object = None) -> Variant:
    return Variant(limit, str(limit), apply=changes(limit=limit))


ROUNDS = Setting(
    "rounds",
    "Rounds",
    1,
    tuple(map(_rounds, range(1, MOST_ROUNDS + 1))),
    whole_number_check("rounds", 1, MOST_ROUNDS),
    _rounds,
)
LIMIT = Setting(
    "limit",
    "Limit",
    45,
    tuple(map(_limit, (45, 100, 200))),
    whole_number_check("limit", 1, _HIGHEST_LIMIT),
    _limit,
)
