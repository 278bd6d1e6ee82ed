"""This module parses JSON strictly, and refuses repeated keys, NaN and deep nesting."""

import json
import re
from collections import Counter
from typing import NoReturn

from rainforest._io.errors import BadInput, inside
from rainforest._io.values import Json, Object, shown

MAX_DEPTH = 32

_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep, which is the limit"
_BRACKETS = bytes.maketrans(b"[]{}", b"()()")
_OTHER_BYTES = bytes(set(range(256)) - set(b'[]{}"'))
_STRING = re.compile(rb'"[^"]*"')
_COMMON_MISTAKES = (
    (re.compile(r"//|/\*|#"), "JSON has no comments"),
    (re.compile(r"'"), "JSON strings need double quotes"),
    (re.compile("[\u201c\u201d\u2018\u2019]"), "these are curly quotes; JSON needs straight ones"),
    (re.compile(r"(True|False|None)\b"), "JSON writes true, false and null"),
    (re.compile(r"\s*\Z"), "the text ends too soon; it may have been cut short"),
    (re.compile(r",?\s*[\]}]"), "a value is missing here, or a comma is left over"),
)


class _Flaw(Exception):
    """The parser met a repeated key or a NaN, at a place that it does not know."""


def _object(pairs: list[tuple[str, Json]]) -> Object:
    """Return the pairs of a JSON object as a dict. Raise `_Flaw` if a key is repeated."""
    result = dict(pairs)
    if len(result) < len(pairs):
        raise _Flaw
    return result


def _constant(name: str) -> NoReturn:
    """Reject NaN or Infinity by raising `_Flaw`. This is the JSON parser's `parse_constant`."""
    raise _Flaw(name)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)


def _too_deep(document: str, limit: int = MAX_DEPTH) -> bool:
    """Return True if valid JSON text nests more than `limit` levels deep."""
    if document.count("[") + document.count("{") <= limit:
        return False
    data = document.encode("utf-8", "replace")
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    data = _STRING.sub(b"", data.translate(_BRACKETS, _OTHER_BYTES).replace(b'""', b""))
    for _ in range(limit):  # Each pass takes away the innermost brackets.
        data = data.replace(b"()", b"")
    return bool(data)


def _first_flaw(value: Json) -> BadInput | None:
    """Return an error, with its path, for the first repeated key or NaN in a value, or None.

    The value has each object as a tuple of pairs, and each NaN or Infinity as a `_Flaw`.
    """
    if isinstance(value, _Flaw):
        return BadInput(f"{value} is not a JSON number")
    pairs = value if isinstance(value, tuple) else ()
    for key, entry in enumerate(value) if isinstance(value, list) else pairs:
        if error := _first_flaw(entry):
            return inside(error, key)
    repeated = (key for key, times in Counter(key for key, _ in pairs).items() if times > 1)
    return next((BadInput(f"the key {shown(key)} is repeated") for key in repeated), None)


def parse_start(document: str, depth: int) -> tuple[Json, str]:
    """Return the JSON value at the start of a text, and the rest of the text.

    `depth` is how deep the value lies in the whole document, and counts towards `MAX_DEPTH`.
    """
    try:
        value, end = _DECODER.raw_decode(document)
    except (_Flaw, ValueError, RecursionError):
        raise BadInput("not valid JSON") from None
    if _too_deep(document[:end], MAX_DEPTH - depth):
        raise BadInput(_TOO_DEEP)
    return value, document[end:]


def parse(document: str, line: int = 1, column: int = 1) -> Json:
    """Parse JSON text and return its value, refusing repeated keys, NaN and deep nesting.

    Raise `BadInput` for any fault. `line` and `column` say where the text starts in its file, so
    that a syntax error gives the right place.
    """
    try:
        try:
            value = _DECODER.decode(document)
        except _Flaw:
            marked = json.loads(document, object_pairs_hook=tuple, parse_constant=_Flaw)
            flaw = _first_flaw(marked) or BadInput("not valid JSON")
        else:
            if not _too_deep(document):
                return value
            flaw = BadInput(_TOO_DEEP)
    except json.JSONDecodeError as error:
        hints = (hint for pattern, hint in _COMMON_MISTAKES if pattern.match(document, error.pos))
        cause = next(hints, error.msg[0].lower() + error.msg[1:].removesuffix(" at"))
        column = error.colno + (column - 1 if error.lineno == 1 else 0)
        place = f"line {line + error.lineno - 1}, column {column}"
        flaw = BadInput(f"not valid JSON: {cause}", place=place)
    except RecursionError:
        flaw = BadInput(_TOO_DEEP)
    except ValueError:
        flaw = BadInput("a number has too many digits")
    raise flaw
