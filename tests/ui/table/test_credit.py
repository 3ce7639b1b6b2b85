"""What the card says of luck and skill, and what it gives a player to chase."""

import pytest
from playwright.sync_api import expect

from tests.support import native
from tests.support.axe import violations
from tests.support.player import PERFECT_TURN
from tests.support.rooms import with_house_rules


def blunder(player):
    return player.roll(4, 5).pick(1, 8).roll(1, 1).pick(2).roll(1, 1)


def test_perfect_play_is_credited_before_python_and_a_slip_waits_for_it(new_player, url):
    player = new_player(script=native.HOLD)
    card = player.page.locator("#result")
    player.page.goto(url)
    player.score_43()
    expect(card.get_by_role("heading")).to_have_text("Perfectly played, rotten dice")
    blunder(player.press("Play again"))
    expect(card.locator(".figure b")).to_have_text("34")
    expect(card).not_to_contain_text("Perfectly")
    player.page.evaluate("releaseEngine()")
    expect(card).to_contain_text("One choice cost you about 6 points")


def test_try_it_again_leads_to_the_costliest_choice(player):
    review = blunder(player).page.locator("#review")
    expect(player.button("Try it again")).to_be_visible()
    assert violations(player.page) == []
    player.button("Try it again").press("Enter")
    expect(review.locator(".puzzle :focus")).to_be_in_viewport()
    review.get_by_role("button", name="Tile 9").click()
    expect(review.locator(".verdict")).to_have_attribute("data-right", "true")
    expect(player.press("Close").button("Try it again")).to_be_focused()


def test_bad_luck_never_ends_a_run_and_a_mistake_does(player):
    chase = player.page.locator("#result .chase")
    player.play(PERFECT_TURN[:1]).roll(1, 1).pick(2).roll(1, 1)
    expect(chase).to_have_text("1 turn with no mistake")
    player.press("Play again").play(PERFECT_TURN[:1]).roll(1, 1).pick(2).roll(1, 1)
    expect(chase).to_have_text("2 turns in a row with no mistake")
    blunder(player.press("Play again")).recorded()
    expect(player.button("Try it again")).to_be_visible()
    expect(player.page.locator("#result")).not_to_contain_text("no mistake")


def test_a_first_shut_box_suggests_the_next_box_and_a_second_does_not(player):
    invitation, chase = player.page.locator(".invite"), player.page.locator("#result .chase")
    player.play(PERFECT_TURN)
    expect(invitation).to_contain_text("Next up: Full house")
    expect(chase).to_contain_text("1 box shut")
    player.press("Try it")
    expect(player.page.locator("#rack button")).to_have_count(12)
    expect(player.button("Roll two dice")).to_be_focused()
    player.choose("On your own").play(PERFECT_TURN)
    expect(chase).to_contain_text("2 boxes shut")
    expect(invitation).to_have_count(0)


@pytest.mark.full
def test_the_computer_hurries_a_decided_turn_and_the_card_keeps_the_record(new_player, url):
    player = new_player(script=with_house_rules("tiles=9&shut_wins=no")).visit(url)
    chase = player.page.locator("#result .chase")
    player.choose("Against the computer", rounds=2).score_43().load_dice(4, 5, 4, 4, 3, 4, *[6] * 8)
    player.press("Next turn").press("Skip").expect_phase("turn-over")
    player.press("Next turn").page.evaluate("nextDice.length = 0")
    # Only a timer with no wait runs from here on, so a turn at the usual pace would never end.
    player.page.evaluate("""() => {
      const genuine = setTimeout;
      window.setTimeout = (run, wait) => genuine(run, wait >= 800 ? 1e9 : wait);
    }""")
    player.score_43().press("Next turn").expect_phase("match-over")
    expect(chase).to_contain_text("Against it, you have won 0 and lost 1")
