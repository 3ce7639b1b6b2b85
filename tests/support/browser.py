"""Fixtures for tests in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import launch
from tests.support.devices import Devices
from tests.support.hosting import Host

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
    devices = Devices(chromium, pyodide="end_to_end" in request.path.parts)
    yield devices.open
    devices.close()
    assert not devices.faults


@pytest.fixture
def player(new_player, url):
    return new_player().visit(url)
