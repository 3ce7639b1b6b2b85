"""Exact numbers as a reader sees them. This is the only place where anything is rounded."""

from fractions import Fraction
from math import ceil, floor

from shutbox.language.messages import number, tr, tr_as


def _in_units(value: Fraction | int, places: int) -> int:
    """The value counted in its last decimal place. Halves round away from zero."""
    top, bottom = value.numerator, value.denominator
    size: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return -size if top < 0 else size


def _decimal(units: int, places: int) -> str:
    whole, decimals = divmod(abs(units), 10**places)
    sign = "−" if units < 0 else ""
    if not places:
        return f"{sign}{number(whole)}"
    mark = tr_as("decimal mark", ".")
    return f"{sign}{number(whole)}{mark}{decimals:0{places}}"


def rounded(value: Fraction | int, places: int) -> Fraction:
    return Fraction(_in_units(value, places), 10**places)


def rounded_down(value: Fraction) -> int:
    return floor(value)


def rounded_up(value: Fraction) -> int:
    return ceil(value)


def fixed(value: Fraction | int, places: int = 2) -> str:
    return _decimal(_in_units(value, places), places)


def percent(chance: Fraction | int, places: int = 2) -> str:
    return tr("{number}%", number=_in_a_hundred(chance, places))


def _in_a_hundred(chance: Fraction | int, places: int) -> str:
    """Only what is impossible or certain shows as 0 or 100."""
    if chance in (0, 1):
        return str(chance * 100)
    units = _in_units(chance, places + 2)
    if units == 0:
        return f"<{_decimal(1, places)}"
    if units == 100 * 10**places:
        return f">{_decimal(units - 1, places)}"
    return _decimal(units, places)
