"""The default run is quick. `--full` adds the tests marked `full`, and may try more cases."""

import os

import pytest

FULL_RUN_VARIABLE = "SHUTBOX_FULL_TESTS"


def is_full_run():
    return os.environ.get(FULL_RUN_VARIABLE) == "yes"


def in_the_full_run(*values, id=None):
    """One case of a parametrised test."""
    return pytest.param(*values, id=id, marks=pytest.mark.full)
