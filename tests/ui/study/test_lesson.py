"""The lesson in probability, run from a whiteboard."""

import pytest
from playwright.sync_api import expect

from tests.support.native import HOLD

WHITEBOARD = {"width": 1920, "height": 1080}


def test_the_grid_follows_the_keyboard_and_a_run_waits_for_python(new_player, url):
    teacher = new_player(script=HOLD, viewport=WHITEBOARD)
    page = teacher.page
    page.goto(f"{url}teachers/probability/")
    lit = page.locator("#grid td[data-usable]")
    expect(lit).to_have_count(36)
    teacher.button("Shut all").press("Enter")
    page.get_by_role("button", name="Tile 7").press("Space")
    expect(lit).to_have_text(["7"] * 6)
    expect(page.locator("#grid").get_by_role("status")).to_contain_text("6/36 = 1/6 ≈ 16.7%")

    page.get_by_label("First predict").press("ArrowLeft")
    teacher.button("Run 10 turns").press("Enter")
    expect(page.locator(".results strong")).to_have_text(["49%", "?", "?"])
    page.evaluate("releaseEngine()")
    expect(page.locator("#summary")).to_contain_text("Turns played: 10.")
    expect(page.locator("#exact")).to_have_text("9.48%")


def test_runs_add_up_until_the_way_of_playing_changes(new_player, url):
    teacher = new_player(script=HOLD)
    page = teacher.page
    page.goto(f"{url}teachers/probability/")
    teacher.button("Run 1,000 turns").click()
    page.get_by_label("Perfect play").check()
    teacher.button("Run 100 turns").dblclick()
    page.evaluate("releaseEngine()")
    expect(page.locator("#summary")).to_contain_text("Turns played: 200.")
    expect(page.locator("#exact")).to_have_text("9.76%")
    points = page.locator("#run-chart polyline").evaluate("line => line.points.length")
    assert points == 200
    teacher.button("Start again").click()
    expect(page.locator("#run-chart")).to_be_hidden()
    expect(page.locator("#share")).to_have_text("?")


@pytest.mark.full
def test_it_runs_offline_on_pyodide_after_one_visit(new_player, host, url):
    teacher = new_player(pyodide=True, service_workers="allow")
    page = teacher.page
    page.goto(f"{url}teachers/probability/")
    expect(page.locator("#offline")).to_contain_text("Ready to play offline", timeout=120_000)
    host.stop()
    page.reload()
    teacher.button("Run 1,000 turns").click()
    expect(page.locator("#summary")).to_contain_text("Turns played: 1,000.", timeout=120_000)
    page.get_by_role("link", name="The answers").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("answers")
