"""Playing while Python is still on its way."""

from playwright.sync_api import expect

from tests.support.history_panel import HistoryPanel
from tests.support.player import PERFECT_TURN


def test_whole_games_are_played_without_the_engine_which_then_takes_over(new_player, host, url):
    player = new_player(reduced_motion="reduce")
    host.faults["worker.js"] = "missing"
    player.page.goto(url)
    player.press("Show the odds").roll(4, 5)
    expect(player.page.locator("#odds tbody tr")).to_have_count(8)
    player.press("Shut the best for me").play(PERFECT_TURN[1:])
    expect(player.page.locator("#result")).to_contain_text("You shut the box!")
    player.press("Play again").score_43().choose("On your own")
    player.roll(4, 5).pick(9).roll(6, 2).pick(6).page.reload()
    before = (player.dice, player.tiles("shut"), player.tiles("picked"))
    assert before == ("6,2", [9], [6])

    host.faults.clear()
    player.press("Retry").ready()
    assert player.stored()["record"]["log"] == "r45* s9* r62*"
    assert (player.dice, player.tiles("shut"), player.tiles("picked")) == before
    matches = HistoryPanel(player).open("Matches").matches
    for result in ("You shut the box!", "Final score: 43"):
        expect(matches.filter(has_text=result)).to_have_count(1)


def test_every_way_in_plays_its_first_turn_without_the_engine(new_player, host, url):
    player = new_player(reduced_motion="reduce")
    page, title = player.page, player.page.locator("#title")
    host.faults["worker.js"] = "missing"
    page.goto(url)
    player.choose("With a real box", names=["Ann", "Bo"])
    expect(player.message).to_contain_text("Tap the tiles Ann left standing")
    player.choose("With friends here", names=["Bo", "Ann"]).score_43()
    expect(title).to_have_text("Bo scored 43")
    assert not any(path.endswith("first-box.json") for path, _ in host.requests)

    page.evaluate("localStorage.clear()")
    page.goto(f"{url}?tiles=6&length=first-to-shut&sums=no&greying=no&hints=no&v=2")
    expect(page.locator("#rack .tile")).to_have_count(6)
    player.roll(1, 4).pick(1, 2)
    expect(player.message).to_have_text("1 + 2 is 3. The dice say 1 + 4. Now only the 2 is down.")
    page.reload()
    player.pick(3).roll(6, 5).pick(5, 6).roll(6, 6)
    expect(title).to_have_text("Not this time")


def test_a_turn_that_ends_before_the_engine_comes_loses_nothing(new_player, host, url):
    player = new_player(reduced_motion="reduce")
    host.faults["worker.js"] = "missing"
    player.page.goto(url)
    player.choose("Against the computer").score_43()
    expect(player.message).to_contain_text("You scored 43.")
    player.page.reload()
    expect(player.page.locator("#title")).to_have_text("You scored 43")

    host.faults.clear()
    player.press("Retry").ready()
    expect(player.message).to_contain_text("You scored 43. The computer is next.")
    assert player.stored()["record"]["log"] == "r11 s2 r11"


def test_the_first_roll_takes_at_most_8_requests_and_45_kb(new_player, host, url, dist):
    """Whatever it should not need is refused, so the roll fails if it waits for any of that."""
    later = ("worker.js", ".json", *(path.name for path in dist.glob("assets/*/game-details*")))
    host.faults.update(dict.fromkeys(later, "missing"))
    player = new_player(reduced_motion="reduce")
    player.page.goto(url)
    assert player.roll(4, 5).pick(9).tiles("picked") == [9]
    # The host gzips, as GitHub Pages does.
    sizes = [size for path, size in host.requests if not path.endswith(later)]
    assert len(sizes) <= 8
    assert sum(sizes) <= 45_000
