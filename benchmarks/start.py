"""What a first visit downloads, and its start against stock Pyodide's."""

import json
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile

from benchmarks.bench import Bench, Row, interleaved, ratio_row
from shutbox.builder import vendor
from shutbox.builder.site.python_bundles import engine_sources
from tests.support.matches import scripted
from tests.support.player import PERFECT_TURN, Player

RUNS = 5
FIRST_ROLL_REQUESTS, FIRST_ROLL_KB, SOLO_GAMES_KB, WHOLE_VISIT_MB = 8, 45, 110, 4.1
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


def sizes_without(bench: Bench, patterns: list[str], games: int) -> list[int]:
    """Of each response for some whole games and then a roll, with these assets refused."""
    assets = (path for pattern in patterns for path in bench.dist.glob(f"assets/*/{pattern}"))
    refused = tuple({f"/{path.name}" for path in assets})
    bench.host.requests.clear()
    bench.host.faults.update(dict.fromkeys(refused, "missing"))
    with bench.device() as player:
        player.page.goto(bench.url)
        for _ in range(games):
            player.press("Show the odds").play(PERFECT_TURN).press("Play again")
        player.roll(4, 5).pick(9)
    bench.host.faults.clear()
    return [size for path, size in bench.host.requests if not path.endswith(refused)]


def first_roll_sizes(bench: Bench) -> list[int]:
    return sizes_without(bench, ["worker.js", "*.json", "game-details*"], games=0)


def size_row(measure: str, most_kb: int, sizes: list[int]) -> Row:
    kilobytes = sum(sizes) / 1e3
    return Row(measure, f"{most_kb} KB", f"{kilobytes:.1f} KB", kilobytes <= most_kb)


def whole_visit(bench: Bench) -> Row:
    with bench.device() as player:
        bench.host.requests.clear()
        player.visit(bench.url).offline_ready()
    paths, sizes = zip(*bench.host.requests, strict=True)
    megabytes, repeats = sum(sizes) / 1e6, len(paths) - len(set(paths))
    return Row(
        "All bytes on a first visit, offline copy included",
        f"{WHOLE_VISIT_MB} MB, none twice",
        f"{megabytes:.2f} MB, {repeats or 'none'} twice",
        megabytes <= WHOLE_VISIT_MB and repeats == 0,
    )


def measure(bench: Bench) -> Iterator[Row]:
    sizes = first_roll_sizes(bench)
    count, most = len(sizes), FIRST_ROLL_REQUESTS
    yield Row("Requests for the first roll", str(most), str(count), count <= most)
    yield size_row("Gzipped bytes for the first roll", FIRST_ROLL_KB, sizes)
    sizes = sizes_without(bench, ["worker.js"], games=2)
    yield size_row("Gzipped bytes for whole solo games, without Python", SOLO_GAMES_KB, sizes)
    yield whole_visit(bench)

    ours, stock = (partial(time_to, bench, url) for url in (bench.url, deploy_stock(bench)))
    ready, stock_ready, first_roll, stock_throttled = interleaved(
        RUNS,
        partial(ours, "firstAnswer"),
        partial(stock, "firstAnswer"),
        partial(ours, "firstRoll", slow=True),
        partial(stock, "firstAnswer", slow=True),
    )
    started = "Navigation to engine ready, cold, on loopback"
    yield ratio_row(started, 0.4, ready, stock_ready, "stock Pyodide")
    rolled = "Navigation to first roll, at 10 Mbit/s"
    yield ratio_row(rolled, 0.1, first_roll, stock_throttled, "stock Pyodide")
