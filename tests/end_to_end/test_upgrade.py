"""A player of an earlier release comes back to this one, at the same address."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.broker import Broker
from tests.support.fixtures import FIXTURES
from tests.support.history_panel import HistoryPanel
from tests.support.stored_device import LAST_RELEASE_DEVICE, restored_player

EXPORTED = json.loads((FIXTURES / "history-ceb9ddb.json").read_text("utf-8"))["matches"]


@pytest.fixture
def built_in_relays(tmp_path, relay_ports):
    """On the very addresses that the builds name, as an offline copy accepts no altered page."""
    brokers = [Broker(tmp_path, port) for port in relay_ports]
    for broker in brokers:
        broker.start()
    yield
    for broker in brokers:
        broker.stop()


def test_all_that_the_last_release_stored_opens_whole(new_player, url):
    player = restored_player(new_player, url, pyodide=False).visit(url)
    page = player.page
    assert (player.dice, player.tiles("shut"), player.tiles("picked")) == ("4,5", [12], [4])
    for setting in ("Show the odds", "Sound"):
        expect(player.button(setting)).to_have_attribute("aria-pressed", "true")
    expect(player.button("Back to the room")).to_be_visible()
    expect(player.notices.locator(".notice")).to_have_count(1)

    history = HistoryPanel(player).open()
    expect(history.matches.filter(has_text="Annie wins!")).to_have_count(2)
    expect(history.matches.filter(has_text="Åsa 🎲")).to_have_count(1)
    assert history.export() == EXPORTED

    player.visit(f"{url}?day=2026-12-24")
    assert (player.dice, player.tiles("shut")) == ("5,1", [6])
    player.visit(f"{url}?day=2026-12-25")
    expect(page.locator("#result")).to_contain_text("69")
    page.goto(f"{url}practice/?tiles=9")
    expect(page.locator("#standing")).to_contain_text("3 mistakes")


@pytest.mark.full
@pytest.mark.xdist_group("built-in relays")
@pytest.mark.usefixtures("built_in_relays")
def test_the_last_releases_room_opens_from_what_the_device_kept(new_player, url):
    """The relays are empty, so every name and roll comes from the device."""
    player = restored_player(new_player, url, pyodide=False).visit(url)
    player.press("Back to the room")
    expect(player.game).to_have_attribute("data-roll", "1,6")
    expect(player.page.locator("#scoreboard")).to_contain_text("Guest 1")
    link = json.loads(LAST_RELEASE_DEVICE["local_storage"]["last-room"])["link"]
    assert player.page.url == f"{url}#room={link}"


@pytest.mark.full
@pytest.mark.xdist_group("built-in relays")
@pytest.mark.usefixtures("built_in_relays")
@pytest.mark.parametrize(
    ("earlier", "play_again"), [("first_dist", "Rematch"), ("last_dist", "Play again")]
)
def test_the_match_settings_history_and_room_are_all_there(
    request, new_player, host, dist, earlier, play_again
):
    url = host.deploy(request.getfixturevalue(earlier))
    player = new_player(service_workers="allow").visit(url).offline_ready()
    page = player.page
    player.roll(1, 1).press("Tile 2").roll(1, 1).press(play_again)
    player.press("Show the odds").roll(4, 5).press("Tile 9").roll(4, 4)
    player.press("Play online")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    room = page.get_by_role("textbox", name="Room link").input_value()

    host.deploy(dist)
    page.goto(url)
    expect(page.locator("#offline")).to_contain_text("A new version will start when you reload")
    player.reload().offline_ready()
    build = json.loads(page.locator("#config").text_content())["build"]
    assert (dist / build).is_dir()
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
