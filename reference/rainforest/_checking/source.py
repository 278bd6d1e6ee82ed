"""This module splits files, folders and streams into records, without parsing the records.

A writer may have been interrupted at any byte. The whole records around the damage are still found.
"""

import json
import os
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import IO

from attrs import frozen

from rainforest._checking.folders import contents
from rainforest._io import strict_json
from rainforest._io.decoding import MAX_BYTES, TOO_LARGE, is_too_large, opened, refuse_damage
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, first_few, folded

_MOST_FALSE_STARTS = 1000
"""Each object that does not close costs a pass over the text, so the search stops at this many."""

_OBJECT_START = re.compile(r'\{\s*"')
_BACK_TO_BACK = re.compile(r"\}\s*\{")
_FORMAT_NAME = "rainforest"


def _has_format(pairs: list[tuple[str, object]]) -> bool:
    """Return True if a JSON object's key-value pairs include a `format` string, as records do."""
    return any(isinstance(value, str) and folded(key) == "format" for key, value in pairs)


_DECODER = json.JSONDecoder(object_pairs_hook=_has_format)


def _looks_like_one_value(line: str) -> bool:
    """Return True if a line looks like exactly one JSON object, and not several or a part."""
    return (
        line.startswith("{")
        and line.rstrip().endswith("}")
        and line.count("{") == line.count("}")
        and line.lower().count(_FORMAT_NAME) <= 1
        and not _BACK_TO_BACK.search(line)
    )


def _whole_records(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each whole, outermost JSON object that has a `format`."""
    position = false_starts = 0
    last_name = text.lower().rfind(_FORMAT_NAME)
    while position < last_name and false_starts < _MOST_FALSE_STARTS:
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

_INPUT_NAME = "(standard input)"
_MOST_NAMED = 100
_CHUNK = 1 << 16
_LONGEST_SKIP = 4 * MAX_BYTES
_GIVING_UP = "; the rest of the file was not read"
_BLANK = re.compile(r"[\s\ufeff\x1a]*")
_NEXT_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\\n]++|\\.)*+")*+([\[\]{}])?')


@frozen
class Entry:
    """An entry is the text of one record and its place in a file, or an error in reading the file.

    Attributes:
        number: Which record of its file this is, from 1. It is 0 for an error of the whole file.
    """

    file: str
    number: int
    text: str = ""
    line: int = 1
    column: int = 1
    error: BadInput | None = None

    @property
    def id(self) -> str:
        """Return the file's name and the record's number, such as `games.jsonl#3`."""
        return f"{self.file}#{self.number}" if self.number else self.file

    def json(self) -> Json:
        """Return the record as parsed JSON. Raise `BadInput` if it cannot be parsed."""
        if self.error:
            raise self.error
        if is_too_large(self.text):
            raise BadInput(f"the record is {TOO_LARGE}")
        with suppress(MemoryError):
            return strict_json.parse(refuse_damage(self.text), self.line, self.column)
        raise BadInput("there is not enough memory to read this record")


class _Splitter:
    """This cuts a stream of text into entries, and holds little more than one at a time."""

    def __init__(self, name: str, blocks: Iterator[str]) -> None:
        self.name, self.blocks = name, filter(None, blocks)
        self.buffer, self.line, self.column, self.number = "", 1, 1, 0

    def more(self) -> bool:
        """Read more of the file into the buffer, and return False if there was nothing left."""
        chunk = "".join(islice(self.blocks, 1 + len(self.buffer) // (2 * _CHUNK)))
        self.buffer += chunk
        return bool(chunk)

    def cut(self, end: int) -> str:
        """Remove and return the buffer's text up to `end`, and advance the line and column."""
        text, self.buffer = self.buffer[:end], self.buffer[end:]
        breaks = text.count("\n")
        self.line += breaks
        self.column = len(text) - text.rfind("\n") if breaks else self.column + len(text)
        return text

    def peek(self) -> str:
        """Skip blank text, and return the next character, or "" at the end."""
        for _ in range(_LONGEST_SKIP // _CHUNK):
            self.cut(_BLANK.match(self.buffer).end())  # type: ignore[union-attr]
            if self.buffer or not self.more():
                return self.buffer[:1]
        raise self.error(f"a blank stretch is {TOO_LARGE}{_GIVING_UP}")

    def error(self, cause: str) -> BadInput:
        """Return, without raising it, an error located at the file's current line and column."""
        return BadInput(cause, place=f"line {self.line}, column {self.column}")

    def entry(self, end: int) -> Entry:
        """Remove the buffer's text up to `end`, and return it as the file's next numbered entry."""
        self.number += 1
        line, column = self.line, self.column
        return Entry(self.name, self.number, self.cut(end), line, column)

    def line_end(self, start: int = 0) -> int:
        """Return the buffer index of the next newline, reading more of the file as needed.

        Return the buffer's length if the end of the file or the size limit comes first.
        """
        while (end := self.buffer.find("\n", start)) < 0:
            start = len(self.buffer)
            if start > MAX_BYTES or not self.more():
                return start
        return end

    def value_end(self) -> int | None:
        """Return the index just after the JSON object or list that starts the buffer.

        Read more of the file as needed. Return None if the brackets do not close or nest too deep,
        and raise `BadInput` if the value is too large.
        """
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
                raise self.error(f"the record is {TOO_LARGE}{_GIVING_UP}")
            elif "\n" in self.buffer[start:] or not self.more():
                return None

    def pieces(self, spans: list[tuple[int, int]]) -> Iterator[Entry]:
        """Cut the records at these (start, end) spans out of the buffer, and yield each one.

        Text before or between the records is yielded as an entry too, unless it is blank.
        """
        line, column = self.line, self.column
        text = self.cut(spans[-1][1])
        for start, end in pairwise([0, *chain.from_iterable(spans)]):
            if not _BLANK.fullmatch(text, start, end):
                self.number += 1
                yield Entry(self.name, self.number, text[start:end], line, column + start)

    def skip_line(self, end: int) -> None:
        """Discard the rest of a line that is too long to be a record."""
        skipped = 0
        while end == len(self.buffer) and end:
            skipped += len(self.cut(end))
            if skipped > _LONGEST_SKIP:
                raise BadInput(f"the line does not end{_GIVING_UP}", place=f"line {self.line}")
            end = self.line_end()
        self.cut(end)

    def by_lines(self) -> Iterator[Entry]:
        """Yield the entries of a file that has one record a line."""
        while self.peek():
            end = self.line_end()
            line = self.buffer[:end]
            if not _looks_like_one_value(line) and (spans := list(_whole_records(line))):
                yield from self.pieces(spans)
            elif end <= MAX_BYTES:
                yield self.entry(end)
            else:
                self.number += 1
                yield Entry(self.name, self.number, error=self.error(f"the record is {TOO_LARGE}"))
                self.skip_line(end)

    def next_whole_record(self) -> int | None:
        """Return the buffer index of the next complete record, reading more of the file as needed.

        Return None if there is none before the end of the file or the size limit.
        """
        while not (span := next(_whole_records(self.buffer), None)):
            if len(self.buffer) > MAX_BYTES or not self.more():
                return None
        return span[0]

    def value_or_remnant(self) -> Entry:
        """Consume and return the next JSON value, or else the damaged text before a record."""
        with suppress(BadInput):  # Brackets that never close may run past the limit.
            if self.peek() == "{" and (end := self.value_end()):
                return self.entry(end)
        start = self.next_whole_record()
        return self.entry(start) if start else self.value()

    def value(self) -> Entry:
        """Consume and return the next JSON object or list. Raise `BadInput` if it is incomplete."""
        end = self.value_end() if self.peek() in ("{", "[") else None
        if end:
            return self.entry(end)
        try:
            self.entry(len(self.buffer)).json()
        except BadInput as error:
            cause = error.cause + _GIVING_UP if self.more() else error.cause
            raise BadInput(cause, place=error.place) from None
        raise self.error("expected a record, which is a JSON object")

    def by_values(self) -> Iterator[Entry]:
        """Yield each record of a file that is a series of JSON objects, or of lists of them."""
        while first := self.peek():
            if first != "[":
                yield self.value_or_remnant()
                continue
            self.cut(1)
            while self.peek() != "]":
                if self.buffer[:1] not in ("{", "["):
                    raise self.error("expected a record here, or the ] that ends the list")
                yield self.value()
                if self.peek() not in (",", "]"):
                    raise self.error(
                        "not valid JSON: expected a comma, or the ] that ends the list"
                    )
                if self.peek() == ",":
                    self.cut(1)
                    if self.peek() == "]":
                        raise self.error("not valid JSON: a comma is left over")
            self.cut(1)

    def starts_with_a_value_of_many_lines(self) -> bool:
        """Return True if the first three lines are valid JSON, or its start, and of one value."""
        end = self.line_end(self.line_end(self.line_end() + 1) + 1)
        head = self.buffer[:end].rstrip()
        try:
            _, end = _DECODER.raw_decode(head)
        except (ValueError, RecursionError) as error:
            is_unfinished = isinstance(error, json.JSONDecodeError) and error.pos == len(head)
            return is_unfinished and "\n" in head
        return "\n" in head[:end]

    def has_a_record_a_line(self) -> bool:
        """Return True if the file's name and first lines suggest JSON Lines."""
        if self.peek() == "[" or self.starts_with_a_value_of_many_lines():
            return False
        end = self.line_end()
        first = self.buffer[:end].strip()
        suffixes = re.findall(r"\.([a-z]+)", os.path.basename(self.name).lower())  # noqa: PTH119
        if "jsonl" in suffixes or "ndjson" in suffixes:
            return first != "{"
        if "json" in suffixes and not first.endswith("}"):
            return False
        return self.buffer[end : self.line_end(end + 1)].startswith('\n{"')


def entries_in(name: str, source: Path | IO[bytes]) -> Iterator[Entry]:
    """Yield the records of one file, which may hold one record, a list of them, or one a line."""
    try:
        with opened(name, source) as blocks:
            splitter = _Splitter(name, blocks)
            yield from (
                splitter.by_lines() if splitter.has_a_record_a_line() else splitter.by_values()
            )
            if not splitter.number:
                raise BadInput("there is no record in the file")
    except BadInput as error:
        yield Entry(name, 0, error=error.with_traceback(None))


def _in_folder(folder: str, note: Callable[[str], None]) -> Iterator[Entry]:
    """Yield the records of all the logs in a folder, and an error for what cannot be listed."""
    found = contents(folder)
    if found.ignored:
        named = first_few(found.ignored[:_MOST_NAMED], len(found.ignored))
        note(f"Not read, since they are hidden or do not look like logs: {named}.")
    for path in found.logs:
        yield from entries_in(path, Path(path))
    for error in found.unreadable:
        yield Entry(str(error.filename), 0, error=BadInput(f"cannot be read: {error.strerror}"))
    if not found.logs:
        yield Entry(folder, 0, error=BadInput("this folder has no .json or .jsonl file"))


def entries(
    sources: Sequence[str], standard_input: IO[bytes], note: Callable[[str], None] = warnings.warn
) -> Iterator[Entry]:
    """Yield the records of these files and folders in order. The source "-" is standard input.

    `note` is given a sentence that names any files of a folder that were not read.
    """
    for index, source in enumerate(sources):
        if source == STANDARD_INPUT and source in sources[:index]:
            yield Entry(_INPUT_NAME, 0, error=BadInput("is named twice, and can be read only once"))
        elif source == STANDARD_INPUT:
            yield from entries_in(_INPUT_NAME, standard_input)
        elif os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            yield from _in_folder(source, note)
        else:
            yield from entries_in(source, Path(source))
