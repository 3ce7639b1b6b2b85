"""Serves a built site on loopback much as GitHub Pages does: gzip, folder indexes and 404.html."""

import errno
import gzip
import os
import sys
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from shutbox.builder.errors import BuildError

# Not `mimetypes`, which on Windows asks the registry and can call JavaScript plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".csv": "text/csv; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".xml": "application/xml",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".png": "image/png",
}
_ALREADY_COMPRESSED = (".png", ".bin")
_HASHED_FOLDERS = {"assets", "runtime", "online"}


class SiteHandler(BaseHTTPRequestHandler):
    server: "SiteServer"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        root, inside = self.locate(unquote(address.path).replace("\0", ""))
        root = root.resolve()
        path = (root / inside.lstrip("/")).resolve()
        if path.is_relative_to(root) and path.is_dir():
            if not address.path.endswith("/"):
                folder = address._replace(netloc="", path=address.path + "/")
                self.respond(301, {"Location": folder.geturl()}, b"")
                return
            path /= "index.html"
        if path.is_relative_to(root) and path.is_file():
            self._send_file(200, path)
        else:
            self._send_file(404, root / "404.html")

    do_HEAD = do_GET

    def locate(self, path: str) -> tuple[Path, str]:
        """The folder of the site that a request is for, and the request's path inside it."""
        return self.server.root, path

    def read(self, path: Path) -> bytes:
        return path.read_bytes()

    def _send_file(self, status: int, path: Path) -> None:
        body = self.read(path) if path.is_file() else b""
        hashed = status == 200 and not _HASHED_FOLDERS.isdisjoint(self.path.split("/"))
        headers = {
            "Content-Type": _TYPES.get(path.suffix, "application/octet-stream"),
            "Cache-Control": "max-age=600" if hashed else "no-cache",
        }
        accepts_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        if accepts_gzip and path.suffix not in _ALREADY_COMPRESSED:
            body = _gzipped(body)
            headers["Content-Encoding"] = "gzip"
        self.respond(status, headers, body)

    def respond(self, status: int, headers: dict[str, str], body: bytes) -> None:
        self.send_response(status)
        for name, value in ({"Content-Length": str(len(body))} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """A line for every file would bury the address."""


@lru_cache(maxsize=512)
def _gzipped(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6)


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would hide a busy port.
    request_queue_size = 64

    def __init__(self, root: Path, port: int, handler: type[SiteHandler] = SiteHandler) -> None:
        self.root = root
        try:
            super().__init__(("127.0.0.1", port), handler)
        except OverflowError as error:
            raise BuildError(f"--port must be from 0 to 65535, not {port}.") from error
        except OSError as error:
            reason = "is busy" if error.errno == errno.EADDRINUSE else f"failed ({error.strerror})"
            raise BuildError(f"Port {port} {reason}. Choose another with --port.") from error

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: object, client_address: object) -> None:
        # A browser that leaves in the middle of a download is no error.
        if not isinstance(sys.exception(), ConnectionError):
            print(f"shutbox: a request failed: {sys.exception()}", file=sys.stderr)
