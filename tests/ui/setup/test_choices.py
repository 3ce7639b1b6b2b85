"""Rule choices, rules links, and how panels open and close."""

import pytest
from playwright.sync_api import expect

from tests.support.history_panel import HistoryPanel
from tests.support.runs import in_the_full_run


def test_rule_choices(player):
    page = player.page
    odds = page.locator("#choices-odds")
    player.roll(4, 5).open_choices()
    page.get_by_role("radio", name="Thai").check()
    expect(odds).to_contain_text("8.00%")
    expect(odds).to_be_in_viewport()
    expect(page.get_by_role("radio", name="At most two")).to_be_disabled()
    expect(page.get_by_text("Thai style always uses two dice").first).to_be_visible()
    page.get_by_role("radio", name="Classic").check()
    expect(odds).to_contain_text("Standard")
    page.get_by_role("radio", name="12 tiles").check()
    page.get_by_role("radio", name="First to shut").check()
    expect(page.locator("#choices-warning")).to_contain_text("211 turns")
    link = page.locator("#rules-link").input_value()
    assert link.endswith("/pub/box/?tiles=12&length=first-to-shut")

    player.press("Play with these rules").press("Cancel").press("Close")
    assert player.dice == "4,5"
    page.goto(link)
    player.press("Start a new game")
    expect(page.locator("#rack button")).to_have_count(12)
    expect(page.locator("#need")).to_contain_text("shut the box")
    assert "?" not in page.url


@pytest.mark.full
def test_a_forced_setting_lets_go_even_after_it_was_played(player):
    player.set_up("Thai style").reload().set_up(options=["Classic"])
    assert player.stored()["record"]["setup"]["rules"]["one_die"] == "high-down"


def test_changing_nothing_leaves_the_picks_down(player):
    player.roll(4, 5).pick(4, 5).set_up()
    assert (player.dice, player.tiles("picked")) == ("4,5", [4, 5])


def test_a_match_that_could_never_end_is_refused(new_player, url):
    player = new_player().visit(f"{url}?unlucky=7&start=7").open_choices()
    player.page.get_by_role("radio", name="First to shut").check()
    expect(player.page.locator("#choices-warning")).to_contain_text("This can’t be played")
    player.press("Play with these rules").press("Close")
    assert player.stored()["record"]["setup"]["format"]["length"] == "rounds"


def test_a_bad_rules_link_is_named_and_the_notice_goes_with_the_next_match(new_player, url):
    player = new_player().visit(f"{url}?tiles=13")
    expect(player.notices).to_contain_text("not 13")
    assert player.roll(1, 1).tiles("open") == list(range(1, 10))
    player.pick(2).roll(1, 1).press("Play again")
    expect(player.notices).to_be_empty()


@pytest.mark.parametrize(
    "query", ["tiles=12&amp;style=thai", "Style=Thai&tiles=12.", "tiles%3D12%26style%3Dthai"]
)
def test_a_link_survives_mail_and_chat(new_player, url, query):
    player = new_player().visit(f"{url}?{query}")
    rules = player.stored()["record"]["setup"]["rules"]
    assert (rules["tiles"], rules["style"]) == (12, "thai")
    expect(player.notices).to_be_empty()


@pytest.mark.full
def test_back_closes_one_panel_and_close_leaves_no_dead_step(new_player, url):
    player = new_player()
    page = player.page
    page.goto(f"{url}about/")
    history = HistoryPanel(player.visit(url).score_43()).open()
    history.open_match()
    history.match.get_by_role("button", name="Review").click()
    for panel in ("#review", "#past-match", "#history"):
        expect(page.locator(panel)).to_be_visible()
        page.go_back()
        expect(page.locator(panel)).to_be_hidden()

    player.press("Play again").roll(4, 5).open_choices()
    page.locator("#rules-link").scroll_into_view_if_needed()
    player.press("Close").press("Rule choices")
    expect(player.button("Standard")).to_be_in_viewport()
    assert player.press("Close").pick(9).tiles("picked") == [9]
    page.go_back()
    expect(page).to_have_url(f"{url}about/")


def test_back_takes_a_panels_question_with_it(player):
    player.roll(4, 5).open_choices().press("Full house").press("Play with these rules")
    expect(player.page.locator("#confirm")).to_be_visible()
    player.page.go_back()
    expect(player.page.locator("dialog[open]")).to_have_count(0)
    assert player.pick(9).tiles("picked") == [9]


@pytest.mark.parametrize("answer", ["Cancel", in_the_full_run("Start a new game")])
def test_the_keys_work_after_a_links_question(player, url, answer):
    player.roll(4, 5).pick(9).page.goto(f"{url}?tiles=10")
    player.press(answer).ready().load_dice(2, 6)
    expect(player.page).to_have_url(url)
    player.page.keyboard.press("r")
    expect(player.game).to_have_attribute("data-roll", "2,6")


@pytest.mark.full
def test_could_not_be_opened_goes_when_the_network_is_back(player):
    player.score_43().recorded().page.context.set_offline(True)
    player.button("Rule choices").click()
    expect(player.notices).to_contain_text("That could not be opened")
    player.page.context.set_offline(False)
    expect(player.notices).not_to_contain_text("That could not be opened")
