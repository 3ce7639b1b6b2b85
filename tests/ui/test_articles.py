"""The articles and printables, as they look on a screen and on paper."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.axe import violations
from tests.support.layout import misread_numbers, text_sizer, unfold

NARROW = {"width": 320, "height": 640}
ARTICLES = ["rules/", "odds/", "strategy/", "teachers/", "about/"]
BOARDS = {f"teachers/boards-{tiles}/": tiles for tiles in (6, 9, 10, 12)}
LESSON = "teachers/probability/"
SHEETS = [
    *("rules/board/", "rules/score-sheet/", "strategy/cheat-sheet/", "teachers/sums/"),
    *(f"{LESSON}worksheet/", f"{LESSON}answers/"),
]
EVERY_KIND = [*ARTICLES, LESSON, *SHEETS, "teachers/boards-12/", "404.html"]


def by_default_only(usual, addresses):
    """The other addresses are left to the full run."""
    return [pytest.param(a, marks=() if a in usual else pytest.mark.full) for a in addresses]


@pytest.fixture
def page(new_player):
    return new_player(viewport=NARROW).page


@pytest.mark.parametrize("address", by_default_only([LESSON, "teachers/"], EVERY_KIND))
def test_a_page_passes_axe(page, url, address):
    page.goto(url + address)
    unfold(page)
    # Axe takes seconds over the long tables, whose rows are all alike.
    page.locator("details tbody tr:nth-child(n + 5)").evaluate_all(
        "rows => rows.forEach(row => row.remove())"
    )
    assert violations(page) == []


@pytest.mark.parametrize("address", by_default_only([LESSON], EVERY_KIND))
@pytest.mark.parametrize(("text", "widths"), [(16, (320, 390, 570)), (32, (320, 630, 1130))])
def test_no_number_is_cut_at_any_width_or_text_size(page, url, address, text, widths):
    """The widths include the tightest at which each shape of table is used."""
    text_sizer(page)(text)
    page.goto(url + address)
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{text}px"
    unfold(page)
    for width in widths:
        page.set_viewport_size({"width": width, "height": 640})
        assert misread_numbers(page) == [], width


def test_the_check_sees_each_way_to_spoil_a_number(page):
    page.set_content(
        """<p style="width: 2em; overflow-wrap: anywhere">12568</p>
        <p style="width: 2em; overflow: hidden">13456</p>
        <p><b>1</b><b>0 of 1</b></p><p style="width: 400px">7</p>"""
    )
    wide, *faults = misread_numbers(page)
    assert "px wide" in wide
    assert faults == ["12568 is split", "13456 is cut", "1 touches 0"]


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


@pytest.mark.parametrize("address", by_default_only([f"{LESSON}worksheet/"], [*SHEETS, *BOARDS]))
def test_each_printable_takes_one_sheet(page, url, address):
    page.goto(url + address)
    a4, letter = (PdfReader(io.BytesIO(page.pdf(format=f))).pages for f in ("A4", "Letter"))
    assert len(a4) == len(letter) == 1
    words = letter[0].extract_text()
    assert "Shut the Box" in " ".join(words.split())
    assert "Print this page" not in words
    if address in BOARDS:
        boards = [board.split() for board in words.split("Name")[1:]]
        assert len(boards) >= 3
        tiles = "".join(map(str, range(1, BOARDS[address] + 1)))
        assert {"".join(board) for board in boards} == {tiles}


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
