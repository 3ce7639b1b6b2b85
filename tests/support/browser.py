"""Fixtures for tests in Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import native
from tests.support.chromium import INSECURE_HOST, launch
from tests.support.hosting import Host
from tests.support.player import LOADED_DICE, PHONE, Player

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    # Optimising Pyodide's WebAssembly takes seconds, which no test runs long enough to win back.
    return launch(playwright, flags=["--js-flags=--liftoff-only"])


@pytest.fixture(scope="session")
def whole_chromium(playwright):
    """For what the headless shell leaves out: it calls any page installable."""
    return launch(playwright, whole=True)


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path / "www")
    yield host
    host.stop()
    assert not host.engine_faults


@pytest.fixture
def url(host, dist):
    return host.deploy(dist)


@pytest.fixture
def new_player(chromium, request):
    """Opens a new device, or with `beside` another tab on the same one.

    Under tests/end_to_end it runs Pyodide, with animations. Elsewhere it calls this process's
    engine, with reduced motion, which is much cheaper. `pyodide` and `reduced_motion` override
    that. The service worker is blocked unless `service_workers="allow"`.
    The test fails on an uncaught error, a breach of the CSP, or a request beyond loopback.
    """
    contexts, faults = [], []
    end_to_end = "end_to_end" in request.path.parts

    def check_address(address):
        parts = urlsplit(address)
        local = parts.scheme in ("blob", "data") or parts.hostname in ("127.0.0.1", INSECURE_HOST)
        if not local:
            faults.append(f"requested {address}")

    def check_console(line):
        if "Content Security" in line.text:
            faults.append(line.text)

    def open_page(beside=None, script="", pyodide=end_to_end, browser=chromium, **options):
        if beside:
            context = beside.page.context
        else:
            motion = "no-preference" if pyodide else "reduce"
            usual = {"viewport": PHONE, "service_workers": "block", "reduced_motion": motion}
            context = browser.new_context(**usual | options)
            context.add_init_script(LOADED_DICE + ("" if pyodide else native.WORKER) + script)
            context.on("request", lambda request: check_address(request.url))
            contexts.append(context)
        page = context.new_page()
        page.on("websocket", lambda socket: check_address(socket.url))
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", check_console)
        return Player(page)

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def player(new_player, url):
    return new_player().visit(url)
