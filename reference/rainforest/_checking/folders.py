"""This module finds the logs among the files of a folder."""

import os
import re
from pathlib import Path

from attrs import frozen

# A compressed file or an archive may hide a log, so it is read, or else reported as unreadable.
# The suffix may be followed by the number or date that log rotation adds.
_LOG_NAME = re.compile(
    r"\.(json|jsonl|ndjson|gz|gzip|bz2|xz|lzma|zst|zstd|lz4?|lzo|br|sz|z|zip|7z|rar|tar|t[gbx]z2?)"
    r"([-._][0-9][-._:0-9tz]*)?$",
    re.IGNORECASE,
)
_LOG_CONTENT = re.compile(rb'[^\w{]*+\{\s*".*"\s*rainforest\\?/', re.IGNORECASE | re.DOTALL)
_BYTES_LOOKED_AT = 1 << 20


@frozen
class Contents:
    """This lists the files of a folder, at any depth and in order.

    Attributes:
        logs: The files to read.
        ignored: The other files, and the hidden folders.
        unreadable: The error from each folder that could not be listed.
    """

    logs: list[str]
    ignored: list[str]
    unreadable: list[OSError]


def _is_log(path: Path) -> bool:
    """Return True if a file is named like a log or an archive, or starts like a record."""
    # A pipe would be waited on for ever. A broken link is kept, to be reported as unreadable.
    is_special = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
    if is_special or path.name.startswith("."):
        return False
    if _LOG_NAME.search(path.name):
        return True
    try:
        with path.open("rb") as file:
            return bool(_LOG_CONTENT.match(file.read(_BYTES_LOOKED_AT).replace(b"\0", b"")))
    except OSError:
        return True  # The file may be a log, so the run reports that it cannot be read.


def contents(folder: str) -> Contents:
    """Walk a folder, and return its files' paths, divided into logs and ignored files.

    Symbolic links are followed, but no folder is visited twice.
    """
    found, entered = Contents([], [], []), set()
    for root, folders, files in os.walk(folder, onerror=found.unreadable.append, followlinks=True):
        if (real := os.path.realpath(root)) in entered:
            folders.clear()
            continue
        entered.add(real)
        for path in (Path(root, name) for name in sorted(files)):
            (found.logs if _is_log(path) else found.ignored).append(str(path))
        hidden = {name for name in folders if name.startswith(".")}
        found.ignored.extend(f"{Path(root, name)}{os.sep}" for name in sorted(hidden))
        folders[:] = sorted(set(folders) - hidden)
    return found
