"""A total that ends the turn."""

from shutbox.language.messages import tr, tr_later
from shutbox.variants.kit import Attempt, Setting, Variant, bans, whole_number_check


def _variant(total: int | None, _earlier: object = None) -> Variant:
    if total is None:
        return Variant(None, tr_later("None"), tr_later("Every roll can be played."))

    def ban(attempt: Attempt) -> str:
        unlucky = len(attempt.roll) == 2 and sum(attempt.roll) == total
        return tr("{total} is unlucky, and ends the turn.", total=total) if unlucky else ""

    label = tr("Unlucky {total}", total=total)
    line = tr("Two dice that make {total} end the turn.", total=total)
    return Variant(total, label, line, tr("unlucky {total}", total=total), bans(ban))


UNLUCKY = Setting(
    "unlucky",
    tr_later("An unlucky roll"),
    None,
    lambda: (_variant(None), _variant(7)),
    whole_number_check("unlucky", 2, 12, optional=True),
    _variant,
    {"none": None, "no": None},
)
