"""The default run is quick. `--full` adds the tests marked `full`, and may try more cases."""

import os
import shutil

import pytest

FULL_RUN_VARIABLE = "SHUTBOX_FULL_TESTS"


def is_full_run():
    return os.environ.get(FULL_RUN_VARIABLE) == "yes"


def in_the_full_run(*values, id=None):
    """One case of a parametrised test."""
    return pytest.param(*values, id=id, marks=pytest.mark.full)


def program(*names):
    """The first of these that is installed. Without any, the test is skipped, or fails in CI."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found
