"""Refusing a command line that would write over what it reads, or write one file twice."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rainforest._io.errors import BadInput
from rainforest._records.folders import contents

_INPUT, _OUTPUT = 0, 1


class Named(NamedTuple):
    """A path, and the option or argument that gave it."""

    by: str
    path: str


def _identity(file: str | int) -> object:
    """What all the names of one file have in common. None for a device, which can be shared."""
    try:
        found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except (OSError, ValueError):
        return os.path.realpath(file) if isinstance(file, str) else None
    is_stored = stat.S_ISREG(found.st_mode) or stat.S_ISDIR(found.st_mode)
    return (found.st_dev, found.st_ino) if is_stored else None


def files_of_command(words: Iterable[str]) -> Iterator[str]:
    """The files that an engine's command line names: its program, its script and so on."""
    for word in words:
        with suppress(ValueError):
            for path in (word, word.partition("=")[2], shutil.which(word)):
                if path and os.path.isfile(path):  # noqa: PTH113
                    yield path


def _with_contents(read: Iterable[Named]) -> Iterator[Named]:
    for each in read:
        if os.path.isdir(each.path):  # noqa: PTH112
            yield from (Named(each.by, path) for path in contents(each.path).logs)
        else:
            yield each


def keep_apart(read: Iterable[Named], written: Iterable[Named]) -> None:
    """Raise if any two are one file, under whatever names, unless both are only read."""
    uses = {_identity(each.path): f"read as {each.by}" for each in _with_contents(read)}
    uses.setdefault(_identity(_INPUT), "read as standard input")
    uses.pop(None, None)
    if use := uses.get(_identity(_OUTPUT)):
        raise BadInput(f"standard output goes to a file that is {use}; send it to another")
    for each in written:
        identity = _identity(each.path)
        if use := uses.get(identity):
            cause = f"is also {use}, so {each.by} would destroy it; name another file"
            raise BadInput(cause, place=each.path)
        if identity:
            uses[identity] = f"written by {each.by}"
