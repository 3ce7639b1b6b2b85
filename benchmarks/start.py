"""A first visit, against the first release and stock Pyodide."""

import json
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile

from benchmarks.bench import Bench, Row, interleaved
from shutbox.builder import vendor
from shutbox.builder.bundles import engine_sources
from tests.support.matches import scripted
from tests.support.player import PERFECT_TURN, Player
from tests.support.releases import LAST, build_release

RUNS = 11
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


def against(measure: str, target: float, ours: float, theirs: float, whose: str) -> Row:
    result = f"{ours / theirs:.2f} × ({ours:,.0f} ms against {theirs:,.0f} ms)"
    return Row(measure, f"{target:.2f} × {whose}", result, ours / theirs <= target)


def without_python(bench: Bench, measure: str, limit: int, games: int) -> Row:
    """Everything that is fetched for a first roll, or for whole games, with the rest refused."""
    refused = ("worker.js", *["turn.json"] * (not games))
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


def whole_visit(bench: Bench, url: str) -> tuple[int, int]:
    """Its bytes, and how many files were fetched twice."""
    requests = bench.host.requests
    with bench.device() as player:
        requests.clear()
        player.visit(url).offline_ready()
    return sum(size for _, size in requests), len(requests) - len(dict(requests))


def measure(bench: Bench) -> Iterator[Row]:
    yield without_python(bench, "Gzipped bytes for the first roll", 50, games=0)
    yield without_python(bench, "Gzipped bytes for whole games, without Python", 110, games=2)

    build_release(LAST, bench.folder / "first", bench.relays)
    first_url = bench.host.deploy(bench.folder / "first" / "dist", "/first/")
    (total, twice), (before, _) = whole_visit(bench, bench.url), whole_visit(bench, first_url)
    result = f"{total / before:.3f} × ({total / 1e6:.2f} MB), {twice} fetched twice"
    met = total <= 1.05 * before and not twice
    yield Row("All bytes on a first visit", "1.05 × the first release, none twice", result, met)

    urls = (bench.url, first_url, deploy_stock(bench))
    ours, first, stock = (partial(time_to, bench, url) for url in urls)
    stock("firstAnswer")  # The server gzips each file once.
    roll, slow = interleaved(
        3, partial(ours, "firstRoll", True), partial(stock, "firstAnswer", True)
    )
    yield against("Navigation to first roll, 10 Mbit/s", 0.10, roll, slow, "stock")
    now, then, plain = interleaved(RUNS, *(partial(t, "firstAnswer") for t in (ours, first, stock)))
    yield against("Navigation to engine ready, cold", 1.05, now, then, "the first release")
    yield against("The same, against stock Pyodide", 0.40, now, plain, "stock")
