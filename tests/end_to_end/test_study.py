"""The advisor and practice on Pyodide."""

import pytest
from playwright.sync_api import expect

from tests.support.study import numbers_on, settled, visit


def test_practice_and_the_advisor_work_offline(new_player, host, url):
    user = visit(new_player(service_workers="allow"), f"{url}practice/").offline_ready()
    page = user.page
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    visit(user, f"{url}practice/?open=1,2,4,8&roll=4,4&tiles=9")
    expect(user.notices).to_contain_text("no better or worse choice")
    page.get_by_label("Work on").select_option("dice")
    user.button("Roll one die").click()
    expect(page.locator("#standing")).to_contain_text("of 1 right")
    expect(user.notices).to_be_empty()

    visit(user, f"{url}advisor/?roll=4,5")
    expect(user.message).to_contain_text("With a roll of 9, shut 9")


@pytest.mark.full
def test_the_advisor_takes_taps_while_two_rows_are_solved(new_player, url):
    user = new_player()
    page = user.page
    page.goto(f"{url}advisor/?rows=2&roll=4,5")
    expect(page.get_by_role("progressbar", name="Working out the odds")).to_be_visible()
    page.get_by_role("button", name="Tile 9, back row").click()
    expect(page).to_have_url(
        f"{url}advisor/?open=2,3,4,5,6,7,8,9,11,12,13,14,15,16,17,18&roll=4,5&rows=2"
    )
    expect(page.locator("#odds table")).to_have_count(0)
    expect(settled(user).message).to_contain_text("With a roll of 9, shut")
    assert sum(numbers_on(user, "[data-lit]")) == 9
