"""Playing on a real box: with own dice, or with the score pad."""

import pytest
from playwright.sync_api import expect

from tests.support import native
from tests.support.history_panel import HistoryPanel
from tests.support.rooms import with_house_rules

OWN_DICE = ["Use my own dice"]


def tap(player, *faces):
    for face in faces:
        player.press(f"Die showing {face}")
    return player


def write(player, score):
    player.page.locator("#pad-score").fill(score)
    turn = player.message.text_content()
    player.press("Next")
    expect(player.message).not_to_have_text(turn)
    return player.settled()


def test_own_dice(player):
    # A pause in an earlier match must not hold up this one.
    player.choose("Against the computer").score_43().press("Next turn").press("Pause")
    player.open_way("Against the computer").page.get_by_role("radio", name=OWN_DICE[0]).check()
    player.press("Start").press("Start a new game")
    tap(player, 4, 5).pick(9)
    tap(player, 6, 6).press("Take back")
    expect(player.message).to_have_text("The roll of 6 and 6 is taken back.")
    assert (player.dice, player.tiles("picked")) == ("4,5", [9])
    tap(player, 4, 4).pick(8)
    tap(player, 3, 4).pick(7)
    tap(player, 1).press("Just the one die").pick(1)
    tap(player, 1, 1).pick(2)
    tap(player, 1, 1).press("Next turn")
    expect(player.message).to_contain_text("Roll two dice for the computer")
    tap(player, 4, 5)
    expect(player.tile(9)).to_have_attribute("data-state", "picked")
    assert player.stored()["record"]["log"] == "r45 s9 r44 s8 r34 s7 r1 s1 r11 s2 r11 r45"


@pytest.mark.full
def test_take_back_removes_the_roll_that_let_the_computer_shut_the_box(new_player, url):
    player = new_player(script=with_house_rules("start=7")).visit(url)
    player.choose("Against the computer", options=OWN_DICE, rounds=1)
    tap(player, 1, 1).press("Next turn")
    tap(player, 3, 4).expect_phase("match-over")
    assert player.press("Take back").stored()["record"]["log"] == "r11"


@pytest.mark.full
def test_the_score_pad_keeps_a_tournament(player):
    page = player.page
    player.set_up("Tournament", keep=True).choose("With a real box", names=["Ann", "Bo"])
    player.press("Next")
    expect(player.message).to_contain_text("Tap the tiles left standing")
    player.pick(3, 9, 7, 9)
    expect(page.locator("#pad-score")).to_have_value("10")
    player.reload()
    expect(page.locator("#pad-score")).to_have_value("10")
    player.press("Next")
    expect(page.locator("#title")).to_have_text("Bo’s turn")
    write(player, "46")
    expect(player.message).to_contain_text("No tiles on this box score 46")
    write(player, " \uff13\uff10 ")
    write(player, "20")
    expect(page.locator("#need")).to_have_text("Bo needs 14 or less to stay in.")

    page.get_by_role("button", name="Correct 30 (Bo, ").click()
    page.get_by_label("Score (Bo · ").fill("3")
    player.press("Correct it")
    expect(page.locator("#need")).to_contain_text("41 or less")
    assert player.reload().totals() == {"Ann": "30", "Bo": "3"}
    write(player.press("Shut the box!"), "15")
    write(player, "1").expect_phase("match-over")
    expect(page.locator("#result li")).to_have_text(["Bo4", "Ann45"])
    HistoryPanel(player).open().expect_matches("Bo wins!")


@pytest.mark.full
def test_a_correction_that_would_drop_later_scores_asks_first(player):
    player.set_up("Tournament", keep=True).choose("With a real box", names=["Ann", "Bo"])
    for score in ("1", "2", "3"):
        write(player, score)
    player.page.get_by_role("button", name="Correct 2 (Bo, ").click()
    player.page.get_by_label("Score (Bo · ").fill("45")
    player.press("Correct it")
    expect(player.page.locator("#confirm")).to_contain_text("1 later score")
    player.press("Correct it anyway").expect_phase("match-over")
    assert player.totals() == {"Ann": "1", "Bo": "45"}


def test_take_back_on_the_pad_takes_one_thing_and_says_what(player):
    field = player.page.locator("#pad-score")
    player.choose("With a real box", names=["Ann", "Bo", "Cy"])
    write(write(player, "12"), "3").pick(1, 2)
    expect(field).to_have_value("3")
    player.press("Take back")
    expect(field).to_have_value("")
    assert player.totals() == {"Ann": "12", "Bo": "3", "Cy": "–"}
    player.button("Take back").dblclick()
    expect(player.message).to_have_text("Bo’s score of 3 is taken back.")
    assert player.stored()["record"]["log"] == "p12"


@pytest.mark.full
def test_what_was_entered_for_one_turn_never_stays_for_another(new_player, player, url):
    field = player.page.locator("#pad-score")
    player.choose("With a real box", rounds=2)
    other = new_player(beside=player).visit(url)
    field.fill("7")
    write(other, "12")
    expect(field).to_have_value("")
    player.pick(4, 5)
    expect(field).to_have_value("9")
    player.press("New game").press("With a real box").press("Start").press("Start a new game")
    expect(field).to_have_value("")


@pytest.mark.full
def test_the_tip_stops_after_three_moves_with_own_dice_too(player):
    player.choose("On your own", options=OWN_DICE)
    said = []
    for faces, tile in [((4, 5), 9), ((4, 4), 8), ((3, 4), 7), ((3, 3), 6)]:
        said.append(tap(player, *faces).pick(tile).message.text_content() != f"{tile} down.")
    assert said == [True, True, True, False]


def test_a_typed_score_outlasts_a_reload_and_waits_in_view_for_python(player):
    page, field = player.page, player.page.locator("#pad-score")
    player.choose("With a real box", names=["Ann", "Bo"]).stored()
    field.fill("12")
    page.add_init_script(native.HOLD)
    page.reload()
    expect(field).to_have_value("12")
    player.button("Next").click()
    expect(player.message).to_contain_text("will be written down as soon as")
    expect(field).not_to_be_editable()
    page.evaluate("releaseEngine()")
    expect(field).to_have_value("")
    assert write(player, "7").totals() == {"Ann": "12", "Bo": "7"}
