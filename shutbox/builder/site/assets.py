"""Lays out everything but the pages, in folders named by a hash of what they hold."""

import gzip
import json
import re
from collections.abc import Callable, Collection
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import rjsmin

from shutbox.builder import vendor
from shutbox.builder.baking.games import baked_files
from shutbox.builder.site.branding import branded
from shutbox.builder.site.imports import needed_by, with_indirect_imports
from shutbox.builder.site.options import PUBLIC_RELAYS, Options
from shutbox.builder.site.python_bundles import bundles
from shutbox.builder.translation.languages import Language
from shutbox.builder.translation.marked_text import Marked, used_by_the_engine, with_words
from shutbox.builder.vendor import Files
from shutbox.formats.untrusted import Json
from shutbox.web.history.progress import baked_rules_of_thumb

_CSS_COMMENT = re.compile(rb"^ */\*.*?\*/\n?", re.MULTILINE | re.DOTALL)
_CSS_PUNCTUATION = re.compile(rb"[\s;]*([{};])\s*")


class Shared(NamedTuple):
    """What is the same in every language."""

    files: Files
    sources: Files
    """Our own styles, scripts and icons, in English and not yet minified."""
    ready_made: Files
    """What goes beside them as it is: the engine and two small libraries."""
    config: Json


class Assets(NamedTuple):
    """One language's."""

    files: Files
    folder: str
    """Where our own styles, scripts, icons and engine are."""
    config: Json
    """What the scripts need to know about this build."""

    def imports_of(self, entry: str) -> list[str]:
        """Every script that `entry` needs at once, so that a page can fetch them side by side."""
        return needed_by(f"{self.folder}/{entry}", self.files)


def fingerprint(files: Files) -> str:
    hashes = [(name, sha256(content).hexdigest()) for name, content in sorted(files.items())]
    return sha256(json.dumps(hashes).encode()).hexdigest()[:12]


def read_folder(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in paths
        if not path.name.startswith(".") and path.parent.name != "__pycache__"
    }


def _minified(name: str, content: bytes) -> bytes:
    if name.endswith(".css"):
        # After gzip a minifier saves little more, and rcssmin alters selectors under @container.
        return _CSS_PUNCTUATION.sub(rb"\1", _CSS_COMMENT.sub(b"", content))
    return bytes(rjsmin.jsmin(content)) if name.endswith(".js") else content


def _placed(kind: str, group: Files) -> tuple[str, Files]:
    folder = f"{kind}/{fingerprint(group)}"
    return folder, {f"{folder}/{name}": content for name, content in group.items()}


def _downloads(folder: str, group: Files) -> Json:
    return {name: {"path": f"{folder}/{name}", "size": len(each)} for name, each in group.items()}


def collect(source: Path, options: Options, report: Callable[[str], None]) -> Shared:
    pyodide = vendor.fetch(vendor.pinned("pyodide"), report)
    stdlib, engine = bundles(
        pyodide["python_stdlib.zip"], read_folder(source / "stand_ins"), report
    )
    # The bundles are .bin because some hosts treat .gz as a transfer encoding.
    runtime = {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.js"],
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "stdlib.bin": stdlib,
    }
    runtime_folder, files = _placed("runtime", runtime)
    files |= {f"licences/{name}": text for name, text in read_folder(source / "licences").items()}

    static = read_folder(source / "static")
    sources = {name: content for name, content in static.items() if not name.endswith(".d.ts")}
    sources |= branded(sources, options.colour, options.logo)
    idb, uqr = (vendor.fetch(vendor.pinned(name), report) for name in ("idb", "uqr"))
    ready_made = {
        "engine.bin": engine,
        "idb.js": idb["build/index.js"],
        "qr.js": uqr["dist/index.mjs"],
    }
    files |= {"licences/idb.txt": idb["LICENSE"], "licences/uqr.txt": uqr["LICENSE"]}

    online_folder = ""
    if options.relays:
        mqtt = vendor.fetch(vendor.pinned("mqtt"), report)
        online_folder, online = _placed("online", {"mqtt.js": mqtt["dist/mqtt.esm.js"]})
        files |= online | {"licences/mqtt.txt": mqtt["LICENSE.md"]}

    config = {
        "title": options.title,
        "downloads": _downloads(runtime_folder, runtime),
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "online": online_folder,
        "relays": [{"url": url, "public": url in PUBLIC_RELAYS} for url in options.relays],
    }
    return Shared(files, sources, ready_made, config)


def in_language(
    shared: Shared,
    language: Language,
    marked: dict[Marked, list[str]],
    options: Options,
    report: Callable[[str], None],
) -> Assets:
    """Call it with the language in use, as the baked turns are in its words."""
    sources = shared.sources
    for_python = {"engine.bin": shared.ready_made["engine.bin"]}
    if not language.is_english:
        sources = sources | _translated_scripts(sources, language, marked)
        catalog = language.compiled(used_by_the_engine(marked))
        for_python["catalog.bin"] = gzip.compress(catalog, mtime=0)
    static = {name: _minified(name, content) for name, content in sources.items()}
    static |= with_indirect_imports(static)
    static |= shared.ready_made | for_python | baked_files(options.setup, report)
    folder, files = _placed("assets", static)
    config = shared.config | {
        "home": options.home_of(language.code),
        "build": folder,
        "rules_of_thumb": baked_rules_of_thumb(options.setup.rules),
        "idb": f"{folder}/idb.js",
        "downloads": shared.config["downloads"] | _downloads(folder, for_python),
    }
    return Assets(files, folder, config)


def _translated_scripts(sources: Files, language: Language, marked: Collection[Marked]) -> Files:
    words = language.translations(marked)
    scripts = {
        name: with_words(content.decode(), words, language.catalog.plural_expr)
        for name, content in sources.items()
        if name.endswith(".js")
    }
    scripts["js/ui/language.js"] = scripts["js/ui/language.js"].replace(
        'LANGUAGE = "en"', f'LANGUAGE = "{language.code}"'
    )
    return {name: script.encode() for name, script in scripts.items()}
