"""Turning the bytes of a user's file into text, however it was saved."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rainforest._core.errors import BadInput

MAX_BYTES = 16 * 1024 * 1024
TOO_LARGE = "larger than 16 MiB, which is the limit"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = (
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"),
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def _encoding(head: bytes) -> str:
    for signature, kind in _NOT_TEXT:
        if head.startswith(signature):
            raise BadInput(f"this is not text but {kind}")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    match [byte == 0 for byte in head[:4]]:
        case [False, True, False, True]:
            return "utf-16-le"
        case [True, False, True, False]:
            return "utf-16-be"
    if b"\0" in head[:16]:
        raise BadInput("this is not a text file")
    return "utf-8"


@contextmanager
def opened(source: Path | IO[bytes]) -> Iterator[IO[str]]:
    """Open a file as text, with any line ending. Pass what is read through `repaired`."""
    try:
        raw = source.open("rb") if isinstance(source, Path) else source
        with io.BufferedReader(raw) as buffered:  # type: ignore[type-var]
            encoding = _encoding(buffered.peek(16))
            yield io.TextIOWrapper(buffered, encoding, errors="surrogateescape")
    except OSError as error:
        raise BadInput(f"cannot be read: {(error.strerror or str(error)).lower()}") from None
    except UnicodeError:
        raise BadInput("starts as UTF-16 or UTF-32 text, but is damaged further on") from None


def repaired(document: str) -> str:
    """Text that is not valid UTF-8 is Windows-1252, as older Windows programs save it."""
    if document.isascii() or not _STRAY_BYTE.search(document):
        return document
    try:
        return document.encode("utf-8", "surrogateescape").decode("cp1252")
    except UnicodeError:
        raise BadInput("the text is neither UTF-8, UTF-16 nor Windows-1252") from None


def is_too_large(document: str) -> bool:
    """Whether a text passes the limit, counted in bytes of UTF-8."""
    if len(document) * 4 <= MAX_BYTES:
        return False
    return len(document) > MAX_BYTES or len(document.encode("utf-8", "replace")) > MAX_BYTES


def read_text(path: Path, allow_empty: bool = False) -> str:
    """The whole of a small file."""
    with opened(path) as stream:
        document = stream.read(MAX_BYTES + 1)
    if is_too_large(document):
        raise BadInput(f"the file is {TOO_LARGE}")
    if not (allow_empty or document.strip()):
        raise BadInput("the file is empty")
    return repaired(document)
