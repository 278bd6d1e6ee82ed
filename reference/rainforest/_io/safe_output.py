"""This module prints users' text without harm to a terminal, and writes files safely."""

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
    """Return a line with each control character replaced by its backslash escape."""
    return _HARMFUL.sub(lambda found: found[0].encode("unicode_escape").decode(), line)


def _open_descriptor(path: Path) -> int | None:
    """Return the open file descriptor that a path such as /dev/stdout stands for, if any."""
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,6})", str(path))
    for descriptor in [int(numbered[1])] if numbered else [1, 2]:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _naming_errors(path: Path) -> Iterator[None]:
    """Turn an `OSError` in the block into a `BadInput` that names the file being written."""
    try:
        yield
    except BrokenPipeError:
        raise  # It is no fault if the reader has all that it wants.
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise BadInput(f"cannot be written: {cause}", place=str(path)) from None


def refuse_to_overwrite(path: Path, force: bool) -> None:
    """Raise `BadInput` if the path is a folder, or if it exists and `force` is false."""
    with _naming_errors(path), suppress(FileNotFoundError):
        if stat.S_ISDIR(path.stat().st_mode):
            raise BadInput("is a folder; name a file", place=str(path))
    if not force and os.path.lexists(path):
        raise BadInput("already exists; add --force to replace it", place=str(path))


def _for_text(file: Path | int, by_lines: bool = False) -> IO[str]:
    """Open a path or a descriptor for writing UTF-8. With `by_lines`, each line is flushed."""
    buffering = 1 if by_lines else -1
    return open(file, "w", buffering, "utf-8", "backslashreplace", newline="")  # noqa: PTH123


def _copy_access(temporary: Path, old: os.stat_result) -> None:
    """Give a temporary file the owner, group and permissions of the file that it will replace."""
    mode = stat.S_IMODE(old.st_mode)
    if hasattr(os, "chown"):
        with suppress(OSError):  # Only root may give a file away.
            os.chown(temporary, old.st_uid, -1)
        try:
            os.chown(temporary, -1, old.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # What one group was allowed is not for another.
    temporary.chmod(mode)


@contextmanager
def _written_atomically(target: Path, check_again: Callable[[], None]) -> Iterator[IO[str]]:
    """Yield a stream to a temporary file, which replaces `target` if the block succeeds.

    `check_again` is called just before the replacement, and can raise to prevent it.
    """
    # The name is not made from the target's, which may be as long as a name can be.
    temporary = target.with_name(f".rainforest-{os.urandom(6).hex()}.part")
    old = target.stat() if target.exists() else None
    try:
        temporary.touch(0o600 if old else 0o666, exist_ok=False)
        with _for_text(temporary) as stream:
            if old:
                _copy_access(temporary, old)
            yield stream
        check_again()
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


@contextmanager
def new_file(path: Path, force: bool = False, keep_partial: bool = False) -> Iterator[IO[str]]:
    """Open a file for writing, such that it appears whole or not at all.

    An existing file is replaced only if `force` is true. With `keep_partial`, each line goes
    straight to the file instead, so that the lines so far survive if the process is killed.
    """
    refuse_to_overwrite(path, force)
    with _naming_errors(path):
        writing: AbstractContextManager[IO[str]]
        if (descriptor := _open_descriptor(path)) is not None:
            # Opening it again would lose the place that `>>` gave it, and all that is before that.
            writing = _for_text(os.dup(descriptor), by_lines=keep_partial)
        elif keep_partial or (path.exists() and not path.is_file()):  # A device or a pipe stays.
            writing = _for_text(path, by_lines=keep_partial)
        else:
            writing = _written_atomically(path.resolve(), lambda: refuse_to_overwrite(path, force))
        with writing as stream:
            yield stream
