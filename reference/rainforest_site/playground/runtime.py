"""Builds the files that the playground's worker downloads: Pyodide, the engine and a manifest."""

import base64
import gzip
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from importlib import metadata, resources
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
"""The checksum that `npm view pyodide@VERSION dist.integrity` prints."""

PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_FOLDER = "playground/runtime"
_NPM_TIMEOUT_SECONDS = 300
_PACKAGES = ("rainforest", "rainforest_spec", "rainforest_site", "attr", "attrs", "chardet")
_LICENSED_DISTRIBUTIONS = ("attrs", "chardet")
_UNUSED_FOLDERS = {
    "__pycache__",
    "_cli",
    "_search",
    "adapters",
    "asked",
    "conformance",
    "pages",
}
# Each compiled module of chardet has a pure Python twin, which Pyodide imports instead.
_UNUSED_SUFFIXES = {".pyi", ".so", ".pyd", ".yaml"}


class PyodideUnavailable(Exception):
    """Pyodide could not be fetched. The message is published, so it names no host or path."""


def site_files(cache: Path = Path(".cache")) -> dict[str, bytes]:
    """Return the files that the playground's worker loads, by their path in the site.

    Pyodide is fetched once and kept in the folder `cache`. If it cannot be fetched, the only file
    is a manifest that says why.
    """
    try:
        folder = _fetch_pyodide(cache.resolve())
    except PyodideUnavailable as why:
        notice = f"The playground will not run: {why}."
        if os.environ.get("RAINFOREST_REQUIRE_PLAYGROUND"):
            raise SystemExit(f"{notice} RAINFOREST_REQUIRE_PLAYGROUND is set.") from None
        # A logged warning would fail a strict build.
        print(notice, "The rest of the site will.", file=sys.stderr)
        return {f"{_FOLDER}/manifest.json": json.dumps({"missing": str(why)}).encode()}
    packed = {name: (folder / f"{name}.gz").read_bytes() for name in PYODIDE_FILES}
    packed["engine.zip"] = gzip.compress(engine_archive(), mtime=0)
    files, listing = {}, {}
    for name, content in packed.items():
        # The hash keeps a browser from mixing two builds. Every web server serves a .bin file
        # unchanged, while some refuse .mjs and .wasm, and some mark .gz as an encoding.
        path = f"{name.replace('.', '-')}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
        files[f"{_FOLDER}/{path}"] = content
        listing[name] = {"path": path, "size": len(content)}
    return files | {f"{_FOLDER}/manifest.json": json.dumps({"files": listing}).encode()}


def engine_archive() -> bytes:
    """Return the Python packages that the playground imports, as an uncompressed zip file."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in _engine_files():
            archive.writestr(ZipInfo(name), content)  # A ZipInfo has a fixed date.
    return buffer.getvalue()


def _engine_files() -> Iterator[tuple[str, bytes]]:
    """Yield the path and the content of each file for the engine's archive."""
    for package in _PACKAGES:
        root = Path(str(resources.files(package)))
        for path in sorted(root.rglob("*")):
            inside = path.relative_to(root)
            is_used = path.suffix not in _UNUSED_SUFFIXES
            if path.is_file() and is_used and _UNUSED_FOLDERS.isdisjoint(inside.parts):
                yield f"{package}/{inside.as_posix()}", path.read_bytes()
    for name in _LICENSED_DISTRIBUTIONS:
        for entry in metadata.files(name) or ():
            if entry.name == "LICENSE":
                yield f"{name}/LICENSE", entry.read_binary()


def _fetch_pyodide(cache: Path) -> Path:
    """Return the folder with Pyodide's gzipped files, and fetch them first if any is missing.

    Each file is moved into place whole, so builds that run at once cannot harm each other.
    """
    folder = cache / f"pyodide-{PYODIDE_VERSION}"
    if all((folder / f"{name}.gz").is_file() for name in PYODIDE_FILES):
        return folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            TemporaryDirectory(dir=cache) as scratch,
            tarfile.open(_npm_pack(Path(scratch))) as tar,
        ):
            for name in PYODIDE_FILES:
                content = tar.extractfile(f"package/{name}")
                assert content
                packed = Path(scratch, f"{name}.gz")
                packed.write_bytes(gzip.compress(content.read(), compresslevel=6, mtime=0))
                packed.replace(folder / packed.name)
    except OSError as error:
        raise PyodideUnavailable(f"{cache.name} cannot be written ({error.strerror})") from None
    return folder


def _npm_pack(folder: Path) -> Path:
    """Download Pyodide's npm package into a folder, verify its checksum, and return its path."""
    npm, package = shutil.which("npm"), f"pyodide@{PYODIDE_VERSION}"
    if not npm:
        raise PyodideUnavailable("npm is not installed")
    try:
        subprocess.run(
            [npm, "pack", package, "--ignore-scripts", "--fetch-retries=0"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_NPM_TIMEOUT_SECONDS,
        )
        archive = folder / f"pyodide-{PYODIDE_VERSION}.tgz"
        digest = hashlib.sha512(archive.read_bytes()).digest()
    except (OSError, subprocess.SubprocessError):
        raise PyodideUnavailable(f"the command 'npm pack {package}' failed") from None
    if base64.b64encode(digest).decode() != PYODIDE_SHA512:
        raise PyodideUnavailable(f"npm's {package} does not have the expected checksum")
    return archive
