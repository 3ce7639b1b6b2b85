"""Packs the trimmed standard library and the engine for Pyodide, as bytecode where possible."""

import gzip
import importlib.util
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import shutbox
from shutbox.builder.errors import BuildError
from shutbox.builder.vendor import Files

PYODIDE_MAGIC = b"\xf3\r\r\n"
"""How bytecode for Python 3.13 begins. Any other kind compiles cleanly, then dies at boot."""
_UNCHECKED_HEADER = PYODIDE_MAGIC + (1).to_bytes(4, "little") + bytes(8)


def stdlib_names() -> list[str]:
    lines = Path(__file__).with_name("stdlib_files.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def engine_sources() -> Files:
    root = Path(shutbox.__file__).parent
    return {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for path in sorted(root.rglob("*.py"))
        if path.relative_to(root).parts[0] not in ("builder", "cli", "__main__.py")
    }


def bundles(
    stdlib_zip: bytes, stand_ins: Files, report: Callable[[str], None]
) -> tuple[bytes, bytes]:
    """The standard library and the engine, each as a gzipped zip.

    `stand_ins` replace modules that Pyodide imports as it starts, and that the engine never uses,
    and any of the engine's own that the build writes.
    """
    with zipfile.ZipFile(io.BytesIO(stdlib_zip)) as archive:
        files = {name: archive.read(name) for name in stdlib_names()}
    files |= engine_sources() | stand_ins
    if importlib.util.MAGIC_NUMBER == PYODIDE_MAGIC and importlib.util.find_spec("pyodide_build"):
        report("Byte-compiling the standard library and the engine")
        files = _compiled(files)
    else:
        report("Shipping Python source, which starts slower: bytecode needs Python 3.13.")
    engine = {name: code for name, code in files.items() if name.startswith("shutbox/")}
    stdlib = {name: code for name, code in files.items() if name not in engine}
    # One gzip stream is smaller than a deflated zip, and the browser inflates it natively.
    return gzip.compress(_zip(stdlib), mtime=0), gzip.compress(_zip(engine), mtime=0)


def _compiled(sources: Files) -> Files:
    # Our build.py would shadow the `build` package, from the current folder or from PYTHONPATH.
    imports = os.pathsep.join(each for each in sys.path if not Path(each, "build.py").exists())
    settings = {
        "PYTHONOPTIMIZE": "2",  # Leaves out docstrings.
        "PYTHONNODEBUGRANGES": "1",  # Leaves out columns. Tracebacks keep their line numbers.
        "PYTHONHASHSEED": "0",  # Fixes the order of constant sets.
        "PYTHONPATH": imports,
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "python.zip")
        path.write_bytes(_zip(sources))
        run = subprocess.run(
            [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", path.name],
            cwd=folder,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            check=False,
        )
        if run.returncode:
            last_line = (run.stderr or run.stdout).strip().rpartition("\n")[2]
            raise BuildError(f"`pyodide py-compile` failed: {last_line}")
        with zipfile.ZipFile(path) as archive:
            compiled = {name: archive.read(name) for name in archive.namelist()}
    for name, code in compiled.items():
        if not code.startswith(PYODIDE_MAGIC):
            raise BuildError(f"`pyodide py-compile` did not make Python 3.13 bytecode of {name}.")
    # The header holds a timestamp, which would make every build different.
    return {name: _UNCHECKED_HEADER + code[16:] for name, code in compiled.items()}


def _zip(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # The default depends on the host.
            archive.writestr(entry, content)
    return buffer.getvalue()
