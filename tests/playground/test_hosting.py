"""The files for the site, with a mock npm that hands over a mock package."""

import base64
import hashlib
import io
import json
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from rainforest_site.playground import pyodide_package, site_files
from rainforest_site.playground.hosting import engine_archive

MANIFEST = "playground/runtime/manifest.json"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the mock npm is a shell script")


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """The path of the only npm there is. At first it succeeds."""
    package, program = tmp_path / f"pyodide-{pyodide_package.VERSION}.tgz", tmp_path / "npm"
    with tarfile.open(package, "w:gz") as tar:
        for name in pyodide_package.FILES:
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(name)
            tar.addfile(entry, io.BytesIO(name.encode()))
    digest = base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode()
    monkeypatch.setattr(pyodide_package, "SHA512", digest)
    program.write_text(f"#!/bin/sh\n/bin/cp '{package}' .\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("RAINFOREST_REQUIRE_PLAYGROUND", raising=False)
    return program


def test_builds_at_once_get_the_same_whole_files_and_later_ones_need_no_npm(npm, tmp_path):
    cache = tmp_path / "cache"
    with ThreadPoolExecutor(3) as pool:
        files, *others = pool.map(site_files, [cache] * 3)
    npm.unlink()
    assert others == [files, site_files(cache)]
    sizes = json.loads(files[MANIFEST])["sizes"]
    assert len(sizes) == len(files) - 1 == 6
    for name, size in sizes.items():
        content = files[f"playground/runtime/{name}"]
        assert len(content if isinstance(content, bytes) else content.read_bytes()) == size
    assert [path.name for path in cache.iterdir()] == [f"pyodide-{pyodide_package.VERSION}"]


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
        npm.write_text(f"#!/bin/sh\n{script.format(pyodide_package.VERSION)}\n")
    else:
        npm.unlink()
    files = site_files(tmp_path / "cache")
    assert list(files) == [MANIFEST]
    assert json.loads(files[MANIFEST]) == {"missing": why.format(pyodide_package.VERSION)}
    assert not caplog.records, "a warning would fail the strict build"
    assert why.format(pyodide_package.VERSION) in capsys.readouterr().err

    monkeypatch.setenv("RAINFOREST_REQUIRE_PLAYGROUND", "1")
    with pytest.raises(SystemExit, match="The playground will not run"):
        site_files(tmp_path / "cache")


def test_the_archive_is_all_that_the_session_needs(tmp_path):
    archive = tmp_path / "engine.zip"
    archive.write_bytes(engine_archive())
    code = (
        f"import sys; sys.path.insert(0, {str(archive)!r})\n"
        "from rainforest_site.playground.session import Session\n"
        """print(Session().handle('{"command": "faulty-example"}'))"""
    )
    result = subprocess.run([sys.executable, "-IS", "-c", code], capture_output=True, text=True)
    assert not result.stderr
    assert json.loads(result.stdout)["value"]["game"] == "costa-rica"
