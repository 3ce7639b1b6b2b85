"""The articles and printables, as they look on a screen and on paper."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.player import PHONE

NARROW = {"width": 320, "height": 640}


@pytest.fixture
def page(new_player):
    return new_player(viewport=NARROW).page


@pytest.mark.parametrize("tiles", [6, 12])
def test_a_sheet_of_boards_has_several_with_every_tile(page, url, tiles):
    page.goto(f"{url}teachers/boards-{tiles}/")
    words = PdfReader(io.BytesIO(page.pdf(format="Letter"))).pages[0].extract_text()
    assert "Print this page" not in words
    boards = [board.split() for board in words.split("Name")[1:]]
    assert len(boards) >= 3
    assert {"".join(board) for board in boards} == {"".join(map(str, range(1, tiles + 1)))}


def test_a_phones_first_screen_has_play_and_the_point_of_the_page(page, url):
    for address, opening in [
        ("rules/", ".pictured-box.large"),
        ("odds/", "#picker-answer"),
        ("strategy/", ".lead"),
        ("teachers/", ".lead"),
    ]:
        page.goto(url + address)
        play = page.get_by_role("banner").get_by_role("link", name="Play", exact=True)
        expect(play).to_be_in_viewport(ratio=1)
        expect(page.locator(opening)).to_be_in_viewport(ratio=1)
        expect(page.locator(".contents a").first).to_be_hidden()
    page.get_by_text("On this page").click()
    page.locator(".contents").get_by_role("link", name="To print").click()
    expect(page.get_by_role("heading", name="To print")).to_be_in_viewport()


def test_the_rules_fit_ten_screens_and_an_old_anchor_leads_to_its_game(new_player, url):
    page = new_player(viewport=PHONE).page
    page.goto(f"{url}rules/#thai-style")
    assert page.evaluate("document.documentElement.scrollHeight") <= 10 * PHONE["height"]
    link = page.get_by_role("link", name="Thai style")
    expect(link).to_be_in_viewport()
    link.click()
    expect(page.get_by_role("heading", name="Thai style")).to_be_in_viewport()


def test_an_exception_opens_in_practice_where_its_answer_is_right(new_player, url):
    reader = new_player()
    reader.page.goto(f"{url}strategy/")
    rows = reader.page.get_by_role("table", name="few tiles, and big ones”").locator("tbody tr")
    expect(rows).to_have_count(10)
    best = rows.first.locator("td").nth(1).inner_text().split("+")
    rows.first.get_by_role("link").click()
    for number in best:
        reader.ready().page.locator(f'.tile[data-number="{number}"]').click()
    expect(reader.page.locator(".verdict")).to_contain_text("Yes!")


def test_the_big_table_keeps_its_headings_in_view_and_over_their_figures(page, url):
    page.goto(f"{url}odds/")
    page.locator("summary", has_text="12 tiles").click()
    table = page.get_by_role("table", name="Perfect play on 12 tiles")
    edges = "cells => cells.map(cell => Math.round(cell.getBoundingClientRect().right))"
    headings = table.locator("thead tr:last-child th:not(:first-child)")
    for row in ("tbody tr:not(.long)", "tbody tr.long"):
        last = table.locator(row).last
        last.evaluate("row => row.scrollIntoView({block: 'end'})")
        expect(table.locator("thead")).to_be_in_viewport(ratio=1)
        assert last.locator("td").evaluate_all(edges) == headings.evaluate_all(edges)


def test_chosen_tiles_stand_out_in_a_browser_that_darkens_pages_by_force(page, url):
    page.goto(f"{url}rules/")
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    brightness = """async bytes => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      const size = { resizeWidth: 1, resizeHeight: 1, resizeQuality: "high" };
      canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)]), size), 0, 0);
      return canvas.getImageData(0, 0, 1, 1).data[1];
    }"""
    chosen, other = (
        page.evaluate(brightness, list(page.locator(f".large .{state}").first.screenshot()))
        for state in ("picked", "open")
    )
    assert chosen > other + 60


def test_the_print_button_prints(page, url):
    page.goto(f"{url}teachers/")
    page.get_by_role("link", name="A sheet for sums").click()
    page.evaluate("void (window.print = () => (document.title = 'Printed'))")
    page.get_by_role("button", name="Print this page").click()
    expect(page).to_have_title("Printed")
