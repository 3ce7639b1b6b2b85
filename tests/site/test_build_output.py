"""The build changes only what it wrote, and the server gives out only the build."""

import errno
import subprocess
import threading
import urllib.error
import urllib.request
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from shutbox.builder.errors import BuildError
from shutbox.builder.site import output
from shutbox.builder.site.assets import read_folder
from shutbox.builder.site.server import SiteServer

EARLIER = {"index.html": b"earlier", "404.html": b"lost", "old/gone.js": b""}
LATER = {"index.html": b"later", "404.html": b"lost", "new/here.js": b"", "sw.js": b""}


@pytest.fixture
def out(tmp_path):
    output.publish(EARLIER, tmp_path / "dist")
    return tmp_path / "dist"


def rebuild(out):
    output.check_destination(out, Path(__file__).parent)
    output.publish(LATER, out)


def snapshot(folder):
    """Enough to tell an untouched entry from a faithful copy."""
    found = {path: path.lstat() for path in folder.rglob("*")}
    return {path: (s.st_ino, s.st_mode, s.st_mtime_ns) for path, s in found.items()}


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def test_a_rebuild_drops_its_own_old_files_and_keeps_others(out):
    (out / "CNAME").write_text("example.org")
    rebuild(out)
    assert read_folder(out) == LATER | {"CNAME": b"example.org"}
    assert not (out / "old").exists()
    assert [path.name for path in out.parent.iterdir()] == ["dist"]


def test_a_packed_git_repository_and_other_odd_things_stay_exactly_as_they_were(out):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Earlier"], ["gc"]):
        git(out, *arguments)
    (out / "empty").mkdir(0o700)
    (out / "link").symlink_to("nowhere")
    (out / "old" / "mine.txt").write_text("mine")
    ours = {out / name for name in (*EARLIER, "old", output.MARKER)}
    before = {path: state for path, state in snapshot(out).items() if path not in ours}
    rebuild(out)
    assert before.items() <= snapshot(out).items()
    assert git(out, "show", "HEAD:index.html") == "earlier"


def test_a_new_repository_can_be_the_current_folder_and_stays_so(tmp_path, monkeypatch):
    git(tmp_path, "init")
    (tmp_path / "site.toml").touch()
    monkeypatch.chdir(tmp_path)
    output.publish(EARLIER, Path())
    rebuild(Path())
    assert read_folder(Path.cwd()).items() > (LATER | {"site.toml": b""}).items()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("404.html", "404.html has been changed since the build wrote it"),
        ("old/gone.js", "gone.js has been changed since the build wrote it"),
        ("sw.js", "sw.js is not the build's"),
        ("new", "new is where the build needs a folder"),
    ],
)
def test_a_file_that_somebody_wrote_stops_the_build_until_it_is_moved(out, name, message):
    (out / name).write_text("mine")
    before = snapshot(out)
    with pytest.raises(BuildError, match=message):
        rebuild(out)
    assert snapshot(out) == before
    (out / name).unlink()
    rebuild(out)
    assert read_folder(out) == LATER


def test_nothing_is_written_through_a_link(out, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (out / "new").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(BuildError, match="needs a folder of its own"):
        rebuild(out)
    assert not [*(tmp_path / "elsewhere").iterdir()]


def test_a_damaged_list_removes_nothing(out, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    (out / output.MARKER).write_text(f"{sha256(b'mine').hexdigest()}  ../thesis.txt")
    with pytest.raises(BuildError, match="is damaged"):
        rebuild(out)
    assert (tmp_path / "thesis.txt").exists()


def fail_at(patch, method, step, error):
    real, steps = getattr(Path, method), count()

    def failing(*arguments):
        if next(steps) == step:
            raise error
        return real(*arguments)

    patch.setattr(Path, method, failing)


@pytest.mark.parametrize("step", range(4))
def test_a_full_disk_leaves_the_last_build_whole(out, monkeypatch, step):
    before = snapshot(out)
    fail_at(monkeypatch, "write_bytes", step, OSError(errno.ENOSPC, "No space left"))
    with pytest.raises(OSError, match="No space"):
        rebuild(out)
    assert snapshot(out) == before


@pytest.mark.parametrize("step", range(5))
@pytest.mark.parametrize("files", [EARLIER, LATER], ids=["back", "onward"])
def test_the_build_after_an_interrupted_one_puts_it_right(out, monkeypatch, step, files):
    fail_at(monkeypatch, "replace", step, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        rebuild(out)
    output.publish(files, out)
    assert read_folder(out) == files


def test_the_build_after_a_killed_one_clears_up_its_temporary_files(out):
    (out / ".shutbox-new-abc").mkdir()
    (out / ".shutbox-new-abc" / "0").write_text("half a page")
    rebuild(out)
    assert [path.name for path in out.glob(".*")] == [output.MARKER]


def test_the_server_stays_inside_the_build(out):
    (out.parent / "secret.txt").write_text("secret")
    with SiteServer(out, 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        assert urllib.request.urlopen(server.url).read() == b"earlier"
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(f"{server.url}%2e%2e/secret.txt")
        server.shutdown()
