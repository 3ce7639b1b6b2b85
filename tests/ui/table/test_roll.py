"""The roll in motion, and its sound."""

from playwright.sync_api import expect

from tests.support.player import PERFECT_TURN

# Nothing moves until the test lets it, so the dice hang in the air for as long as it likes.
HELD_ANIMATIONS = """
window.animated = new Set();
const { animate } = Element.prototype;
Element.prototype.animate = function (frames, timing) {
  for (const frame of frames) for (const name in frame) animated.add(name);
  const animation = animate.call(this, frames, timing);
  animation.pause();
  return animation;
};
"""
FINISH = "document.getAnimations().forEach(each => each.finish())"
LISTENER = """
window.knocks = window.buzzes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  knocks++;
  window.audio = this.context;
  start.call(this, when);
};
navigator.vibrate = () => buzzes++;
"""


def throw(player, *faces):
    player.load_dice(*faces)
    player.button("Roll two dice").click()
    expect(player.page.locator("#dice .solid").first).to_have_attribute("data-shows", str(faces[0]))
    return player


def test_a_roll_tells_nothing_until_it_lands_and_a_tap_lands_it(new_player, url):
    player = new_player(script=HELD_ANIMATIONS, reduced_motion="no-preference").visit(url)
    page = throw(player, 1, 2).page
    expect(player.game).to_have_attribute("data-busy", "")
    expect(page.get_by_role("status")).to_have_text("")
    expect(page.locator("#target")).to_have_text("")
    expect(page.locator("[data-out]")).to_have_count(0)
    faces = page.locator("#dice .cube").first.locator(".die")
    shown = faces.evaluate_all("all => all.map(each => Number(each.dataset.face))")
    assert shown == [1, 6, 2, 5, 3, 4]
    page.evaluate(FINISH)
    expect(page.locator("#target")).to_have_text("3")
    expect(page.locator("[data-out]")).to_have_count(6)

    # A tap on a tile lands the dice and lowers it. A tap on Roll only lands them.
    throw(player.pick(3), 4, 5)
    assert player.tiles("shut") == [3]
    assert (player.pick(9).dice, player.tiles("picked")) == ("4,5", [9])
    throw(player, 1, 1).press("Roll two dice")
    expect(player.message).not_to_contain_text("Then roll")

    throw(player.pick(2), 1, 1)
    expect(player.game).to_have_attribute("data-busy", "")
    expect(page.locator("#result")).to_be_hidden()
    assert player.press("Roll two dice").phase == "match-over"
    assert set(page.evaluate("[...animated]")) == {"transform", "opacity", "offset", "easing"}


def test_a_shut_box_has_confetti_only_where_motion_is_wanted(new_player, url):
    player = new_player(script=HELD_ANIMATIONS).visit(url).play(PERFECT_TURN[:4]).roll(4, 6)
    assert player.page.evaluate("animated.size + document.getAnimations().length") == 0
    player.pick(1, 2, 3).page.emulate_media(reduced_motion="no-preference")
    assert player.pick(4).page.locator(".confetti").count() > 0


def test_sound_plays_once_chosen_and_outlives_a_closed_context(new_player, url):
    player = new_player(script=LISTENER).visit(url).roll(4, 5).pick(9)
    page = player.page
    assert page.evaluate("[knocks, buzzes]") == [0, 0]
    player.press("Sound")
    page.wait_for_function("() => knocks > 0 && buzzes > 0")
    page.evaluate("audio.close().then(() => (knocks = 0))")
    player.roll(4, 4)
    assert page.evaluate("knocks > 0 && audio.state !== 'closed'")
    expect(player.reload().button("Sound")).to_have_attribute("aria-pressed", "true")
