"""Another language in Pyodide, and in the offline copy."""

import re

from playwright.sync_api import expect

from tests.support.languages import german, words_in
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


def test_offline_a_language_that_is_not_stored_leads_to_one_that_is(
    new_player, host, translated_dist
):
    url, french = host.deploy(translated_dist), words_in("fr")
    player = new_player(service_workers="allow", pyodide=False, words=french)
    page = player.visit(f"{url}fr/").offline_ready().page
    host.faults[""] = "unreachable"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    def carry_on_to(address):
        expect(page).to_have_url(re.compile(re.escape(f"{url}fr/offline/")))
        page.wait_for_load_state()
        page.locator("#carry-on").click()
        expect(page).to_have_url(f"{url}fr/{address}")
        expect(page.locator("#languages [aria-current]")).to_have_text("Français")

    for home, address in [("", ""), ("de/", "rules/?from=chat#scoring")]:
        page.goto(url + home + address)
        carry_on_to(address)
    # Choosing it does not make a loop.
    page.locator("#languages").get_by_role("link", name="Deutsch").click()
    carry_on_to("rules/?from=chat#scoring")
    # Nor does the choice last, so a link from outside opens at once.
    page.goto(f"{url}fr/about/")
    expect(page.locator("#languages [aria-current]")).to_have_text("Français")
    assert page.url == f"{url}fr/about/"
    assert page.goto(f"{url}de/nowhere/").status == 404
