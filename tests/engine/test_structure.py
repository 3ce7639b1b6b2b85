"""Imports run one way, in both languages, and the engine needs only what ships."""

import ast
import posixpath
import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from shutbox.builder.site.python_bundles import engine_sources, stdlib_names

ROOT = Path(__file__).parents[2]
SCRIPTS = ROOT / "site_src" / "static" / "js"
CONTENT = ROOT / "site_src" / "content"
LATER_CHUNKS = {f"pages/game-{name}.js" for name in ("details", "panels", "rooms")}
SUBJECTS = ["setup", "day", "challenge", "study", "history", "rooms"]
PYTHON_LAYERS = [
    *("language", "variants", "game", "formats", "analysis", "web"),
    *("web/setup", "web/day", "web/play", "web/challenge"),
    *("web/study", "web/history", "web/rooms"),
]
SCRIPT_LAYERS = ["ui", "engine", "store", "table", *SUBJECTS, "pages"]
"""Each layer may import from itself and from those before it."""
BUILT_IN = {"io", "itertools", "math", "time", "unicodedata", "zlib"}
"""Compiled into Pyodide, so they have no file."""


def python_imports():
    """For each file that ships, the dotted names that it imports."""
    return {
        name: {
            f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names
        }
        for name, source in engine_sources().items()
    }


def script_imports():
    """Types are left out, as they are imported only in comments."""
    imports = {}
    for path in SCRIPTS.rglob("*.js"):
        file = path.relative_to(SCRIPTS).as_posix()
        code = re.sub(r"/\*\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
        named = re.findall(r'(?:from |import |import\()"(\.[^"]+)"', code)
        imports[file] = {posixpath.normpath(f"{file}/../{each}") for each in named}
    return imports


def check_one_way(imports, layers):
    """`imports` gives the files that each file imports."""

    def rank(file):
        folder = posixpath.dirname(file).removesuffix("/first")
        assert folder in layers, f"{file} is in no layer"
        return layers.index(folder)

    upward = [(a, b) for a, imported in imports.items() for b in imported if rank(b) > rank(a)]
    assert upward == []
    assert any(imports.values())
    TopologicalSorter(imports).prepare()


def test_python_imports_run_one_way():
    imports = python_imports()

    def file_of(name):
        path = name.replace(".", "/")
        above = posixpath.dirname(path)
        found = [file for file in (f"{path}.py", f"{above}.py") if file in imports]
        return (found[0] if found else f"{above}/__init__.py").removeprefix("shutbox/")

    del imports["shutbox/__init__.py"]
    own = {
        file.removeprefix("shutbox/"): {file_of(n) for n in names if n.startswith("shutbox")}
        for file, names in imports.items()
    }
    check_one_way(own, PYTHON_LAYERS)


def test_script_imports_run_one_way():
    imports = script_imports()
    imports["pages/game.js"] -= LATER_CHUNKS  # Each of them builds on the page that loads it.
    check_one_way(imports, SCRIPT_LAYERS)


def test_pages_holds_only_entry_points():
    """Each is some page's script, or a chunk that the game loads later."""
    articles = "".join(path.read_text("utf-8") for path in CONTENT.glob("*.md"))
    named = {f"pages/{name}" for name in re.findall(r'^script = "(.+)"$', articles, re.MULTILINE)}
    imports = script_imports()
    pages = {file for file in imports if file.startswith("pages/")}
    assert pages == named | LATER_CHUNKS
    assert imports["pages/game.js"] & pages == LATER_CHUNKS
    importers = {file for file, imported in imports.items() if imported & pages}
    assert importers == {"pages/game.js", *LATER_CHUNKS}


def test_the_engine_needs_only_what_ships():
    shipped = {re.split(r"[/.]", file)[0] for file in stdlib_names()} | BUILT_IN
    allowed = (shipped & sys.stdlib_module_names) - {"random", "pathlib", "socket", "subprocess"}
    for file, names in python_imports().items():
        assert {name.split(".")[0] for name in names} - allowed - {"shutbox"} == set(), file


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_subject_has_a_folder_of_one_name_on_each_side(subject):
    for home in ("shutbox/web", "site_src/static/js", "tests/engine", "tests/ui"):
        assert any((ROOT / home / subject).glob("*.[pj][ys]")), home
