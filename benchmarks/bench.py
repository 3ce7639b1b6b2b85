"""What every section shares: one build, with loopback relays, on a stand-in for GitHub Pages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser

from shutbox.builder.site.build import build
from shutbox.builder.site.options import Options
from tests.support.broker import Broker
from tests.support.hosting import Host
from tests.support.player import LOADED_DICE, PHONE, Player

# `firstAnswer` is when the engine first answers a call, which is later than `data-engine="ready"`.
# `callEngine` makes a call of the benchmark's own, and keeps the reply from the page.
ENGINE_PROBE = """
window.firstAnswer = new Promise((answered) => {
  window.Worker = class extends Worker {
    #callers = []; // The worker answers in order. The page's own calls are undefined.
    constructor(...given) {
      super(...given);
      this.addEventListener("message", (event) => {
        if (!event.data.reply) return;
        answered(performance.now());
        const caller = this.#callers.shift();
        if (!caller) return;
        event.stopImmediatePropagation();
        caller(JSON.parse(event.data.reply));
      });
      window.callEngine = (call, parameters) => new Promise((resolve, reject) => {
        this.#callers.push(({ result, error }) => (error ? reject(error) : resolve(result)));
        super.postMessage({ request: JSON.stringify({ call, ...parameters }) });
      });
    }
    postMessage(message) {
      if (message.request) this.#callers.push(undefined);
      super.postMessage(message);
    }
  };
});
"""


class Row(NamedTuple):
    measure: str
    target: str
    result: str
    met: bool


def times(ours_ms: float, theirs_ms: float) -> str:
    return f"{ours_ms / theirs_ms:.2f} × ({ours_ms:,.0f} ms against {theirs_ms:,.0f} ms)"


def untargeted_row(measure: str, result: str) -> Row:
    return Row(measure, "None", result, met=True)


def limit_row(measure: str, most_ms: int, took_ms: float) -> Row:
    result = f"{took_ms / most_ms:.2f} × the limit ({took_ms:.0f} ms)"
    return Row(measure, f"{most_ms} ms", result, took_ms <= most_ms)


def ratio_row(measure: str, most: float, ours_ms: float, theirs_ms: float, whose: str = "") -> Row:
    """For a time that may be `most` times another."""
    result = times(ours_ms, theirs_ms)
    return Row(measure, f"{most:g} × {whose}".strip(), result, ours_ms <= most * theirs_ms)


class Bench:
    def __init__(self, folder: Path, browser: Browser) -> None:
        self.folder, self.dist, self.browser = folder, folder / "dist", browser
        self.brokers = Broker(folder), Broker(folder)
        self.relays = tuple(broker.url for broker in self.brokers)
        build(self.dist, Options(relays=self.relays), lambda _: None)
        self.host = Host(folder / "www")
        self.url = self.host.deploy(self.dist)

    @contextmanager
    def device(self, script: str = "", **options: Any) -> Iterator[Player]:
        """A browser profile that has never seen the site. `options` are for `new_context`."""
        usual: dict[str, Any] = {"viewport": PHONE, "reduced_motion": "reduce"}
        with self.browser.new_context(**usual | options) as context:
            context.add_init_script(LOADED_DICE + ENGINE_PROBE + script)
            yield Player(context.new_page())


def interleaved(runs: int, *trials: Callable[[], float]) -> list[float]:
    """The median of each trial. They take turns, so a busy moment slows them all alike."""
    results = [[trial() for trial in trials] for _ in range(runs)]
    return [median(column) for column in zip(*results, strict=True)]
