"""Getting Pyodide from its npm package."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
"""What `npm view pyodide@VERSION dist.integrity` gives."""

FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_PATIENCE_SECONDS = 300


class Unavailable(Exception):
    """Why there is no Pyodide. The text goes on the page, so it names no host and no path."""


def _download(into: Path) -> Path:
    npm = shutil.which("npm")
    if not npm:
        raise Unavailable("npm is not installed")
    command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--fetch-retries=0"]
    try:
        subprocess.run(
            command,
            cwd=into,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_PATIENCE_SECONDS,
        )
        archive = into / f"pyodide-{VERSION}.tgz"
        digest = hashlib.sha512(archive.read_bytes()).digest()
    except (OSError, subprocess.SubprocessError):
        raise Unavailable(f"the command 'npm pack pyodide@{VERSION}' failed") from None
    if base64.b64encode(digest).decode() != SHA512:
        raise Unavailable(f"npm's pyodide@{VERSION} does not have the expected checksum")
    return archive


def fetch(cache: Path) -> Path:
    """The folder with Pyodide's files. They are fetched unless they are all there.

    Each file is moved into place whole, so builds that run at once cannot harm each other.
    """
    folder = cache / f"pyodide-{VERSION}"
    if all((folder / name).is_file() for name in FILES):
        return folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            TemporaryDirectory(dir=cache) as scratch,
            tarfile.open(_download(Path(scratch))) as tar,
        ):
            for name in FILES:
                content = tar.extractfile(f"package/{name}")
                assert content
                draft = Path(scratch, name)
                draft.write_bytes(content.read())
                draft.replace(folder / name)
    except OSError as error:
        raise Unavailable(f"{cache.name} cannot be written ({error.strerror})") from None
    return folder
