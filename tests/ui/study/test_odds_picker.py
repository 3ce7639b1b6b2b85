"""Picking rules on the odds page."""

import re

import pytest
from playwright.sync_api import expect

from shutbox import Rules, solve
from tests.support import native
from tests.support.axe import violations
from tests.support.layout import faults_on, text_sizer


class Picker:
    def __init__(self, player, url):
        self.player, self.page = player, player.page
        self.page.goto(f"{url}odds/")
        self.page.get_by_text("More rules").click()
        self.figures = self.page.locator("#picker-figures strong")
        self.message = self.page.locator("#picker-message")
        self.play = self.page.get_by_role("link", name="Play with these rules")

    def menu(self, field):
        return self.page.locator(f"#pick-{field}")

    def pick(self, **values):
        for field, value in values.items():
            self.menu(field).select_option(str(value))
        return self

    def expect_odds_of(self, **rules):
        expect(self.figures.first).to_be_visible()
        shut, score = (solve(Rules(**rules), goal).odds() for goal in ("shut", "score"))
        expect(self.figures).to_have_text(
            [f"{float(shut.shut_chance):.2%}", f"{float(score.mean_score):,.2f}"]
        )


@pytest.fixture
def picker(new_player, url):
    return Picker(new_player(), url)


def test_a_likely_mix_needs_no_python_and_can_be_played(new_player, url, host):
    picker = Picker(new_player(pyodide=True), url)
    picker.expect_odds_of()
    picker.pick(tiles=10, one_die="last-one").expect_odds_of(tiles=10, one_die="last-one")
    picker.pick(tiles=9, one_die="always")
    expect(picker.page.locator("#picker-answer")).to_contain_text("It can never be shut")
    assert picker.page.workers == []
    assert not [path for path, _ in host.requests if path.endswith((".wasm", ".bin"))]


@pytest.mark.full
def test_the_choices_reach_the_game_and_are_there_on_coming_back(picker):
    picker.pick(tiles=10, one_die="never").play.click()
    assert picker.player.ready().tiles("open") == [*range(1, 11)]
    picker.page.go_back()
    picker.expect_odds_of(tiles=10, one_die="never")
    picker.page.get_by_role("link", name="pick your rules above").click()
    picker.page.reload()
    expect(picker.menu("one_die")).to_have_value("never")


def test_a_rule_that_is_overridden_says_why_and_comes_back(picker):
    picker.pick(one_die="total-six", style="thai").expect_odds_of(style="thai")
    expect(picker.menu("one_die")).to_be_disabled()
    expect(picker.menu("one_die")).to_have_accessible_description(
        "Thai style always uses two dice, and shuts one tile."
    )
    picker.pick(rows=2)
    expect(picker.figures.last).to_have_text("19.43")
    picker.page.reload()
    expect(picker.menu("rows")).to_be_visible()
    picker.pick(rows=1, style="classic").expect_odds_of(one_die="total-six")


def test_a_rare_mix_asks_first_and_never_shows_another_mixs_odds(new_player, url):
    picker = Picker(new_player(script=native.HOLD), url).pick(tiles=10, unlucky=7)
    expect(picker.message).to_contain_text("a download")
    expect(picker.figures.first).to_be_hidden()
    expect(picker.play).to_be_hidden()
    picker.page.locator("article > :not(#picker, h1)").evaluate_all(
        "rest => rest.forEach(each => each.remove())"
    )
    assert violations(picker.page) == []
    picker.player.button("Work it out").press("Enter")
    expect(picker.page.locator("#picker-answer")).to_be_focused()
    expect(picker.message).to_have_text("Getting ready…")
    picker.pick(unlucky="none").expect_odds_of(tiles=10)
    picker.pick(first_tile=2)
    picker.page.evaluate("releaseEngine()")
    picker.expect_odds_of(tiles=10, first_tile=2)
    picker.pick(tiles=6, unlucky=7).expect_odds_of(tiles=6, first_tile=2, unlucky=7)


@pytest.mark.full
def test_rules_that_clash_are_refused_with_the_reason(picker):
    picker.pick(start="4,5,6,7,8,9", first_tile=2)
    picker.player.button("Work it out").click()
    expect(picker.message).to_contain_text("Those rules don’t go together. The 2 must go first")
    expect(picker.play).to_be_hidden()
    picker.pick(first_tile="any").expect_odds_of(start=range(4, 10))


@pytest.mark.full
def test_the_longest_answer_fits_and_follows_the_reader_down_the_list(picker):
    picker.pick(tiles=12, scoring="digital").menu("unlucky").focus()
    expect(picker.page.locator("#picker-answer")).to_be_in_viewport(ratio=1)
    picker.page.set_viewport_size({"width": 320, "height": 640})
    set_text = text_sizer(picker.page)
    for size in (16, 24, 32):
        set_text(size)
        picker.page.reload()
        expect(picker.menu("scoring")).to_have_value("digital")
        faults = faults_on(picker.page)
        assert [each for each in faults if re.search(r"\d|sideways", each)] == []


def test_without_javascript_the_answer_is_still_there(new_player, url):
    picker = Picker(new_player(java_script_enabled=False), url)
    picker.expect_odds_of()
    expect(picker.menu("tiles")).to_be_disabled()
