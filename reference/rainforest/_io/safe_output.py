"""Keeping users' text harmless, and their files whole."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO

from rainforest._io.errors import BadInput

# Control characters, line separators, direction overrides, and what XML or UTF-8 cannot hold.
_HARMFUL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def plain(line: str) -> str:
    """One line of text, with any character that could steer a terminal spelt out."""
    return _HARMFUL.sub(lambda found: found[0].encode("unicode_escape").decode(), line)


def _open_descriptor(path: Path) -> int | None:
    """The descriptor of ours that a path stands for, as /dev/stdout does, if there is one."""
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,6})", str(path))
    for descriptor in [int(numbered[1])] if numbered else [1, 2]:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # It is no fault if the reader has all that it wants.
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise BadInput(f"cannot be written: {cause}", place=str(path)) from None


def refuse_to_overwrite(path: Path, force: bool) -> None:
    """Say so, before any work is done, if a file is in the way."""
    with _naming_faults(path), suppress(FileNotFoundError):
        if stat.S_ISDIR(path.stat().st_mode):
            raise BadInput("is a folder; name a file", place=str(path))
    if not force and os.path.lexists(path):
        raise BadInput("already exists; add --force to replace it", place=str(path))


def _for_text(file: Path | int) -> IO[str]:
    return open(file, "w", encoding="utf-8", errors="backslashreplace", newline="")  # noqa: PTH123


def _take_on_access(draft: Path, old: os.stat_result) -> None:
    """Give a draft the owner, group and permissions of the file that it will replace."""
    mode = stat.S_IMODE(old.st_mode)
    if hasattr(os, "chown"):
        with suppress(OSError):  # Only root may give a file away.
            os.chown(draft, old.st_uid, -1)
        try:
            os.chown(draft, -1, old.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # What one group was allowed is not for another.
    draft.chmod(mode)


@contextmanager
def _drafted(target: Path, check_again: Callable[[], None]) -> Iterator[IO[str]]:
    # The name is not made from the target's, which may be as long as a name can be.
    draft = target.with_name(f".rainforest-{os.urandom(6).hex()}.part")
    old = target.stat() if target.exists() else None
    try:
        draft.touch(0o600 if old else 0o666, exist_ok=False)
        with _for_text(draft) as stream:
            if old:
                _take_on_access(draft, old)
            yield stream
        check_again()
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def new_file(path: Path, force: bool = False) -> Iterator[IO[str]]:
    """Write a file that appears whole or not at all, and replaces another only if forced."""
    refuse_to_overwrite(path, force)
    with _naming_faults(path):
        writing: AbstractContextManager[IO[str]]
        if (descriptor := _open_descriptor(path)) is not None:
            # Opening it again would lose the place that `>>` gave it, and all that is before that.
            writing = _for_text(os.dup(descriptor))
        elif path.exists() and not path.is_file():
            writing = _for_text(path)  # A device or a pipe is written to, rather than replaced.
        else:
            writing = _drafted(path.resolve(), lambda: refuse_to_overwrite(path, force))
        with writing as stream:
            yield stream
