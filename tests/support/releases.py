"""The last release, from which a player's offline copy is upgraded."""

import os
import subprocess
import sys

from tests.support.fixtures import FIXTURES

LAST = "51fef65"


def run_with(package_home, script, given=""):
    """What a script prints in a fresh Python that finds `shutbox` there and nowhere else."""
    script = f"import sys; sys.path.insert(0, {str(package_home)!r})\n{script}"
    command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", script]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def in_git_history(commit):
    command = ["git", "cat-file", "-e", commit]
    return subprocess.run(command, cwd=FIXTURES, capture_output=True).returncode == 0


def build_release(commit, folder, relays):
    """Unpacks it in `folder`, and builds it in `folder`/dist. Its pins must be in the cache."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=FIXTURES.parents[1])
    folder.mkdir()
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    command = [sys.executable, "build.py", *(f"--relay={url}" for url in relays)]
    alone = os.environ | {"PYTHONPATH": ""}
    subprocess.run(command, cwd=folder, env=alone, check=True, stdout=subprocess.DEVNULL)
    return folder / "dist"
