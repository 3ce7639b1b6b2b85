import html
import json
import re

import pytest
from playwright.sync_api import expect

from shutbox.web.study import practice
from tests.support.axe import violations
from tests.support.fixtures import FIXTURES
from tests.support.study import NARROW, assert_nothing_is_cut, numbers_on, settled, visit

NINE = "practice/?open=1,2,3,4,5,6,7,8,9&roll=4,5"
STORAGE = "shutbox:/pub/box/:"
KEY = f"{STORAGE}practice"


def storing(key, text):
    """A script for a device that already holds this."""
    return f"localStorage[{json.dumps(key)}] ??= {json.dumps(text)};"


def tap(user, *numbers):
    for number in numbers:
        user.page.locator(f'.tile[data-number="{number}"]').click()


def test_a_wrong_choice_shows_its_cost_the_best_and_every_choice(new_player, url):
    user = visit(new_player(), url + NINE)
    page = user.page
    expect(page.locator("#odds table")).to_have_count(0)
    tap(user, 2, 8)
    expect(page.locator(".verdict")).to_contain_text("2 + 8 is 10. You need 9.")
    tap(user, 1)
    expect(page.locator(".verdict")).to_contain_text("Not quite. That costs 6.01 points")
    expect(page.locator("#lesson")).to_contain_text("best to shut 9")
    expect(page.locator("#odds tbody tr")).to_have_count(8)
    expect(page.locator("#odds .yours")).to_contain_text("1 and 8")
    expect(page.locator("#odds dt:text-is('2, 3 and 4') + dd")).to_contain_text("30 rolls in 36")
    assert numbers_on(user, "[data-lit]") == [9]
    page.locator('.tile[data-number="9"]').click(force=True)
    expect(page.locator("#standing")).to_have_text("0 of 1 right. 1 mistake to retry.")
    expect(page.locator(".verdict")).to_contain_text("Not quite")
    page.get_by_role("link", name="Open this position in the advisor").click()
    expect(user.message).to_contain_text("With a roll of 9, shut 9")


def test_one_die_or_two_by_keyboard_and_on_to_the_next(new_player, url):
    user = visit(new_player(), f"{url}practice/?open=1,2,4&habit=dice")
    page = user.page
    user.button("Roll one die").press("Enter")
    expect(page.locator(".verdict")).to_contain_text("Yes!")
    expect(user.button("Next position")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{url}practice/?tiles=9&habit=dice")
    expect(page.locator("#question")).to_be_focused()
    expect(page.locator(".verdict")).to_have_text("One die or two?")
    assert numbers_on(user, '[data-state="open"]') != [1, 2, 4]
    user.button("Roll two dice").dblclick()
    user.button("Next position").dblclick(delay=60)
    expect(settled(user).page.locator("#standing")).to_contain_text("of 2 right")
    expect(page.locator(".verdict")).to_have_text("One die or two?")


def test_a_set_of_ten_outlasts_a_reload_and_has_an_ending(new_player, url):
    so_far = {"version": 1, "course": "tiles=9&habit=dice", "answers": ["dice"] + [""] * 7}
    script = storing(f"{STORAGE}practice-set", json.dumps(so_far))
    user = visit(new_player(script=script), f"{url}practice/?open=1,2,4&habit=dice")
    page, place = user.page, user.page.locator("#set-place")
    expect(place).to_have_text("9 of 10")
    user.button("Roll one die").click()
    page.reload()
    expect(settled(user).page.locator("#set-pips")).to_have_text("✗✓✓✓✓✓✓✓✓")
    expect(page).to_have_url(f"{url}practice/?tiles=9&habit=dice")  # Not the answered position.
    page.goto(f"{url}practice/?open=1,2,4&habit=dice")
    user.button("Roll two dice").click()
    user.button("See how you did").click()
    ending = page.get_by_role("region", name="8 out of 10")
    expect(ending).to_be_focused()
    page.reload()
    expect(ending).to_contain_text("one die can’t go above 6")
    expect(page.locator("#question")).to_be_hidden()
    assert violations(page) == []
    user.button("Another ten").click()
    expect(page.locator(".verdict")).to_have_text("One die or two?")
    expect(place).to_have_text("1 of 10")


@pytest.mark.full
def test_a_move_that_could_grow_waits_to_be_confirmed(new_player, url):
    user = visit(new_player(), f"{url}practice/?style=young&roll=3,4")
    tap(user, 3)
    expect(user.button("Next position")).to_be_hidden()
    user.button("Shut just the 3").click()
    expect(user.page.locator("#odds .yours th")).to_have_text("3 (yours)")


def test_a_stored_mistake_comes_back_and_is_put_right(new_player, url):
    stored = (FIXTURES / "practice-v1.json").read_text()
    user = visit(new_player(script=storing(KEY, stored)), f"{url}practice/")
    standing = user.page.locator("#standing")
    expect(user.page.locator("#lesson")).to_contain_text("caught you out in a game")
    tap(user, 3, 8)
    expect(standing).to_have_text("6 of 8 right. 1 mistake to retry.")
    user.page.reload()
    expect(standing).to_have_text("6 of 8 right. 1 mistake to retry.")
    user.button("Start afresh").click()
    user.button("Forget them").click()
    expect(standing).to_have_text("Can you find the best choice?")


def test_a_mistake_in_a_game_comes_back(player, url):
    player.roll(4, 5).pick(1, 8).roll(1, 1).pick(2).roll(1, 1)
    player.stored()
    # Time stands still, so that the first position waits for the search however slow it is.
    player.page.clock.install(time=0)
    player.page.clock.pause_at(1)
    visit(player, f"{url}practice/")
    expect(player.page.locator("#lesson")).to_contain_text("caught you out in a game")
    expect(player.page.locator("#standing")).to_have_text("1 mistake to retry.")
    tap(player, 9)
    expect(player.page.locator("#standing")).to_have_text("1 of 1 right.")
    expect(player.notices).to_be_empty()


def test_every_example_on_the_strategy_page_can_be_asked(dist):
    links = re.findall(r'practice/\?([^"]+)', (dist / "strategy/index.html").read_text())
    assert len(links) > 10
    for query in map(html.unescape, links):
        course = practice.read(query, "tiles=12&style=thai")
        asked = practice.ask(course["chosen"], "", {}, [], 0, course["linked"])
        assert (course["warning"], asked["warning"]) == ("", ""), query
        assert asked["question"]["spot"] == course["linked"]
        assert course["basis"].startswith("Standard rules")


@pytest.mark.full
def test_it_starts_on_the_rules_last_played_and_takes_others(new_player, url):
    settings = storing(f"{STORAGE}settings", '{"version":1,"rules":"tiles=12&rounds=5"}')
    user = visit(new_player(script=settings), f"{url}practice/")
    page = user.page
    expect(page.locator(".tile")).to_have_count(12)
    page.get_by_text("Change the rules").click()
    page.get_by_role("combobox", name="Tiles", exact=True).select_option("9")
    page.get_by_label("Work on").select_option("big-tile")
    expect(page).to_have_url(f"{url}practice/?tiles=9&habit=big-tile")
    page.reload()
    expect(settled(user).page.locator(".tile")).to_have_count(9)
    expect(page.get_by_label("Work on")).to_have_value("big-tile")
    visit(user, f"{url}practice/?start=7")
    expect(page.locator("#lesson")).to_contain_text("never leave a choice")


@pytest.mark.parametrize("text", ['{"version":1,"mistakes":7}', '{"vers'])
@pytest.mark.full
def test_an_older_notebook_that_cannot_be_read_stops_nothing(new_player, url, text):
    user = visit(new_player(script=storing(KEY, text)), url + NINE)
    tap(user, 9)
    expect(user.page.locator("#standing")).to_contain_text("1 of 1")


@pytest.mark.full
def test_it_goes_on_when_storage_is_full(new_player, url):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') };"
    user = visit(new_player(script=full), url + NINE)
    tap(user, 1, 8)
    expect(user.page.locator("#standing")).to_contain_text("1 mistake")
    user.button("Next position").click()
    expect(settled(user).page.locator("#standing")).to_contain_text("1 mistake")


@pytest.mark.full
def test_it_passes_axe_and_fits_a_narrow_phone(new_player, url):
    address = f"{url}practice/?tiles=12&scoring=digital&roll=6,6"
    user = visit(new_player(viewport=NARROW), address)
    user.page.get_by_text("Change the rules").click()
    tap(user, 1, 11)
    expect(user.button("Next position")).to_be_in_viewport(ratio=0.9)
    assert violations(user.page) == []
    assert_nothing_is_cut(user.page)
