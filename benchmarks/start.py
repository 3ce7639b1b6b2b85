"""A first visit, against the last release and stock Pyodide."""

import json
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile

from benchmarks.bench import Bench, Row, interleaved, ratio_row
from shutbox.builder import vendor
from shutbox.builder.site.python_bundles import engine_sources
from tests.support.matches import scripted
from tests.support.player import PERFECT_TURN, Player
from tests.support.releases import LAST

RUNS = 11
"""Against the last release, where a twentieth matters. Stock Pyodide is slow, and far behind."""
RUNS_WITH_STOCK = 3
TEN_MEGABITS = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1.25e6,
}
STOCK_PAGE = """<!DOCTYPE html><script>
const worker = new Worker("worker.js", { type: "module" });
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.js";
const engine = fetch("engine.zip").then((response) => response.arrayBuffer());
const request = fetch("request.json").then((response) => response.text());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await engine, "zip");
postMessage({ reply: pyodide.pyimport("shutbox.web.api").handle(await request) });"""

# Taps Roll on every frame until it works, and notes the frame that shows the roll.
EAGER_PLAYER = """
window.firstRoll = new Promise((resolve) => {
  requestAnimationFrame(function tap() {
    if (document.getElementById("game")?.dataset.roll) return resolve(performance.now());
    document.getElementById("roll-two")?.click();
    requestAnimationFrame(tap);
  });
});
"""


def deploy_stock(bench: Bench) -> str:
    """Pyodide as it comes, making the same first call to the same engine."""
    folder = bench.folder / "stock"
    folder.mkdir()
    for name, content in vendor.fetch(vendor.pinned("pyodide"), print).items():
        (folder / name.replace(".mjs", ".js")).write_bytes(content)
    with ZipFile(folder / "engine.zip", "w") as archive:
        for name, source in engine_sources().items():
            archive.writestr(name, source)
    request = {"call": "play.act", "record": scripted().to_json(), "seen": 0, "actions": []}
    (folder / "request.json").write_text(json.dumps(request))
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "worker.js").write_text(STOCK_WORKER)
    return str(bench.host.deploy(folder, "/stock/"))


def throttle(player: Player) -> None:
    session = player.page.context.new_cdp_session(player.page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", TEN_MEGABITS)


def time_to(bench: Bench, url: str, event: str, slow: bool = False) -> float:
    with bench.device(EAGER_PLAYER if event == "firstRoll" else "") as player:
        if slow:
            throttle(player)
        player.page.wait_for_timeout(1500)  # A new profile keeps Chromium busy at first.
        player.page.goto(url, wait_until="commit")
        return float(player.page.evaluate(event))


def without_python(bench: Bench, measure: str, limit: int, games: int) -> Row:
    """Everything that is fetched for a first roll, or for whole games, with the rest refused."""
    refused = ("worker.js",) if games else ("worker.js", "turn.json", "details.js", "today.js")
    bench.host.requests.clear()
    bench.host.faults.update(dict.fromkeys(refused, "missing"))
    with bench.device() as player:
        player.page.goto(bench.url)
        for _ in range(games):
            player.press("Show the odds").play(PERFECT_TURN).press("Play again")
        player.roll(4, 5).pick(9)
    bench.host.faults.clear()
    needed = sum(size for path, size in bench.host.requests if not path.endswith(refused)) / 1e3
    return Row(measure, f"{limit} KB", f"{needed:.1f} KB", needed <= limit)


def fetched_in_a_first_visit(bench: Bench, url: str) -> list[tuple[str, int]]:
    """Each request's path and size, up to the moment when the offline copy is saved."""
    with bench.device() as player:
        bench.host.requests.clear()
        player.visit(url).offline_ready()
    return list(bench.host.requests)


def whole_visit(bench: Bench) -> Row:
    ours, last = (fetched_in_a_first_visit(bench, url) for url in (bench.url, bench.last_url))
    total, before = (sum(size for _, size in requests) for requests in (ours, last))
    repeats = len(ours) - len({path for path, _ in ours})
    return Row(
        "All bytes on a first visit, offline copy included",
        f"1.05 × {LAST.commit}, none twice",
        f"{total / before:.3f} × ({total / 1e6:.2f} MB), {repeats or 'none'} twice",
        total <= 1.05 * before and repeats == 0,
    )


def measure(bench: Bench) -> Iterator[Row]:
    yield without_python(bench, "Gzipped bytes for the first roll", 50, games=0)
    yield without_python(bench, "Gzipped bytes for whole solo games, without Python", 110, games=2)
    yield whole_visit(bench)

    ours, last, stock = (
        partial(time_to, bench, url) for url in (bench.url, bench.last_url, deploy_stock(bench))
    )
    ready = "Navigation to engine ready, cold, on loopback"
    now, then = interleaved(RUNS, partial(ours, "firstAnswer"), partial(last, "firstAnswer"))
    yield ratio_row(ready, 1.05, now, then, LAST.commit)

    now, stock_ready, first_roll, stock_throttled = interleaved(
        RUNS_WITH_STOCK,
        partial(ours, "firstAnswer"),
        partial(stock, "firstAnswer"),
        partial(ours, "firstRoll", slow=True),
        partial(stock, "firstAnswer", slow=True),
    )
    yield ratio_row(ready, 0.4, now, stock_ready, "stock Pyodide")
    rolled = "Navigation to first roll, at 10 Mbit/s"
    yield ratio_row(rolled, 0.1, first_roll, stock_throttled, "stock Pyodide")
