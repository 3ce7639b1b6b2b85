"""Two friends on two phones, who are never free together."""

import pytest
from playwright.sync_api import expect

from tests.support import native
from tests.support.axe import violations
from tests.support.challenges import opened
from tests.support.devices import INSTALLED
from tests.support.history_panel import HistoryPanel
from tests.support.player import challenge_link

# Ann scores 36. Shutting the 9 instead leaves the 2 for the next roll.
ANNS_TURN = [((4, 5), [2, 7]), ((1, 1), [])]


@pytest.fixture
def ann(player):
    return player.choose("On your own", names=["Ann"]).play(ANNS_TURN)


@pytest.fixture
def link(ann):
    return challenge_link(ann)


def card(player):
    return player.page.locator("#result")


def follow(player, link):
    """As a tap in a chat does, on a page that is loaded afresh."""
    player.page.goto("about:blank")
    return player.visit(link)


def beat_ann(player):
    assert player.press("Roll two dice").dice == "4,5"
    assert player.pick(9).press("Roll two dice").dice == "1,1"
    return player.play_unaided()


def expect_record(player, text, matches):
    history = HistoryPanel(player.recorded()).open("You")
    expect(history.dialog).to_contain_text(text)
    expect(history.tab("Matches").matches.filter(has_text="Challenge")).to_have_count(matches)
    player.press("Close")


def test_a_challenge_is_played_sent_back_and_counted_once_on_each_phone(new_player, ann, link):
    bo = new_player().visit(link)
    expect(bo.notices).to_contain_text("Ann challenges you.")
    expect(bo.button("Show the odds")).to_be_hidden()
    expect(card(beat_ann(bo))).to_contain_text("You win!")
    expect(card(bo)).to_contain_text("you shut 9, and Ann shut 2")
    expect(card(bo)).to_contain_text("Against Ann: won 1, lost 0, tied 0")
    expect(bo.button("Send the result back")).to_have_class("primary")
    expect(bo.button("Send the result back")).to_be_focused()
    back = challenge_link(bo)
    for _ in range(2):
        expect(card(follow(ann, back))).to_contain_text("won 0, lost 1, tied 0")
    expect(card(follow(bo, link))).to_contain_text("You win!")
    expect_record(bo, "Against Ann: won 1, lost 0, tied 0", matches=1)
    expect_record(ann, "won 0, lost 1, tied 0", matches=1)


@pytest.mark.full
def test_a_friend_with_no_name_can_add_one_to_the_link_back(new_player, ann, link):
    bo = beat_ann(new_player().visit(link))
    bo.press("Add your name to the link").give_name("Bo")
    expect(bo.button("Add your name to the link")).to_be_hidden()
    expect(card(follow(ann, challenge_link(bo)))).to_contain_text("Against Bo: won 0, lost 1")
    expect(ann.button("Add your name to the link")).to_be_hidden()


@pytest.mark.full
def test_the_help_is_back_in_the_match_after_a_return_match(new_player, link):
    bo = beat_ann(new_player().visit(link)).press("Return match").roll(1, 1)
    expect(bo.button("Show the odds")).to_be_hidden()
    bo.pick(2).roll(1, 1).press("Play again")
    expect(bo.button("Show the odds")).to_be_visible()
    assert bo.finish_turn().press("Play again").phase == "roll"


@pytest.mark.full
def test_a_return_match_carries_the_result_and_new_dice(new_player, url, ann, link):
    bo = new_player().visit(url).choose("On your own", names=["Bo"])
    beat_ann(follow(bo, link))
    assert violations(bo.page) == []
    bo.press("Return match").score_43()
    expect(bo.button("Send the result back")).to_be_visible()
    follow(ann, challenge_link(bo))
    expect(ann.notices).to_contain_text("Bo wins!")
    expect(ann.notices).to_contain_text("Bo challenges you.")
    expect(card(ann.play_unaided())).to_contain_text("Against Bo: won 0, lost 1, tied 1")
    follow(bo, challenge_link(ann))
    expect(card(bo)).to_contain_text("Against Ann: won 1, lost 0, tied 1")
    expect_record(ann, "Against Bo: won 0, lost 1, tied 1", matches=2)
    expect_record(bo, "Against Ann: won 1, lost 0, tied 1", matches=2)


@pytest.mark.full
def test_the_match_under_way_outlasts_a_challenge_a_reload_and_back(new_player, url, link):
    bo = new_player().visit(url).roll(6, 6).pick(9)
    before = bo.stored()["record"]
    bo.visit(link).press("Roll two dice").pick(9)
    assert bo.reload().dice == "4,5"
    assert follow(new_player(beside=bo), link).dice == "4,5"
    bo.press("History").press("Close")
    expect(bo.game).to_have_attribute("data-roll", "4,5")
    bo.page.go_back()
    expect(bo.game).to_have_attribute("data-roll", "6,6")
    bo.page.go_forward()
    expect(bo.game).to_have_attribute("data-roll", "4,5")
    bo.play_unaided().press("Return match").press("Cancel")
    bo.page.get_by_role("link", name="Back to your game").click()
    expect(bo.game).to_have_attribute("data-roll", "6,6")
    assert bo.stored()["record"] == before


@pytest.mark.full
def test_a_cut_or_altered_link_is_explained(new_player, url, link):
    bo = new_player().visit(url).roll(6, 6)
    for bad in (link[:-3], link.replace(".45", ".46"), f"{url}#challenge="):
        expect(follow(bo, bad).notices).to_contain_text("Part of it is missing or changed.")
        expect(bo.game).to_have_attribute("data-roll", "6,6")
    assert follow(bo, f"{link}).").press("Roll two dice").dice == "4,5"


@pytest.mark.full
def test_your_own_link_asks_before_it_is_played(ann, link):
    ann.page.goto(link)
    expect(ann.page.locator("#confirm")).to_contain_text("made on this device")
    expect(ann.press("Cancel").notices).to_contain_text("for your friend to open")
    expect_record(ann, "Ann", matches=0)


@pytest.mark.full
@pytest.mark.parametrize("query", ["", "?rounds=5&shut_wins=no"])
def test_the_first_turn_is_played_without_python(new_player, url, query):
    player = new_player().visit(url + query).score_43().play_unaided()
    link = challenge_link(player)
    bo = new_player(script=native.HOLD)
    bo.page.goto(link)
    expect(bo.notices).to_contain_text("A friend challenges you.")
    bo.settled().press("Roll two dice").pick(2).button("Roll two dice").click()
    expect(bo.game).to_have_attribute("data-roll", "1,1")
    expect(bo.tile(2)).to_have_attribute("data-state", "shut")
    bo.page.evaluate("releaseEngine()")
    expect(bo.page.locator("#status")).to_contain_text("Your friend scored 43 on those dice.")
    assert len(link) < 300


@pytest.mark.full
def test_the_days_box_is_sent_and_finished_days_later(new_player, url):
    ann, bo = new_player(), new_player()
    ann.page.clock.set_fixed_time("2026-12-25T12:00:00Z")
    link = challenge_link(ann.visit(f"{url}?day=today").play_unaided())
    assert len(link) < 300
    bo.page.clock.set_fixed_time("2026-12-25T13:00:00Z")
    bo.visit(link).play_unaided(until="turn-over")
    bo.page.clock.set_fixed_time("2026-12-28T13:00:00Z")
    expect(follow(bo, link).page.locator("#status")).to_contain_text("Your friend")
    expect(card(bo.play_unaided())).to_contain_text("You both made the same choices.")
    expect(card(follow(ann, challenge_link(bo)))).to_contain_text("It’s a tie!")
    expect(ann.page.locator("#today-status")).to_contain_text("Done")


@pytest.mark.full
def test_an_installed_copy_takes_a_pasted_message_and_is_told_of_help(new_player, url, player):
    link = challenge_link(player.finish_turn())
    bo = new_player(**INSTALLED).visit(url).press("Dismiss")
    HistoryPanel(bo).open("Backup").player.press("Paste")
    bo.page.get_by_label("Paste a record").fill(f"Shut the Box\nCan you do better?\n{link}")
    bo.button("Open").click()
    expect(bo.notices).to_contain_text("A friend challenges you.")
    expect(card(bo.ready().play_unaided())).to_contain_text("Your friend played with help.")


@pytest.mark.full
def test_a_challenge_goes_there_and_back_on_pyodide(new_player, host, url):
    ann, bo = (new_player(pyodide=True, reduced_motion="reduce") for _ in range(2))
    link = challenge_link(ann.visit(url).choose("On your own", names=["Åsa"]).play(ANNS_TURN))
    bo.visit(url).choose("On your own", names=["Bo"]).recorded().page.goto("about:blank")
    host.faults["worker.js"] = "missing"
    bo.page.goto(link)
    expect(bo.notices).to_contain_text("Åsa challenges you.")
    assert bo.settled().press("Roll two dice").pick(9).press("Roll two dice").dice == "1,1"
    host.faults.clear()
    # The saved view, which `play_unaided` reads, lags until the engine has checked those rolls.
    bo.reload().stored(f"challenge:{opened(link.partition('=')[2])['id']}")
    expect(card(bo.play_unaided())).to_contain_text("You win!")
    expect(card(follow(ann, challenge_link(bo)))).to_contain_text("Against Bo: won 0, lost 1")
