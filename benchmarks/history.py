"""A long history against a short one, and an import at the limit."""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import count, cycle, islice
from random import Random
from statistics import median

from playwright.sync_api import expect

from benchmarks.bench import Bench, Row, ratio_row
from shutbox import Rules
from shutbox.formats.record import Record
from shutbox.formats.seats import Seat
from shutbox.formats.setup import Setup
from shutbox.formats.shapes import StoredRecord
from shutbox.web.history.entry import HistoryEntry
from shutbox.web.history.facts import Facts
from shutbox.web.history.file import LARGEST_FILE
from shutbox.web.history.filing import Arrival, combine_facts, combine_matches
from tests.support.histories import compact, history_file, totals_of
from tests.support.history_panel import HistoryPanel
from tests.support.matches import EVERY_RULES, random_record, random_score
from tests.support.player import Player

RUNS = 5
AT_ONCE = 2000
MEMORY_LIMIT_MB = 1000
LONGEST_WAIT_MS = 250
MATCHES_CHECKED = 10_000
"""A whole import at the limit takes ten minutes, so it is cancelled after these, and scaled up."""

OPEN_HISTORY = """() => new Promise((resolve) => {
  const started = performance.now();
  const drawn = "#history[open] :is(.standing, .history-figures)";
  new MutationObserver(() => {
    if (document.querySelector(drawn)) resolve(performance.now() - started);
  }).observe(document.body, { attributes: true, childList: true, subtree: true });
  document.getElementById("open-history").click();
})"""
PUT = """async ([site, text]) => {
  const opening = indexedDB.open(`shutbox:${new URL(site).pathname}:history`);
  await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
  const transaction = opening.result.transaction(["entries", "parts"], "readwrite");
  const { entries = [], ...parts } = JSON.parse(text);
  for (const entry of entries) transaction.objectStore("entries").put(entry);
  for (const name in parts) transaction.objectStore("parts").put(parts[name], name);
  await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  opening.result.close();
}"""
TIME_THE_GAMES_CALLS = """() => {
  const { record } = JSON.parse(localStorage.getItem(`shutbox:${location.pathname}:match`));
  window.waits = [];
  setInterval(async () => {
    const started = performance.now();
    await callEngine("play.act", { record, seen: 0, actions: [] });
    waits.push(performance.now() - started);
  }, 200);
}"""


def regulars(number: int) -> list[Seat]:
    return [Seat(f"Regular {each}") for each in range(number)]


def pub_matches(number: int, people: int = 12) -> list[Record]:
    """Between random pairs of regulars, over about three years."""
    random, seats = Random(number), regulars(people)
    setups = (Setup(seats=tuple(random.sample(seats, 2))) for _ in range(number))
    return [random_record(setup, random) for setup in setups]


def under_many_rules(rule_sets: Sequence[Rules]) -> list[Record]:
    """Ninety on the score pad, and then a standard solo game, on which History opens."""
    random, seats = Random(0), tuple(regulars(2))
    setups = (Setup(rules, seats=seats, dice="pad") for rules in islice(cycle(rule_sets), 90))
    latest = random_record(Setup(), random)._replace(started=1_790_000_001)
    return [*(random_record(setup, random, random_score) for setup in setups), latest]


def as_many_as_fit() -> list[StoredRecord]:
    """Solo turns, since the most matches take the most memory."""
    random = Random(0)
    samples = [random_record(Setup(), random).to_json() for _ in range(2000)]
    records, size = [], 100
    for number, sample in zip(count(), cycle(samples)):
        records.append(sample | {"id": f"{random.getrandbits(64):016x}{number:08x}"})
        size += len(compact(records[-1])) + 2
        if size > LARGEST_FILE:
            break
    return records[:-1]


def counted(records: list[Record]) -> tuple[list[HistoryEntry], Facts]:
    facts = combine_facts({}, {}, [], {}, 0, "me")["facts"]
    arrivals = [
        Arrival(record=record.to_json(), offset=0, revision=0, owner="", number=number)
        for number, record in enumerate(records, 1)
    ]
    entries: list[HistoryEntry] = []
    done = 0
    while done < len(arrivals):
        reply = combine_matches(arrivals[done : done + AT_ONCE], "file", [], facts)
        entries += reply["entries"]
        facts |= reply["names"]
        done += reply["done"]
    return entries, facts


def store(player: Player, records: list[Record]) -> Player:
    """Leaves these matches as an import would, but counted by this process, which is quicker."""
    page, site = player.page, player.page.url
    entries, facts = counted(records)
    HistoryPanel(player).open("Matches")  # The site makes its database.
    page.goto(f"{site}licences/idb.txt")
    for start in range(0, len(entries), AT_ONCE):
        page.evaluate(PUT, [site, json.dumps({"entries": entries[start : start + AT_ONCE]})])
    parts = {"facts": facts, "totals": totals_of(entries), "stamp": "benchmark"}
    page.evaluate(PUT, [site, json.dumps(parts)])
    # This waits for the summary, which an import would have made.
    expect(HistoryPanel(player.visit(site)).open("Matches").matches.first).to_be_visible()
    return player


def start_and_opening(players: Sequence[Player], runs: int) -> tuple[list[float], list[float]]:
    """Each device's median time to the engine's first answer, and to open History after that."""
    starts: list[list[float]] = [[] for _ in players]
    openings: list[list[float]] = [[] for _ in players]
    for _ in range(runs):
        for index, player in enumerate(players):
            player.page.reload()
            starts[index].append(player.page.evaluate("firstAnswer"))
            openings[index].append(player.offline_ready().page.evaluate(OPEN_HISTORY))
    return list(map(median, starts)), list(map(median, openings))


def opening(bench: Bench) -> Iterator[Row]:
    with ExitStack() as stack:

        def visiting(url: str) -> Player:
            player: Player = stack.enter_context(bench.device()).visit(url).offline_ready()
            return player

        sizes = (5000, 50), (50_000, 500)
        club, league = (store(visiting(bench.url), pub_matches(*size)) for size in sizes)
        _, openings = start_and_opening([club, league], RUNS)
        measure = "Opening 50,000 matches of 500 people, against 5,000 of 50"
        yield ratio_row(measure, 10, openings[1], openings[0])
        stack.close()

        short, long = (store(visiting(bench.url), pub_matches(n)) for n in (1000, 10_000))
        starts, openings = start_and_opening([short, long], RUNS)
        yield ratio_row("Opening a history of 10,000, against 1,000", 2, openings[1], openings[0])
        yield ratio_row("Start with 10,000 matches, against 1,000", 1.1, starts[1], starts[0])
        stack.close()

        few, many = (store(visiting(bench.url), under_many_rules(EVERY_RULES[::n])) for n in (3, 1))
        _, openings = start_and_opening([few, many], RUNS)
        yield ratio_row(
            "Opening a history of 90 rule sets, against 30", 1.25, openings[1], openings[0]
        )


def largest_tab_mb(bench: Bench) -> float:
    session = bench.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    ids = ",".join(str(each["id"]) for each in processes if each["type"] == "renderer")
    kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", ids]).split()
    return max(map(int, kibibytes)) * 1024 / 1e6


def live_heap_mb(player: Player) -> float:
    session = player.page.context.new_cdp_session(player.page)
    session.send("HeapProfiler.collectGarbage")
    return float(session.send("Runtime.getHeapUsage")["usedSize"]) / 1e6


def matches_checked(player: Player) -> int:
    found = re.search(r"checked: ([\d,]+)", player.page.inner_text("#history-meter"))
    return int(found[1].replace(",", "")) if found else 0


def memory_until_checked(bench: Bench, history: HistoryPanel, number: int) -> list[float]:
    """The tab's memory, twice a second."""
    samples = [largest_tab_mb(bench)]
    while matches_checked(history.player) < number:
        expect(history.status).to_contain_text("Checking every move")
        history.player.page.wait_for_timeout(500)
        samples.append(largest_tab_mb(bench))
    return samples


def at_the_limit(bench: Bench) -> Iterator[Row]:
    records, file = as_many_as_fit(), bench.folder / "history.json"
    file.write_text(history_file(records))
    with bench.device() as player:
        player.visit(bench.url).offline_ready().roll(4, 5).stored()
        history = HistoryPanel(player).open("Backup")
        history.field.set_input_files(file)
        samples = memory_until_checked(bench, history, 1)
        heap_before, checked_before = live_heap_mb(player), matches_checked(player)
        player.page.evaluate(TIME_THE_GAMES_CALLS)
        samples += memory_until_checked(bench, history, MATCHES_CHECKED)
        waits = sorted(player.page.evaluate("waits"))
        heap, checked = live_heap_mb(player), matches_checked(player)
        player.press("Cancel the import")
        expect(history.status).to_contain_text("cancelled")

    for_each_match = (heap - heap_before) / (checked - checked_before)
    at_the_end = samples[-1] + for_each_match * (len(records) - checked)
    peak = max(*samples, at_the_end)
    result = f"{peak:.0f} MB ({len(records):,} matches; {max(samples):.0f} MB before scaling)"
    measure = f"The tab’s peak memory in an import of {LARGEST_FILE // 1_000_000} MB"
    yield Row(measure, f"{MEMORY_LIMIT_MB:,} MB", result, peak <= MEMORY_LIMIT_MB)
    usual = waits[len(waits) * 99 // 100]
    result = f"{usual:.0f} ms (the longest was {waits[-1]:,.0f} ms)"
    measure = "The game’s wait for the engine after the parse, 99 times in 100"
    yield Row(measure, f"{LONGEST_WAIT_MS} ms", result, usual <= LONGEST_WAIT_MS)


def measure(bench: Bench) -> Iterator[Row]:
    yield from opening(bench)
    yield from at_the_limit(bench)
