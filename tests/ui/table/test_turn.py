import pytest
from playwright.sync_api import expect

from tests.support.player import PERFECT_TURN


def test_picks_can_be_mended_until_the_next_roll(player):
    roll = player.button("Roll two dice")
    player.roll(4, 5).pick(4)
    expect(roll).to_be_disabled()
    expect(player.page.locator("#sum")).to_have_text("4 + …")
    player.pick(5)
    expect(roll).to_be_enabled()
    expect(player.page.locator("#target")).to_have_text("9")
    expect(player.page.locator("#sum")).to_have_text("4 + 5 = 9")
    expect(player.message).to_contain_text("change your mind")
    player.pick(5, 4)
    assert player.tiles("picked") == []
    player.pick(2, 8)
    expect(player.message).to_contain_text("2 + 8 is 10. You need 9.")
    player.pick(1).roll(1, 2)
    assert (player.tiles("shut"), player.dice) == ([1, 8], "1,2")

    expect(player.tile(2)).to_have_accessible_name("Tile 2, out of play")
    player.pick(2)
    expect(player.message).to_contain_text("needs 1 more to make 3")
    player.pick(3).roll(1, 2)
    expect(player.message).to_contain_text("No open tiles make 3. You scored 33.")
    assert (player.phase, player.dice) == ("match-over", "1,2")


def test_one_die_appears_exactly_when_allowed_and_a_shut_box_is_final(player):
    one = player.button("Roll one die")
    player.play(PERFECT_TURN[:2]).roll(3, 4).pick(3, 4)
    expect(one).to_be_hidden()
    player.pick(7)
    expect(one).to_be_visible()
    player.roll(6).pick(6).roll(4, 5).pick(4, 5)
    expect(player.message).not_to_contain_text("change your mind")  # The fifth move needs no tip.
    expect(player.page.locator("#need")).to_have_text("A roll of 6 shuts the box!")
    player.roll(3, 3).pick(1, 2, 3)
    expect(player.message).to_contain_text("You shut the box!")
    assert player.phase == "match-over"


@pytest.mark.full
def test_total_six_leaves_no_choice(player):
    player.set_up(options=["You must, at 6 or less"]).play(PERFECT_TURN[:4])
    expect(player.button("Roll one die")).to_be_hidden()
    player.roll(2, 2).pick(4)
    expect(player.button("Roll two dice")).to_be_hidden()
    assert player.roll(3).dice == "3"


def test_the_odds_and_the_best_move(player):
    player.press("Show the odds").roll(4, 5)
    rows = player.page.locator("#odds tbody tr")
    expect(rows).to_have_count(8)
    expect(rows.first).to_have_text("9★ 14.50%★ 7.36")
    rows.filter(has_text="1 and 8").locator("td").first.click()
    assert player.tiles("picked") == [1, 8]
    player.press("Shut the best for me")
    player.play([((4, 4), [8]), ((3, 4), [7]), ((5, 6), [5, 6])]).roll(1, 2)
    player.press("Shut the best for me")
    expect(player.message).to_contain_text("Shut 3:")
    expect(player.page.locator(".advised")).to_have_text("Roll one die")
    expect(rows.last).to_have_text("Two dice★ 24.23%3.65")


def test_taps_that_outrun_the_engine_are_kept(new_player, url):
    player = new_player().visit(f"{url}?tiles=10")
    player.roll(4, 5).pick(9).load_dice(2, 3)
    player.page.evaluate("""() => {
      for (const target of ["#roll-two", "#roll-two", "[data-number='2']", "[data-number='3']"]) {
        document.querySelector(target).click();
      }
    }""")
    assert (player.settled().dice, player.tiles("picked")) == ("2,3", [2, 3])


def test_tapping_the_dice_rolls_them_when_a_roll_is_due_and_with_no_modulo_bias(player):
    dice = player.page.locator("#dice")
    player.load_dice(253, 256, 252, 1, 6, 2)  # As bytes: 252 and 255, which must be drawn again.
    dice.click()
    dice.click()
    assert player.settled().dice == "6,1"
    player.pick(7)
    dice.click()
    assert (player.settled().dice, player.tiles("shut")) == ("6,2", [7])


def test_the_screen_stays_awake_only_during_a_match_and_asks_again_if_refused(new_player, url):
    locks = """window.held = 0;
    let tapped = false;
    addEventListener("click", () => (tapped = true), true);
    navigator.wakeLock.request = async () => {
      if (!tapped) throw new DOMException("As WebKit does", "NotAllowedError");
      held++;
      return { released: false, release: () => held-- };
    };"""
    player = new_player(script=locks).visit(url)
    assert player.page.evaluate("held") == 0
    assert player.roll(1, 1).page.evaluate("held") == 1
    assert player.reload().page.evaluate("held") == 0
    assert player.pick(2).page.evaluate("held") == 1
    assert player.roll(1, 1).page.evaluate("held") == 0
