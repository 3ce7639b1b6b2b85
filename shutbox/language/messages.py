"""Every sentence that a player sees passes through here. English is the source text."""

from collections.abc import Iterable
from typing import Protocol


class Catalog(Protocol):
    """The part of `gettext.NullTranslations` that is used, so that English need not import it."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, several: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


class Explained(ValueError):
    """A refusal whose message is whole sentences for the player. Other errors stay in English."""


_catalog: Catalog | None = None


def use_catalog(catalog: Catalog | None) -> None:
    global _catalog
    _catalog = catalog


def tr(message: str, /, **values: object) -> str:
    """Translates a message. Its placeholders are filled only if `values` are given."""
    text = _catalog.gettext(message) if _catalog and message else message
    return text.format(**values) if values else text


def tr_later(message: str) -> str:
    """Marks a constant for translation. Whatever shows it must pass it through `tr`."""
    return message


def tr_as(context: str, message: str) -> str:
    """For English that has more than one meaning. `context` tells a translator which is meant."""
    return _catalog.pgettext(context, message) if _catalog else message


def plural(count: int, one: str, several: str, /, **values: object) -> str:
    """The sentence that suits a number, which it may name as {count}."""
    english = one if count == 1 else several
    text = _catalog.ngettext(one, several, count) if _catalog else english
    return text.format(count=number(count), **values)


def plural_amount(amount: str, message: str, /, **values: object) -> str:
    """For an {amount} with decimals, whose whole part picks the form. English has only one."""
    whole = amount.partition(tr_as("decimal mark", "."))[0]
    return plural(
        int("0" + "".join(filter(str.isdecimal, whole))), message, message, amount=amount, **values
    )


def explanation(error: ValueError) -> str:
    """A sentence to follow one that says what failed."""
    return str(error) if isinstance(error, Explained) else tr("Details: {detail}.", detail=error)


def number(whole: int) -> str:
    return f"{whole:,}".replace(",", tr_as("between thousands", ","))


def all_of(items: Iterable[object]) -> str:
    """ "1, 2 and 5"."""
    return _listed(items, tr("{others} and {last}"))


def any_of(items: Iterable[object]) -> str:
    """ "1, 2 or 5"."""
    return _listed(items, tr("{others} or {last}"))


def _listed(items: Iterable[object], pattern: str) -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return pattern.format(others=", ".join(words[:-1]), last=words[-1])
