"""Puts a finished build in its folder, and changes no file that a build did not write."""

import os
import re
import shutil
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from shutbox.builder.errors import BuildError
from shutbox.builder.vendor import Files

MARKER = ".shutbox-build"
"""Lists what the build wrote, as `sha256sum` does."""

_LINE = re.compile(r"(?P<hash>[0-9a-f]{64})  (?P<name>.+)")
_EXPECTED_IN_A_NEW_FOLDER = ("CNAME", "site.toml")
_STAGING_PREFIX = ".shutbox-new-"

Written = dict[str, set[str]]
"""The hashes that each file may have. An interrupted build leaves two."""


def check_destination(out: Path, source: Path) -> None:
    """Refuses, before any work, whatever can be foreseen."""
    if out.resolve().is_relative_to(source.resolve()):
        raise BuildError(f"{out} is inside the site's source. Give --out another folder.")
    nearest = next(path for path in (out, *out.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise BuildError(f"{nearest} is a file. Give --out a folder.")
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise BuildError(
            f"{nearest} cannot be written to ({error.strerror}). Give --out another folder."
        ) from error
    if out.is_dir() and not (out / MARKER).is_file():
        names = (path.name for path in out.iterdir())
        if any(
            not name.startswith(".") and name not in _EXPECTED_IN_A_NEW_FOLDER for name in names
        ):
            raise BuildError(
                f"{out} is not empty and is not an earlier build, so it was left alone. "
                "Give --out a new or empty folder."
            )
    _refuse_to_overwrite(out, _written(out), {})


def publish(files: Files, out: Path) -> None:
    earlier = _written(out)
    _refuse_to_overwrite(out, earlier, files)
    now = {name: {_hash(content)} for name, content in files.items()}
    changed = [name for name in files if not _has_hash(out / name, now[name])]
    # A page arrives after the files that it names, and the service worker after the pages.
    changed.sort(key=lambda name: (name == "sw.js", name.endswith(".html")))
    out.mkdir(parents=True, exist_ok=True)
    for left_by_a_killed_build in out.glob(f"{_STAGING_PREFIX}*"):
        shutil.rmtree(left_by_a_killed_build, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_STAGING_PREFIX, dir=out) as folder:
        # Everything is written aside first, so that a full disk leaves the last build whole.
        staged = {name: Path(folder, str(number)) for number, name in enumerate(changed)}
        for name, path in staged.items():
            path.write_bytes(files[name])
        either = {name: earlier.get(name, set()) | now.get(name, set()) for name in earlier | now}
        _write_marker(out, either, folder)
        for name, path in staged.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            path.replace(out / name)
        for name in earlier.keys() - files.keys():
            _remove(out, Path(name))
        _write_marker(out, now, folder)


def _refuse_to_overwrite(out: Path, earlier: Written, files: Files) -> None:
    for name in sorted(earlier.keys() | files.keys()):
        path = out / name
        for folder in (out / parent for parent in Path(name).parents[:-1]):
            if folder.is_symlink() or folder.is_file():
                raise _in_the_way(folder, "is where the build needs a folder of its own")
        if not os.path.lexists(path):
            continue
        if name in earlier and not _has_hash(path, earlier[name]):
            raise _in_the_way(path, "has been changed since the build wrote it")
        if name not in earlier and not _has_hash(path, {_hash(files[name])}):
            raise _in_the_way(path, "is not the build's, and the build has a file of that name")


def _in_the_way(path: Path, why: str) -> BuildError:
    return BuildError(
        f"{path} {why}, so nothing was built.\n"
        "Move it away or delete it. To change the site, edit site.toml or site_src/."
    )


def _has_hash(path: Path, hashes: set[str]) -> bool:
    """Whether `path` is a plain file with one of these hashes."""
    if not path.is_file() or path.is_symlink():
        return False
    return _hash(path.read_bytes()) in hashes


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def _written(out: Path) -> Written:
    marker = out / MARKER
    lines = marker.read_text("utf-8", "replace").splitlines() if marker.is_file() else []
    written: Written = {}
    for found in filter(None, map(_LINE.fullmatch, lines)):
        name = Path(found["name"])
        leaves_the_site = bool(name.anchor) or ".." in name.parts or ".git" in name.parts
        if leaves_the_site or not found["name"].isprintable():
            raise BuildError(f"{marker} is damaged. Give --out a new or empty folder.")
        written.setdefault(found["name"], set()).add(found["hash"])
    return written


def _write_marker(out: Path, written: Written, scratch: str) -> None:
    lines = (f"{hash}  {name}" for name in sorted(written) for hash in written[name])
    staged = Path(scratch, MARKER)
    staged.write_bytes("".join(f"{line}\n" for line in lines).encode())
    staged.replace(out / MARKER)


def _remove(out: Path, name: Path) -> None:
    """Also the folders that only it was keeping."""
    (out / name).unlink(missing_ok=True)
    for folder in name.parents[:-1]:
        with suppress(OSError):
            (out / folder).rmdir()
