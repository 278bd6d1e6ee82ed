"""Parsing an engine's replies, which mostly repeat what earlier ones said.

A line is cut at the names of the state's fields. Each piece is a value and the punctuation after
it, and is parsed only the first time that it is seen. The line with a mark in place of the values
is its frame, whose parsing shows whether the cuts were made in the right places. So the result is
always that of `strict_json.parse`, and a line that cannot be cut is handed to it whole.
"""

import os
import re
from functools import lru_cache

from rainforest._games import SUITE_PLUGINS
from rainforest._io import strict_json
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object

_NAMES = sorted({name for plugin in SUITE_PLUGINS.values() for name in plugin.records.fields})
_CUT = re.compile(f'"({"|".join(_NAMES)})": ?')
_LONGEST_CUT_LINE = 8192  # Longer ones would fill the memory with their pieces.
_DEPTH_OF_A_FIELD = 2
_MARK = os.urandom(8).hex()  # No engine can happen to send it.


@lru_cache(maxsize=8192)
def _piece(text: str) -> tuple[Json, str]:
    return strict_json.parse_start(text, _DEPTH_OF_A_FIELD)


@lru_cache(maxsize=256)
def _frame(head: str, names: tuple[str, ...], tails: tuple[str, ...]) -> Object | None:
    """The reply that these parts make, if each name is that of a field of its state."""
    members = (f'"{name}":"{_MARK}"{tail}' for name, tail in zip(names, tails, strict=True))
    match strict_json.parse(head + "".join(members)):
        case {"state": dict(state)} as reply:
            marked = tuple(name for name, value in state.items() if value == _MARK)
            return dict(reply) if marked == names else None
    return None


@lru_cache(maxsize=2048)  # Twin games and refusals repeat over half of all lines.
def _parse_short(line: str) -> Json:
    parts = _CUT.split(line)
    if names := tuple(parts[1::2]):
        try:
            values, tails = zip(*map(_piece, parts[2::2]), strict=True)
            frame = _frame(parts[0], names, tails)
        except BadInput:
            frame = None  # Parsing it whole says where the fault is, if there is one.
        if frame:
            state = frame["state"].copy()
            state.update(zip(names, values, strict=True))
            return {**frame, "state": state}
    return strict_json.parse(line)


def parse_reply(line: str) -> Json:
    """A line's JSON. Equal parts of different replies are one object, so nobody may change them."""
    return _parse_short(line) if len(line) <= _LONGEST_CUT_LINE else strict_json.parse(line)
