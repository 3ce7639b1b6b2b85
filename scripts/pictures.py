"""Redraws the committed pictures: icons, social preview and the README's screenshot.

Build first, then run `.venv/bin/python -m scripts.pictures` from the project's root.
"""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support.chromium import launch
from tests.support.hosting import Host
from tests.support.player import LOADED_DICE, Player

ICONS = Path("site_src/static/icons")
ONLY_THE_BOX = """
body { background: #14432f; }
.toolbar, .below, .console, .prose, .masthead nav, .colophon, .plate, #odds, #seats, #need {
  display: none !important;
}
.masthead { justify-content: center; }
.brand { margin: 1rem; color: #fbe9c0; font-size: 4.2rem; line-height: 1; }
#game[data-odds] { --masthead: 6.2rem; --toolbar: 3.5rem; max-width: 66rem; }
"""


def draw_icons(browser: Browser) -> None:
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        drawing = (ICONS / "icon.svg").read_text()
        page.set_content(f'<body style="margin:0;background:#17553a">{drawing}')
        page.screenshot(path=ICONS / f"icon-{size}.png")


def draw_game(browser: Browser, url: str) -> None:
    page = browser.new_page(
        viewport={"width": 1200, "height": 720}, bypass_csp=True, reduced_motion="reduce"
    )
    page.add_init_script(LOADED_DICE)
    player = Player(page).visit(url).choose("Against the computer")
    player.press("Show the odds").roll(4, 5).pick(9).roll(6, 2).pick(8).roll(3, 4).pick(3, 4)
    page.evaluate("scrollTo(0, 0)")
    page.add_style_tag(content="#offline { display: none; }")
    page.wait_for_timeout(700)
    page.screenshot(path="docs/screenshot.png")
    page.set_viewport_size({"width": 1200, "height": 630})
    page.add_style_tag(content=ONLY_THE_BOX)
    page.screenshot(path="site_src/social.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = Host(Path(folder))
        chromium = launch(playwright)
        draw_icons(chromium)
        draw_game(chromium, host.deploy(Path("dist")))
        host.stop()
