"""`scripts/tour`: builds the site, walks it, and writes an index page of contact sheets."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from shutbox.builder.site.build import build
from shutbox.builder.site.options import Options
from tests.support.broker import Broker
from tests.support.chromium import launch
from tests.support.hosting import Host
from tests.tour.screens import SCREENS
from tests.tour.sheets import write_sheets
from tests.tour.walk import LOOKS, Tour

RELAY_PORT = 18_884
"""Fixed, so that `--site` can use an earlier tour's build."""


def arguments():
    parser = argparse.ArgumentParser(prog="scripts/tour", description=__doc__)
    parser.add_argument("screens", nargs="*", help="only those whose names start with these")
    parser.add_argument("--language", nargs="+", default=Options().languages)
    parser.add_argument("--size", nargs="+", default=list(LOOKS), choices=list(LOOKS))
    parser.add_argument("--out", type=Path, default=Path("tour"))
    parser.add_argument("--site", type=Path, help="walk this build, such as tour/site")
    parser.add_argument("--list", action="store_true", help="name the screens")
    return parser.parse_args()


def walk_one_language(language, site, names, looks, out):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = Host(Path(folder))
        tour = Tour(launch(playwright), host, site, language, looks, out)
        tour.walk(names)
        host.stop()
    print(f"{language}: {len(tour.faults)} faults", flush=True)
    return tour.faults


def main():
    given = arguments()
    if given.list:
        print(*(screen.name for screen in SCREENS), sep="\n")
        return 0
    names = [each.name for each in SCREENS if each.name.startswith(tuple(given.screens or [""]))]
    if not names:
        sys.exit("No screen has such a name. --list names them.")
    with tempfile.TemporaryDirectory() as folder:
        relay, site = Broker(Path(folder), RELAY_PORT), given.site or given.out / "site"
        if not given.site:
            # Some screens are about going from one language to another.
            languages = ("en", "de", *given.language)
            build(site, Options(relays=(relay.url,), languages=languages), print)
        relay.start()
        walk = partial(walk_one_language, site=site, names=names, looks=given.size, out=given.out)
        try:
            with ProcessPoolExecutor() as pool:
                faults = [each for found in pool.map(walk, given.language) for each in found]
        finally:
            relay.stop()
    print(*faults, sep="\n")
    print(f"Open {write_sheets(given.out, given.language, names, given.size, faults)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
