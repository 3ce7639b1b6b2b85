"""What the other languages cost a visitor, and the build."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from benchmarks.bench import Bench, Row, interleaved, times, untargeted_row
from shutbox.builder.site.options import Options


def build_time(bench: Bench, name: str, languages: tuple[str, ...]) -> float:
    """In a new process, which has solved nothing yet."""
    settings = bench.folder / f"{name}.toml"
    settings.write_text(f"relays = {list(bench.relays)}\nlanguages = {list(languages)}\n")
    flags = ["--config", str(settings), "--out", str(bench.folder / name)]
    started = perf_counter()
    subprocess.run(
        [sys.executable, "-m", "shutbox", "build", *flags], check=True, capture_output=True
    )
    return 1000 * (perf_counter() - started)


def bytes_without_python(bench: Bench, url: str) -> int:
    """The page, its scripts and the baked turn."""
    bench.host.requests.clear()
    bench.host.faults["worker.js"] = "missing"
    with bench.device() as player:
        player.page.goto(url, wait_until="networkidle")
    bench.host.faults.clear()
    return sum(size for _, size in bench.host.requests)


def measure(bench: Bench) -> Iterator[Row]:
    languages = Options().languages
    alone, together = interleaved(
        3, partial(build_time, bench, "one", ("en",)), partial(build_time, bench, "all", languages)
    )
    yield untargeted_row(
        "The build in four languages, against English alone", times(together, alone)
    )

    url = bench.host.deploy(bench.folder / "all", "/all/")
    english = bytes_without_python(bench, url)
    for code in languages[1:]:
        size = bytes_without_python(bench, f"{url}{code}/")
        result = f"{size / english:.2f} × ({size / 1e3:.1f} KB)"
        measured = f"Gzipped bytes for the page and its baked turn, in `{code}/`"
        yield Row(measured, "1.1 × English", result, size <= 1.1 * english)
