"""The smallest site that keeps an offline copy: the real service worker, and offline.js.

A real build has over a hundred files, and storing them takes a browser seconds.
"""

import json

from shutbox.builder import output
from shutbox.builder.assets import Assets, read_folder
from shutbox.builder.build import source_folder
from shutbox.builder.offline import service_worker

_PAGE = """<!DOCTYPE html><meta charset="utf-8"><body>
<script type="application/json" id="config">{config}</script>
<h1>{version}</h1><div id="notices"></div><p id="offline"></p>
<script type="module">
import {{ keepOffline }} from "./{folder}/js/engine/offline.js";
keepOffline();
</script></body>"""


def build_tiny_site(out, version):
    folder = f"assets/{version}"
    static = read_folder(source_folder() / "static")
    assets = Assets({f"{folder}/{name}": text for name, text in static.items()}, folder, {})
    files = {name: assets.files[name] for name in assets.imports_of("js/engine/offline.js")}
    files[f"{folder}/engine.bin"] = version.encode()
    page = _PAGE.format(config=json.dumps({"build": folder}), version=version, folder=folder)
    files["index.html"] = page.encode()
    script = (source_folder() / "service-worker.js").read_text("utf-8")
    files["sw.js"] = service_worker(script, files, folder)
    output.publish(files, out)
    return out
