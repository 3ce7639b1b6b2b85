"""Follows the imports between scripts, so that a browser can fetch them side by side.

Left to itself, it learns of each script only from the one before, and waits a round trip each time.
"""

import posixpath
import re

from shutbox.builder.vendor import Files

_STATIC_IMPORT = re.compile(r'\b(?:from|import) ?"(\.[^"]+\.js)"')
_DYNAMIC_IMPORT = re.compile(r'\bimport\("(\.[^"]+\.js)"\)')


def needed_by(entry: str, files: Files) -> list[str]:
    """The entry, and then every script that must arrive before it can run."""
    found = [entry]
    for name in found:
        found += [path for path in _targets(_STATIC_IMPORT, name, files) if path not in found]
    return found


def with_indirect_imports(files: Files) -> Files:
    """Each script that is loaded on demand, naming all that it needs and not only the first step.

    The added imports come last, so the order in which scripts run does not change.
    """
    scripts = [name for name in files if name.endswith(".js")]
    on_demand = {path for name in scripts for path in _targets(_DYNAMIC_IMPORT, name, files)}
    changed = {}
    for name in sorted(on_demand):
        direct = {name, *_targets(_STATIC_IMPORT, name, files)}
        indirect = sorted(set(needed_by(name, files)) - direct)
        paths = [posixpath.relpath(path, posixpath.dirname(name)) for path in indirect]
        changed[name] = files[name] + "".join(f'\nimport"./{path}";' for path in paths).encode()
    return changed


def _targets(pattern: re.Pattern[str], name: str, files: Files) -> list[str]:
    folder = posixpath.dirname(name)
    targets = pattern.findall(files[name].decode())
    return list(dict.fromkeys(posixpath.normpath(f"{folder}/{target}") for target in targets))
