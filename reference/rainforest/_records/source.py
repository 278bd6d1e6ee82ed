"""Finding the records in files, folders and streams."""

import json
import os
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from pathlib import Path
from typing import IO

from attrs import Factory, frozen

from rainforest._io import strict_json
from rainforest._io.decoding import (
    MAX_BYTES,
    TOO_LARGE,
    is_too_large,
    opened,
    repaired,
    warn_if_guessed,
)
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, folded
from rainforest_spec.wording import listed

# After the suffix may come .gz, and the number or date that rotation adds, in either order.
_LOG_NAME = re.compile(r"\.(json|jsonl|ndjson)(?:\.gz|[-._][0-9][-._:0-9tz]*?)?(?:\.gz|\.[0-9]+)?$")


def kind_of_log(name: str) -> str:
    """What a file's name says that it holds: json, jsonl or ndjson; or else nothing."""
    found = _LOG_NAME.search(name.lower())
    return found[1] if found else ""


@frozen
class Contents:
    """What is in a folder, at any depth and in order."""

    logs: list[str] = Factory(list)
    passed_over: list[str] = Factory(list)
    unreadable: list[OSError] = Factory(list)


def _is_log(path: Path) -> bool:
    # A pipe would be waited on for ever. A broken link is kept, to be reported as unreadable.
    is_special = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
    return bool(kind_of_log(path.name)) and not path.name.startswith(".") and not is_special


def contents(folder: str) -> Contents:
    """Links are followed, but no folder is entered twice. Hidden names are passed over."""
    found, entered = Contents(), set()
    for root, folders, files in os.walk(folder, onerror=found.unreadable.append, followlinks=True):
        if (real := os.path.realpath(root)) in entered:
            folders.clear()
            continue
        entered.add(real)
        for path in (Path(root, name) for name in sorted(files)):
            (found.logs if _is_log(path) else found.passed_over).append(str(path))
        hidden = {name for name in folders if name.startswith(".")}
        found.passed_over.extend(f"{Path(root, name)}{os.sep}" for name in sorted(hidden))
        folders[:] = sorted(set(folders) - hidden)
    return found


MOST_FALSE_STARTS = 1000
"""Each costs a pass over the text. After so many, the rest is left as one unreadable piece."""

_OBJECT_START = re.compile(r'\{\s*"')
_BACK_TO_BACK = re.compile(r"\}\s*\{")
_FORMAT_NAME = "rainforest"


def _has_format(pairs: list[tuple[str, object]]) -> bool:
    """Stands in for each object, so that nothing of it is kept."""
    return any(isinstance(value, str) and folded(key) == "format" for key, value in pairs)


_DECODER = json.JSONDecoder(object_pairs_hook=_has_format)


def looks_like_one_value(line: str) -> bool:
    """A quick test, so that the lines of an undamaged file are parsed only once."""
    return (
        line.startswith("{")
        and line.rstrip().endswith("}")
        and line.count("{") == line.count("}")
        and line.lower().count(_FORMAT_NAME) <= 1
        and not _BACK_TO_BACK.search(line)
    )


def whole_records(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each JSON object that has a `format`, and is in no other whole one."""
    position = false_starts = 0
    last_name = text.lower().rfind(_FORMAT_NAME)
    while position < last_name and false_starts < MOST_FALSE_STARTS:
        if not (found := _OBJECT_START.search(text, position)):
            return
        try:
            is_record, position = _DECODER.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            position, false_starts = found.start() + 1, false_starts + 1
        else:
            if is_record:
                yield found.start(), position


STANDARD_INPUT = "-"

PassOver = Callable[[Sequence[str]], None]
"""Is told of the files in a folder that are not read."""

_INPUT_NAME = "(standard input)"
_MOST_NAMED = 100
_CHUNK = 1 << 16
_LONGEST_SKIP = 4 * MAX_BYTES
_GIVING_UP = "; the rest of the file was not read"
_BLANK = re.compile(r"[\s\ufeff\x1a]*")
_NEXT_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\\n]++|\\.)*+")*+([\[\]{}])?')


@frozen
class Entry:
    """The text of one record, or the reason why there is none.

    Attributes:
        number: Which record of its file it is, from 1; 0 for a fault of the whole file.
    """

    file: str
    number: int
    text: str = ""
    line: int = 1
    column: int = 1
    error: BadInput | None = None

    @property
    def id(self) -> str:
        """The file, and the record's number in it."""
        return f"{self.file}#{self.number}" if self.number else self.file

    def json(self) -> Json:
        """The record, parsed."""
        if self.error:
            raise self.error
        if is_too_large(self.text):
            raise BadInput(f"the record is {TOO_LARGE}")
        with suppress(MemoryError):
            return strict_json.parse(repaired(self.text), self.line, self.column)
        raise BadInput("there is not enough memory to read this record")


class _Splitter:
    """Cuts a stream into records, holding no more than one of them at a time."""

    def __init__(self, name: str, stream: IO[str]) -> None:
        self.name, self.stream = name, stream
        self.buffer, self.line, self.column, self.number = "", 1, 1, 0

    def more(self) -> bool:
        chunk = self.stream.read(max(_CHUNK, len(self.buffer) // 2))
        self.buffer += chunk
        return bool(chunk)

    def cut(self, end: int) -> str:
        text, self.buffer = self.buffer[:end], self.buffer[end:]
        breaks = text.count("\n")
        self.line += breaks
        self.column = len(text) - text.rfind("\n") if breaks else self.column + len(text)
        return text

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        for _ in range(_LONGEST_SKIP // _CHUNK):
            self.cut(_BLANK.match(self.buffer).end())  # type: ignore[union-attr]
            if self.buffer or not self.more():
                return self.buffer[:1]
        raise self.fault(f"a blank stretch is {TOO_LARGE}{_GIVING_UP}")

    def fault(self, cause: str) -> BadInput:
        return BadInput(cause, place=f"line {self.line}, column {self.column}")

    def entry(self, end: int) -> Entry:
        self.number += 1
        line, column = self.line, self.column
        return Entry(self.name, self.number, self.cut(end), line, column)

    def line_end(self, start: int = 0) -> int:
        """Where the line ends, or how far it has been read once it is past the limit."""
        while (end := self.buffer.find("\n", start)) < 0:
            start = len(self.buffer)
            if start > MAX_BYTES or not self.more():
                return start
        return end

    def value_end(self) -> int | None:
        """Where the brackets balance, or None if they never do. The parser will say why not."""
        start = depth = 0
        while True:
            found = _NEXT_BRACKET.match(self.buffer, start)
            assert found
            start = found.end()
            if found[1]:
                depth += 1 if found[1] in "[{" else -1
                if depth <= 0:
                    return start
                if depth > strict_json.MAX_DEPTH + 1:
                    return None
            elif len(self.buffer) > MAX_BYTES:
                raise self.fault(f"the record is {TOO_LARGE}{_GIVING_UP}")
            elif "\n" in self.buffer[start:] or not self.more():
                return None

    def pieces(self, spans: list[tuple[int, int]]) -> Iterator[Entry]:
        """The whole records at these places of a line, and whatever lies before each."""
        line, column = self.line, self.column
        text = self.cut(spans[-1][1])
        for start, end in pairwise([0, *chain.from_iterable(spans)]):
            if not _BLANK.fullmatch(text, start, end):
                self.number += 1
                yield Entry(self.name, self.number, text[start:end], line, column + start)

    def skip_line(self, end: int) -> None:
        skipped = 0
        while end == len(self.buffer) and end:
            skipped += len(self.cut(end))
            if skipped > _LONGEST_SKIP:
                raise BadInput(f"the line does not end{_GIVING_UP}", place=f"line {self.line}")
            end = self.line_end()
        self.cut(end)

    def by_lines(self) -> Iterator[Entry]:
        while self.peek():
            end = self.line_end()
            line = self.buffer[:end]
            if not looks_like_one_value(line) and (spans := list(whole_records(line))):
                yield from self.pieces(spans)
            elif end <= MAX_BYTES:
                yield self.entry(end)
            else:
                self.number += 1
                yield Entry(self.name, self.number, error=self.fault(f"the record is {TOO_LARGE}"))
                self.skip_line(end)

    def next_whole_record(self) -> int | None:
        """Where it starts, if one follows within the size of a record."""
        while not (span := next(whole_records(self.buffer), None)):
            if len(self.buffer) > MAX_BYTES or not self.more():
                return None
        return span[0]

    def value_or_remnant(self) -> Entry:
        """The next value, or what an interrupted writer left before the next whole record."""
        with suppress(BadInput):  # Brackets that never close may run past the limit.
            if self.peek() == "{" and (end := self.value_end()):
                return self.entry(end)
        start = self.next_whole_record()
        return self.entry(start) if start else self.value()

    def value(self) -> Entry:
        """The next value. If it has no end, it is the last: nothing after it can be trusted."""
        end = self.value_end() if self.peek() in ("{", "[") else None
        if end:
            return self.entry(end)
        try:
            self.entry(len(self.buffer)).json()
        except BadInput as error:
            cause = error.cause + _GIVING_UP if self.more() else error.cause
            raise BadInput(cause, place=error.place) from None
        raise self.fault("expected a record, which is a JSON object")

    def by_values(self) -> Iterator[Entry]:
        while first := self.peek():
            if first != "[":
                yield self.value_or_remnant()
                continue
            self.cut(1)
            while self.peek() != "]":
                if self.buffer[:1] not in ("{", "["):
                    raise self.fault("expected a record here, or the ] that ends the list")
                yield self.value()
                if self.peek() not in (",", "]"):
                    raise self.fault(
                        "not valid JSON: expected a comma, or the ] that ends the list"
                    )
                if self.peek() == ",":
                    self.cut(1)
                    if self.peek() == "]":
                        raise self.fault("not valid JSON: a comma is left over")
            self.cut(1)

    def has_a_record_a_line(self) -> bool:
        """Go by the name and the first lines. If those are one record, either way reads it."""
        if self.peek() == "[":
            return False
        end = self.line_end()
        first = self.buffer[:end].strip()
        kind = kind_of_log(self.name)
        if kind in ("jsonl", "ndjson"):
            return first != "{"
        if kind == "json" and not first.endswith("}"):
            return False
        return self.buffer[end : self.line_end(end + 1)].startswith('\n{"')


def entries_in(name: str, source: Path | IO[bytes]) -> Iterator[Entry]:
    """The records of one file: a single one, a list, or one a line."""
    try:
        with opened(source) as stream:
            splitter = _Splitter(name, stream)
            by_lines, warned = splitter.has_a_record_a_line(), False
            for entry in splitter.by_lines() if by_lines else splitter.by_values():
                # A record that was cut short may end in half a letter, which is no other encoding.
                warned = warned or (entry.text.endswith("}") and warn_if_guessed(name, entry.text))
                yield entry
            if not splitter.number:
                raise BadInput("there is no record in it")
    except BadInput as error:
        yield Entry(name, 0, error=error.with_traceback(None))


def _in_folder(folder: str, pass_over: PassOver) -> Iterator[Entry]:
    found = contents(folder)
    pass_over(found.passed_over)
    for path in found.logs:
        yield from entries_in(path, Path(path))
    for error in found.unreadable:
        yield Entry(str(error.filename), 0, error=BadInput(f"cannot be read: {error.strerror}"))
    if not found.logs:
        yield Entry(folder, 0, error=BadInput("this folder has no .json or .jsonl file"))


def passed_over_note(paths: Sequence[str]) -> str:
    """A sentence that names the files of a folder that were not read."""
    named = list(paths[:_MOST_NAMED])
    if rest := len(paths) - len(named):
        named.append(f"{rest:,} more")
    return f"Passed over, as hidden or not named like a log: {listed(named)}."


def _warn_of(paths: Sequence[str]) -> None:
    if paths:
        warnings.warn(passed_over_note(paths), stacklevel=1)


def entries(
    sources: Sequence[str], standard_input: IO[bytes], pass_over: PassOver = _warn_of
) -> Iterator[Entry]:
    """The records of files, folders and standard input, in order."""
    for index, source in enumerate(sources):
        if source == STANDARD_INPUT and source in sources[:index]:
            yield Entry(_INPUT_NAME, 0, error=BadInput("is named twice, and can be read only once"))
        elif source == STANDARD_INPUT:
            yield from entries_in(_INPUT_NAME, standard_input)
        elif os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            yield from _in_folder(source, pass_over)
        else:
            yield from entries_in(source, Path(source))
