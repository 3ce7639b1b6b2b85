"""A player of an earlier release comes back to this one, at the same address."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.broker import Broker
from tests.support.fixtures import FIXTURES
from tests.support.history_panel import HistoryPanel, records_in
from tests.support.stored_device import restored_player, stored_device


def sample(name):
    return json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))


@pytest.fixture
def built_in_relays(tmp_path, relay_ports):
    """On the very addresses that the builds name, as an offline copy accepts no altered page."""
    brokers = [Broker(tmp_path, port) for port in relay_ports]
    for broker in brokers:
        broker.start()
    yield
    for broker in brokers:
        broker.stop()


def test_all_that_ceb9ddb_stored_opens_whole(new_player, url):
    player = restored_player("ceb9ddb", new_player, url, pyodide=False).visit(url)
    page = player.page
    assert (player.dice, player.tiles("shut"), player.tiles("picked")) == ("4,5", [12], [4])
    for setting in ("Show the odds", "Sound"):
        expect(player.button(setting)).to_have_attribute("aria-pressed", "true")
    expect(player.notices).to_be_empty()

    history = HistoryPanel(player).open("Matches")
    expect(history.matches.filter(has_text="Annie wins!")).to_have_count(2)
    expect(history.matches.filter(has_text="Åsa 🎲")).to_have_count(1)
    assert history.export() == records_in(sample("history-ceb9ddb"))

    player.press("Close").press("New game").press("With friends here")
    expect(page.locator(".seat-list .name")).to_have_text(["Annie", "Bo"])
    expect(page.locator("#chooser")).to_contain_text("Game: Full house")

    player.visit(f"{url}?day=2026-12-24")
    assert (player.dice, player.tiles("shut")) == ("5,1", [6])
    player.visit(f"{url}?day=2026-12-25")
    expect(page.locator("#result")).to_contain_text("69")
    page.goto(f"{url}practice/?tiles=9")
    expect(page.locator("#standing")).to_contain_text("3 mistakes")


def test_all_that_51fef65_stored_opens_whole(new_player, url):
    player = restored_player("51fef65", new_player, url, pyodide=False).visit(url)
    page, links = player.page, sample("links-51fef65")
    assert (player.dice, player.tiles("shut"), player.tiles("picked")) == ("4,5", [12], [4])
    expect(page.locator("#title")).to_have_text("Ann’s turn")
    for setting in ("Show the odds", "Sound"):
        expect(player.button(setting)).to_have_attribute("aria-pressed", "true")
    expect(player.notices).to_be_empty()
    expect(page.locator("#today-status")).to_contain_text("1 day")

    history = HistoryPanel(player).open("Matches")
    expect(history.matches).to_contain_text(
        [
            *("Guest 1: 17 You: 29", "Final score: 65", "Computer: 12 Robert: 43"),
            *("Final score: 43", "Ann: 15 Cy: 22 Åsa 🎲: 29", "Robert wins!"),
            *("Final score: 34", "You shut the box!", "Final score: 43"),
        ]
    )
    expect(history.matches.nth(3)).to_contain_text("Ann")  # Who played it as Anm.
    history.expect_table(
        *("1 Ann 2 1 19.3 0", "2 Robert 2 1 21.5 1", "3 Cy 1 0 11.0 0"),
        *("4 Åsa 🎲 1 0 14.5 0", "5 You 1 0 29.0 0"),
    )
    assert history.export() == records_in(sample("history-51fef65"))

    player.press("Close").press("New game").press("With friends here")
    expect(page.locator(".seats-field .seat-list li")).to_contain_text(["Ann", "Robert 🐸"])
    expect(player.button("Anm")).to_have_count(0)
    expect(page.locator("#chooser")).to_contain_text("Game: Full house")

    player.visit(f"{url}?day=2026-12-28")
    assert (player.dice, player.phase) == ("2,3", "choose")
    player.visit(f"{url}?day=2026-12-30")
    expect(page.locator("#result")).to_contain_text("65")
    page.goto(f"{url}practice/?tiles=9")
    expect(page.locator("#standing")).to_contain_text("3 mistakes")
    for name, result in (("review", "Bo wins!"), ("day", "Final score: 65")):
        page.goto("about:blank")
        player.visit(f"{url}#{links[name]}")
        expect(page.locator("#review")).to_contain_text(result)


@pytest.mark.full
@pytest.mark.parametrize("name", ["v1", "v2", "ceb9ddb", "51fef65"])
def test_an_earlier_export_is_imported_whole(new_player, url, name):
    history = HistoryPanel(new_player(pyodide=False).visit(url)).open()
    history.choose((FIXTURES / f"history-{name}.json").read_bytes())
    records = records_in(sample(f"history-{name}"))
    expect(history.status).to_contain_text(f"Imported {len(records)} matches.")
    assert history.export() == records


def expect_the_mended_record(player, url, *newest):
    """What the file of version 3 and the database of version 4 both hold."""
    page, history = player.page, HistoryPanel(player).tab("Matches")
    expect(page.locator("#today-status")).to_have_text("Done · 1 day")
    history.expect_matches(*newest, "Box 30", "Final score: 34", "Ann", "Cy wins!")
    expect(history.dialog.locator("#history-deleted")).to_contain_text("Final score: 43")
    history.expect_table("1 Cy 1 1 9.0 0", "2 Ann 1 0 20.0 0")
    expect(history.edit("Ann").button("Undo the merge with Anm")).to_be_visible()
    player.press("Cancel")
    expect(history.edit("Cy").button("Bring back")).to_be_visible()
    player.press("Cancel").press("Close").press("New game").press("With a real box")
    expect(page.locator(".seat-list li")).to_contain_text(["Ann", "🐸"])
    expect(page.locator("#chooser")).to_contain_text("Game: Full house")
    page.goto(f"{url}practice/?tiles=9")
    expect(page.locator("#standing")).to_contain_text("mistake")


@pytest.mark.full
def test_a_file_of_version_3_opens_whole(new_player, url):
    player = new_player(pyodide=False, timezone_id="Europe/Berlin")
    player.page.clock.install(time=stored_device("v4")["at"])
    history = HistoryPanel(player.visit(url)).open()
    history.choose((FIXTURES / "history-v3.json").read_bytes())
    expect(history.status).to_contain_text("Imported 4 matches.")
    assert json.loads(history.exported())["facts"] == sample("history-v3")["facts"]
    assert history.export() == records_in(sample("history-v3"))
    expect_the_mended_record(player, url)


def test_a_database_of_version_4_opens_whole_and_takes_in_its_outbox(new_player, url):
    player = restored_player("v4", new_player, url, pyodide=False).visit(url)
    assert (player.dice, player.tiles("shut"), player.tiles("picked")) == ("4,5", [12], [4])
    expect(player.button("Show the odds")).to_have_attribute("aria-pressed", "true")
    expect(player.recorded().notices).to_be_empty()
    HistoryPanel(player).open().edit("Robert").press("Cancel")
    expect_the_mended_record(player, url, "Final score: 76")


@pytest.mark.full
@pytest.mark.xdist_group("built-in relays")
@pytest.mark.usefixtures("built_in_relays")
def test_the_match_settings_and_history_are_all_there_and_the_room_is_made_anew(
    released_dist, new_player, host, dist
):
    url = host.deploy(released_dist)
    player = new_player(service_workers="allow").visit(url).offline_ready()
    page = player.page
    player.roll(1, 1).press("Tile 2").roll(1, 1).press("Play again")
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
    HistoryPanel(player).open().expect_matches("Final score: 43")
    player.press("Close")
    page.evaluate("link => { location.href = link; }", room)
    expect(player.notices).to_contain_text("made by an older version")
    expect(player.press("Make a new room").button("Start the match")).to_be_visible()
