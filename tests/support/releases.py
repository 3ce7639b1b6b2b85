"""Earlier releases, which a player's offline copy may still be running."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.support.fixtures import FIXTURES


class Release(NamedTuple):
    commit: str
    engine: Path | None = None
    """A zip of its `shutbox` package, without the builder."""
    manual: Path | None = None
    """Its docs/library.md."""


FIRST = Release("72768b4", FIXTURES / "engine-v1.zip", FIXTURES / "library-v1.md")
LAST = Release("ceb9ddb", FIXTURES / "engine-ceb9ddb.zip", FIXTURES / "library-ceb9ddb.md")

_ANSWER_EACH_LINE = """
from shutbox.web.api import handle
for line in sys.stdin:
    print(handle(line))
"""


def run_with(package_home, script, given=""):
    """What a script prints in a fresh Python that finds `shutbox` there and nowhere else."""
    script = f"import sys; sys.path.insert(0, {str(package_home)!r})\n{script}"
    command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", script]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def replies_of(release, requests):
    """Its engine's result for each request, or the whole reply where that is an error."""
    printed = run_with(release.engine, _ANSWER_EACH_LINE, "\n".join(map(json.dumps, requests)))
    return [reply.get("result", reply) for reply in map(json.loads, printed.splitlines())]


def in_git_history(release):
    command = ["git", "cat-file", "-e", release.commit]
    return subprocess.run(command, cwd=FIXTURES, capture_output=True).returncode == 0


def build_release(release, folder, relays):
    """Unpacks it in `folder`, and builds it in `folder`/dist. Its pins must be in the cache."""
    archive = subprocess.check_output(["git", "archive", release.commit], cwd=FIXTURES.parents[1])
    folder.mkdir()
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    command = [sys.executable, "build.py", *(f"--relay={url}" for url in relays)]
    alone = os.environ | {"PYTHONPATH": ""}
    subprocess.run(command, cwd=folder, env=alone, check=True, stdout=subprocess.DEVNULL)
    return folder / "dist"
