"""Today's box."""

import json
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from shutbox.game.daily import FIRST_DAY, Day
from shutbox.web.day.hindsight import perfect_score, perfect_total
from tests.support import native
from tests.support.axe import violations
from tests.support.baked import baked_in
from tests.support.chromium import INSECURE_HOST
from tests.support.histories import days_box
from tests.support.history_panel import HistoryPanel
from tests.support.scripts import call_script

CHRISTMAS = date(2026, 12, 25)
NOON = "2026-12-25T12:00:00Z"


@pytest.fixture
def at(new_player, url):
    """Opens the site at a time, on a device that may already hold a box under way."""

    def visit(time, query="?day=today", begun=None, script="", zone="Europe/London", **options):
        if begun:
            save = {"version": 1, "record": begun.to_json(), "view": None, "seen": 5, "shown": 0}
            text = json.dumps(save | {"pending": [], "picked": [], "unfiled": []})
            script += f"""if (!localStorage.begun) {{
              localStorage.begun = "yes";
              localStorage["shutbox:/pub/box/:day:{begun.day.date}"] = {json.dumps(text)};
            }}"""
        player = new_player(timezone_id=zone, script=script, **options)
        player.page.clock.set_fixed_time(time)
        player.page.goto(url + query)
        return player

    return visit


def all_but_the_last_tap(record):
    return record._replace(log=record.log[:-1])


def take(player, action):
    if action.kind == "shut":
        return player.pick(*action.numbers)
    return player.press("Roll one die" if len(action.numbers) == 1 else "Roll two dice")


def wake(player, time):
    player.page.clock.set_fixed_time(time)
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def expect_box(player, number):
    expect(player.page.locator("#round")).to_contain_text(f"Box {number}")
    return player.settled()


def test_the_first_round_is_played_without_python_on_the_days_own_dice(at):
    player = expect_box(at(NOON, script=native.HOLD), 25)
    page, record = player.page, days_box(CHRISTMAS)
    first_round = record.played().turns[0]
    log = record.log[: 2 * len(first_round.steps) - bool(first_round.score)]
    for action in log:
        take(player, action)
        if action.kind == "roll":
            assert player.dice == ",".join(map(str, action.numbers))
    player.expect_phase("turn-over")
    expect(page.locator("#today-status")).to_have_text("To finish")
    page.evaluate("releaseEngine()")
    perfect = perfect_score(record.day, 1)
    expect(page.locator("#status")).to_contain_text(f"Perfect play scored {perfect} on those dice.")
    assert player.stored("day:2026-12-25")["record"]["log"] == " ".join(map(str, log))


def test_the_page_derives_the_same_first_round_as_the_engine(dist):
    days = [FIRST_DAY + timedelta(days=number) for number in range(0, 2000, 7)]
    derived = call_script(
        "table/given-dice.js",
        """({ givenDice }, dates) => Promise.all(dates.map(async (date) => {
          const throwDice = await givenDice(`shutbox day|${date}`);
          return Array.from({ length: 9 }, (_, rolls) => throwDice(2, rolls));
        }))""",
        list(map(str, days)),
        opening={"calendar": baked_in(dist)["baked"]["calendar"]},
    )
    assert derived == [[list(Day(day, 0).roll(1, n)) for n in range(1, 10)] for day in days]


@pytest.mark.full
def test_going_to_the_day_and_back_brings_the_box_into_view(player):
    for link in ("#today", "#leave-day"):
        player.page.locator(".toolbar").evaluate("bar => bar.scrollIntoView()")
        player.page.locator(link).click()
        expect(player.settled().page.locator("#box")).to_be_in_viewport(ratio=0.9)


@pytest.mark.full
def test_over_plain_http_the_engine_supplies_the_dice(new_player, url):
    player = new_player().visit(f"{url.replace('127.0.0.1', INSECURE_HOST)}?day=2026-12-01")
    assert not player.page.evaluate("isSecureContext")
    rolled = expect_box(player, 1).press("Roll two dice").dice
    assert rolled == "{},{}".format(*Day(FIRST_DAY, 0).roll(1, 1))


def test_a_day_is_finished_after_midnight_shared_and_followed_by_the_next(at, url):
    record = days_box(CHRISTMAS, hour=23.9)
    clipboard = ["clipboard-read", "clipboard-write"]
    begun = all_but_the_last_tap(record)
    player = at("2026-12-25T23:58:00Z", "", begun, permissions=clipboard).ready()
    page, status = player.roll(4, 5).pick(9).page, player.page.locator("#today-status")
    page.get_by_role("link", name="Today’s box").click()
    expect(expect_box(player, 25).button("Show the odds")).to_be_hidden()
    wake(player, "2026-12-26T00:20:00Z")
    expect(player.reload().notices).to_contain_text("25 December. You began it in time.")

    card = take(player, record.log[-1]).page.locator("#result")
    expect(card).to_contain_text("Your streak is 1 day.")
    expect(card).to_contain_text("Today’s box is ready.")
    expect(card.locator(".marks li")).to_have_count(5)
    expect(player.button("Play again")).to_be_hidden()
    assert violations(page) == []
    player.press("Review")
    expect(page.locator("#review .hindsight h4")).to_have_count(5)
    player.press("Close").press("Share")
    shared = page.get_by_role("textbox", name="Your result").input_value()
    name, marks, scores, streak, link = shared.splitlines()
    assert ("Box 25" in name, len(marks), streak) == (True, 5, "Streak: 1 day")
    assert f"perfect play {perfect_total(record.day)}" in scores
    assert link == f"{url}?day=2026-12-25"

    player.press("Play today’s box")
    expect(expect_box(player, 26).notices).to_be_empty()
    page.get_by_role("link", name="Back to your game").click()
    expect(player.game).to_have_attribute("data-roll", "4,5")
    assert player.tiles("picked") == [9]

    # The home page knows all this without Python, and notices a new day.
    page.add_init_script(native.HOLD)
    page.reload()
    expect(status).to_have_text("To play · 1 day")
    wake(player, "2026-12-27T08:00:00Z")
    expect(status).to_have_text("To play")
    # History remembers the day once its save has gone, even if the clock goes back.
    page.clock.set_fixed_time("2026-12-20T12:00:00Z")
    page.goto(link)
    page.evaluate("releaseEngine()")
    expect(card.locator(".figure b")).to_have_text(str(record.played().match.totals[0]))


@pytest.mark.full
def test_the_box_and_the_streak_follow_clear_and_import(at):
    record = days_box(CHRISTMAS)
    player = at(NOON, begun=all_but_the_last_tap(record)).ready()
    card, status = player.page.locator("#result"), player.page.locator("#today-status")
    take(expect_box(player, 25), record.log[-1])
    expect(card).to_contain_text("Next box in 12 h 0 min.")
    expect(status).to_have_text("Done · 1 day")

    history = HistoryPanel(player).open()
    history.clear()
    expect(status).to_have_text("To play")
    player.press("Close").expect_phase("roll")
    player.press("Roll two dice")
    expect(status).to_have_text("To finish")
    history.open().clear()
    assert player.stored("day:2026-12-25")["record"]["log"], "a box under way survives Clear"

    elsewhere = [days_box(CHRISTMAS - timedelta(1)), days_box(CHRISTMAS, hour=9)]
    history.import_records([each.to_json() for each in elsewhere])
    expect(player.press("Close").notices).to_contain_text("the first try counts")
    expect(card.locator(".figure b")).to_have_text(str(record.played().match.totals[0]))
    expect(card).to_contain_text("Your streak is 2 days.")
    expect(status).to_have_text("Done · 2 days")
    card.page.locator(".calendar a.day").first.click()
    expect(expect_box(player, 1).notices).not_to_contain_text("the first try counts")


def test_a_first_roll_just_after_midnight_is_on_time_and_a_later_one_is_warned(at):
    player = expect_box(at("2026-12-25T23:58:00Z").ready(), 25)
    expect(player.notices).to_be_empty()
    wake(player, "2026-12-26T00:16:00Z")
    expect(player.notices).to_contain_text("the box for 25 December. It’s late")
    expect(player.page.get_by_role("link", name="Today’s box")).to_be_visible()
    wake(player, "2026-12-26T00:00:30Z")
    expect(player.notices).to_contain_text("still counts for 25 December")
    stored = player.press("Roll two dice").stored("day:2026-12-25")["record"]
    assert not Day(CHRISTMAS, stored["day"]["offset"]).is_late(stored["started"])

    player.press("Play today’s box")
    expect(player.notices).to_contain_text("Your box for 25 December is waiting")
    expect_box(player.press("Finish it"), 25).page.get_by_role("link", name="Back to").click()
    expect(player.notices).to_be_empty()


@pytest.mark.full
def test_every_link_to_a_day_leads_to_a_box(at, url):
    # It is already the 26th in Auckland.
    player = expect_box(at(NOON, "?day=2026-12-26", zone="America/Los_Angeles").ready(), 26)
    expect(player.notices).to_contain_text("It’s already 26 December")
    assert player.press("Roll two dice").phase == "choose"
    expect_box(player.visit(f"{url}?day=2026-12-27"), 25)
    expect(player.notices).to_contain_text("27 December isn’t out yet")
    expect_box(player.visit(f"{url}?day=2026/12/5)&amp;utm_source=chat"), 5)
    for day, cause in [("2027-02-30", "no 2027-02-30"), ("2026-11-30", "first box")]:
        expect(player.visit(f"{url}?day={day}").notices).to_contain_text(cause)
    assert player.roll(4, 5).dice == "4,5"


@pytest.mark.parametrize(
    ("locale", "weekday", "blanks"),
    [("fa-IR", "Saturday", 3), pytest.param("en-US", "Sunday", 2, marks=pytest.mark.full)],
)
def test_the_calendar_is_gregorian_with_the_players_own_week(at, locale, weekday, blanks):
    record = days_box(CHRISTMAS)
    player = at(NOON, begun=all_but_the_last_tap(record), locale=locale).ready()
    calendar = take(expect_box(player, 25), record.log[-1]).page.locator(".calendar")
    expect(calendar.locator("a.day")).to_have_count(25)
    expect(calendar.locator(".month strong")).to_have_text("December 2026")
    expect(calendar.get_by_role("columnheader").first).to_have_accessible_name(weekday)
    expect(calendar.locator("td").nth(blanks)).to_contain_text("1 December")
