"""Updates that go wrong, on a tiny site with the real service worker."""

import pytest
from playwright.sync_api import expect

from tests.support.tiny_site import build_tiny_site

READY = "✓ Ready to play offline."
NEW_VERSION = "A new version will start when you reload."
# What a browser does by itself shortly after a page loads, whether or not the page has asked.
TRY_THE_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker?.state === "installing") {
    await new Promise((changed) => worker.addEventListener("statechange", changed));
  }
}"""
# On a slow device, the browser finds an update by itself before the page looks for one.
UPDATE_FOUND_FIRST = """
const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
navigator.serviceWorker.register = async (...given) => {
  await (await navigator.serviceWorker.getRegistration())?.update().catch(() => {});
  return register(...given);
};
"""


class Visitor:
    def __init__(self, player, host, url):
        self.page, self.host, self.url = player.page, host, url
        self.line = self.page.locator("#offline")

    def visit(self, version, told):
        self.page.goto(self.url)
        expect(self.line).to_contain_text(told)
        assert self.page.locator("h1").text_content() == version

    def clear_http_cache(self):
        self.page.context.new_cdp_session(self.page).send("Network.clearBrowserCache")

    def unplug(self):
        self.host.faults[""] = "unreachable"
        self.clear_http_cache()

    def cache_names(self):
        return self.page.evaluate("caches.keys()")


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    return {name: build_tiny_site(tmp_path_factory.mktemp(name), name) for name in ("old", "new")}


@pytest.fixture
def new_visitor(new_player, host, sites):
    def make(script=""):
        player = new_player(service_workers="allow", script=script)
        return Visitor(player, host, host.deploy(sites["old"]))

    return make


@pytest.fixture
def visitor(new_visitor, host, sites):
    """Has the old version saved, while the host has the new one."""
    visitor = new_visitor()
    visitor.visit("old", READY)
    host.deploy(sites["new"])
    return visitor


def add_a_snippet(host):
    host.alter("/box/index.html", lambda page: page.replace("</body>", "<!-- Counter --></body>"))


@pytest.mark.parametrize("script", ["", UPDATE_FOUND_FIRST], ids=["quick", "slow"])
def test_the_line_tells_a_whole_copy_from_an_update(new_visitor, host, sites, script):
    visitor = new_visitor(script)
    for _ in range(2):
        visitor.visit("old", READY)
        expect(visitor.line).to_have_attribute("data-ready", "")
    # The second of these is a release that was rolled back.
    for before, after in [("old", "new"), ("new", "old")]:
        host.deploy(sites[after])
        visitor.visit(before, f"{READY} {NEW_VERSION}")
        expect(visitor.line).not_to_have_attribute("data-ready", "")
        visitor.visit(after, READY)
        assert len(visitor.cache_names()) == 1


def test_an_update_that_fails_halfway_says_so_and_leaves_the_old_version(visitor, host):
    host.faults["engine.bin"] = "cut off"
    visitor.visit("old", "could not be updated. One of its files was altered")
    visitor.page.evaluate(TRY_THE_UPDATE)  # A second failure in the same visit changes nothing.
    visitor.unplug()
    visitor.visit("old", READY)
    expect(visitor.line).to_have_text(READY)
    host.faults.clear()
    visitor.visit("old", f"{READY} {NEW_VERSION}")


@pytest.mark.full
def test_a_weak_signal_never_costs_the_old_version_or_what_was_downloaded(visitor, host):
    host.faults["/box/"] = "dropped"
    visitor.clear_http_cache()
    for _ in range(3):
        visitor.visit("old", "could not be updated. The connection was lost.")
    host.faults.clear()
    host.requests.clear()
    visitor.clear_http_cache()
    visitor.visit("old", f"{READY} {NEW_VERSION}")
    assert {path for path, _ in host.requests} == {"/pub/box/", "/pub/box/sw.js"}


@pytest.mark.full
def test_a_host_that_alters_a_page_cannot_keep_players_on_the_old_release(visitor, host, sites):
    add_a_snippet(host)
    visitor.visit("old", "could not be updated. The file index.html was altered on its way here")
    visitor.visit("old", NEW_VERSION)
    visitor.visit("new", "could not be saved. The file index.html was altered")

    visitor.unplug()
    visitor.visit("old", "could not be saved. The connection was lost.")
    host.faults.clear()
    host.deploy(sites["new"])
    visitor.visit("new", READY)
    assert len(visitor.cache_names()) == 1


def test_a_first_copy_that_cannot_be_saved_says_why(new_visitor, host):
    visitor = new_visitor()
    add_a_snippet(host)
    visitor.visit("old", "could not be saved. The file index.html was altered")


def test_a_site_that_has_moved_or_gone_lets_the_player_go(visitor, host):
    page = visitor.page
    host.faults["sw.js"] = "missing"
    visitor.visit("old", "could not be updated. It sent error 404.")
    expect(page.get_by_role("button", name="Stop using the saved copy")).to_be_visible()

    (host.server.root / "elsewhere").mkdir()
    (host.server.root / "elsewhere" / "index.html").write_text("<h1>New home</h1>")
    host.faults.update({"sw.js": "moved", "/box/": "moved"})
    visitor.clear_http_cache()
    visitor.visit("old", "It seems to have moved.")
    expect(page.locator("#notices")).to_contain_text("export it from History before you go")
    page.get_by_role("button", name="Go to the new address").click()
    expect(page.get_by_role("heading", name="New home")).to_be_visible()
