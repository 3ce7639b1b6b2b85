"""The result card, sharing, and the review."""

import pytest
from playwright.sync_api import expect

from shutbox.formats.share import unpack
from tests.support.player import PERFECT_TURN

CLIPBOARD = ["clipboard-read", "clipboard-write"]
INSTALL_OFFER = """dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
  prompt: () => (window.prompted = true),
}))"""
SHARE_SHEET = "navigator.share = async (data) => (window.sent = data.text);"


def score_43_again(player):
    player.load_dice(1, 1, 1, 1)
    return player.tap_through(["roll-two"], first=["play-again"])


@pytest.mark.full
def test_a_run_of_solo_games_adds_up_and_each_invitation_comes_once(player):
    page, card = player.page, player.page.locator("#result")
    invitation = page.locator(".invite")
    player.score_43()
    expect(card.get_by_role("heading")).to_have_text("Perfectly played, rotten dice")
    expect(card.locator(".figure b")).to_have_text("43")
    expect(card).not_to_contain_text("best yet")
    slip = card.bounding_box()
    for part in ("#rack", "#dice .solid >> nth=0", "#target"):
        place = page.locator(part).bounding_box()
        assert place["y"] + place["height"] <= slip["y"] + 1, part

    player.press("Play again").play(PERFECT_TURN[:4]).roll(3, 4).pick(3, 4)
    player.roll(2).pick(2).roll(6)
    for line in ("You beat it!", "Better than 88% of", "Your best yet!"):
        expect(card).to_contain_text(line)
    expect(player.reload().page.locator("#result")).to_contain_text("Your best yet!")
    expect(card.locator(".recent .rounds > *")).to_have_text(["43", "1"])
    expect(invitation).to_have_count(0)

    player.press("Play again").play(PERFECT_TURN)
    expect(card).to_contain_text("Your first shut box!")
    expect(invitation).to_contain_text("a harder box")
    page.evaluate(INSTALL_OFFER)
    score_43_again(player)
    expect(invitation).to_contain_text("a new box every day")
    score_43_again(player)
    expect(card).not_to_contain_text("★")
    expect(invitation).to_have_count(0)
    score_43_again(player).press("Install")
    assert page.evaluate("prompted")
    expect(card.locator(".recent > *")).to_have_text(["Lately", "10434343"])
    score_43_again(player.reload())
    expect(invitation).to_have_count(0)


@pytest.mark.full
def test_a_laptop_copies_a_phone_sends_and_both_show_the_text(new_player, url):
    laptop = new_player(permissions=CLIPBOARD, script=SHARE_SHEET).visit(url)
    laptop.score_43().press("Share")
    expect(laptop.message).to_have_text("Copied: paste it to a friend.")
    shared = laptop.page.evaluate("navigator.clipboard.readText()")
    assert "43" in shared
    assert shared.splitlines()[-1].startswith(url)
    expect(laptop.page.get_by_label("Your result")).to_have_value(shared)
    expect(laptop.button("Send")).to_be_hidden()

    phone = new_player(script=SHARE_SHEET, is_mobile=True, has_touch=True).visit(url)
    phone.score_43().press("Share").press("Copy")
    assert phone.page.evaluate("sent") == shared
    field = phone.page.get_by_label("Your result")
    assert field.evaluate("each => each.selectionEnd - each.selectionStart") == len(shared)
    phone.press("Play again")
    expect(field).to_have_count(0)


def test_review_try_again_and_share(new_player, player):
    player.roll(4, 5).pick(2, 3, 4).roll(4, 4).press("Shut the best for me").roll(1, 1)
    review = player.press("Review").page.locator("#review")
    expect(review).to_contain_text("Final score: 28")
    expect(review.get_by_role("figure")).to_contain_text("The choices cost")
    expect(review.get_by_role("figure")).to_contain_text("average of 11.0")
    expect(review).to_contain_text("Best choices: 1 of 2 (50%). Made with help: 1.")
    review.get_by_role("button", name="Tile 9").click()
    expect(review.locator(".verdict")).to_have_attribute("data-right", "true")
    review.get_by_text("Roll by roll", exact=True).click()
    expect(review.get_by_role("table")).to_contain_text("What happened")
    review.get_by_text("Share this review").click()
    link = review.get_by_role("textbox").input_value()

    shared = unpack(link.partition("#review=")[2])
    assert (shared.id, shared.started) == ("shared", 0)

    reader = new_player().visit(link.partition("#")[0]).roll(6, 6)
    before = reader.stored()["record"]
    reader.page.goto(link)
    expect(reader.page.locator("#review")).to_contain_text("Final score: 28")
    reader.press("Close").page.goto(link[:-9])
    expect(reader.page.get_by_role("alert")).to_contain_text("Part of it is missing or changed")
    assert reader.press("Close").reload().stored()["record"] == before
