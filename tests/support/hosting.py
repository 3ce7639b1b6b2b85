"""A stand-in for GitHub Pages on loopback: sub-paths, a ten-minute cache, and faults to order."""

import threading
import time
from urllib.parse import urlsplit

from shutbox.builder.site.server import SiteHandler, SiteServer
from tests.support import native

_NOTICE = b"<!DOCTYPE html><title>Blocked</title>"
_REPLIES = {
    "missing": (404, {}, b""),
    "refused": (403, {}, b""),
    "down": (503, {}, b""),
    "filtered": (200, {"Content-Type": "text/html"}, _NOTICE),
    "disguised": (200, {}, _NOTICE),
    "moved": (301, {"Location": "/elsewhere/"}, b""),
}


class PagesHandler(SiteHandler):
    def locate(self, path):
        matching = [site for site in self.server.sites if f"{path}/".startswith(site)]
        if not matching:
            return super().locate(path)
        site = max(matching, key=len)
        return self.server.sites[site], path[len(site) :]

    def read(self, path):
        content = super().read(path)
        address = urlsplit(self.path).path
        if address.endswith("/"):
            address += "index.html"
        for end, change in self.server.alterations:
            if address.endswith(end):
                content = change(content.decode()).encode()
        return content

    def do_GET(self):
        # A kept-alive connection outlives the listener.
        if self.server.stopped.is_set() or self.server.faults.get("") == "unreachable":
            self.close_connection = True
        else:
            super().do_GET()

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        # A page that closes in the middle of a request is no fault of the engine's.
        if len(body) < length:
            self.close_connection = True
            return
        folder, path = self.locate(self.path)
        catalog = folder / path if path.endswith("catalog.bin") else None
        super().respond(200, {}, native.answer(body, self.server.engine_faults, catalog))

    def respond(self, status: int, headers: dict[str, str], body: bytes) -> None:
        server = self.server
        path = urlsplit(self.path).path
        fault = next((kind for end, kind in server.faults.items() if path.endswith(end)), None)
        server.requests.append((path, len(body)))
        headers["Cache-Control"] = "max-age=600"
        if fault is None:
            super().respond(status, headers, body)
        elif fault in _REPLIES:
            status, more, body = _REPLIES[fault]
            super().respond(status, {"Cache-Control": "max-age=600"} | more, body)
        elif fault == "dropped":
            self.close_connection = True
        elif fault == "damaged":
            super().respond(status, headers, bytes(len(body)))
        elif fault == "cut off":
            super().respond(status, headers, body[: len(body) // 2])
        else:
            half = len(body) // 2
            super().respond(status, headers | {"Content-Length": str(len(body))}, body[:half])
            self.wfile.flush()
            if fault == "stalled":
                server.stopped.wait(120)
                self.close_connection = True
            else:
                self._trickle(body[half:])

    def _trickle(self, rest):
        while self.server.faults and len(rest) > 20_000:
            self.wfile.write(rest[:10_000])
            rest = rest[10_000:]
            time.sleep(0.2)
        self.wfile.write(rest)


class Host:
    """Serves each deployed build from where it is, and any other address from `folder`.

    `faults` maps the end of an address to what goes wrong with it.
    """

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.server = SiteServer(folder.resolve(), 0, PagesHandler)
        self.server.stopped = threading.Event()
        self.server.sites = {}
        self.server.alterations = []
        self.faults = self.server.faults = {}
        self.engine_faults = self.server.engine_faults = []
        self.requests = self.server.requests = []
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def deploy(self, dist, path="/pub/box/"):
        self.server.sites[path] = dist.resolve()
        self.server.alterations.clear()
        return self.server.url + path.lstrip("/")

    def alter(self, end, change):
        """Until the next `deploy`, serves `change(text)` for each file whose path has this end."""
        self.server.alterations.append((end, change))

    def stop(self):
        if not self.server.stopped.is_set():
            self.server.stopped.set()
            self.server.shutdown()
            self.server.server_close()
