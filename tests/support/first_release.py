"""Moved to releases.py."""

from functools import partial

from tests.support.releases import FIRST, replies_of, run_with

__all__ = ["ENGINE", "first_release_replies", "run_with"]
ENGINE = FIRST.engine
first_release_replies = partial(replies_of, FIRST)
