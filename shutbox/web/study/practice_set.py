"""The ending of a set of practice positions."""

from collections import Counter
from typing import TypedDict

from shutbox.analysis.bad_habits import HABITS
from shutbox.language.messages import tr


class Ending(TypedDict):
    heading: str
    lines: list[str]
    perfect: bool


def ending_view(answers: list[str]) -> Ending:
    """Each answer is the id of the habit that it showed, or "" if it was right."""
    right, wrong = answers.count(""), len(answers) - answers.count("")
    lines = [_verdict(right, wrong)]
    habits = Counter(answer for answer in answers if answer in HABITS)
    if habits:
        commonest = max(habits, key=lambda habit: habits[habit])
        lines.append(tr(HABITS[commonest].advice))
    return {
        "heading": tr("{right} out of {asked}", right=right, asked=len(answers)),
        "lines": lines,
        "perfect": not wrong,
    }


def _verdict(right: int, wrong: int) -> str:
    if not wrong:
        return tr("Every one right! Nobody could have chosen better.")
    if wrong == 1:
        return tr("So close! Only one got past you, and it will come round again.")
    if right > wrong:
        return tr("Nicely done. The ones you missed will come round again.")
    return tr("These are the tricky ones. They will come round again, and they do get easier.")
