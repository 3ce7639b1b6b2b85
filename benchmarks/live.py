"""How long a roll takes to show on every screen in a room."""

from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import expect

from benchmarks.bench import Bench, Row, limit_row
from tests.support.player import Player
from tests.support.rooms import agree, start

PLAYERS = 3
"""Every player runs their own Python."""
ROLLS = 21
LIMIT_MS = 100
# Notes when a button is tapped, and the first frame after the dice or the shut tiles change.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", () => (window.tappedAt = now()), true);
let shown = "";
new MutationObserver(() => {
  const shut = document.querySelectorAll('#rack [data-state="shut"]').length;
  const showing = `${document.getElementById("game")?.dataset.roll} ${shut}`;
  if (showing !== shown) requestAnimationFrame(() => (window.shownAt = now()));
  shown = showing;
}).observe(document, { subtree: true, attributeFilter: ["data-roll", "data-state"] });
"""


def open_room(bench: Bench, stack: ExitStack) -> list[Player]:
    host, *guests = (stack.enter_context(bench.device(STOPWATCH)) for _ in range(PLAYERS))
    host.visit(bench.url).button("Play online").click()
    link = host.page.get_by_role("textbox", name="Room link").input_value()
    for guest in guests:
        guest.page.goto(link)
        guest.button("Take a seat").click()
    expect(host.page.locator("#room-people li")).to_have_count(PLAYERS)
    start([host, *guests])
    return [host, *guests]


def next_roller(players: list[Player]) -> tuple[Player, str]:
    """Plays on until somebody can roll, and gives them with the id of their button."""
    while True:
        for player in players:
            for control in ("roll-two", "roll-one"):
                if is_usable(player, control):
                    return player, control
            for control in ("best", "next-turn", "play-again"):
                if is_usable(player, control):
                    player.page.locator(f"#{control}").click()
                    player.settled()
                    break


def is_usable(player: Player, control: str) -> bool:
    button = player.page.locator(f"#{control}")
    return bool(button.is_visible() and button.get_attribute("aria-disabled") != "true")


def timed_roll(players: list[Player]) -> float:
    roller, control = next_roller(players)
    roller.page.wait_for_timeout(300)  # For the picked tiles to reach the others.
    roller.page.locator(f"#{control}").click()
    roller.page.wait_for_timeout(600)  # Asking the pages sooner would slow them down.
    agree(roller.settled(), players)
    shown = max(player.page.evaluate("shownAt") for player in players)
    return float(shown - roller.page.evaluate("tappedAt"))


def measure(bench: Bench) -> Iterator[Row]:
    with ExitStack() as stack:
        for broker in bench.brokers:
            broker.start()
            stack.callback(broker.stop)
        players = open_room(bench, stack)
        usual = median(timed_roll(players) for _ in range(ROLLS))
    yield limit_row(f"Online: a roll on all {PLAYERS} screens", LIMIT_MS, usual)
