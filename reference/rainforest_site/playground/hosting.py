"""The files that the page's worker loads: Pyodide, the engine, and a list of them."""

import hashlib
import io
import json
import os
import sys
from collections.abc import Iterator
from importlib.metadata import files as files_of_distribution
from importlib.resources import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rainforest_site.playground import pyodide_package

_FOLDER = "playground/runtime"
_PACKAGES = ("rainforest", "rainforest_spec", "rainforest_site", "attr", "attrs")
_NOT_NEEDED = {
    "__pycache__",
    "_cli",
    "pages",
    "_search",
    "adapters",
    "asked",
    "conformance",
    "schemas",
}


def _engine_files() -> Iterator[tuple[str, bytes]]:
    for package in _PACKAGES:
        root = Path(str(files(package)))
        for path in sorted(root.rglob("*")):
            inside = path.relative_to(root)
            if path.is_file() and path.suffix != ".pyi" and _NOT_NEEDED.isdisjoint(inside.parts):
                yield f"{package}/{inside.as_posix()}", path.read_bytes()
    for entry in files_of_distribution("attrs") or ():
        if entry.name == "LICENSE":
            yield "attrs/LICENSE", entry.read_binary()


def engine_archive() -> bytes:
    """The engine, the spec and attrs as a zip file. The same sources give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in _engine_files():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()


def hosted_files(cache: Path) -> dict[str, bytes | Path]:
    """All that the worker loads. Without Pyodide there is only the list, which says why."""
    try:
        folder = pyodide_package.fetch(cache)
    except pyodide_package.Unavailable as why:
        notice = f"The playground will not run: {why}."
        if os.environ.get("RAINFOREST_REQUIRE_PLAYGROUND"):
            raise SystemExit(f"{notice} RAINFOREST_REQUIRE_PLAYGROUND is set.") from None
        # Not a logged warning, which would fail a strict build.
        print(notice, "The rest of the site will.", file=sys.stderr)
        return {f"{_FOLDER}/manifest.json": json.dumps({"missing": str(why)}).encode()}
    # A name changes with its content, so that no browser mixes two builds from its cache.
    archive = engine_archive()
    engine = f"engine-{hashlib.sha256(archive).hexdigest()[:12]}.zip"
    pyodide = {f"{folder.name}/{name}": folder / name for name in pyodide_package.FILES}
    sizes = {name: path.stat().st_size for name, path in pyodide.items()} | {engine: len(archive)}
    manifest = json.dumps({"pyodide": f"{folder.name}/", "engine": engine, "sizes": sizes})
    hosted: dict[str, bytes | Path] = {**pyodide, engine: archive}
    hosted["manifest.json"] = manifest.encode()
    return {f"{_FOLDER}/{name}": content for name, content in hosted.items()}
