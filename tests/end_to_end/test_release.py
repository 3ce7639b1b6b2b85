"""The check before publishing. SHUTBOX_BUILD names the folder, which may have any site.toml."""

import os
from pathlib import Path

from playwright.sync_api import expect

STATUSES = """async (addresses) => Object.fromEntries(
  await Promise.all(addresses.map(async (each) => [each, (await fetch(each)).status])),
)"""


def test_the_build_plays_online_and_off(request, new_player, host):
    given = os.environ.get("SHUTBOX_BUILD")
    build = Path(given) if given else request.getfixturevalue("dist")
    url = host.deploy(build)
    player = new_player(service_workers="allow").visit(url).offline_ready()
    fetched = [path for path, _ in host.requests if not path.endswith("sw.js")]
    assert given or len(fetched) == len(set(fetched))  # Waste is no reason not to publish.
    assert not [path for path in fetched if "/online/" in path]
    host.stop()
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")

    player.visit(f"{url}?tiles=9&style=thai").finish_turn().press("Review")
    expect(player.page.locator("#review")).to_contain_text("13.8")
    pages = [page.parent.relative_to(build).as_posix() for page in build.glob("*/**/index.html")]
    assert "rules" in pages
    licences = [f"licences/{path.name}" for path in (build / "licences").iterdir()]
    addresses = [*(f"{page}/" for page in pages), *licences, "odds/index.html"]
    assert player.page.evaluate(STATUSES, addresses) == dict.fromkeys(addresses, 200)
    assert player.page.goto(f"{url}rules").ok
    assert player.page.goto(f"{url}nowhere/").status == 404
    player.page.goto(f"{url}advisor/?tiles=9&open=1,2,4&roll=7")
    expect(player.message).to_contain_text("shuts the box")
