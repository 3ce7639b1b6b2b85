"""Loads a catalog. An English page never imports this."""

from gettext import GNUTranslations
from io import BytesIO

from shutbox.language.messages import use_catalog


def use_compiled_catalog(content: bytes | memoryview) -> None:
    """`content` is a .mo file."""
    use_catalog(GNUTranslations(BytesIO(content)))
