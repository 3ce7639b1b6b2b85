"""Moved to `rules_of_thumb`."""

from shutbox.analysis.rules_of_thumb import GENTLE

__all__ = ["GENTLE"]
