"""An invitation, a match and a rematch on Pyodide, through real brokers on loopback."""

from playwright.sync_api import expect

from tests.support.history_panel import HistoryPanel
from tests.support.rooms import (
    open_room,
    person,
    play_out,
    room_status,
    sit,
    start,
    with_house_rules,
)


def test_an_invitation_takes_a_name_without_python_and_then_plays(relays, new_player, host, url):
    script = with_house_rules("tiles=4&shut_wins=false")
    (ann,), link = open_room(new_player(script=script, pyodide=False).visit(url), None, guests=0)

    host.faults[".wasm"] = "refused"
    bob = new_player(reduced_motion="reduce")
    bob.page.goto(link)
    expect(bob.game).to_have_attribute("data-engine", "failed")
    expect(room_status(bob)).to_contain_text("A room is waiting for you")
    expect(bob.page.locator("#room-loading")).to_be_hidden()
    expect(bob.page.locator("#box")).to_be_hidden()
    sit(bob, "Bob")
    expect(room_status(bob)).to_contain_text("You will get a seat")

    host.faults.clear()
    bob.button("Retry").click()
    expect(bob.page.locator("#room-loading progress")).to_be_visible()
    expect(person(ann, "Bob")).to_contain_text("Here")
    play_out(start([ann, bob]))
    assert ann.scores() == bob.scores()
    ann.press("Play again")
    bob.press("Play again").expect_phase("roll")
    expect(HistoryPanel(bob).open("Matches").matches).to_have_count(1)
