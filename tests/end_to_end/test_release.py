"""The check before publishing. SHUTBOX_BUILD names the folder, which may have any site.toml.

So it reads no word, and knows nothing of the site's own rules, languages or relays.
"""

import dataclasses
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from shutbox.builder.site.build import build
from tests.support.baked import check_build
from tests.support.fixtures import FORK_SETTINGS
from tests.support.pages import pages

STATUSES = """async (addresses) => Object.fromEntries(
  await Promise.all(addresses.map(async (each) => [each, (await fetch(each)).status])),
)"""
FORKS = {
    "German first": {
        "languages": ("de", "en"),
        "logo": str(FORK_SETTINGS.with_name("logo.svg")),
        "rules": "tiles=12",
        "base_url": "https://example.org/pub/box/",
    },
    "only German": {"languages": ("de",), "rules": "Young players", "relays": ()},
}


def check_before_publishing(folder, new_player, host):
    """Gives the paths that the first visit fetched."""
    url, site = host.deploy(folder), pages(folder)
    player = new_player(service_workers="allow").visit(url)
    page = player.page
    expect(page.locator("#offline")).to_have_attribute("data-ready", "")
    fetched = [path for path, _ in host.requests if not path.endswith("sw.js")]
    assert not [path for path in fetched if "/online/" in path]
    for link in site[""].select("#languages a:not([aria-current])"):
        new_player().visit(url + link["href"]).page.close()
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    # A link that spells out rules means the same game on every site.
    player.visit(f"{url}?tiles=9&style=thai").finish_turn()
    page.locator("#open-review").click()
    expect(page.locator("#review")).to_contain_text(re.compile(r"13\D8"))

    # The copy holds the language that was opened.
    stored = [address for address in site if site[address].html["lang"] == site[""].html["lang"]]
    assert "rules/" in stored
    licences = [f"licences/{path.name}" for path in (folder / "licences").iterdir()]
    addresses = [url + each for each in (*stored, *licences, "odds/index.html")]
    assert page.evaluate(STATUSES, addresses) == dict.fromkeys(addresses, 200)
    assert page.goto(f"{url}rules").ok
    assert page.goto(f"{url}no/where/").status == 404
    canonical = site[""].select_one("[rel=canonical]")
    expect(page.locator("li a").first).to_have_attribute(
        "href", canonical["href"] if canonical else url
    )
    page.goto(f"{url}advisor/?tiles=9&open=1,2,4&roll=7")
    expect(page.locator("#message")).to_contain_text(re.compile(r"1\D+2\D+4"))
    expect(page.locator("#odds-tables")).to_contain_text("100")
    return fetched


def test_the_build_plays_online_and_off(request, new_player, host):
    given = os.environ.get("SHUTBOX_BUILD")
    folder = Path(given) if given else request.getfixturevalue("dist")
    fetched = check_before_publishing(folder, new_player, host)
    assert given or len(fetched) == len(set(fetched))  # Waste is no reason not to publish.


@pytest.mark.full
@pytest.mark.parametrize("name", FORKS)
def test_a_fork_can_publish(tmp_path, options, new_player, host, name):
    build(tmp_path / "dist", dataclasses.replace(options, **FORKS[name]), print)
    check_build(tmp_path / "dist")
    check_before_publishing(tmp_path / "dist", new_player, host)
