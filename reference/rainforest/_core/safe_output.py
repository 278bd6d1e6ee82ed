"""Keeping users' text harmless, and their files whole."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rainforest._core.errors import BadInput

# Control characters, line separators, direction overrides, and what XML or UTF-8 cannot hold.
_HARMFUL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def plain(line: str) -> str:
    """One line of text, with any character that could steer a terminal spelt out."""
    return _HARMFUL.sub(lambda found: found[0].encode("unicode_escape").decode(), line)


def refuse_to_overwrite(path: Path, force: bool) -> None:
    """Say so, before any work is done, if a file is in the way."""
    if path.is_dir():
        raise BadInput("is a folder; name a file", place=str(path))
    if not force and os.path.lexists(path):
        raise BadInput("already exists; add --force to replace it", place=str(path))


@contextmanager
def new_file(path: Path, force: bool = False) -> Iterator[IO[str]]:
    """Write a file that appears whole or not at all, and replaces another only if forced."""
    refuse_to_overwrite(path, force)
    # A link is followed, and a device such as /dev/null is written to, rather than replaced.
    in_place = path.exists() and not path.is_file()
    target = path if in_place else path.resolve()
    draft = target if in_place else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as stream:
            yield stream
        if not in_place:
            refuse_to_overwrite(path, force)
            draft.replace(target)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise BadInput(f"cannot be written: {cause}", place=str(path)) from None
    finally:
        if not in_place and os.path.lexists(draft):
            draft.unlink()
