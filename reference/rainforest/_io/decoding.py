"""Turning the bytes of a user's file into text, however it was saved."""

import codecs
import gzip
import io
import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from rainforest._io.errors import BadInput

MAX_BYTES = 16 * 1024 * 1024
TOO_LARGE = "larger than 16 MiB, which is the limit"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_GZIP = b"\x1f\x8b"
_NOT_TEXT = (
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"),
    (_GZIP, "compressed with gzip twice; unpack it first"),
    (b"BZh91AY", "compressed with bzip2; unpack it first"),
    (b"\xfd7zXZ", "compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_STRAY_WORD = re.compile("[A-Za-z]{0,20}[\udc80-\udcff][A-Za-z\udc80-\udcff]{0,20}")

# Damage to UTF-16 or UTF-32 spoils only the record that it is in, which `repaired` then refuses.
_DAMAGE_AS_ZERO = "rainforest.zero"
codecs.register_error(_DAMAGE_AS_ZERO, lambda error: ("\0", error.end))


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
    # A log has zeros where a write was lost, or if it was emptied while its writer had it open.
    if b"\0" in head[:16] and not head.startswith((b"\0", b"{")):
        raise BadInput("this is not a text file")
    return "utf-8"


class _Unpacked(io.RawIOBase):
    """What a gzip file holds. It ends early at any damage, so that what came before is read."""

    def __init__(self, packed: IO[bytes]) -> None:
        self._file = gzip.GzipFile(fileobj=packed)
        self.is_damaged = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.is_damaged:
            try:
                return self._file.readinto1(buffer)
            except (EOFError, zlib.error, gzip.BadGzipFile):
                self.is_damaged = True
        return 0


def _as_text(data: "io.BufferedReader[Any]") -> IO[str]:
    encoding = _encoding(data.peek(16))
    errors = "surrogateescape" if encoding.startswith("utf-8") else _DAMAGE_AS_ZERO
    return io.TextIOWrapper(data, encoding, errors)


@contextmanager
def opened(source: Path | IO[bytes]) -> Iterator[IO[str]]:
    """Open a file as text, with any line ending. Pass what is read through `repaired`."""
    try:
        raw = source.open("rb") if isinstance(source, Path) else source
        with io.BufferedReader(raw) as buffered:  # type: ignore[type-var]
            if not buffered.peek(2).startswith(_GZIP):
                yield _as_text(buffered)
                return
            unpacked = _Unpacked(buffered)
            try:
                yield _as_text(io.BufferedReader(unpacked))
            except BadInput:
                if not unpacked.is_damaged:  # If it is, that is the cause to tell.
                    raise
            if unpacked.is_damaged:
                raise BadInput("the gzip data is damaged or cut short; the rest was not read")
    except OSError as error:
        raise BadInput(f"cannot be read: {(error.strerror or str(error)).lower()}") from None


def repaired(document: str) -> str:
    """Text that is not valid UTF-8 is Windows-1252, as older Windows programs save it."""
    if "\0" in document:
        raise BadInput("this is not a text file, or it is damaged here")
    if document.isascii() or not _STRAY_BYTE.search(document):
        return document
    try:
        return document.encode("utf-8", "surrogateescape").decode("cp1252")
    except UnicodeError:
        raise BadInput("the text is neither UTF-8, UTF-16 nor Windows-1252") from None


def warn_if_guessed(name: str, document: str) -> bool:
    """Warn if `repaired` has to guess, since no byte says which code page is meant."""
    if document.isascii() or not _STRAY_BYTE.search(document):
        return False
    word = next(_STRAY_WORD.finditer(document))[0]
    sample = word.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
    warnings.warn(
        f'{name} is not UTF-8, so it was read as Windows-1252, which gives "{sample}". '
        "If its encoding is another, such as Windows-1251, save it as UTF-8.",
        UnicodeWarning,
        stacklevel=1,
    )
    return True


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
    text = repaired(document)
    warn_if_guessed(str(path), document)
    return text
