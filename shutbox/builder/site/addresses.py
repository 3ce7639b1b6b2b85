"""Web addresses as a deployer types them, checked and put in their one proper form."""

import re
from ipaddress import IPv4Address
from urllib.parse import SplitResult, quote, urlsplit

_LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9_])?"
_HOST = re.compile(rf"{_LABEL}(?:\.{_LABEL})*\.?")
_PAGE = re.compile(r"\.(html?|php)/?$", re.IGNORECASE)


def site_address(text: str) -> str:
    """The folder that the site is served from, or "" if it is not known."""
    if not text.strip():
        return ""
    parts = _split(text, ("https", "http"), "https://example.org/box/")
    if parts.query or parts.fragment or _PAGE.search(parts.path):
        raise ValueError(f"must end at the site's folder, with no page, ? or #, unlike {text!r}")
    return parts.geturl().rstrip("/") + "/"


def link_address(text: str) -> str:
    if not text.strip():
        return ""
    return _split(text, ("https", "http"), "https://example.org/you/shutbox").geturl()


def relay_address(text: str) -> str:
    parts = _split(text, ("wss", "ws"), "wss://example.org:8081")
    if parts.query or parts.fragment:
        raise ValueError(f"must have no ? or #, unlike {text!r}")
    if parts.scheme == "ws" and parts.hostname not in ("localhost", "127.0.0.1"):
        raise ValueError(f"is {text}, which browsers refuse from an https site. Use wss:// instead")
    return parts.geturl()


def origin_of(address: str) -> str:
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc}"


def _is_port(text: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", text) is not None and int(text) in range(1, 65536)


def _split(text: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    """The address in ASCII, as a sitemap and a content security policy need it."""
    malformed = ValueError(f"must look like {example}, not {text!r:.80}")
    try:
        parts = urlsplit(text.strip())
        host = (parts.hostname or "").encode("idna").decode()
        if host.rpartition(".")[2].isdecimal():
            IPv4Address(host)
    except ValueError:
        raise malformed from None
    if parts.scheme not in schemes or not _HOST.fullmatch(host) or not text.strip().isprintable():
        raise malformed
    if "@" in parts.netloc:
        raise ValueError("must not hold a user name or password, as every visitor can read it")
    if "ß" in parts.netloc or "ς" in parts.netloc:  # Python and browsers encode these differently.
        raise ValueError(f"must give the host {parts.hostname} in its xn-- form")
    port = parts.netloc.partition(":")[2]
    if port and not _is_port(port):
        raise ValueError(f"must have a port from 1 to 65535, not {port!r:.20}")
    netloc = f"{host}:{port}" if port else host
    return parts._replace(netloc=netloc, path=quote(parts.path, safe="/%@+"))
