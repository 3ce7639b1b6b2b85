"""site.toml and the flags: read as people write them, and refused by name before any work."""

import re
import shutil
import signal
import subprocess
import sys
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from shutbox.builder.site import assets
from shutbox.builder.site.assets import read_folder
from shutbox.builder.site.options import Options
from shutbox.builder.site.server import SiteServer
from shutbox.cli.main import main

ROOT = Path(__file__).parents[2]
KEYS = {field.name for field in fields(Options)}


class Started(Exception):
    """The work would have begun, with these options."""


@pytest.fixture(autouse=True)
def no_work(tmp_path, monkeypatch):
    def collect(_source, options, _report):
        raise Started(options)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(assets, "collect", collect)


def options_for(*flags):
    with pytest.raises(Started) as started:
        main(["build", *flags])
    return started.value.args[0]


def refusal_of(capsys, *arguments):
    assert main(arguments) == 1
    return capsys.readouterr().err


def test_the_settings_file_and_the_manual_name_every_key():
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "deploying.md").read_text(), re.S)[1]
    Path("site.toml").write_text(example)
    shutil.copy(ROOT / "tests" / "support" / "logo.svg", "lion.svg")
    assert set(tomllib.loads(example)) == KEYS
    assert options_for().setup.format.rounds == 3
    options_for("--config", str(ROOT / "site.toml"))


def test_flags_win_over_the_file_and_config_replaces_site_toml():
    assert options_for() == Options()
    Path("site.toml").write_text('title = "Here"\nbase_url = "https://a.example"\nrelays = []')
    Path("other.toml").write_text('relays = ["wss://b.example"]')
    assert options_for() == Options("https://a.example/", (), title="Here")
    assert options_for("--base-url", "", "--relay", "wss://c.example") == Options(
        "", ("wss://c.example",), title="Here"
    )
    assert options_for("--config", "other.toml") == Options(relays=("wss://b.example",))
    assert options_for("--config", "other.toml", "--no-online") == Options(relays=())


def test_a_file_saved_by_notepad():
    Path("site.toml").write_bytes('title = " Zum  Würfel "\r\n\r\n'.encode("utf-8-sig"))
    assert options_for().title == "Zum Würfel"


@pytest.mark.parametrize(
    "rules",
    [
        "?tiles=12&style=thai",
        "tiles=12&amp;style=thai",
        " Tiles = 12 & style = Thai. ",
        "https://example.org/box/?tiles=12&style=thai#game",
        "./?tiles=12&style=thai",
        "example.org/box/?tiles=12&style=thai",
    ],
)
def test_rules_as_people_paste_them(rules):
    assert Options(rules=rules).setup == Options(rules="tiles=12&style=thai").setup


@pytest.mark.parametrize("name", ["Full house", " FULL  HOUSE. ", "full-house"])
def test_rules_may_name_a_game(name):
    assert Options(rules=name).setup == Options(rules="tiles=12").setup


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "Box"', "'titel' is not a setting. Did you mean title?"),
        ('base-url = "https://example.org"', "Did you mean base_url?"),
        ('[site]\ncolour = "red"', "'site' is not a setting"),
        ('color = "red"', "Did you mean colour?"),
        ('colour = "reddish"', "colour must be a colour such as"),
        ("title = 7", "title must be text in quotes"),
        ('title = " "', "title must have 1 to 60 characters"),
        ('title = "a\\u0000"', "title must not hold the control character"),
        ("title = “Box”", "with straight quotes"),
        (r'logo="C:\Users\me\lion.png"', "Backslashes have a special meaning"),
        ('title = "Box"\n' r'logo = "art\lion.png"' "\n", "Backslashes have a special meaning"),
        (r'logo = "art\new.png"', "Backslashes have a special meaning"),
        (r"logo = 'art\lion.png'" "\ntitle = “Box”", "with straight quotes"),
        ('rules = "tiles=99"', "rules cannot be played: tiles must be"),
        ('rules = "tils=9"', "'tils' is not a rule"),
        ('rules = "Ful house"', "no game is called “Ful house”: the games are Standard"),
        ('rules = "tiles=12&one_die=always&length=first-to-shut"', "would never end"),
        ('relays = "wss://example.org"', "relays must be a list"),
        ('relays = ["https://example.org"]', "relays must look like"),
        ('base_url = "example.org"', "base_url must look like"),
        ('source_url = "javascript:void(0)"', "source_url must look like"),
    ],
)
def test_a_bad_setting_is_refused_by_name(tmp_path, capsys, text, message):
    Path("site.toml").write_text(text)
    refusal = refusal_of(capsys, "build")
    assert refusal.startswith("shutbox: site.toml: ")
    assert message in refusal
    assert [path.name for path in tmp_path.iterdir()] == ["site.toml"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build --out .", "not an earlier build"),
        ("build --out thesis.txt", "thesis.txt is a file"),
        ("build --out thesis.txt/sub", "thesis.txt is a file"),
        ("build --out ~nobody-here/a", "--out starts with ~nobody-here, which is nobody's home"),
        ("build --config ~nobody-here/a", "--config starts with ~nobody-here"),
        ("build --config nowhere.toml", "nowhere.toml could not be read"),
        ("build --base-url example.org", "--base-url must look like"),
        ("build --base-url https://example.org:99999/", "--base-url must have a port from 1"),
        ("build --base-url https://example.org/index.html", "--base-url must end at the site's"),
        ("build --base-url https://example.org/?a=1", "--base-url must end at the site's"),
        ("build --base-url https://me:secret@example.org/", "must not hold a user name"),
        ("build --relay mqtt://127.0.0.1", "--relay must look like"),
        ("build --relay wss://.", "--relay must look like"),
        ("build --relay wss://a.example;script-src", "--relay must look like"),
        ("build --relay ws://relay.example", "Use wss://"),
        ("serve --port 70000", "--port must be"),
    ],
)
def test_bad_flags_are_refused(tmp_path, capsys, arguments, message):
    Path("thesis.txt").write_text("mine")
    assert message in refusal_of(capsys, *arguments.split())
    assert read_folder(tmp_path) == {"thesis.txt": b"mine"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://example.org/würfel/", "https://example.org/w%C3%BCrfel/"),
        ("https://example.org/w%C3%BCrfel", "https://example.org/w%C3%BCrfel/"),
        (" HTTPS://Würfel.example:8443 ", "https://xn--wrfel-kva.example:8443/"),
    ],
)
def test_an_address_is_put_in_its_proper_form(typed, meant):
    assert options_for("--base-url", typed).base_url == meant


def test_a_busy_port(tmp_path, capsys):
    with SiteServer(tmp_path, 0) as busy:
        refusal = refusal_of(capsys, "serve", "--port", str(busy.server_port))
    assert "is busy. Choose another with --port." in refusal


@pytest.mark.parametrize("module", ["shutbox.analysis.solver", "jinja2"])
def test_ctrl_c_during_the_imports_prints_nothing(module):
    script = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
sys.path.insert(0, {str(ROOT)!r})
runpy.run_path({str(ROOT / "build.py")!r}, run_name="__main__")
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (128 + signal.SIGINT, b"")


def test_a_build_that_is_told_to_stop_leaves_no_temporary_files(tmp_path):
    script = f"""
import signal, sys
from pathlib import Path
sys.path.insert(0, {str(ROOT)!r})
from shutbox.builder.site import build, output
from shutbox.cli.main import main
build.build = lambda out, *_: output.publish({{"index.html": b""}}, out)
Path.replace = lambda *_: signal.raise_signal(signal.SIGTERM)
main(["build"])
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (128 + signal.SIGTERM, b"")
    assert [*(tmp_path / "dist").iterdir()] == []
