"""Runs as Python starts, and makes the rest of the start quicker."""

import gc
import zipimport
from functools import lru_cache

# Starting up makes no garbage worth collecting. boot.js switches the collector back on.
gc.disable()

# zipimport reads each module twice in a row: once for the name of its file, and once to run it.
zipimport._get_module_code = lru_cache(maxsize=1)(zipimport._get_module_code)  # type: ignore[attr-defined]
