"""Double taps, and keyboards of any layout."""

import pytest
from playwright.sync_api import expect


def tap_twice(player, name):
    """The second tap comes as soon as the first has been answered, with the page's clock held."""
    page, control = player.page, player.button(name)
    control.click(trial=True)
    place = control.bounding_box()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    for _ in range(2):
        page.mouse.click(place["x"] + place["width"] / 3, place["y"] + place["height"] / 2)
        player.stored()
        page.clock.run_for(150)
    page.clock.resume()
    return player.settled()


@pytest.fixture
def tapper(new_player, url):
    player = new_player()
    player.page.clock.install()
    return player.visit(url)


def test_double_taps_neither_roll_twice_nor_skip_a_result(tapper):
    tapper.choose("With friends here").load_dice(1, 1, 1, 1)
    assert tap_twice(tapper, "Roll two dice").stored()["record"]["log"] == "r11"
    assert tap_twice(tapper.pick(2), "Roll two dice").phase == "turn-over"
    assert tap_twice(tapper, "Next turn").phase == "roll"
    tapper.roll(1, 2).pick(1, 2).load_dice(1, 1)
    assert tap_twice(tapper, "Roll two dice").phase == "match-over"
    assert tap_twice(tapper, "Play again").phase == "roll"


@pytest.mark.full
def test_a_double_tap_enters_no_die_and_writes_no_second_score(tapper):
    tapper.choose("With a real box", options=["Use my own dice"])
    tapper.press("Die showing 1").press("Die showing 1").pick(2)
    tapper.press("Die showing 1").press("Die showing 1")
    expect(tap_twice(tapper, "Next turn").message).to_contain_text("Roll the dice for Player 2")

    tapper.open_way("With a real box").page.get_by_label("Length").select_option("5")
    tapper.page.get_by_role("radio", name="Score pad").check()
    tapper.press("Start").press("Start a new game")
    assert tap_twice(tapper, "Shut the box!").totals() == {"Player 1": "0", "Player 2": "–"}


def test_a_whole_match_by_keyboard(player):
    page = player.choose("With friends here").page
    player.load_dice(4, 5, 1, 1, 1, 1, 1, 1, 1, 1)

    def key(name, focused=None):
        page.keyboard.press(name)
        player.settled()
        if focused:
            expect(player.button(focused)).to_be_focused()
            expect(player.button(focused)).to_be_enabled()

    for name in ("Enter", "9", "r", "b"):
        key(name)
    key("Enter", focused="Next turn")
    key("n", focused="Roll two dice")
    key("Space")
    key("2")
    key("Enter", focused="Play again")
    expect(page.get_by_role("status")).to_contain_text("Player 1 wins with 34")

    key("Enter", focused="Roll two dice")
    page.get_by_role("link", name="Rules", exact=True).focus()
    key("r")
    assert player.phase == "roll"


@pytest.mark.full
def test_keys_work_straight_after_a_load_on_any_layout(new_player, url):
    player = new_player().visit(f"{url}?tiles=12")
    session = player.page.context.new_cdp_session(player.page)

    def key(key, code):
        session.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        return player.settled()

    player.load_dice(5, 6)
    assert key("к", "KeyR").dice == "5,6"  # Russian.
    key("-", "Digit6")  # AZERTY.
    assert key("(", "Digit5").tiles("picked") == [5, 6]
    assert key("ß", "Minus").tiles("picked") == [11]  # German.


@pytest.mark.full
def test_keys_enter_own_dice(player):
    keyboard = player.choose("On your own", options=["Use my own dice"]).page.keyboard
    for key in "45963":
        keyboard.press(key)
        player.settled()
    assert player.stored()["record"]["log"] == "r45 s9 r63"
