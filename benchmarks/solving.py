"""The solver against the naive one, and each rule change in the browser."""

import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.bench import Bench, Row, interleaved, ratio_row, times, untargeted_row
from shutbox import Rules
from shutbox.formats.links import fields_of
from shutbox.formats.setup import Setup
from shutbox.game.games import rules_name
from shutbox.variants import TURN_SETTINGS
from tests.support.matches import scripted

ROOT = Path(__file__).parents[1]
TWELVE, PRODUCT, TWO_ROWS = Rules(tiles=12), Rules(tiles=12, style="product"), Rules(rows=2)

TIMED = """
from time import process_time
from shutbox import Rules, solve
{preparing}
started = process_time()
for goal in ("score", "shut"):
    {solving}
print(process_time() - started)
"""
WINNING = """
from contextlib import suppress
from time import process_time
from shutbox import Format, Match, Rules, win_chance
started = process_time()
with suppress(ValueError):
    win_chance(Match.start({rules!r}, Format(), [""] * {players}))
print(process_time() - started)
"""
CALLING = """async ([call, request]) => {
  const started = performance.now();
  let longest = 0;
  for (let done = 0; done < 1; ) {
    const asked = performance.now();
    const reply = await callEngine(call, request);
    done = reply.progress ?? reply;
    longest = Math.max(longest, performance.now() - asked);
  }
  return [performance.now() - started, longest];
}"""
"""Asks until the odds are whole. It gives the time for all the calls, and for the longest."""


NAIVE = "from tests.support.naive import naive_solver, naive_start"
NO_SHORT_LISTS = "import shutbox.game.board; shutbox.game.board.LARGEST_SMALL_TILE = 0"


def solver_seconds(rules: Rules, preparing: str = "") -> float:
    """In a fresh process, so that nothing is cached."""
    solving = f"solve({rules!r}, goal).odds()"
    if preparing == NAIVE:
        solving = f"naive_solver({rules!r}, goal)(naive_start({rules!r}))"
    script = TIMED.format(preparing=preparing, solving=solving)
    return float(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))


def solvers() -> Iterator[Row]:
    for rules in (Rules(), TWELVE):
        now, naive = interleaved(
            3,
            partial(solver_seconds, rules),
            partial(solver_seconds, rules, NAIVE),
        )
        result = f"{naive / now:.0f} × as fast ({now * 1000:.0f} ms against {naive * 1000:,.0f} ms)"
        measure = f"Exact solve, both goals, {rules.tiles} tiles"
        yield Row(measure, "10 × as fast as the naive solver", result, naive >= 10 * now)


def short_lists() -> Row:
    """They make `Board` harder to read, so they must earn their place."""
    with_them, without = interleaved(
        3,
        partial(solver_seconds, TWO_ROWS),
        partial(solver_seconds, TWO_ROWS, NO_SHORT_LISTS),
    )
    gain = without / with_them
    result = f"{gain:.1f} × as fast ({with_them * 1000:,.0f} ms against {without * 1000:,.0f} ms)"
    return Row(
        "Two rows with short lists of moves", "1.5 × as fast as without", result, gain >= 1.5
    )


def winning() -> Iterator[Row]:
    def seconds(rules: Rules, players: int) -> float:
        script = WINNING.format(rules=rules, players=players)
        return float(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))

    for players in (2, 3, 6):
        measure = f"`win_chance` for the first of {players}, standard box"
        yield untargeted_row(measure, f"{seconds(Rules(), players):.2f} s")
    took = seconds(Rules(tiles=12, scoring="digital"), 6)
    result = f"{took:.2f} × the limit ({took * 1000:.0f} ms)"
    yield Row("Refusing `win_chance` for six on 12 tiles, Digital", "1 s", result, took <= 1)


def preview_request(rules: Rules) -> dict[str, object]:
    current = Setup().to_json()
    return {"fields": fields_of(Setup(rules)), "current": current}


def rule_changes(bench: Bench) -> Iterator[Row]:
    """Every offer in "Rule choices", made on the biggest one-row box, in the browser."""
    offers = (
        Setup().with_values({"tiles": 12, setting.field: variant.value}).rules
        for setting in TURN_SETTINGS
        for variant in setting.offered
    )
    timings: dict[Rules, list[float]] = {rules: [] for rules in offers if rules != Rules()}
    for run in range(5):
        with bench.device() as player:
            page = player.visit(bench.url).offline_ready().page
            for scoring in ("golf", "missionary", "digital"):  # Until the wasm is fully compiled.
                warm_up = preview_request(Rules(tiles=11, scoring=scoring))
                page.evaluate(CALLING, ["panel.preview", warm_up])
            for rules in Random(run).sample(list(timings), len(timings)):  # The first is slow.
                took, _ = page.evaluate(CALLING, ["panel.preview", preview_request(rules)])
                timings[rules].append(took)
    usual = {rules: median(taken) for rules, taken in timings.items()}
    slowest = max(usual.keys() - {TWELVE, PRODUCT, TWO_ROWS}, key=usual.__getitem__)
    for name, rules, most in (("two rows", TWO_ROWS, 10), ("times tables", PRODUCT, 3)):
        yield ratio_row(f"Odds for {name}", most, usual[rules], usual[TWELVE], "12 tiles")
    measure = f"Odds for the slowest other rule change ({rules_name(slowest)}), against 12 tiles"
    yield untargeted_row(measure, times(usual[slowest], usual[TWELVE]))


def tab_megabytes(bench: Bench) -> float:
    """The memory that is the tab's own, without the browser's code. It needs Linux."""
    processes = bench.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    tabs = [each["id"] for each in processes["processInfo"] if each["type"] == "renderer"]
    statuses = (Path(f"/proc/{tab}/status").read_text() for tab in tabs)
    sizes = (re.findall(r"Rss(?:Anon|Shmem):\s*(\d+) kB", status) for status in statuses)
    return max(sum(map(int, kibibytes)) for kibibytes in sizes) * 1024 / 1e6


def two_rows(bench: Bench) -> Iterator[Row]:
    """The turns of six players. The last has a plan for winning too."""
    turns = [f"r1{tile - 1} s{tile} r11 s2 r11" for tile in range(3, 8)]
    with bench.device() as player:
        page = player.visit(bench.url).offline_ready().page
        before, timings = tab_megabytes(bench), []
        for played in range(6):
            record = scripted(*turns[:played], seats=6, rules=TWO_ROWS).to_json()
            timings.append(page.evaluate(CALLING, ["play.solve_more", {"record": record}]))
        after = tab_megabytes(bench)
    result = f"{after / 300:.2f} × the limit ({after:.0f} MB, from {before:.0f} MB)"
    yield Row("The tab, after six players' turns on two rows", "300 MB", result, after <= 300)
    took, longest = timings[0]
    result = f"{longest / took:.2f} × the whole solve ({longest:.0f} ms of {took:,.0f} ms)"
    yield Row("The longest slice of that solve", "0.1 ×", result, longest <= took / 10)


def experiment(bench: Bench) -> Row:
    """With motion on, as the turns are then paced for the class to watch."""
    durations = []
    with bench.device() as player:
        page = player.page
        page.emulate_media(reduced_motion="no-preference")
        page.goto(f"{bench.url}teachers/probability/")
        page.get_by_text("Ready to play offline").wait_for()
        for way in page.get_by_role("radio").all():
            way.check()
            started = perf_counter()
            player.button("Run 1,000 turns").click()
            page.wait_for_function("() => document.getElementById('summary').textContent")
            durations.append(perf_counter() - started)
    slowest = max(durations)
    result = f"{slowest / 2.5:.2f} × the limit ({slowest:.1f} s)"
    return Row("1,000 turns of the lesson, played the slowest way", "2.5 s", result, slowest <= 2.5)


def measure(bench: Bench) -> Iterator[Row]:
    yield from solvers()
    yield short_lists()
    yield from winning()
    yield from rule_changes(bench)
    yield from two_rows(bench)
    yield experiment(bench)
