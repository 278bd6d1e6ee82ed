"""This module opens a user's file as text, whatever its compression and encoding."""

import codecs
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO

from rainforest._io.errors import BadInput, placed

MAX_BYTES = 16 * 1024 * 1024
TOO_LARGE = "larger than 16 MiB, which is the limit"

_BLOCK = 1 << 16
_COMPRESSORS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
"""The module that unpacks a file, by the file's first bytes."""

_MISLEADING = re.compile(
    rb"(?<=[\t\r\n -~]{4})[\t\r\n -~]+(?=[\t\r\n -~]{4})"  # our own words, which outnumber theirs
    rb"|\0{4,}|(?<=[ -~]{3})\0+"  # a lost write
    rb"|[\xc2-\xf4][\x80-\xbf]{0,2}(?=[\r\n\0]*\{)"  # the end of a record that was cut short
)
"""The parts of a file that chardet is not shown. With them, it takes Cyrillic for Western text."""

_FOREIGN_WORD = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")

# Bytes that cannot be decoded spoil only the record that they are in. See `refuse_damage`.
_DAMAGE_AS_ZERO = "rainforest.zero"
codecs.register_error(_DAMAGE_AS_ZERO, lambda error: ("\0", error.end))


def _encoding_of(name: str, data: bytes) -> str:
    """Detect and return the text encoding of `data`. Raise `BadInput` if it is not text.

    Warn, naming the file `name`, if the encoding is not a UTF and so is only a guess.
    """
    import chardet  # Slow to load, and an ASCII file never needs it.

    found = chardet.detect(
        _MISLEADING.sub(b"", data),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        empty_input_encoding="ascii",
    )
    if not (encoding := found["encoding"]):
        raise BadInput(
            f"this is not a text file ({found['mime_type']}); "
            "unpack an archive first, or save a workbook as CSV"
        )
    is_guess = not encoding.lower().startswith("utf")
    if is_guess and (word := _FOREIGN_WORD.search(data.decode(encoding, "replace"))):
        warnings.warn(
            f'{name} is not UTF-8. It was read as {encoding}, which gives "{word[0]}". '
            "If that is wrong, save the file as UTF-8.",
            UnicodeWarning,
            stacklevel=1,
        )
    return encoding


def _decoded(name: str, blocks: Iterator[bytes]) -> Iterator[str]:
    """Decode a file's blocks of bytes, and yield their text with every line ending as a newline.

    The encoding is detected at the first block that is not plain ASCII, however late that comes.
    """
    encoding, decoder = "ascii", codecs.getincrementaldecoder("ascii")()
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for block in blocks:
        if encoding == "ascii" and (b"\0" in block or not block.isascii()):
            block += next(blocks, b"")  # The block may end in the middle of that name.
            encoding = _encoding_of(name, block)
            decoder = codecs.getincrementaldecoder(encoding)(_DAMAGE_AS_ZERO)
        yield newlines.decode(decoder.decode(block))
    yield newlines.decode(decoder.decode(b"", final=True), final=True)


class _Unpacked:
    """This stream reads a compressed file, and ends early at damage, so that no data is lost."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream
        self.is_damaged = False

    def read(self, size: int) -> bytes:
        """Return up to `size` decompressed bytes. Corrupt data ends it and sets `is_damaged`."""
        data = b""
        try:
            while not self.is_damaged and (more := self._stream.read1(size - len(data))):
                data += more
        except Exception:  # Each compressor has exceptions of its own.
            self.is_damaged = True
        return data


@contextmanager
def opened(name: str, source: Path | IO[bytes]) -> Iterator[Iterator[str]]:
    """Open a file or stream, and give its text a block at a time. `name` is for warnings.

    Raises:
        BadInput: If the file cannot be read, is not text, or is compressed and damaged.
    """
    try:
        raw = source.open("rb") if isinstance(source, Path) else source
        with io.BufferedReader(raw) as file:  # type: ignore[type-var]
            start = file.peek(8)
            module = next((m for mark, m in _COMPRESSORS.items() if start.startswith(mark)), None)
            unpacked = _Unpacked(import_module(module).open(file)) if module else None
            try:
                yield _decoded(name, iter(lambda: (unpacked or file).read(_BLOCK), b""))
            except BadInput:
                if not (unpacked and unpacked.is_damaged):  # Otherwise the damage is the cause.
                    raise
            if unpacked and unpacked.is_damaged:
                raise BadInput("the compressed data is damaged or cut short; the rest was not read")
    except OSError as error:
        raise BadInput(f"cannot be read: {(error.strerror or str(error)).lower()}") from None


def refuse_damage(document: str) -> str:
    """Return the text as is. Raise `BadInput` if it has a NUL, which marks undecodable bytes."""
    if "\0" in document:
        raise BadInput("this is not a text file, or it is damaged or changes its encoding here")
    return document


def is_too_large(document: str) -> bool:
    """Return True if a text has more than `MAX_BYTES` bytes in UTF-8."""
    if len(document) * 4 <= MAX_BYTES:
        return False
    return len(document) > MAX_BYTES or len(document.encode("utf-8", "replace")) > MAX_BYTES


def read_text(path: Path, allow_empty: bool = False) -> str:
    """Return the whole text of a file. Raise `BadInput` if it is unreadable, too large or empty."""
    document = ""
    with opened(str(path), path) as blocks:
        for block in blocks:
            if is_too_large(document := document + block):
                raise BadInput(f"the file is {TOO_LARGE}")
    if not (allow_empty or document.strip()):
        raise BadInput("the file is empty")
    line = document.partition("\0")[0].count("\n") + 1
    with placed(f"line {line}"):
        return refuse_damage(document)
