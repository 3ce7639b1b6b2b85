"""Matches of several turns, against people and the computer."""

import pytest
from playwright.sync_api import expect

from shutbox.analysis.review import review
from shutbox.formats.record import Record


@pytest.mark.full
def test_five_rounds_against_the_computer(player):
    player.choose("Against the computer").press("Show the odds")
    goals = set()
    while player.phase != "match-over":
        goals.add(player.page.locator("#odds-basis").text_content())
        player.finish_turn().press("Next turn").press("Skip")
        expect(player.button("Skip")).to_be_hidden()
        if player.settled().phase == "turn-over":
            player.press("Next turn")
    assert {"chance to win" in goal for goal in goals} == {False, True}
    record = Record.from_json(player.stored()["record"])
    match = record.played().match
    assert [int(row[-1]) for row in player.scores()] == list(match.totals)
    assert player.scores()[match.winner][1] == "Winner"
    turns = review(record)
    assert len(turns) >= 10
    assert {turn.mistakes for turn in turns if turn.turn.seat == 1} == {0}
    player.press("Play again")
    assert (player.phase, player.totals()) == ("roll", {"You": "–", "Computer": "–"})


def test_the_computer_plays_by_itself_and_stays_paused_after_a_reload(new_player, url):
    player = new_player()
    clock = player.page.clock
    clock.install()
    player.visit(url).choose("Against the computer").score_43().load_dice(4, 5)
    player.press("Next turn")
    # Checked on every frame, because the pick is on show only briefly.
    player.page.wait_for_function("""() => {
      if (!document.querySelector("[data-number='9'][data-state=picked]")) return false;
      document.getElementById("pause").click();
      return true;
    }""")
    clock.run_for(5000)
    player.reload()
    clock.run_for(5000)
    assert player.stored()["record"]["log"] == "r11 s2 r11 r45"
    player.press("Resume")
    while player.phase != "turn-over":
        clock.run_for(1200)
    assert player.totals()["Computer"] != "–"


@pytest.mark.full
def test_skip_finishes_a_match_that_only_computers_are_left_in(new_player, url):
    player = new_player().visit(f"{url}?length=tournament&limit=40")
    player.press("Add the computer").press("Add the computer").press("Remove player 2")
    player.press("Start").score_43()
    player.press("Next turn").press("Skip").expect_phase("match-over")
    assert player.scores()[0][:2] == ["You", "Out"]
    assert len(player.scores()[1]) > len(player.scores()[0])


@pytest.mark.full
def test_a_six_seat_tournament_with_awkward_names(new_player, url):
    names = ["<img src=x onerror=a()>", "ليلى", "👩‍👩‍👧‍👦🎲", "W" * 24, "李小龍", ""]
    player = new_player(viewport={"width": 320, "height": 640}).visit(
        f"{url}?length=tournament&limit=20&shut_wins=no"
    )
    player.seat(*names[:5]).press("Add a guest").press("Start")
    expect(player.page.locator("#seats li")).to_have_count(6)
    while player.phase != "match-over":
        player.finish_turn()
        assert player.page.evaluate("document.documentElement.scrollWidth") == 320
        if player.phase == "turn-over":
            player.press("Next turn")
    rows = player.scores()
    assert [row[0].strip("\u2068\u2069") for row in rows] == [*names[:5], "Player 6"]
    assert player.page.locator("#game img").count() == 0
    (winner,) = [row for row in rows if row[1] == "Winner"]
    assert all(int(row[-1]) >= 20 and row[1] == "Out" for row in rows if row is not winner)
    expect(player.message).to_contain_text(f"{winner[0]} wins")


def test_a_match_is_dated_by_its_first_roll(new_player, url):
    player = new_player()
    player.page.clock.set_fixed_time("2026-12-25T12:00:00Z")
    player.visit(url).choose("With friends here")
    player.page.clock.set_fixed_time("2027-01-03T12:00:00Z")
    assert player.roll(4, 5).stored()["record"]["started"] == 1_798_977_600
