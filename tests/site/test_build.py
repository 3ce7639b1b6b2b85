"""Whole builds: from a wheel, with a fork's settings, and with mistakes in the content."""

import gzip
import io
import json
import os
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
from shutbox.builder.site import assets, output, python_bundles
from shutbox.builder.site.assets import read_folder
from shutbox.builder.site.build import build, source_folder
from shutbox.builder.site.bundler import Bundler
from shutbox.builder.site.options import Options, read_options
from tests.support.fixtures import FORK_SETTINGS

ROOT = Path(__file__).parents[2]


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


def test_the_same_inputs_give_the_same_bytes_from_any_folder(fork_dist, tmp_path):
    source = shutil.copytree(source_folder(), tmp_path / "elsewhere")
    build(tmp_path / "dist", read_options(FORK_SETTINGS, {}), print, source)
    assert read_folder(tmp_path / "dist") == read_folder(fork_dist)


def test_a_mistake_in_a_script_is_named_with_its_file():
    sources = {"js/pages/game.js": b'import "../ui/gone.js";'}
    with pytest.raises(BuildError, match=r"(?s)gone\.js.*js/pages/game\.js:1"):
        Bundler(print).bundled(sources)


def test_every_licence_ships_and_is_linked_from_the_about_page(dist):
    links = {link["href"] for link in soup_of(dist / "about" / "index.html").select("a")}
    assert {f"../licences/{path.name}" for path in (dist / "licences").iterdir()} <= links
    pins = tomllib.loads((ROOT / "shutbox" / "builder" / "pins.toml").read_text())
    for name in (name for name in pins if not name.startswith("@esbuild/")):  # It does not ship.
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
    monkeypatch.setattr(python_bundles, "PYODIDE_MAGIC", b"none")
    said = []
    stdlib = vendor.fetch(vendor.pinned("pyodide"), print)["python_stdlib.zip"]
    assert [*map(suffixes, python_bundles.bundles(stdlib, {}, said.append))] == [{".py"}, {".py"}]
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
