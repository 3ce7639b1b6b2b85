import pytest
from playwright.sync_api import expect

from tests.support import native
from tests.support.axe import violations
from tests.support.study import NARROW, assert_nothing_is_cut, numbers_on, settled, visit


def tap_dice(user, *faces):
    for face in faces:
        user.button(f"Die showing {face}").click()


def test_the_advisor(new_player, url):
    user = new_player()
    page = user.page
    page.goto(f"{url}advisor/?open=4,+2,1,5&roll=5")
    expect(user.message).to_have_text("With a roll of 5, shut 5. Then roll one die.")
    expect(page.locator("#odds tbody tr")).to_have_count(4)
    user.button("Shut 5").click()
    expect(page).to_have_url(f"{url}advisor/?open=1,2,4")
    tap_dice(user, 4, 3)
    expect(page).to_have_url(f"{url}advisor/?open=1,2,4&roll=3,4")
    page.get_by_label("What a roll shuts").select_option("thai")
    expect(user.message).to_contain_text("With a roll of 3 and 4, shut 4")
    page.get_by_label("Roll", exact=True).fill("3,9")
    expect(user.message).to_contain_text("“3,9” can’t be used. The rules call for two dice")
    user.tile(4).click()
    expect(page).to_have_url(f"{url}advisor/?open=1,2&style=thai")

    page.goto(f"{url}advisor/?open=1,14")
    expect(user.message).to_contain_text("no tile 14")
    expect(page).to_have_url(f"{url}advisor/?open=1,14")
    user.tile(9).click()
    expect(page).to_have_url(f"{url}advisor/?open=1,2,3,4,5,6,7,8")


def test_it_follows_the_house_rules(player, url):
    user = visit(player.set_up("Full house", keep=True).recorded(), f"{url}advisor/")
    expect(user.page.locator("#rack .tile")).to_have_count(12)


def test_it_lights_the_dice_and_the_best_tiles_through_a_turn(new_player, url):
    user = visit(new_player(), f"{url}advisor/")
    lit_dice = user.page.locator('#pad [aria-pressed="true"]')
    tap_dice(user, 3)
    expect(user.message).to_contain_text("other die")
    expect(lit_dice).to_have_count(1)
    user.page.get_by_label("Roll", exact=True).fill("3")
    user.page.get_by_label("Roll", exact=True).fill("")
    expect(lit_dice).to_have_count(0)
    tap_dice(user, 4, 6)
    expect(user.message).to_contain_text("With a roll of 10, shut 1 and 9")
    assert numbers_on(user, "[data-lit]") == [1, 9]
    assert lit_dice.evaluate_all("all => all.map((die) => die.dataset.face)") == ["4", "6"]
    user.button("Shut the best for me").dblclick()
    expect(user.page).to_have_url(f"{url}advisor/?open=2,3,4,5,6,7,8")
    assert numbers_on(user, "[data-lit]") == []
    expect(lit_dice).to_have_count(0)


@pytest.mark.full
def test_a_lone_die_waits_to_be_called_the_whole_roll(new_player, url):
    user = visit(new_player(), f"{url}advisor/?open=1,2,4")
    tap_dice(user, 3)
    user.button("I rolled just one die").dblclick(delay=60)
    expect(user.message).to_contain_text("With a roll of 3, shut 1 and 2")
    assert settled(user).tiles("open") == [1, 2, 4]


def test_the_box_can_be_set_while_the_engine_loads(new_player, url):
    user = new_player(script=native.HOLD)
    user.page.goto(f"{url}advisor/?open=1,2,4,8&tiles=10")
    expect(user.tile(10)).to_have_attribute("data-state", "shut")
    assert user.tiles("open") == [1, 2, 4, 8]
    user.tile(8).click()
    tap_dice(user, 3, 4)
    assert user.tiles("open") == [1, 2, 4]
    user.page.evaluate("releaseEngine()")
    expect(user.page).to_have_url(f"{url}advisor/?open=1,2,4&roll=3,4&tiles=10")


@pytest.mark.full
def test_a_forced_setting_is_lifted_even_after_a_reload(new_player, url):
    user = visit(new_player(), f"{url}advisor/?open=1,2&amp;style=thai.")
    one_die = user.page.get_by_label("Rolling one die")
    expect(one_die).to_be_disabled()
    expect(one_die).to_have_value("never")
    user.page.reload()
    user.page.get_by_label("What a roll shuts").select_option("classic")
    expect(one_die).to_have_value("high-down")
    expect(user.message).to_contain_text("Roll one die")


@pytest.mark.full
def test_it_passes_axe_and_fits_a_narrow_phone(new_player, url):
    user = visit(new_player(viewport=NARROW), f"{url}advisor/?open=1,2,4,5&roll=5")
    expect(user.message).to_contain_text("shut 5")
    assert violations(user.page) == []
    visit(user, f"{url}advisor/?tiles=12&scoring=digital&roll=6,6")
    assert_nothing_is_cut(user.page)
