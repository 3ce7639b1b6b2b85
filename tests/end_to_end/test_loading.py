"""Starting Python, and what happens when it does not start or does not last."""

import pytest
from playwright.sync_api import expect

from tests.support.devices import IPAD, IPHONE, MAC

FAULTS = [
    ("pyodide.asm.wasm", "missing", "One of its files is missing from the site (error 404)"),
    ("pyodide.asm.wasm", "cut off", "A download was cut off"),
    ("stdlib.bin", "filtered", "A network filter or a Wi-Fi sign-in page got in the way"),
    ("pyodide.asm.js", "cut off", "A download was cut off"),
    ("pyodide.js", "missing", "One of its files is missing from the site (error 404)"),
    ("stdlib.bin", "cut off", "A download was cut off"),
    ("engine.bin", "missing", "One of its files is missing from the site (error 404)"),
    ("engine.bin", "damaged", "One of its files arrived damaged"),
    ("pyodide.js", "disguised", "A network filter or a Wi-Fi sign-in page got in the way"),
    ("pyodide.js", "refused", "A network filter or the site refused it (error 403)"),
    ("engine.bin", "down", "The site is having trouble (error 503)"),
    ("worker.js", "missing", "One of its files is missing or was blocked"),
]
STALL_ON_A_REVIEW = """() => {
  const answer = onmessage;
  onmessage = (event) => {
    while (event.data.request.includes('"review.')) { /* Spin, as a huge replay would. */ }
    answer(event);
  };
}"""
# Pyodide's quick path is a small WebAssembly module of its own, compiled as it starts.
NOTE_THE_QUICK_PATH = """
const compile = WebAssembly.compile;
WebAssembly.compile = (bytes) => ((self.quickPath = true), compile(bytes));
"""


def progress_passes(player, share):
    player.page.wait_for_function(f"() => document.getElementById('progress').value > {share}")


def test_a_slow_download_shows_its_progress_and_no_action_is_lost(new_player, host, url):
    host.faults[".wasm"] = "slow"
    player = new_player()
    player.page.goto(f"{url}?tiles=12")
    progress_passes(player, 0)
    player.page.reload()
    progress_passes(player, 0)
    earlier = player.page.get_by_role("progressbar").evaluate("bar => bar.value")
    progress_passes(player, earlier)
    expect(player.game).to_have_attribute("data-engine", "loading")
    host.faults.clear()
    assert len(player.ready().tiles("open")) == 12


@pytest.mark.full
def test_each_bad_download_is_explained_and_retry_gets_past_the_cache(new_player, host, url):
    host.faults[".wasm"] = "stalled"
    player = new_player()
    player.page.clock.install()
    player.page.goto(url)
    player.roll(4, 5).pick(9)
    progress_passes(player, 0)
    player.page.wait_for_load_state("load")
    player.page.clock.fast_forward(20_000)
    expect(player.notices).to_contain_text("The download stalled.")
    for file, fault, cause in FAULTS:
        host.faults.clear()
        host.faults[file] = fault
        player.press("Retry")
        expect(player.notices).to_contain_text(f"has not loaded. {cause}. Nothing is lost.")
        expect(player.game).to_have_attribute("data-engine", "failed")

    panel = player.press("Rule choices").page.locator("#choices")
    expect(panel.get_by_text("The game could not finish loading")).to_be_visible()
    host.faults.clear()
    panel.get_by_role("button", name="Retry").click()
    expect(panel).to_contain_text("9.76%")
    assert player.press("Close").ready().roll(4, 4).tiles("shut") == [9]
    expect(player.notices).to_be_empty()


def test_no_webassembly(new_player, url):
    script = "window.kept = WebAssembly; delete window.WebAssembly;"
    player = new_player(script=script, pyodide=False)
    player.page.goto(url)
    expect(player.notices).to_contain_text("no WebAssembly")
    player.page.evaluate("() => { window.WebAssembly = kept; }")
    player.press("Retry").ready()


@pytest.mark.parametrize(
    "lack", ["delete window.DecompressionStream", "CSS.supports = () => false"]
)
def test_a_browser_that_is_too_old_is_told_which_it_needs(new_player, host, url, lack):
    player = new_player(script=f"{lack};")
    for address in ("", "advisor/"):
        player.page.goto(url + address)
        notice = player.page.locator("#too-old")
        expect(notice).to_be_visible()
        expect(notice).to_contain_text("Safari 16.4, Firefox 114 or Chrome 108")
        expect(player.page.locator('[data-engine="failed"]')).to_be_attached()
        expect(player.button("Retry")).to_have_count(0)
    assert not [path for path, _ in host.requests if "/runtime/" in path]


def test_scripts_that_never_arrive_leave_a_notice(new_player, host, url):
    host.faults["/game.js"] = "missing"
    page = new_player().page
    page.goto(url)
    notice = page.get_by_text("This page has not started")
    expect(notice).to_be_hidden()
    page.evaluate("document.querySelector('.unstarted').getAnimations()[0].finish()")
    expect(notice).to_be_visible()


@pytest.mark.parametrize(
    ("device", "quick"),
    [
        pytest.param(IPAD, False, id="iPad"),
        pytest.param(IPHONE, False, id="iPhone", marks=pytest.mark.full),
        pytest.param(MAC, True, id="Mac", marks=pytest.mark.full),
    ],
)
def test_iphones_and_ipads_take_the_path_that_does_not_crash(new_player, host, url, device, quick):
    host.alter("worker.js", lambda script: NOTE_THE_QUICK_PATH + script)
    player = new_player(**device).visit(url)
    assert player.page.workers[0].evaluate("Boolean(self.quickPath)") is quick


@pytest.mark.full
def test_a_match_outlives_an_engine_that_dies_or_stalls(new_player, url):
    player = new_player()
    page = player.page
    page.clock.install()
    player.visit(f"{url}?tiles=10").roll(4, 5).pick(9)
    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(close)")
    assert (player.ready().roll(4, 4).dice, player.tiles("shut")) == ("4,4", [9])

    page.workers[-1].evaluate(STALL_ON_A_REVIEW)
    page.evaluate("location.hash = 'review=abc'")
    expect(page.locator("#review")).to_contain_text("Looking back")
    player.press("Close").pick(8).load_dice(3, 4)
    player.button("Roll two dice").click()
    expect(player.game).to_have_attribute("data-busy", "")
    page.clock.fast_forward(10_000)
    assert (player.ready().dice, player.tiles("shut")) == ("3,4", [8, 9])
    page.evaluate("location.hash = 'review=abc'")
    expect(page.locator("#review")).to_contain_text("The game had to restart")


def test_without_javascript_the_page_points_to_the_rules(new_player, url):
    page = new_player(java_script_enabled=False).page
    page.goto(url)
    expect(page.locator("noscript p")).to_be_visible()
    page.locator("noscript a").click()
    expect(page.locator("main")).to_contain_text("9.76%")


def test_articles_do_not_download_python(new_player, host, url):
    page = new_player().page
    for address in ("rules/", "strategy/"):
        page.goto(url + address)
    assert len(host.requests) > 3
    assert [path for path, _ in host.requests if path.endswith(".js")] == []
    page.goto(f"{url}odds/", wait_until="networkidle")
    assert [path for path, _ in host.requests if path.endswith((".wasm", ".bin"))] == []


def test_the_404_page_finds_its_way_from_any_depth(new_player, url):
    page = new_player().page
    assert page.goto(f"{url}no/such/page").status == 404
    expect(page.get_by_role("link", name="The rules")).to_have_attribute("href", f"{url}rules/")
