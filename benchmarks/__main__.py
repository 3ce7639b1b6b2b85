"""Prints the tables of docs/performance.md, ready to paste. Name sections to run only those."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from time import perf_counter

from playwright.sync_api import expect, sync_playwright

from benchmarks.bench import Bench, Row
from tests.support.chromium import launch

SECTIONS = {
    "start": "Loading",
    "waiting": "Playing before Python has loaded",
    "play": "Playing",
    "live": "Playing online",
    "solving": "Solving",
    "replay": "Long matches",
    "history": "Long histories",
    "languages": "Languages",
}
"""The heading for each module, whose `measure(bench)` yields its rows."""


def print_section(name: str, bench: Bench) -> None:
    started = perf_counter()
    print(f"\n### {SECTIONS[name]}\n\n| Measure | Target | Result |\n|---|---|---|")
    row: Row
    for row in import_module(f"benchmarks.{name}").measure(bench):
        result = row.result if row.met else f"**{row.result}**"
        print(f"| {row.measure} | {row.target} | {result} |", flush=True)
    print(f"({name} took {perf_counter() - started:.0f} s)", file=sys.stderr)


def main(names: list[str]) -> None:
    for name in names:
        if name not in SECTIONS:
            sys.exit(f"No section {name!r}. The sections are {', '.join(SECTIONS)}.")
    expect.set_options(timeout=120_000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        bench = Bench(Path(folder), browser)
        print(
            f"Measured on {os.cpu_count()} {platform.machine()} cores, with Python "
            f"{platform.python_version()} and Chromium {browser.version}. "
            "A result in bold misses its target."
        )
        for name in names or SECTIONS:
            print_section(name, bench)
        bench.host.stop()


main(sys.argv[1:])
