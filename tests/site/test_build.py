"""Whole builds: from a wheel, with a fork's settings, and with mistakes in the content."""

import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from shutbox.builder import vendor
from shutbox.builder.errors import BuildError
from shutbox.builder.site import assets, output
from shutbox.builder.site import python_bundles as bundles
from shutbox.builder.site.assets import read_folder
from shutbox.builder.site.build import build, source_folder
from shutbox.builder.site.options import Options
from tests.support.fixtures import FORK_SETTINGS

ROOT = Path(__file__).parents[2]
PRINT_TOKENS = """
const options = { ecmaVersion: "latest", sourceType: "module", tokens: true };
for (const path of process.argv.slice(1)) {
  const { tokens } = require("espree").parse(require("fs").readFileSync(path, "utf8"), options);
  console.log(JSON.stringify(tokens.map((token) => token.value)));
}"""


def soup_of(path):
    return BeautifulSoup(path.read_text(), "html.parser")


@pytest.mark.full
def test_a_wheel_elsewhere_reads_site_toml_and_builds_the_same_bytes(fork_dist, tmp_path):
    hatchling = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(hatchling, cwd=ROOT, check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "installed", "zip")
    shutil.copy(FORK_SETTINGS, tmp_path / "site.toml")
    shutil.copy(FORK_SETTINGS.with_name("logo.svg"), tmp_path)
    script = "import sys, shutbox.cli.main as c; print(c.__file__); sys.exit(c.main())"
    run = subprocess.run(
        [sys.executable, "-c", script, "build"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "installed")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.startswith(str(tmp_path))
    assert read_folder(tmp_path / "dist") == read_folder(fork_dist)


def test_the_title_stays_text_everywhere(fork_dist):
    settings = tomllib.loads(FORK_SETTINGS.read_text())
    title = settings["title"]
    assert json.loads((fork_dist / "manifest.webmanifest").read_text())["name"] == title
    for page in fork_dist.rglob("*.html"):
        soup = soup_of(page)
        assert title in soup.title.text
        assert title in soup.find(property="og:title")["content"]
        assert "<b>“Box”" not in page.read_text()
    home = soup_of(fork_dist / "index.html")
    assert home.h1.text == json.loads(home.find(id="config").text)["title"] == title
    assert home.find("a", string="Source code")["href"] == settings["source_url"]
    assert home.find(rel="canonical")["href"] == "https://example.org/w%C3%BCrfel/"


def test_minifying_changes_no_script_and_no_style_rule(dist):
    source, built = source_folder() / "static", next(dist.glob("assets/*"))
    scripts = [path.relative_to(source) for path in source.rglob("*.js")]

    def tokens(folder):
        command = ["node", "--input-type=commonjs", "-e", PRINT_TOKENS]
        printed = subprocess.check_output([*command, *(folder / s for s in scripts)], cwd=ROOT)
        less_added_imports = re.sub(rb'(?m)(,"import","\\"\./[^"]+\\"",";")+\]$', b"]", printed)
        return dict(zip(scripts, less_added_imports.splitlines(), strict=True))

    def rules(sheet):
        """Each selector and declaration, word by word, and each brace."""
        parts = re.split(r"([{}])|;", re.sub(r"(?s)/\*.*?\*/", "", sheet.read_text()))
        return [part.split() for part in parts if part and part.strip()]

    assert tokens(built) == tokens(source)
    for sheet in source.rglob("*.css"):
        assert rules(built / sheet.relative_to(source)) == rules(sheet)


def test_every_licence_ships_and_is_linked_from_the_about_page(dist):
    links = {link["href"] for link in soup_of(dist / "about" / "index.html").select("a")}
    assert {f"../licences/{path.name}" for path in (dist / "licences").iterdir()} <= links
    for name in tomllib.loads((ROOT / "shutbox" / "builder" / "pins.toml").read_text()):
        assert f"../licences/{name}.txt" in links
        assert f"[{name}" in (ROOT / "THIRD_PARTY.md").read_text().lower()


@pytest.mark.parametrize("name", ["pyodide", "mqtt"])
def test_the_notices_for_bundled_code_describe_the_pinned_version(name):
    notices = (source_folder() / "licences" / f"{name}-bundled.txt").read_text()
    assert f" {vendor.pinned(name).version} " in notices.splitlines()[0]


def test_bytecode_ships_on_python_313_and_source_elsewhere(dist, monkeypatch):
    def suffixes(bundle):
        names = zipfile.ZipFile(io.BytesIO(gzip.decompress(bundle))).namelist()
        return {Path(name).suffix for name in names}

    built = next(dist.glob("runtime/*/stdlib.bin")).read_bytes()
    assert suffixes(built) == {".pyc" if sys.version_info[:2] == (3, 13) else ".py"}
    monkeypatch.setattr(bundles, "PYODIDE_MAGIC", b"none")
    said = []
    stdlib = vendor.fetch(vendor.pinned("pyodide"), print)["python_stdlib.zip"]
    assert [*map(suffixes, bundles.bundles(stdlib, {}, said.append))] == [{".py"}, {".py"}]
    assert "Python 3.13" in said[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{ facts.nothing }}", "content/about.md, line 2: .*no attribute 'nothing'"),
        ("{% if %}", "content/about.md, line 2: Expected an expression"),
        ("{{ claim('easy', facts.standard.shut.shut_chance > 0.5) }}", "claim “easy” is not true"),
    ],
)
def test_a_template_error_leaves_the_last_build_whole(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(assets, "bundles", lambda *_: (b"", b""))
    out = tmp_path / "dist"
    output.publish({"index.html": b"earlier"}, out)
    source = shutil.copytree(source_folder(), tmp_path / "source")
    page = source / "content" / "about.md"
    page.write_text(page.read_text().replace("+++\n", f"+++\n# {text}\n", 1))
    with pytest.raises(BuildError, match=message):
        build(out, Options(rules="tiles=3", languages=("en",)), print, source)
    assert read_folder(out) == {"index.html": b"earlier"}
