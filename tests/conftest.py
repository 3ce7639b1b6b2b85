import dataclasses
import json
import os
import socket

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from shutbox.builder.site.build import build
from shutbox.builder.site.options import Options, read_options
from tests.support.broker import free_port
from tests.support.fixtures import FORK_SETTINGS
from tests.support.releases import LAST, build_release, in_git_history
from tests.support.runs import FULL_RUN_VARIABLE, is_full_run

pytest.register_assert_rewrite("tests.support.baked")
pytest_plugins = ["tests.support.browser", "tests.support.rooms"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

LOOPBACK = ("127.0.0.1", "localhost", "::1")


@pytest.fixture(scope="session", autouse=True)
def loopback_only():
    """Any other address fails the test. Third-party files must already be in the build cache."""

    def guarded(original, host_of):
        def call(*arguments, **keywords):
            host = host_of(arguments)
            if host not in (*LOOPBACK, None):
                pytest.fail(f"a test tried to reach {host}; run `shutbox build` once first")
            return original(*arguments, **keywords)

        return call

    def peer(arguments):
        return arguments[1][0] if isinstance(arguments[1], tuple) else None

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda given: given[0]))
        for name in ("connect", "connect_ex"):
            patch.setattr(socket.socket, name, guarded(getattr(socket.socket, name), peer))
        patch.setenv("npm_config_offline", "true")
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        yield


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the tests marked `full`")


def pytest_configure(config):
    # Test modules are imported after this, so they can ask `is_full_run()` in a decorator.
    os.environ[FULL_RUN_VARIABLE] = "yes" if config.getoption("--full") else "no"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not is_full_run():
        slow = [item for item in items if item.get_closest_marker("full")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("full")]
    for item in items:
        # These make every build. In one process, the builds solve each rule set only once.
        if item.path.parent.name == "site":
            item.add_marker(pytest.mark.xdist_group("builds"))


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id, loopback_only):
    """Gives the path that `make(path)` wrote, in whichever worker first asked for `name`."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent

    def path_of(name, make):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / name).exists():
                make(shared / name)
        return shared / name

    return path_of


@pytest.fixture(scope="session")
def relay_ports(made_once):
    """Nothing listens on these. The `relays` fixture puts its own brokers in their place."""
    chosen = made_once("ports", lambda path: path.write_text(str([free_port(), free_port()])))
    return json.loads(chosen.read_text())


@pytest.fixture(scope="session")
def options(relay_ports):
    relays = tuple(f"ws://127.0.0.1:{port}" for port in relay_ports)
    return Options(relays=relays, languages=("en",))


@pytest.fixture(scope="session")
def dist(made_once, options):
    return made_once("dist", lambda out: build(out, options, print))


@pytest.fixture(scope="session")
def translated_dist(made_once, options):
    """Every shipped language, on a box that is quick to bake."""
    changes = {
        "languages": Options().languages,
        "rules": "tiles=4",
        "base_url": "https://example.org/",
    }
    return made_once(
        "translated", lambda out: build(out, dataclasses.replace(options, **changes), print)
    )


@pytest.fixture(scope="session")
def released_dist(made_once, options):
    """The site that the last release builds."""
    if not in_git_history(LAST):
        pytest.skip(f"this copy does not have commit {LAST}")
    return made_once(LAST, lambda out: build_release(LAST, out, options.relays)) / "dist"


@pytest.fixture(scope="session")
def fork_dist(made_once):
    """Another version again, with every setting changed."""
    return made_once("fork", lambda out: build(out, read_options(FORK_SETTINGS, {}), print))
