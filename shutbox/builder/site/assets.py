"""Lays out everything but the pages, in folders named by a hash of what they hold."""

import gzip
import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from shutbox.builder import vendor
from shutbox.builder.baking.games import baked_files
from shutbox.builder.baking.winning import presolved
from shutbox.builder.site.branding import branded
from shutbox.builder.site.bundler import Bundler
from shutbox.builder.site.options import PUBLIC_RELAYS, Options
from shutbox.builder.site.python_bundles import bundles
from shutbox.builder.translation.languages import Language
from shutbox.builder.translation.marked_text import Marked, used_by_the_engine, with_words
from shutbox.builder.vendor import Files
from shutbox.formats.links import query_of
from shutbox.formats.untrusted import Json
from shutbox.web.history.file import LARGEST_FILE, VERSION
from shutbox.web.history.progress import baked_rules_of_thumb
from shutbox.web.history.tally import EDITION


class Shared(NamedTuple):
    """What is the same in every language."""

    files: Files
    sources: Files
    """Styles, scripts and icons, in English and not yet bundled."""
    engine: bytes
    config: Json


class Assets(NamedTuple):
    """One language's."""

    files: Files
    folder: str
    """Where our own styles, scripts, icons and engine are."""
    config: Json
    """What the scripts need to know about this build."""
    imports: dict[str, list[str]]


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


def _placed(kind: str, group: Files) -> tuple[str, Files]:
    folder = f"{kind}/{fingerprint(group)}"
    return folder, {f"{folder}/{name}": content for name, content in group.items()}


def _downloads(folder: str, group: Files) -> Json:
    return {name: {"path": f"{folder}/{name}", "size": len(each)} for name, each in group.items()}


def collect(source: Path, options: Options, report: Callable[[str], None]) -> Shared:
    pyodide = vendor.fetch(vendor.pinned("pyodide"), report)
    stand_ins = read_folder(source / "stand_ins") | presolved(options.setup.rules)
    stdlib, engine = bundles(pyodide["python_stdlib.zip"], stand_ins, report)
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
    sources |= {
        "node_modules/idb.js": idb["build/index.js"],
        "node_modules/uqr.js": uqr["dist/index.mjs"],
    }
    files |= {"licences/idb.txt": idb["LICENSE"], "licences/uqr.txt": uqr["LICENSE"]}

    online_folder = ""
    if options.relays:
        mqtt = vendor.fetch(vendor.pinned("mqtt"), report)
        online_folder, online = _placed("online", {"mqtt.js": mqtt["dist/mqtt.esm.js"]})
        files |= online | {"licences/mqtt.txt": mqtt["LICENSE.md"]}

    config = {
        "title": options.title,
        "rules": query_of(options.setup),
        "tally_edition": EDITION,
        "history_file": {"version": VERSION, "largest": LARGEST_FILE},
        "downloads": _downloads(runtime_folder, runtime),
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "online": online_folder,
        "relays": [{"url": url, "public": url in PUBLIC_RELAYS} for url in options.relays],
    }
    return Shared(files, sources, engine, config)


def in_language(
    shared: Shared,
    bundler: Bundler,
    language: Language,
    marked: dict[Marked, list[str]],
    options: Options,
    report: Callable[[str], None],
) -> Assets:
    """Call it with the language in use, as the baked turns are in its words."""
    sources = shared.sources
    for_python = {"engine.bin": shared.engine}
    if not language.is_english:
        words, rule = language.translations(marked), language.catalog.plural_expr
        own_scripts = [name for name in sources if name.startswith("js/")]
        sources = sources | {
            name: with_words(sources[name].decode(), words, rule).encode() for name in own_scripts
        }
        catalog = language.compiled(used_by_the_engine(marked))
        for_python["catalog.bin"] = gzip.compress(catalog, mtime=0)
    static, imports = bundler.bundled(sources)
    static |= {name: content for name, content in sources.items() if name.startswith("icons/")}
    static |= for_python | baked_files(options.setup, report)
    folder, files = _placed("assets", static)
    config = shared.config | {
        "home": options.home_of(language.code),
        "build": folder,
        "rules_of_thumb": baked_rules_of_thumb(options.setup.rules),
        "downloads": shared.config["downloads"] | _downloads(folder, for_python),
    }
    return Assets(files, folder, config, imports)
