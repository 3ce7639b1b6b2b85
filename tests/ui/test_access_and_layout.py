import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.layout import faults_on, text_sizer
from tests.support.player import PERFECT_TURN, PHONE
from tests.support.rooms import with_house_rules
from tests.support.runs import in_the_full_run

STYLES = Path(__file__).parents[2] / "site_src/static/css"
SIDES = "all => all.map(each => each.getBoundingClientRect()).flatMap(at => [at.width, at.height])"


def test_a_choice_and_a_verdict_pass_axe(player):
    player.press("Show the odds").roll(1, 1).pick(2)
    assert violations(player.page) == []
    player.roll(1, 1).press("Share")
    assert violations(player.page) == []


@pytest.mark.parametrize(
    ("width", "height"),
    [
        (390, 720),
        *(in_the_full_run(*size) for size in [(320, 568), (390, 844), (844, 390), (568, 320)]),
        *(in_the_full_run(*size) for size in [(768, 1024), (1280, 720), (1920, 1080)]),
    ],
)
def test_the_game_fits_one_screen_and_holds_still(new_player, url, width, height):
    player = new_player(viewport={"width": width, "height": height}).visit(url)
    actions = player.page.locator(".main-actions")

    def check():
        player.page.evaluate("scrollTo(0, 0)")
        assert player.page.evaluate("document.documentElement.scrollWidth") == width
        assert min(player.page.locator("#rack button").evaluate_all(SIDES)) >= 43.5
        place = actions.bounding_box()
        assert place["y"] + place["height"] <= height
        return place

    check()
    player.press("Show the odds")
    first = check()
    for step in PERFECT_TURN[:-1]:
        player.play([step])
        assert check() == first
    player.play(PERFECT_TURN[-1:])
    check()
    player.choose("With friends here").set_up("Full house")
    first = check()
    player.score_43()
    assert check() == first


def test_the_box_fills_a_phone_and_leaves_room_for_the_best_choices(player):
    page = player.page
    assert page.locator("#box").bounding_box()["height"] >= 0.55 * PHONE["height"]
    assert player.button("Roll two dice").bounding_box()["y"] >= 0.75 * PHONE["height"]
    player.press("Show the odds").roll(4, 5)
    for width, height in [(844, 390), (720, 390), (390, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        rows = page.locator("#odds tbody tr").all()
        for part in (page.locator("#box"), player.button("Roll two dice"), *rows[:3]):
            expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".toolbar")).to_be_in_viewport(ratio=0.99)


def test_a_phones_navigation_is_rules_and_one_entry_for_the_rest(player):
    navigation = player.page.locator("#masthead").get_by_role("navigation")
    expect(navigation.get_by_role("link")).to_have_text(["Rules"])
    navigation.get_by_text("More").press("Enter")
    expect(navigation.get_by_role("link", name="Practice")).to_be_in_viewport(ratio=1)


def test_a_long_title_leaves_the_toolbar_on_the_screen(player):
    player.page.locator(".brand").evaluate("title => (title.textContent = 'The Red Lion’s Box')")
    expect(player.page.locator(".toolbar")).to_be_in_viewport(ratio=0.99)


@pytest.mark.full
def test_the_box_grows_to_fill_a_whiteboard(new_player, url):
    player = new_player(viewport={"width": 1920, "height": 1080}).visit(url)
    box = player.page.locator("#box")
    usual = box.bounding_box()
    assert usual["width"] > 1500
    player.press("Full screen")
    expect(player.button("Full screen")).to_have_attribute("aria-pressed", "true")
    expect(player.page.get_by_role("navigation")).to_be_hidden()
    assert box.bounding_box()["width"] > 1900
    assert box.bounding_box()["height"] > usual["height"]


@pytest.mark.full
@pytest.mark.parametrize("text_size", [16, 32])
def test_the_longest_scores_are_never_cut(new_player, url, text_size):
    rules = with_house_rules("tiles=12&scoring=digital&rounds=2")
    player = new_player(script=rules, viewport={"width": 320, "height": 640})
    text_sizer(player.page)(text_size)
    player.visit(url).press("Show the odds")
    for step in [
        lambda: player.choose("With friends here", names=["Ann", "Bo"]).roll(6, 6),
        lambda: player.pick(12).roll(1, 1).pick(2).roll(1, 1),
        lambda: player.press("Next turn").score_43().press("Next turn").score_43(),
        lambda: player.press("Next turn").roll(6, 6),
        lambda: player.pick(1, 11).roll(1, 1).pick(2).roll(1, 1).expect_phase("match-over"),
        lambda: expect(player.press("Review").page.locator("#review h3").first).to_be_visible(),
        lambda: player.press("Close").open_choices(),
    ]:
        step()
        assert faults_on(player.unfold().page) == []


def test_no_style_sheet_needs_a_newer_firefox_than_the_game_does():
    assert [sheet.name for sheet in STYLES.rglob("*.css") if ":has(" in sheet.read_text()] == []


def luminance(colour):
    """As WCAG defines it."""
    parts = [byte / 255 for byte in bytes.fromhex(colour)]
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_twelve_colours_stand_out_on_wood_and_in_the_dark():
    sheet = (STYLES / "base.css").read_text()
    colours = re.findall(r"--seat: #(\w{6})", sheet)
    assert len(set(colours)) == 12
    wood, dark_card = (re.findall(rf"--{name}: #(\w{{6}})", sheet)[-1] for name in ("wood", "card"))
    for colour in colours:
        assert (luminance(colour) + 0.05) / (luminance(wood) + 0.05) >= 3, colour
        assert (luminance(colour) + 0.05) / (luminance(dark_card) + 0.05) >= 4.5, colour


@pytest.mark.full
def test_dice_stay_white_in_a_browser_that_darkens_pages_by_force(player):
    session = player.page.context.new_cdp_session(player.page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    picture = player.page.locator("#dice .die").first.screenshot()
    share_that_is_light = """async bytes => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.width, image.height);
      return data.filter((value, at) => at % 4 === 0 && value > 200).length / (data.length / 4);
    }"""
    assert 0.4 < player.page.evaluate(share_that_is_light, list(picture)) < 0.8
