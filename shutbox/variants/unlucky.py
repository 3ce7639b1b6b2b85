"""A total that ends the turn."""

from shutbox.variants.kit import Attempt, Setting, Variant, bans, whole_number_check


def _variant(total: int | None, _earlier: object = None) -> Variant:
    if total is None:
        return Variant(None, "None", "Every roll can be played.")

    def ban(attempt: Attempt) -> str:
        unlucky = len(attempt.roll) == 2 and sum(attempt.roll) == total
        return f"{total} is unlucky, and ends the turn" if unlucky else ""

    line = f"Two dice that make {total} end the turn."
    return Variant(total, f"Unlucky {total}", line, f"unlucky {total}", bans(ban), since=2)


UNLUCKY = Setting(
    "unlucky",
    "An unlucky roll",
    None,
    (_variant(None), _variant(7)),
    whole_number_check("unlucky", 2, 12, optional=True),
    _variant,
    {"none": None, "no": None},
)
