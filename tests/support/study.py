"""What the browser tests of the advisor and of practice share."""

from playwright.sync_api import expect

NARROW = {"width": 320, "height": 640}

_CUT_OFF = """() => [...document.querySelectorAll("main :is(td, th, button, h1, p, .target)")]
  .filter((each) => each.checkVisibility() && !each.matches(".tile, .pad *, .unstarted"))
  .filter((each) => getComputedStyle(each).clipPath !== "inset(50%)") // Only for screen readers.
  .filter((each) => each.scrollWidth > each.clientWidth + 1
    || each.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((each) => each.textContent)"""


def settled(user):
    study = user.page.locator(".study")
    expect(study).to_have_attribute("data-engine", "ready")
    expect(study).not_to_have_attribute("data-busy", "")
    return user


def visit(user, address):
    user.page.goto(address)
    return settled(user)


def numbers_on(user, selector):
    tiles = user.page.locator(f".tile{selector}")
    return tiles.evaluate_all("tiles => tiles.map((tile) => Number(tile.dataset.number))")


def assert_nothing_is_cut(page):
    """At the usual text size, and at twice that."""
    for size in (16, 32):
        page.evaluate("size => document.documentElement.style.fontSize = `${size}px`", size)
        cut = page.evaluate(_CUT_OFF)
        assert cut == [], (size, cut)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
