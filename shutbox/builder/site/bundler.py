"""Bundles and minifies the scripts and style sheets, with esbuild."""

import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from shutbox.builder import vendor
from shutbox.builder.errors import BuildError
from shutbox.builder.vendor import Files

OLDEST_BROWSERS = ("Safari 16.4", "Firefox 114", "Chrome 108")
"""What site_src/check-browser.js lets through."""

_GAME = "js/pages/game.js"


class Bundled(NamedTuple):
    files: Files
    imports: dict[str, list[str]]
    """By script, those that it needs at once, so that a page can fetch them side by side."""


class Bundler:
    def __init__(self, report: Callable[[str], None]) -> None:
        self._program = vendor.esbuild(report)
        self._minified: dict[str, str] = {}

    def minified(self, script: str) -> str:
        """For a script that imports nothing."""
        if script not in self._minified:
            self._minified[script] = self._run([], given=script).strip()
        return self._minified[script]

    def bundled(self, sources: Files) -> Bundled:
        """Each file in css/ and js/pages/ is an entry point, and so is the engine's worker.

        The game is bundled apart from the other pages, so that they do not split its first roll.
        """
        pages = [name for name in sources if name.startswith("js/pages/")]
        styles = [name for name in sources if Path(name).parent.name == "css"]
        other_pages = [name for name in pages if not name.startswith(_GAME.removesuffix(".js"))]
        bundled = Bundled({}, {})
        with tempfile.TemporaryDirectory() as folder:
            for name, content in sources.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
            for entries in ([_GAME], other_pages, ["js/engine/worker.js", *styles]):
                flags = ["--bundle", "--splitting", "--format=esm", "--outdir=out"]
                flags += ["--entry-names=[name]", "--metafile=meta.json"]
                self._run([*entries, *flags], folder)
                outputs = json.loads(Path(folder, "meta.json").read_bytes())["outputs"]
                for path, output in outputs.items():
                    bundled.files[Path(path).name] = Path(folder, path).read_bytes()
                    bundled.imports[Path(path).name] = [
                        Path(each["path"]).name
                        for each in output["imports"]
                        if each["kind"] == "import-statement"
                    ]
        return bundled

    def _run(self, arguments: list[str], folder: str | None = None, given: str = "") -> str:
        targets = ",".join(browser.lower().replace(" ", "") for browser in OLDEST_BROWSERS)
        command = [str(self._program), "--minify", "--charset=utf8", f"--target={targets}"]
        command += ["--log-level=error", *arguments]
        run = subprocess.run(command, cwd=folder, input=given.encode(), capture_output=True)
        if run.returncode:
            raise BuildError(f"A script or style sheet has a mistake:\n{run.stderr.decode()}")
        return run.stdout.decode()
