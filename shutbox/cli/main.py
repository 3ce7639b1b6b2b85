"""The `shutbox` command: `build`, `serve`, `odds` and `translate`.

Each command imports what it needs as it runs. So `odds` needs only the standard library, and an
early Ctrl+C is caught like a late one.
"""

import argparse
import io
import signal
import sys
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from shutbox.builder.errors import BuildError

_report = partial(print, flush=True)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # A Windows pipe is not UTF-8.
        arguments = _parser().parse_args(argv)
        arguments.run(arguments)
    except (BuildError, OSError) as error:
        print(f"shutbox: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _build_or_serve(arguments: argparse.Namespace) -> None:
    from shutbox.builder.site.build import build
    from shutbox.builder.site.options import read_options
    from shutbox.builder.site.server import SiteServer

    flags = {"base_url": arguments.base_url, "relays": arguments.relays}
    given = {key: value for key, value in flags.items() if value is not None}
    config = _expanded(arguments.config, "--config") if arguments.config else None
    options = read_options(config, given)
    out = _expanded(arguments.out, "--out")
    if threading.current_thread() is threading.main_thread():  # No other may handle a signal.
        signal.signal(signal.SIGTERM, _exit_tidily)
    if arguments.command == "build":
        build(out, options, _report)
        return
    # The port is taken first, so that a busy one is reported before the wait.
    with SiteServer(out, arguments.port) as server:
        build(out, options, _report)
        _report(f"Play at {server.url} (Ctrl+C stops)")
        server.serve_forever()


def _translate(arguments: argparse.Namespace) -> None:
    from shutbox.builder.site.build import source_folder
    from shutbox.builder.translation.translating import translate

    translate(arguments.language, arguments.done, source_folder(), _report)


def _expanded(path: Path, flag: str) -> Path:
    try:
        return path.expanduser()
    except RuntimeError as error:
        raise BuildError(f"{flag} starts with {path.parts[0]}, which is nobody's home.") from error


def _exit_tidily(number: int, _frame: object) -> None:
    """Python would otherwise stop at once, and leave the build's temporary files behind."""
    sys.exit(128 + number)


def _parser() -> argparse.ArgumentParser:
    from shutbox.cli import odds as odds_command

    site = argparse.ArgumentParser(add_help=False)
    site.set_defaults(run=_build_or_serve)
    site.add_argument(
        "--out", type=Path, default=Path("dist"), metavar="DIR", help="where to build (dist)"
    )
    site.add_argument(
        "--config", type=Path, metavar="FILE", help="the settings (site.toml, if there is one here)"
    )
    site.add_argument(
        "--base-url",
        metavar="URL",
        help="the site's public address, for canonical links, the sitemap and the 404 page",
    )
    online = site.add_mutually_exclusive_group()
    online.add_argument(
        "--relay",
        action="append",
        dest="relays",
        metavar="URL",
        help="an MQTT broker for online play; repeat it for more (two public ones)",
    )
    online.add_argument(
        "--no-online",
        action="store_const",
        const=[],
        dest="relays",
        help="build without online play",
    )

    parser = argparse.ArgumentParser(
        prog="shutbox", description="Build the Shut the Box site, or print the exact odds."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("build", parents=[site], help="build the site")
    serve = commands.add_parser("serve", parents=[site], help="build, then serve on loopback")
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="the port (8000)")
    odds_command.declare(commands.add_parser("odds", help="print the odds, or rank a roll's moves"))
    translate = commands.add_parser("translate", help="start or update a language, and check it")
    translate.set_defaults(run=_translate)
    translate.add_argument("language", help="its code, such as de or pt-BR")
    translate.add_argument(
        "--done",
        nargs="+",
        default=[],
        metavar="ARTICLE",
        help="record that these articles now say what the English says",
    )
    return parser
