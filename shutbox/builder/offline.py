"""The service worker, with the list of files that make up one version of the site."""

import json
from hashlib import sha256

from shutbox.builder.assets import fingerprint
from shutbox.builder.vendor import Files

_NO_USE_OFFLINE = ("online/", "social.png", "sitemap.xml", "robots.txt", ".nojekyll")


def service_worker(script: str, files: Files, build: str) -> bytes:
    kept = {
        name: content for name, content in files.items() if not name.startswith(_NO_USE_OFFLINE)
    }
    release = {
        "version": fingerprint(kept),
        "build": build,
        "files": {
            name.removesuffix("index.html"): sha256(content).hexdigest()[:20]
            for name, content in sorted(kept.items())
        },
    }
    return f"self.release = {json.dumps(release)};\n{script}".encode()
