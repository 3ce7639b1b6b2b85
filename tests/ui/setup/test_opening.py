"""What the game page shows while Python is still on its way, and the address that it shares."""

import pytest
from playwright.sync_api import expect

from tests.support import native

# At every frame, notes how many tiles can be seen.
WATCHER = """
window.tilesSeen = new Set();
(function look() {
  const seen = (tile) => tile.checkVisibility({ visibilityProperty: true });
  tilesSeen.add([...document.querySelectorAll(".tile")].filter(seen).length);
  requestAnimationFrame(look);
})();
"""


def test_a_link_shows_its_own_box_and_never_the_standard_one(new_player, url):
    player = new_player(script=native.HOLD + WATCHER)
    page = player.page
    page.goto(f"{url}?tiles=12")
    expect(page.locator("#title")).to_have_text("Full house")
    expect(player.tile(12)).to_be_visible()
    expect(page.get_by_role("progressbar", name="Getting ready")).to_be_visible()
    page.evaluate("releaseEngine()")
    assert player.ready().roll(6, 6).pick(12).tiles("picked") == [12]
    assert set(page.evaluate("[...tilesSeen]")) <= {0, 12}


def test_a_turn_that_ends_before_python_arrives_says_so_beside_the_score(new_player, url):
    player = new_player(script=native.HOLD)
    page = player.page
    page.goto(url)
    player.choose("Against the computer").score_43()
    expect(player.message).to_contain_text("43")
    expect(page.locator("#need")).to_contain_text("That score is saved")
    expect(page.get_by_role("progressbar", name="Getting ready")).to_be_visible()
    page.evaluate("releaseEngine()")
    expect(page.locator("#need")).not_to_contain_text("That score is saved")
    expect(page.locator("#seats b").first).to_have_text("43")


def test_the_browsers_share_button_is_not_given_an_address_that_loses_the_query(
    new_player, host, fork_dist
):
    url = host.deploy(fork_dist)
    page = new_player().page
    canonical = page.locator("link[rel=canonical]")
    page.goto(f"{url}advisor/?open=1,2,3")
    expect(canonical).to_have_count(0)
    page.goto(url)
    expect(canonical).to_have_count(1)
    page.get_by_role("link", name="Today’s box").click()
    expect(canonical).to_have_count(0)


@pytest.mark.full
def test_a_baked_start_names_and_colours_guests_as_the_engine_does(new_player, url):
    player = new_player().visit(url).choose("With friends here")
    player.score_43().press("Next turn").roll(1, 2).pick(3).roll(1, 1).pick(2).roll(1, 1)
    player.press("Play again").stored()
    early = new_player(beside=player)
    early.page.add_init_script(native.HOLD)
    player.page.close()
    early.page.goto(url)
    early.choose("With friends here", rounds=3)
    shown = """() => [
      document.getElementById("title").textContent,
      ...[...document.querySelectorAll("#seats li")].map(s => s.dataset.colour + s.textContent),
    ]"""
    baked = early.page.evaluate(shown)
    early.page.evaluate("releaseEngine()")
    early.ready().stored()
    assert early.page.evaluate(shown) == baked
