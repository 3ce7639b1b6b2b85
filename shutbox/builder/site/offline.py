"""The service worker, with the list of files that make up one version of the site."""

import json
from hashlib import sha256
from typing import NamedTuple

from shutbox.builder.site.assets import fingerprint
from shutbox.builder.vendor import Files

_NO_USE_OFFLINE = ("online/", "social.png", "sitemap.xml", "robots.txt", ".nojekyll")
_ONLY_FOR_INSTALLING = "icons/icon-512.png"


class Edition(NamedTuple):
    """The site in one language. A browser stores only those that it has opened."""

    home: str
    """Its pages' folder, such as "de/". The first language's is ""."""
    build: str
    """The folder of its scripts."""
    files: Files


def service_worker(script: str, shared: Files, editions: list[Edition]) -> bytes:
    kept = {name: each for name, each in shared.items() if not name.startswith(_NO_USE_OFFLINE)}
    everything = kept | {name: each for edition in editions for name, each in edition.files.items()}
    release = {
        "version": fingerprint(everything),
        "shared": _hashes(kept),
        "editions": [each._asdict() | {"files": _hashes(each.files)} for each in editions],
    }
    listed = json.dumps(release, separators=(",", ":"))
    return f"self.release = {listed};\n{script}".encode()


def _hashes(files: Files) -> dict[str, str]:
    return {
        name.removesuffix("index.html"): sha256(content).hexdigest()[:20]
        for name, content in sorted(files.items())
        if not name.endswith(_ONLY_FOR_INSTALLING)
    }
