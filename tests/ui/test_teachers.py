"""Handing out a link from the page for teachers."""

import json
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.support.pages import fields


def test_a_copied_link_opens_the_same_game_on_a_childs_tablet(new_player, url):
    teacher = new_player(permissions=["clipboard-read", "clipboard-write"])
    page = teacher.page
    page.goto(f"{url}teachers/")
    teacher.button("Copy link to First box").dblclick()
    said = page.get_by_text("Copied: paste it for your class.")
    expect(said).to_have_count(1)
    link = page.evaluate("navigator.clipboard.readText()")
    page.get_by_label("No hints or odds").uncheck()
    expect(said).to_have_count(0)

    child = new_player().visit(link).roll(3, 4)
    assert child.tiles("open") == [1, 2, 3, 4, 5, 6]
    assert "7" not in child.game.inner_text()
    expect(child.button("Shut the best for me")).to_be_hidden()
    child.pick(2, 6)
    expect(child.message).to_contain_text("2 + 6")


def test_the_links_follow_the_ticks_after_leaving_and_coming_back(new_player, url):
    page = new_player().page
    page.goto(f"{url}teachers/")
    page.get_by_label("Don’t add the dice").uncheck()
    page.get_by_role("link", name="Rules of Take-aways").click()
    expect(page.get_by_role("heading", name="Take-aways")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_label("Don’t add the dice")).not_to_be_checked()
    carried = fields(page.get_by_role("link", name="Play Take-aways").get_attribute("href"))
    assert carried == {
        "tiles": "9",
        "style": "difference",
        "greying": "no",
        "hints": "no",
    }


def test_without_a_clipboard_the_link_is_shown_to_copy(new_player, url):
    teacher = new_player(script="delete Navigator.prototype.clipboard;")
    teacher.page.goto(f"{url}teachers/")
    teacher.button("Copy link to Times tables").click()
    field = teacher.page.get_by_label("The link")
    expect(field).to_be_focused()
    assert field.input_value().startswith(f"{url}?tiles=12&style=product&")


def test_a_qr_code_holds_the_link_as_it_is_ticked(new_player, url):
    teacher = new_player()
    page = teacher.page
    page.goto(f"{url}teachers/")
    page.get_by_label("No hints or odds").uncheck()
    link = page.get_by_role("link", name="Play Times tables").evaluate("link => link.href")
    teacher.button("Show QR code for Times tables").press("Enter")
    code = page.get_by_role("dialog", name="Times tables").get_by_role("img")
    expect(code).to_be_in_viewport(ratio=1)
    encode = """import { encode } from "uqr";
      console.log(JSON.stringify(encode(process.argv[1], { border: 4 }).data));"""
    command = ["node", "--input-type=module", "-e", encode, link]
    squares = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
    matches_the_library = """(picture, data) => {
      const isDark = (x, y) => picture.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
      return data.every((row, y) => row.every((dark, x) => dark === isDark(x, y)));
    }"""
    assert "hints" not in link
    assert code.evaluate(matches_the_library, squares)
    page.keyboard.press("Escape")
    expect(teacher.button("Show QR code for Times tables")).to_be_focused()
