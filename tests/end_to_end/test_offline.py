"""The whole site's offline copy. test_release.py plays one on real Pyodide."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.devices import CHROME_ON_A_MAC, IPAD, MAC
from tests.support.history_panel import HistoryPanel

CACHES = "caches.keys()"
COUNT_REQUESTS_TO_PERSIST = "window.asked = 0; navigator.storage.persist = async () => ++asked;"


@pytest.fixture
def device(new_player):
    return partial(new_player, service_workers="allow", pyodide=False)


def build_of(player):
    return json.loads(player.page.locator("#config").text_content())["build"]


def folder_of(dist):
    return next(dist.glob("assets/*")).relative_to(dist).as_posix()


def says(player, text):
    expect(player.page.locator("#offline")).to_contain_text(text)


def unplug(host, player):
    """The engine in this process still answers, and nothing else does."""
    host.faults[""] = "unreachable"
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")


@pytest.mark.full
def test_a_site_at_the_root_is_installable_and_works_offline(device, whole_chromium, host, dist):
    url = host.deploy(dist, "/")
    player = device(browser=whole_chromium)
    session = player.page.context.new_cdp_session(player.page)

    def obstacles():
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        return {error["errorId"] for error in errors}

    player.page.goto(f"{url}manifest.webmanifest")
    assert "no-manifest" in obstacles(), "this browser cannot tell what is installable"
    player.visit(url).offline_ready()
    assert obstacles() <= {"in-incognito"}
    assert session.send("Page.getAppManifest")["errors"] == []
    unplug(host, player)
    assert player.reload().offline_ready().score_43().phase == "match-over"
    for address in ("rules/", "rules", "odds/index.html", "strategy/cheat-sheet/"):
        assert player.page.goto(url + address).ok
    player.page.goto(f"{url}rules/my-box/?tiles=12")
    expect(player.page.locator("#sheet-steps")).to_contain_text("from 1 to 12")
    assert player.page.goto(f"{url}nowhere/").status == 404


@pytest.mark.full
def test_an_update_arrives_whole_without_interrupting(device, url, host, dist, fork_dist):
    player = device().visit(url).offline_ready().roll(1, 1)
    host.deploy(fork_dist)
    host.requests.clear()
    says(player.reload(), "A new version will start when you reload")
    assert not [path for path, _ in host.requests if "/runtime/" in path]
    unplug(host, player)

    player.pick(2).roll(1, 1).press("Review")  # The old page still finds its own old scripts.
    expect(player.page.locator("#review")).to_contain_text("Final score: 43")
    assert build_of(player) == folder_of(dist)
    player.reload().offline_ready()
    assert (build_of(player), player.dice) == (folder_of(fork_dist), "1,1")
    assert len(player.page.evaluate(CACHES)) == 1


@pytest.mark.full
def test_two_copies_on_one_origin_keep_apart(device, host, dist, fork_dist):
    outer, inner = host.deploy(dist, "/"), host.deploy(fork_dist, "/fork/")
    player = device().visit(outer).offline_ready().roll(4, 5)
    player.visit(inner)
    player.page.wait_for_function(
        "() => navigator.serviceWorker.controller.scriptURL.includes('fork')"
    )
    assert player.offline_ready().phase == "roll"
    player.roll(6, 6)
    unplug(host, player)
    assert player.visit(outer).offline_ready().dice == "4,5"
    assert player.visit(inner).offline_ready().dice == "6,6"
    assert len(player.page.evaluate(CACHES)) == 2


def test_a_link_means_the_same_game_on_a_fork(new_player, host, fork_dist):
    url = host.deploy(fork_dist)
    player = new_player(pyodide=False).visit(url)
    assert len(player.tiles("open")) == 6
    rules = player.visit(f"{url}?one_die=never").stored()["record"]["setup"]["rules"]
    assert (rules["tiles"], rules["style"]) == (9, "classic")


@pytest.mark.parametrize(
    ("identity", "advice"),
    [
        (IPAD, "Home Screen"),
        pytest.param(MAC, "Dock", marks=pytest.mark.full),
        pytest.param(CHROME_ON_A_MAC, None, marks=pytest.mark.full),
    ],
)
def test_lasting_storage_is_asked_for_once_there_is_a_history(new_player, url, identity, advice):
    script = identity.get("script", "") + COUNT_REQUESTS_TO_PERSIST
    player = new_player(pyodide=False, **identity | {"script": script}).visit(url)
    assert player.page.evaluate("asked") == 0
    for _ in range(3):
        player.score_43().press("Play again")
    assert player.page.evaluate("asked") == 1
    history = HistoryPanel(player).open("Backup")
    if advice:
        expect(player.press("Install").page.locator("#form-dialog")).to_contain_text(advice)
    else:
        expect(history.dialog).not_to_contain_text("Safari")
