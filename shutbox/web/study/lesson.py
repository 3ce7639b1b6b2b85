"""The experiment in the lesson on probability."""

from fractions import Fraction
from typing import TypedDict

from shutbox.analysis.experiment import WAYS_OF_PLAYING, shuts_the_box
from shutbox.analysis.rounding import percent
from shutbox.language.messages import number, tr
from shutbox.variants.kit import require_choice, require_whole

_MOST_TURNS_AT_ONCE = 1000


class Batch(TypedDict):
    shut_counts: list[int]
    """How many boxes had been shut in all, after each of these turns."""
    share: str
    tally: str
    summary: str


def run(way: str, seed: str, turns: int, turns_before: int, shut_before: int) -> Batch:
    """Plays more turns of an experiment. The page draws the `seed` at random."""
    require_choice("way", way, tuple(WAYS_OF_PLAYING))
    require_whole("turns", turns, 1, _MOST_TURNS_AT_ONCE)
    played, shut = turns_before + turns, shut_before
    shut_counts = []
    for turn in range(turns_before, played):
        if shuts_the_box(WAYS_OF_PLAYING[way], f"{seed}|{turn}"):
            shut += 1
        shut_counts.append(shut)
    share = percent(Fraction(shut, played), 1)
    figures = {"shut": number(shut), "played": number(played), "share": share}
    return {
        "shut_counts": shut_counts,
        "share": share,
        "tally": tr("{shut} out of {played}", **figures),
        "summary": tr("Turns played: {played}. Boxes shut: {shut}, which is {share}.", **figures),
    }
