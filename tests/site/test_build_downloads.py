"""Third-party files: where they come from, and what is said when they do not."""

import io
import ssl
import tarfile
from hashlib import sha256
from types import SimpleNamespace

import pytest

from shutbox.builder import vendor
from shutbox.builder.errors import BuildError
from shutbox.builder.site import output
from shutbox.cli.main import main
from tests.support.broker import free_port
from tests.support.hosting import Host

PACKAGE = vendor.Package("lib", "1", {"lib.js": sha256(b"good").hexdigest()})


@pytest.fixture(autouse=True)
def empty_cache_and_no_network(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHUTBOX_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm-cache"))
    monkeypatch.setattr(vendor, "CDN", f"http://127.0.0.1:{free_port()}")


@pytest.fixture
def cdn(tmp_path, monkeypatch):
    """Serves the package to a machine whose only programs are those in `tmp_path`."""
    host = Host(tmp_path / "cdn")
    host.file = tmp_path / "cdn" / "lib@1" / "lib.js"
    host.file.parent.mkdir()
    host.file.write_bytes(b"good")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(vendor, "CDN", host.server.url.rstrip("/"))
    yield host
    host.stop()


def install_npm(folder, commands):
    (folder / "npm").write_text(f"#!/bin/sh\n{commands}\n")
    (folder / "npm").chmod(0o755)


@pytest.mark.parametrize("has_npm", [True, False])
def test_no_network_and_an_empty_cache(tmp_path, monkeypatch, capsys, has_npm):
    output.publish({"index.html": b"earlier"}, tmp_path / "dist")
    if not has_npm:
        monkeypatch.setenv("PATH", "")
    assert main(["build"]) == 1
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == 2
    assert "could not be downloaded" in lines[0]
    assert (tmp_path / "dist" / "index.html").read_text() == "earlier"


def test_downloads_are_checked_and_cached(tmp_path, cdn):
    cdn.file.write_bytes(b"tampered")
    with pytest.raises(BuildError, match=r"lib\.js from lib@1 does not match its pinned SHA-256"):
        vendor.fetch(PACKAGE, print)
    assert not (tmp_path / "cache").exists()
    cdn.file.write_bytes(b"good")
    vendor.fetch(PACKAGE, print)
    (tmp_path / "cache" / "lib-1" / "lib.js").write_bytes(b"rotted")
    assert vendor.fetch(PACKAGE, print) == {"lib.js": b"good"}
    cdn.stop()
    assert vendor.fetch(PACKAGE, print) == {"lib.js": b"good"}


def test_a_working_npm_is_enough(tmp_path, cdn):
    with tarfile.open(tmp_path / "lib.tgz", "w:gz") as archive:
        archive.add(cdn.file, "package/lib.js")
    install_npm(tmp_path, f"/bin/cp '{tmp_path}/lib.tgz' .")
    assert (vendor.fetch(PACKAGE, print), cdn.requests) == ({"lib.js": b"good"}, [])


@pytest.mark.parametrize("commands", ["echo broken >&2; exit 1", "exit 0", "echo junk > lib.tgz"])
def test_a_failing_npm_falls_back_to_the_cdn(tmp_path, cdn, commands):
    install_npm(tmp_path, commands)
    assert vendor.fetch(PACKAGE, print) == {"lib.js": b"good"}


@pytest.mark.usefixtures("cdn")
def test_a_python_with_no_root_certificates_is_given_some(tmp_path, monkeypatch):
    def urlopen(_address, timeout, context):
        assert context.verify_mode == ssl.CERT_REQUIRED
        return io.BytesIO(b"good" if context.get_ca_certs() else b"")

    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "nothing"))
    assert not ssl.create_default_context().get_ca_certs()
    monkeypatch.setattr(vendor.urllib.request, "urlopen", urlopen)
    assert vendor.fetch(PACKAGE, print) == {"lib.js": b"good"}


@pytest.mark.usefixtures("cdn")
def test_a_refused_certificate_is_not_blamed_on_the_network(monkeypatch):
    def urlopen(*_, **__):
        raise ssl.SSLCertVerificationError(1, "[SSL: CERTIFICATE_VERIFY_FAILED] unknown issuer")

    monkeypatch.setattr(vendor.urllib.request, "urlopen", urlopen)
    with pytest.raises(BuildError, match="name that file in SSL_CERT_FILE"):
        vendor.fetch(PACKAGE, print)


def pretend_to_be(monkeypatch, system, machine):
    monkeypatch.setattr(vendor, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(vendor, "platform", SimpleNamespace(machine=lambda: machine))


@pytest.mark.parametrize(
    ("system", "machine", "package", "file"),
    [
        ("linux", "x86_64", "linux-x64", "bin/esbuild"),
        ("linux", "aarch64", "linux-arm64", "bin/esbuild"),
        ("darwin", "x86_64", "darwin-x64", "bin/esbuild"),
        ("darwin", "arm64", "darwin-arm64", "bin/esbuild"),
        ("win32", "AMD64", "win32-x64", "esbuild.exe"),
        ("win32", "ARM64", "win32-arm64", "esbuild.exe"),
    ],
)
def test_each_machine_gets_its_own_bundler(tmp_path, monkeypatch, system, machine, package, file):
    pretend_to_be(monkeypatch, system, machine)
    monkeypatch.setattr(
        vendor, "_download", lambda pin: dict.fromkeys(pin.files, pin.name.encode())
    )
    version = vendor.pinned("@esbuild/linux-x64").version
    program = vendor.esbuild(print)
    assert program == tmp_path / "cache" / f"@esbuild/{package}-{version}" / file
    assert (program.read_text(), program.stat().st_mode & 0o111) == (f"@esbuild/{package}", 0o111)


def test_a_machine_with_no_bundler_is_told_what_to_pin(monkeypatch):
    pretend_to_be(monkeypatch, "linux", "riscv64")
    with pytest.raises(BuildError, match=r"Add @esbuild/linux-riscv64 to pins\.toml"):
        vendor.esbuild(print)
