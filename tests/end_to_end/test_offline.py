"""The offline copy and its updates. test_release.py plays one on real Pyodide."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.devices import CHROME_ON_A_MAC, IPAD, MAC

CACHES = "caches.keys()"
# On a slow device, the browser finds an update by itself before the engine is up.
UPDATE_FOUND_FIRST = """
const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
navigator.serviceWorker.register = async (...given) => {
  await (await navigator.serviceWorker.getRegistration())?.update().catch(() => {});
  return register(...given);
};
"""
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


def add_a_snippet(host):
    host.alter("/box/index.html", lambda page: page.replace("</body>", "<!-- Counter --></body>"))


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
    assert player.page.goto(f"{url}nowhere/").status == 404


@pytest.mark.parametrize("script", ["", UPDATE_FOUND_FIRST], ids=["quick", "slow"])
def test_an_update_arrives_whole_without_interrupting(device, url, host, dist, fork_dist, script):
    player = device(script=script).visit(url).offline_ready().roll(1, 1)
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


def test_an_update_that_fails_halfway_says_so_and_leaves_the_old_version(
    device, url, host, dist, fork_dist
):
    player = device().visit(url).offline_ready()
    host.deploy(fork_dist)
    host.faults["engine.bin"] = "cut off"
    says(player.reload(), "could not be updated, because one of its files was altered")
    unplug(host, player)
    assert player.reload().offline_ready().roll(4, 5).pick(9).roll(4, 4).dice == "4,4"
    assert build_of(player) == folder_of(dist)
    host.faults.clear()
    says(player.reload(), "A new version will start when you reload")


def test_a_host_that_alters_a_page_cannot_keep_players_on_the_old_release(
    device, url, host, fork_dist
):
    player = device().visit(url).offline_ready().roll(4, 5)
    host.deploy(fork_dist)
    add_a_snippet(host)
    says(player.reload(), "could not be updated, because index.html was altered on its way here")
    says(player.reload(), "A new version will start when you reload")
    says(player.reload(), "could not be saved, because index.html was altered")
    assert (build_of(player), player.dice) == (folder_of(fork_dist), "4,5")

    unplug(host, player)
    assert player.reload().dice == "4,5"
    host.faults.clear()
    host.deploy(fork_dist)
    player.reload().offline_ready()
    assert len(player.page.evaluate(CACHES)) == 1


def test_a_first_copy_that_cannot_be_saved_says_why(device, url, host):
    add_a_snippet(host)
    says(device().visit(url), "could not be saved, because index.html was altered")


def test_a_site_that_has_moved_or_gone_lets_the_player_go(device, url, host):
    player = device().visit(url).offline_ready()
    host.faults["sw.js"] = "missing"
    says(player.reload(), "could not be updated, because it sent error 404")
    expect(player.button("Stop using the saved copy")).to_be_visible()

    (host.server.root / "elsewhere").mkdir()
    (host.server.root / "elsewhere" / "index.html").write_text("<h1>New home</h1>")
    host.faults.update({"sw.js": "moved", "/box/": "moved"})
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    expect(player.reload().notices).to_contain_text("export it from History before you go")
    player.button("Go to the new address").click()
    expect(player.page.get_by_role("heading", name="New home")).to_be_visible()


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
    ("identity", "advice"), [(IPAD, "Home Screen"), (MAC, "Dock"), (CHROME_ON_A_MAC, None)]
)
def test_lasting_storage_is_asked_for_once_there_is_a_history(new_player, url, identity, advice):
    script = identity.get("script", "") + COUNT_REQUESTS_TO_PERSIST
    player = new_player(pyodide=False, **identity | {"script": script}).visit(url)
    assert player.page.evaluate("asked") == 0
    for filed in "123":
        expect(player.notices).to_be_empty()
        player.score_43().press("Play again")
        player.page.wait_for_function(
            "filed => localStorage[`shutbox:${location.pathname}:filed`] === filed", arg=filed
        )
    assert player.page.evaluate("asked") == 1
    if advice:
        expect(player.notices).to_contain_text(f"add this site to your {advice}")
    else:
        expect(player.notices).to_be_empty()
