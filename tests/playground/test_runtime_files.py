"""The files for the site, with a mock npm that hands over a mock package."""

import base64
import gzip
import hashlib
import io
import json
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from rainforest_site.playground import runtime
from rainforest_site.playground.runtime import engine_archive, site_files

MANIFEST = "playground/runtime/manifest.json"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the mock npm is a shell script")


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """The path of the only npm there is. At first it succeeds."""
    package, program = tmp_path / f"pyodide-{runtime.PYODIDE_VERSION}.tgz", tmp_path / "npm"
    with tarfile.open(package, "w:gz") as tar:
        for name in runtime.PYODIDE_FILES:
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(name)
            tar.addfile(entry, io.BytesIO(name.encode()))
    digest = base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode()
    monkeypatch.setattr(runtime, "PYODIDE_SHA512", digest)
    program.write_text(f"#!/bin/sh\n/bin/cp '{package}' .\n")
    program.chmod(0o755)
    monkeypatch.setattr(runtime, "engine_archive", lambda: b"engine")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("RAINFOREST_REQUIRE_PLAYGROUND", raising=False)
    return program


def test_builds_at_once_get_the_same_whole_files_and_later_ones_need_no_npm(npm, tmp_path):
    cache = tmp_path / "cache"
    with ThreadPoolExecutor(3) as pool:
        files, *others = pool.map(site_files, [cache] * 3)
    npm.unlink()
    assert others == [files, site_files(cache)]
    listing = json.loads(files[MANIFEST])["files"]
    assert len(listing) == len(files) - 1 == 6
    for name in runtime.PYODIDE_FILES:
        content = files[f"playground/runtime/{listing[name]['path']}"]
        assert (len(content), gzip.decompress(content)) == (listing[name]["size"], name.encode())
    assert [path.name for path in cache.iterdir()] == [f"pyodide-{runtime.PYODIDE_VERSION}"]


@pytest.mark.parametrize(
    ("script", "why"),
    [
        (None, "npm is not installed"),
        ("echo 'a secret address' >&2; exit 1", "the command 'npm pack pyodide@{}' failed"),
        ("echo junk > pyodide-{}.tgz", "npm's pyodide@{} does not have the expected checksum"),
    ],
)
def test_without_pyodide_there_is_a_note_of_why_or_a_failure_if_it_is_required(
    npm, tmp_path, caplog, capsys, monkeypatch, script, why
):
    if script:
        npm.write_text(f"#!/bin/sh\n{script.format(runtime.PYODIDE_VERSION)}\n")
    else:
        npm.unlink()
    files = site_files(tmp_path / "cache")
    assert list(files) == [MANIFEST]
    assert json.loads(files[MANIFEST]) == {"missing": why.format(runtime.PYODIDE_VERSION)}
    assert not caplog.records, "a warning would fail the strict build"
    assert why.format(runtime.PYODIDE_VERSION) in capsys.readouterr().err

    monkeypatch.setenv("RAINFOREST_REQUIRE_PLAYGROUND", "1")
    with pytest.raises(SystemExit, match="The playground will not run"):
        site_files(tmp_path / "cache")


def test_the_archive_is_all_that_the_session_needs(tmp_path):
    ZipFile(io.BytesIO(engine_archive())).extractall(tmp_path)
    code = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n"
        "from rainforest_site.playground.session import Session\n"
        """print(Session().handle('{"command": "faulty-example"}'))"""
    )
    result = subprocess.run([sys.executable, "-IS", "-c", code], capture_output=True, text=True)
    assert not result.stderr
    assert json.loads(result.stdout)["value"]["game"] == "costa-rica"
