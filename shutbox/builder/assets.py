"""Lays out everything but the pages, in folders named by a hash of what they hold."""

import json
import posixpath
import re
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import rjsmin

from shutbox.builder import vendor
from shutbox.builder.baked_games import baked_files
from shutbox.builder.branding import branded
from shutbox.builder.bundles import bundles
from shutbox.builder.options import PUBLIC_RELAYS, Options
from shutbox.builder.vendor import Files
from shutbox.formats.untrusted import Json
from shutbox.web.views.progress import baked_rules_of_thumb

_CSS_COMMENT = re.compile(rb"^ */\*.*?\*/\n?", re.MULTILINE | re.DOTALL)
_STATIC_IMPORT = re.compile(r'\b(?:from|import) ?"(\.[^"]+\.js)"')


class Assets(NamedTuple):
    files: Files
    folder: str
    """Where our own styles, scripts, icons and engine are."""
    config: Json
    """What the scripts need to know about this build."""

    def imports_of(self, entry: str) -> list[str]:
        """Every script that `entry` needs at once, so that a page can fetch them side by side."""
        found = [f"{self.folder}/{entry}"]
        for name in found:
            for target in _STATIC_IMPORT.findall(self.files[name].decode()):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
                if path not in found:
                    found.append(path)
        return found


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
        return _CSS_COMMENT.sub(b"", content)
    return bytes(rjsmin.jsmin(content)) if name.endswith(".js") else content


def collect(source: Path, options: Options, report: Callable[[str], None]) -> Assets:
    pyodide = vendor.fetch(vendor.pinned("pyodide"), report)
    stdlib, engine = bundles(
        pyodide["python_stdlib.zip"], read_folder(source / "stand_ins"), report
    )
    files = {f"licences/{name}": text for name, text in read_folder(source / "licences").items()}

    def place(kind: str, group: Files) -> str:
        folder = f"{kind}/{fingerprint(group)}"
        files.update({f"{folder}/{name}": content for name, content in group.items()})
        return folder

    # The bundles are .bin because some hosts treat .gz as a transfer encoding.
    runtime = {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.js"],
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "stdlib.bin": stdlib,
    }
    runtime_folder = place("runtime", runtime)
    static = {
        name: _minified(name, content)
        for name, content in read_folder(source / "static").items()
        if not name.endswith(".d.ts")
    }
    static |= branded(static, options.colour, options.logo)
    idb = vendor.fetch(vendor.pinned("idb"), report)
    static["idb.js"], files["licences/idb.txt"] = idb["build/index.js"], idb["LICENSE"]
    uqr = vendor.fetch(vendor.pinned("uqr"), report)
    static["qr.js"], files["licences/uqr.txt"] = uqr["dist/index.mjs"], uqr["LICENSE"]
    static |= baked_files(options.setup, report)
    folder = place("assets", static | {"engine.bin": engine})

    online_folder = ""
    if options.relays:
        mqtt = vendor.fetch(vendor.pinned("mqtt"), report)
        online_folder = place("online", {"mqtt.js": mqtt["dist/mqtt.esm.js"]})
        files["licences/mqtt.txt"] = mqtt["LICENSE.md"]

    downloads = {name: f"{runtime_folder}/{name}" for name in runtime}
    downloads["engine.bin"] = f"{folder}/engine.bin"
    config = {
        "title": options.title,
        "build": folder,
        "thumbs": baked_rules_of_thumb(options.setup.rules),
        "idb": f"{folder}/idb.js",
        "downloads": {
            name: {"path": path, "size": len(files[path])} for name, path in downloads.items()
        },
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "online": online_folder,
        "relays": [{"url": url, "public": url in PUBLIC_RELAYS} for url in options.relays],
    }
    return Assets(files, folder, config)
