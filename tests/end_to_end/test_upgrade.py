"""A player of the first release comes back to this one, at the same address."""

import pytest
from playwright.sync_api import expect

from tests.support.first_release import COMMIT, build_first_release, in_git_history


@pytest.fixture
def first_dist(made_once, options):
    if not in_git_history():
        pytest.skip(f"this copy does not have commit {COMMIT}")
    return made_once("first-release", lambda out: build_first_release(out, options.relays)) / "dist"


@pytest.mark.full
@pytest.mark.usefixtures("relays")
def test_the_match_settings_history_and_room_are_all_there(new_player, host, first_dist, dist):
    url = host.deploy(first_dist)
    player = new_player(service_workers="allow").visit(url).offline_ready()
    page = player.page
    player.roll(1, 1).press("Tile 2").roll(1, 1).press("Rematch")
    player.press("Show the odds").roll(4, 5).press("Tile 9").roll(4, 4)
    player.press("Play online")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    room = page.get_by_role("textbox", name="Room link").input_value()

    host.deploy(dist)
    page.goto(url)
    expect(page.locator("#offline")).to_contain_text("A new version will start when you reload")
    player.reload().offline_ready()
    expect(page.get_by_role("link", name="Today’s box")).to_be_visible()
    assert len(page.evaluate("caches.keys()")) == 1

    assert (player.dice, player.tiles("shut")) == ("4,4", [9])
    expect(player.button("Show the odds")).to_have_attribute("aria-pressed", "true")
    assert player.pick(8).roll(3, 4).tiles("shut") == [8, 9]
    player.press("History")
    expect(page.locator(".match-list li").filter(has_text="43")).to_have_count(1)
    player.press("Close")
    page.evaluate("link => { location.href = link; }", room)
    expect(player.button("Start the match")).to_be_visible()
    expect(player.notices).to_be_empty()
