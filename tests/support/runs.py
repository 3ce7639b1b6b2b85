"""The default run is quick. `--full` adds the tests marked `full`, and may try more cases."""

import os

FULL_RUN_VARIABLE = "SHUTBOX_FULL_TESTS"


def is_full_run():
    return os.environ.get(FULL_RUN_VARIABLE) == "yes"
