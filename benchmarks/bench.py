"""What every section shares: one build, with loopback relays, on a stand-in for GitHub Pages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser

from shutbox.builder.site.build import build
from shutbox.builder.site.options import Options
from tests.support.broker import Broker
from tests.support.hosting import Host
from tests.support.player import LOADED_DICE, PHONE, Player
from tests.support.releases import LAST, build_release

# Notes when the engine first answers a call, which is later than `data-engine="ready"`.
FIRST_ANSWER = """
window.firstAnswer = new Promise((resolve) => {
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => data.reply && resolve(performance.now()));
    }
  };
});
"""


class Row(NamedTuple):
    measure: str
    target: str
    result: str
    met: bool


def ratio_row(measure: str, most: float, ours_ms: float, theirs_ms: float, whose: str = "") -> Row:
    """For a time that may be `most` times another."""
    result = f"{ours_ms / theirs_ms:.2f} × ({ours_ms:,.0f} ms against {theirs_ms:,.0f} ms)"
    return Row(measure, f"{most:g} × {whose}".strip(), result, ours_ms <= most * theirs_ms)


class Bench:
    def __init__(self, folder: Path, browser: Browser) -> None:
        self.folder, self.browser = folder, browser
        self.brokers = Broker(folder), Broker(folder)
        self.relays = tuple(broker.url for broker in self.brokers)
        build(folder / "dist", Options(relays=self.relays), lambda _: None)
        self.host = Host(folder / "www")
        self.url = self.host.deploy(folder / "dist")

    @cached_property
    def last_url(self) -> str:
        """The last release's site, which is built when it is first needed."""
        dist = build_release(LAST, self.folder / "last", self.relays)
        return str(self.host.deploy(dist, "/last/"))

    @contextmanager
    def device(self, script: str = "", **options: Any) -> Iterator[Player]:
        """A browser profile that has never seen the site. `options` are for `new_context`."""
        usual: dict[str, Any] = {"viewport": PHONE, "reduced_motion": "reduce"}
        with self.browser.new_context(**usual | options) as context:
            context.add_init_script(LOADED_DICE + FIRST_ANSWER + script)
            yield Player(context.new_page())


def interleaved(runs: int, *trials: Callable[[], float]) -> list[float]:
    """The median of each trial. They take turns, so a busy moment slows them all alike."""
    results = [[trial() for trial in trials] for _ in range(runs)]
    return [median(column) for column in zip(*results, strict=True)]
