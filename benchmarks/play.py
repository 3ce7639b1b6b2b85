"""How quickly a warm page answers, and what it keeps in memory."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Route

from benchmarks.bench import Bench, Row

FRAME_MS = 1000 / 60

HELPERS = """
window.$ = (selector) => document.querySelector(selector);
window.until = (holds) => new Promise((resolve) => {
  if (holds()) return resolve();
  const watcher = new MutationObserver(() => {
    if (!holds()) return;
    watcher.disconnect();
    resolve();
  });
  watcher.observe(document.body, { attributes: true, childList: true, subtree: true });
});
// From a tap until its result is in the page and laid out.
window.timeTap = async (selector, done = () => !("busy" in $("#game").dataset)) => {
  const started = performance.now();
  $(selector).click();
  await until(done);
  document.body.offsetHeight;
  return performance.now() - started;
};
window.playMatches = async (count, pause) => {
  const times = { taps: [], rolls: [] };
  for (let played = 0; played < count; played++) {
    if ($("#game").dataset.phase === "match-over") await timeTap("#play-again");
    while ($("#game").dataset.phase !== "match-over") {
      times.rolls.push(await timeTap("#roll-two"));
      if (pause) await new Promise((resume) => setTimeout(resume, pause));
      if ($("#game").dataset.phase !== "choose") continue;
      const tile = ".tile[data-state=open]:not([data-out])";
      const lowered = $(tile);
      times.taps.push(await timeTap(tile, () => lowered.dataset.state !== "open"));
      await until(() => !("busy" in $("#game").dataset));
      await timeTap("#best");
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return times;
};
"""
TWELVE_TILES = """async () => {
  let blocked = 0;
  new PerformanceObserver((tasks) => (blocked += tasks.getEntries().length))
    .observe({ type: "longtask" });
  const solved = () => $("#choices-odds").textContent.includes("Full house");
  const took = await timeTap("[name=tiles][value='12']", solved);
  await new Promise((resume) => setTimeout(resume, 100));
  return [took, blocked];
}"""
# Rolls in full motion, each left to land by itself, and counts the tasks of 50 ms or more.
ROLLS_IN_MOTION = """async (count) => {
  let longTasks = 0;
  new PerformanceObserver((tasks) => (longTasks += tasks.getEntries().length))
    .observe({ type: "longtask" });
  const flights = [];
  while (flights.length < count) {
    if ($("#game").dataset.phase === "match-over") await timeTap("#play-again");
    else if ($("#game").dataset.phase === "choose") await timeTap("#best");
    if ($("#game").dataset.phase !== "match-over") flights.push(await timeTap("#roll-two"));
    await new Promise((resume) => setTimeout(resume, 100));
  }
  return [flights, longTasks];
}"""
KEEP_WASM_MEMORY = """
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  self.wasmMemory ??= made.exports?.memory ?? given[1]?.env?.memory;
  return made;
};
"""


def measure(bench: Bench) -> Iterator[Row]:
    with bench.device(HELPERS) as player:
        player.visit(bench.url).offline_ready().press("Show the odds")
        times = player.page.evaluate("playMatches(6, 200)")
    for name, key, limit in [
        ("Tap to tile lowered", "taps", FRAME_MS),
        ("Roll to moves and odds shown", "rolls", 50),
    ]:
        usual = median(times[key])
        result = (
            f"{usual / limit:.2f} × the limit ({usual:.1f} ms; slowest {max(times[key]):.0f} ms)"
        )
        yield Row(name, f"{limit:.0f} ms", result, usual <= limit)
    yield rolls_in_motion(bench)

    switches = []
    for _ in range(3):
        with bench.device(HELPERS) as player:
            player.visit(bench.url).offline_ready().open_choices()
            switches.append(player.page.evaluate(TWELVE_TILES))
    took, blocked = median(ms for ms, _ in switches), sum(tasks for _, tasks in switches)
    result = f"{took / 300:.2f} × the limit ({took:.0f} ms), {blocked} long tasks"
    yield Row("Switching to 12 tiles", "300 ms, never blocked", result, took <= 300 and not blocked)
    yield memory(bench)


def rolls_in_motion(bench: Bench) -> Row:
    with bench.device(HELPERS, reduced_motion="no-preference") as player:
        player.visit(bench.url).offline_ready().press("Sound")
        flights, long_tasks = player.page.evaluate(ROLLS_IN_MOTION, 20)
    result = f"{long_tasks} (the dice land after {median(flights):.0f} ms)"
    return Row("Long tasks in 20 rolls, with motion and sound", "none", result, long_tasks == 0)


def memory(bench: Bench) -> Row:
    def expose_memory(route: Route) -> None:
        route.fulfill(body=KEEP_WASM_MEMORY + route.fetch().text(), content_type="text/javascript")

    with bench.device(HELPERS) as player:
        page = player.page
        page.context.route("**/worker.js", expose_memory)
        player.visit(bench.url).press("Show the odds")
        session = page.context.new_cdp_session(page)

        def after(matches: int) -> tuple[int, int, int]:
            page.evaluate(f"playMatches({matches}, 0).then(() => null)")
            player.stored()
            session.send("HeapProfiler.collectGarbage")
            return (
                session.send("Runtime.getHeapUsage")["usedSize"],
                page.workers[0].evaluate("wasmMemory.buffer.byteLength"),
                session.send("Memory.getDOMCounters")["nodes"],
            )

        early, late = after(10), after(190)
    ratio = sum(late[:2]) / sum(early[:2])
    result = (
        f"{ratio:.2f} × (page heap {early[0] / 1e6:.1f} to {late[0] / 1e6:.1f} MB, Python "
        f"{early[1] / 1e6:.0f} to {late[1] / 1e6:.0f} MB, nodes {early[2]:,} to {late[2]:,})"
    )
    return Row("Memory after 200 matches, against after 10", "flat (1.05 ×)", result, ratio <= 1.05)
