"""This module parses an engine's replies, and recognises the parts that it has seen before.

Most of a reply repeats earlier replies, and two caches make use of that. `parse_reply` returns the
very same object whenever a field of the state has the same text. `is_state_right` remembers which
of those objects were right in which position. Neither cache can change a verdict. Without them,
the runner needs about 1.6 times as much processor time.
"""

import os
import re
from collections import defaultdict
from functools import lru_cache

from rainforest._engine.game import AnyGame
from rainforest._games import RECORD_PLUGINS
from rainforest._io import strict_json
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object, folded, is_blank
from rainforest._records.log import Log
from rainforest._records.plugin import RecordPlugin
from rainforest._records.state_fields import is_same

REPLY_FIELDS = {
    "hello": frozenset({"protocol", "name", "games"}),
    "new": frozenset({"ok", "state", "reason"}),
    "act": frozenset({"ok", "state", "reason"}),
    "view": frozenset({"ok", "view"}),
}
"""The fields that the reply to each command may have."""

_ALL_REPLY_FIELDS = frozenset({"error"}).union(*REPLY_FIELDS.values())
_STATE_FIELDS = sorted({name for plugin in RECORD_PLUGINS.values() for name in plugin.fields})
_FIELD_NAME = re.compile(f'"({"|".join(_STATE_FIELDS)})": ?')
_LONGEST_CACHED_LINE = 8192
_DEPTH_OF_A_FIELD = 2
_PLACEHOLDER = os.urandom(8).hex()  # It is random, so that no engine can happen to send it.
_MOST_CACHED_VALUES = 2048


@lru_cache(maxsize=8192)
def _parse_field(text: str) -> tuple[Json, str]:
    """Parse the JSON value at the start of the text, and return it with the text after it."""
    return strict_json.parse_start(text, _DEPTH_OF_A_FIELD)


@lru_cache(maxsize=256)
def _parse_outline(head: str, names: tuple[str, ...], tails: tuple[str, ...]) -> Object | None:
    """Parse and return an engine's JSON reply with placeholders for its state's field values.

    `head` is the text before the first field, and `tails` the text after each value. Return None
    unless `names` are all fields of the reply's `state`, which proves that the line was split
    correctly.
    """
    members = (f'"{name}":"{_PLACEHOLDER}"{tail}' for name, tail in zip(names, tails, strict=True))
    match strict_json.parse(head + "".join(members)):
        case {"state": dict(state)} as reply:
            found = tuple(name for name, value in state.items() if value == _PLACEHOLDER)
            return dict(reply) if found == names else None
    return None


@lru_cache(maxsize=2048)  # Twin games and refused actions repeat over half of all lines.
def _parse_by_fields(line: str) -> Json:
    """Parse a reply line as JSON, one state field at a time so that repeated values are cached.

    If the line cannot be split in that way, parse it whole.
    """
    parts = _FIELD_NAME.split(line)
    if names := tuple(parts[1::2]):
        try:
            values, tails = zip(*map(_parse_field, parts[2::2]), strict=True)
            outline = _parse_outline(parts[0], names, tails)
        except BadInput:
            outline = None  # Parsing the whole line says where the fault is, if there is one.
        if outline:
            state = outline["state"].copy()
            state.update(zip(names, values, strict=True))
            return {**outline, "state": state}
    return strict_json.parse(line)


def parse_reply(line: str) -> Json:
    """Parse an engine's reply line as strict JSON. The result is cached, so do not change it."""
    return _parse_by_fields(line) if len(line) <= _LONGEST_CACHED_LINE else strict_json.parse(line)


def without_unset_fields(reply: Object, command: str) -> Object:
    """Return an engine's reply without the blank fields that belong to other commands' replies.

    The protocol's field names are put in lower case. An adapter with one struct for all replies
    writes, say, `"error": ""` beside `"ok": true`.
    """
    used = REPLY_FIELDS[command]
    if used.issuperset(reply):
        return reply
    kept = {}
    for key, value in reply.items():
        name = folded(key)
        if name not in _ALL_REPLY_FIELDS:
            kept[key] = value
        elif name in used or not is_blank(value):
            kept[key if name in reply else name] = value
    return kept


_right_values: dict[tuple[RecordPlugin, str], dict[int, tuple[Json, object]]] = defaultdict(dict)
"""For each field of each game, the values that were found right, each with the field's `basis`.

The key is the value's `id`, because Python's equality takes `false` for 0. Holding the value here
keeps its `id` from going to another object.
"""


def is_state_right(state: Object, plugin: RecordPlugin, log: Log[AnyGame]) -> bool:
    """Return True if every field of a reported state agrees with the log's current position."""
    game = log.game
    for name, value in state.items():
        field, cache = plugin.fields[name], _right_values[plugin, name]
        basis = field.basis(game)
        known = cache.get(id(value))
        if known and (known[1] is basis or known[1] == basis):
            continue
        try:
            if not is_same(field.read(value, log), field.of(game)):
                return False
        except BadInput:
            return False
        if len(cache) >= _MOST_CACHED_VALUES:
            cache.clear()
        cache[id(value)] = value, basis
    return True
