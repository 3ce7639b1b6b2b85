"""The smallest site that keeps an offline copy: the real service worker, and offline.js.

A real build has Python among its files, and storing them takes a browser seconds.
"""

import json
from functools import cache

from shutbox.builder.site import output
from shutbox.builder.site.assets import read_folder
from shutbox.builder.site.build import source_folder
from shutbox.builder.site.bundler import Bundler
from shutbox.builder.site.offline import Edition, service_worker

_PAGE = """<!DOCTYPE html><meta charset="utf-8"><body>
<script type="application/json" id="config">{config}</script>
<h1>{version}</h1><div id="notices"></div><p id="offline"></p>
<script type="module" src="{folder}/game.js"></script></body>"""


def build_tiny_site(out, version, homes=("",)):
    """`homes` has a folder for each language."""
    editions = [_edition(version, home) for home in homes]
    script = (source_folder() / "service-worker.js").read_text("utf-8")
    files = {name: content for edition in editions for name, content in edition.files.items()}
    output.publish(files | {"sw.js": service_worker(script, {}, editions)}, out)
    return out


def _edition(version, home):
    folder = f"assets/{version}{home.rstrip('/')}"
    files = {f"{folder}/game.js": _script()}
    files[f"{folder}/engine.bin"] = version.encode()
    config = json.dumps({"build": folder, "home": home})
    scripts = f"../{folder}" if home else folder
    files[f"{home}index.html"] = _PAGE.format(
        config=config, version=version, folder=scripts
    ).encode()
    return Edition(home, folder, files)


@cache
def _script():
    static = read_folder(source_folder() / "static")
    sources = {name: static[name] for name in static if name.startswith(("js/ui/", "js/engine/"))}
    sources["js/pages/game.js"] = (
        b'import { keepOffline } from "../engine/offline.js"; keepOffline()'
    )
    return Bundler(print).bundled(sources).files["game.js"]
