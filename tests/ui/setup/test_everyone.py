"""A blind player, a child who cannot read, and a full pub."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.layout import faults_on
from tests.support.player import PERFECT_TURN
from tests.support.runs import in_the_full_run

# Keeps all that the status region says, as a screen reader would hear it.
SCREEN_READER = """() => {
  const region = document.querySelector("[role=status]");
  window.heard = [];
  const hear = (changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    heard.push(added.map((node) => node.textContent.trim()).join(" ").trim());
  };
  new MutationObserver(hear).observe(region, { childList: true, subtree: true });
}"""
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
  getVoices: () => [{ name: "Bells", lang: "en-US" }, { name: "Android’s", lang: "pt_BR" }],
  speak: ({ text, lang, voice }) => spoken.push([text, voice?.name ?? `default for ${lang}`]),
  cancel() {},
})});
"""


def test_what_a_blind_player_hears_over_a_whole_match(player):
    page = player.choose("With friends here", names=["Ann", "Bo"]).page
    expect(page.get_by_role("status")).to_have_count(1)
    page.evaluate(SCREEN_READER)
    player.load_dice(1, 1, 1, 1, 4, 5, 1, 1, 1, 1)
    for key in "r2rnr9rpps2r":
        page.keyboard.press(key)
        player.settled().stored()
    heard = [words for words in page.evaluate("heard") if words]
    position = "Bo rolled 1 and 1. Shut tiles that make 2. Still open: 1, 2, 3, 4, 5, 6, 7 and 8."
    expected = [
        "Ann rolled 1 and 1. Shut tiles that make 2. Still open: 1, 2, 3, 4, 5, 6, 7, 8 and 9.",
        "2 down. Roll again, or tap a tile to change your mind.",
        "Ann rolled 1 and 1. No open tiles make 2. Ann scored 43. Bo is next.",
        "Bo’s turn. Roll the dice. Ann has 43.",
        "Bo rolled 4 and 5. Shut tiles that make 9. Still open: 1, 2, 3, 4, 5, 6, 7, 8 and 9.",
        "9 down. Roll again, or tap a tile to change your mind.",
        position,
        f"{position} Bo has done enough to win!",
        f"{position} Bo has done enough to win!",
        "Ann has 43.",
        "2 down. Roll again, or tap a tile to change your mind.",
        "Bo rolled 1 and 1. No open tiles make 2. Bo scored 34. Bo wins with 34.",
        "Ann has 43. Bo has 34.",
    ]
    assert " ".join(heard) == " ".join(expected)


def test_a_child_plays_by_pictures_and_a_grown_up_can_ask_for_more(new_player, url):
    player = new_player(script=VOICES).visit(url).press("Show the odds")
    page = player.choose("For children", names=["Tam", "Kit"]).page
    expect(player.tile(5).locator(".die")).to_have_attribute("data-face", "5")
    expect(player.button("Roll two dice").locator(".die")).to_have_count(2)
    first_picture = page.locator("#whose-turn").text_content()
    for part in ("#odds", "#show-odds", "#today"):
        expect(page.locator(part)).to_be_hidden()

    player.press("Read aloud").roll(1, 1).pick(2)
    assert page.evaluate("spoken") == [
        ["Roll the dice.", "default for en"],
        ["Dice: 1 and 1. Shut tiles that make 2.", "default for en"],
    ]
    player.roll(1, 1).press("Next turn")
    expect(page.locator("#whose-turn")).not_to_have_text(first_picture)
    assert violations(page) == []

    player.play([((6, 5), [5, 6]), ((4, 6), [1, 2, 3, 4])]).expect_phase("match-over")
    spoken = " ".join(text for text, _ in page.evaluate("spoken"))
    assert ("Tam" in spoken, "Kit" in spoken, "the box is shut" in spoken) == (False, False, True)
    grown_ups_only = [player.button("Review"), player.button("Share"), page.locator("#today")]
    for part in grown_ups_only:
        expect(part).to_be_hidden()
    player.press("Grown-ups")
    for part in grown_ups_only:
        expect(part).to_be_visible()


@pytest.mark.parametrize(("code", "has_a_voice"), [("pt-BR", True), in_the_full_run("pl", False)])
def test_reading_aloud_is_offered_where_the_language_has_a_voice(
    new_player, host, url, code, has_a_voice
):
    host.alter("/index.html", lambda page: page.replace('lang="en"', f'lang="{code}"', 1))
    player = new_player(script=VOICES).visit(url).choose("For children")
    expect(player.button("Grown-ups")).to_be_visible()
    expect(player.button("Read aloud")).to_be_visible(visible=has_a_voice)
    if has_a_voice:
        player.press("Read aloud")
        assert player.page.evaluate("spoken") == [["Roll the dice.", f"default for {code}"]]


@pytest.mark.full
def test_twenty_on_the_pad_are_all_in_view_on_a_phone_and_a_television(player):
    names = [f"Regular {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    page = player.choose("With a real box", names=names).pick(3).press("Next").page
    for width, height in [(390, 844), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        for part in (page.locator("#box"), player.button("Next")):
            expect(part).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#seats li")).to_have_count(20)
        assert faults_on(page) == []


def test_a_long_pick_says_the_roll_once_and_p_tells_lowered_tiles_apart(player):
    page = player.roll(4, 6).page
    page.evaluate(SCREEN_READER)
    player.pick(1).pick(2).pick(3)
    heard = " ".join(page.evaluate("heard"))
    assert ("So far: 1 + 2 + 3." in heard, "rolled" in heard) == (True, False)
    page.keyboard.press("p")
    expect(page.get_by_role("status")).to_contain_text("Down: 1, 2, 3. Still open: 4, 5, 6, 7")


@pytest.mark.full
def test_the_status_says_the_round_the_choice_of_dice_and_the_losers_total(player):
    status = player.page.get_by_role("status")
    player.choose("With friends here", names=["Ann", "Bo"], rounds=2).score_43().press("Next turn")
    expect(status).to_contain_text("Round 1 of 2.")
    expect(player.page.locator("#game")).not_to_contain_text("playing on after a shut box")
    player.play(PERFECT_TURN[:3])
    expect(status).to_contain_text("You may roll one die or two.")
    player.tap_through(["roll-two", "roll-one", "next-turn"]).expect_phase("match-over")
    for total in player.totals().values():
        expect(status).to_contain_text(total)


@pytest.mark.full
def test_a_child_with_no_picture_never_gets_their_sisters(player):
    whose_turn = player.choose("For children", names=["Tam", "Kit"]).page.locator("#whose-turn")
    player.roll(1, 1).pick(2).roll(1, 1).press("Next turn")
    kits_default = whose_turn.text_content()
    player.open_way("For children").press("Edit Tam").unfold()
    player.page.locator("#form-dialog label", has_text=kits_default).click()
    player.press("Save").press("Close").stored()
    expect(whose_turn).not_to_have_text(kits_default)
