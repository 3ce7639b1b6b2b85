"""Fetches third-party browser files, checks each against its pinned hash, and caches it."""

import os
import platform
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import urllib.request
from collections.abc import Callable
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

import certifi
import platformdirs

from shutbox.builder.errors import BuildError

CDN = "https://cdn.jsdelivr.net/npm"
_PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}

Files = dict[str, bytes]


class Package(NamedTuple):
    name: str
    version: str
    files: dict[str, str]
    cdn: str = ""

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"


def _pins() -> dict[str, Package]:
    pins = tomllib.loads(Path(__file__).with_name("pins.toml").read_text("utf-8"))
    return {name: Package(name, **pin) for name, pin in pins.items()}


def pinned(name: str) -> Package:
    return _pins()[name]


def fetch_all(report: Callable[[str], None]) -> None:
    for package in _pins().values():
        if not package.name.startswith("@esbuild/"):
            fetch(package, report)
    esbuild(report)


def esbuild(report: Callable[[str], None]) -> Path:
    """The bundler's program for this machine."""
    machine = platform.machine().lower()
    name = f"@esbuild/{sys.platform}-{_PROCESSORS.get(machine, machine)}"
    if name not in _pins():
        raise BuildError(f"The bundler is not pinned for this machine. Add {name} to pins.toml.")
    (file,) = fetch(pinned(name), report)
    program = _folder_of(pinned(name)) / file
    program.chmod(0o755)
    return program


def _folder_of(package: Package) -> Path:
    return cache_folder() / f"{package.name}-{package.version}"


def cache_folder() -> Path:
    return Path(os.environ.get("SHUTBOX_CACHE") or platformdirs.user_cache_dir("shutbox"))


def fetch(package: Package, report: Callable[[str], None]) -> Files:
    folder = _folder_of(package)
    cached = {
        name: (folder / name).read_bytes() for name in package.files if (folder / name).is_file()
    }
    if _first_bad_file(package, cached) is None:
        return cached
    report(f"Downloading {package}")
    files = _download(package)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return files


def _download(package: Package) -> Files:
    """npm comes first, because it knows of any mirror or proxy that this machine must use."""
    reasons = []
    for route, download in {"npm": _from_npm, "the CDN": _from_cdn}.items():
        try:
            files = download(package)
        except (OSError, HTTPException, tarfile.TarError, subprocess.TimeoutExpired) as error:
            reasons.append(f"{route}: {getattr(error, 'reason', error)}")
            continue
        name = _first_bad_file(package, files)
        if name is None:
            return files
        reasons.append(f"{route}: {name} from {package} does not match its pinned SHA-256 hash")
    advice = "The first build needs a network connection; later ones do not."
    if "CERTIFICATE_VERIFY_FAILED" in reasons[-1]:
        advice = "If this network has its own root certificate, name that file in SSL_CERT_FILE."
    elif "SHA-256" in reasons[-1]:
        advice = "Something on this network, such as a filter, may be altering downloads."
    raise BuildError(
        f"{package} is not in the cache and could not be downloaded ({'; '.join(reasons)}).\n"
        + advice
    )


def _first_bad_file(package: Package, files: Files) -> str | None:
    for name, expected in package.files.items():
        if sha256(files.get(name, b"")).hexdigest() != expected:
            return name
    return None


def _from_npm(package: Package) -> Files:
    npm = shutil.which("npm")
    if not npm:
        raise OSError("not installed")
    command = [
        npm,
        "pack",
        str(package),
        "--ignore-scripts",
        "--fetch-retries=0",
        "--loglevel=error",
    ]
    with tempfile.TemporaryDirectory() as folder:
        packed = subprocess.run(command, cwd=folder, capture_output=True, timeout=300, check=False)
        tarball = next(Path(folder).glob("*.tgz"), None)
        if packed.returncode or tarball is None:
            first_line = packed.stderr.decode(errors="replace").partition("\n")[0].strip()
            raise OSError(first_line or "failed")
        with tarfile.open(tarball) as archive:
            wanted = {f"package/{name}": name for name in package.files}
            return {
                wanted[member.name]: content.read()
                for member in archive
                if member.name in wanted and (content := archive.extractfile(member))
            }


def _from_cdn(package: Package) -> Files:
    context = ssl.create_default_context()
    # python.org's Python for macOS comes with no root certificates of its own.
    context.load_verify_locations(certifi.where())
    files = {}
    for name in package.files:
        address = f"{package.cdn or CDN}/{package}/{name}"
        with urllib.request.urlopen(address, timeout=30, context=context) as response:
            files[name] = response.read()
    return files
