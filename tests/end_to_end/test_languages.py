"""Another language in Pyodide, and in the offline copy."""

from playwright.sync_api import expect

from tests.support.languages import german
from tests.support.tiny_site import build_tiny_site


def test_pyodide_speaks_german(new_player, host, translated_dist):
    player = new_player(reduced_motion="reduce", words=german)
    # The site's own box has four tiles, so none of this game is baked.
    player.visit(f"{host.deploy(translated_dist)}de/?tiles=3&rounds=1").roll(2, 4).pick(1, 2, 3)
    expect(player.game).to_contain_text(german("You shut the box!"))
    assert len({path.split("/")[4] for path, _ in host.requests if "/assets/" in path}) == 1


def test_the_offline_copy_holds_the_languages_that_were_opened(new_player, host, tmp_path):
    homes = ("", "de/", "fr/")
    old, new = (build_tiny_site(tmp_path / name, name, homes) for name in ("old", "new"))
    page = new_player(service_workers="allow").page
    url = host.deploy(old)

    def visit(home, told):
        page.goto(url + home)
        expect(page.locator("#offline")).to_contain_text(told)
        return page.locator("h1").text_content()

    def was_fetched(part):
        return any(part in path for path, _ in host.requests)

    visit("de/", "Ready to play offline")
    assert not was_fetched("/assets/old/")
    visit("", "Ready to play offline")
    host.deploy(new)
    visit("", "A new version will start")
    assert not was_fetched("fr/")

    host.faults[""] = "unreachable"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert [visit(home, "Ready to play offline") for home in ("de/", "")] == ["new", "new"]
