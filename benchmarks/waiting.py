"""How long a player waits for a first roll, and for each tap of that turn, while Python loads."""

import threading
import time
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from benchmarks.bench import Bench, Row, limit_row, ratio_row
from benchmarks.start import first_roll_sizes
from tests.support.hosting import PagesHandler
from tests.support.player import Player

RUNS = 3
BYTES_A_SECOND = 1.6e6 / 8
LATENCY = 0.15
PACKET_BYTES = 2900
TAP_MS = 1000

# One tap a second, from the moment that the page listens. Each is timed to the frame that shows it.
STEADY_PLAYER = """async ({ buttons, shown, tapMs }) => {
  const $ = (selector) => document.querySelector(selector);
  const until = async (holds) => {
    do await new Promise(requestAnimationFrame);
    while (!holds());
  };
  const pauseAfter = (started) =>
    new Promise((resume) => setTimeout(resume, started + tapMs - performance.now()));
  const named = (name) => [...document.querySelectorAll("button")].find(
    (each) => each.offsetParent && (each.ariaLabel ?? each.textContent.trim()) === name);

  await until(() => $("#game") && !$(".unstarted") && document.readyState !== "loading");
  const game = $("#game");
  const idle = () => !("busy" in game.dataset);
  for (const name of buttons) {
    await until(() => named(name));
    named(name).click();
    await pauseAfter(performance.now());
  }
  await until(() => $(shown) && idle());

  const waits = [];
  let firstRoll;
  const tap = async (...selectors) => {
    const started = performance.now();
    for (const selector of selectors) $(selector).click();
    await until(idle);
    firstRoll ??= performance.now();
    waits.push(performance.now() - started);
    await pauseAfter(started);
  };
  // Hints and greying may be off, so a move is any open tiles that add up to the roll.
  const making = (total, [tile, ...rest]) => {
    if (total === 0) return [];
    if (total < 0 || !tile) return null;
    const { number, id } = tile.dataset;
    return making(total - number, rest)?.concat(id) ?? making(total, rest);
  };
  const aMove = () => making(
    game.dataset.roll.match(/\\d/g).reduce((sum, die) => sum + Number(die), 0),
    [...document.querySelectorAll('#rack .tile[data-state="open"]')],
  );
  while (!game.dataset.phase.endsWith("over")) {
    await tap($("#roll-two").hidden ? "#roll-one" : "#roll-two");
    if (game.dataset.phase === "choose") await tap(...aMove().map((id) => `[data-id="${id}"]`));
  }
  return [firstRoll, Math.max(...waits)];
}"""


class WayIn(NamedTuple):
    name: str
    query: str
    shown: str
    """A selector that matches once its own game is on the box."""
    buttons: tuple[str, ...] = ()


class Timing(NamedTuple):
    first_roll: float
    longest_wait: float


HOME = WayIn("the home page", "", "#rack .tile")
WAYS_IN = (
    WayIn("the day’s box", "?day=today", '#game[data-entry="day"]'),
    WayIn("the computer", "", "#seats li + li", ("New game", "Against the computer")),
    WayIn(
        "the First box",
        "?tiles=6&length=first-to-shut&sums=no&greying=no&hints=no",
        '#rack[data-tiles="6"]',
    ),
    WayIn("`?rounds=3`", "?rounds=3", "#rack .tile"),
)


class SlowLink(PagesHandler):
    """Every response shares one line. Chromium's own throttle is not shared with its workers."""

    _booking = threading.Lock()
    _free_at = 0.0

    def respond(self, status: int, headers: dict[str, str], body: bytes) -> None:
        time.sleep(LATENCY)
        super().respond(status, headers | {"Content-Length": str(len(body))}, b"")
        for start in range(0, len(body), PACKET_BYTES):
            part = body[start : start + PACKET_BYTES]
            with self._booking:
                due = max(SlowLink._free_at, time.monotonic()) + len(part) / BYTES_A_SECOND
                SlowLink._free_at = due
            time.sleep(max(0, due - time.monotonic()))
            self.wfile.write(part)


def first_turn(bench: Bench, player: Player, way: WayIn) -> Timing:
    player.page.goto(bench.url + way.query, wait_until="commit")
    script = {"buttons": list(way.buttons), "shown": way.shown, "tapMs": TAP_MS}
    return Timing(*player.page.evaluate(STEADY_PLAYER, script))


def first_visit(bench: Bench, way: WayIn) -> Timing:
    with bench.device() as player:
        player.page.wait_for_timeout(1000)  # A new profile keeps Chromium busy at first.
        return first_turn(bench, player, way)


def return_visits(bench: Bench) -> list[Timing]:
    """With the offline copy saved, and no match under way."""
    timings = []
    with bench.device() as player:
        player.visit(bench.url).offline_ready()
        for way in (HOME, *WAYS_IN):
            player.page.goto(f"{bench.url}about/")
            player.page.evaluate("localStorage.clear()")
            timings.append(first_turn(bench, player, way))
    return timings


def measure(bench: Bench) -> Iterator[Row]:
    floor = 1000 * (2 * LATENCY + sum(first_roll_sizes(bench)) / BYTES_A_SECOND)
    bench.host.server.RequestHandlerClass = SlowLink
    runs = [[first_visit(bench, way) for way in (HOME, *WAYS_IN)] for _ in range(RUNS)]
    bench.host.server.RequestHandlerClass = PagesHandler
    home, *others = (
        Timing(median(t.first_roll for t in timings), median(t.longest_wait for t in timings))
        for timings in zip(*runs, strict=True)
    )
    opening = "Opening to the first roll at 1.6 Mbit/s"
    yield ratio_row(f"{opening}: {HOME.name}", 1.8, home.first_roll, floor, "the line’s floor")
    for way, timing in zip(WAYS_IN, others, strict=True):
        less_taps = timing.first_roll - TAP_MS * len(way.buttons)
        yield ratio_row(f"The same: {way.name}", 1.5, less_taps, home.first_roll, HOME.name)
    longest = max(timing.longest_wait for timing in (home, *others))
    yield limit_row("Longest wait within any of those first turns", 500, longest)
    longest = max(timing.longest_wait for timing in return_visits(bench))
    yield limit_row("The same on a return visit", 100, longest)
