"""Telling quickly that an engine's state is right, from the parts that were found right before."""

from typing import Any

from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object
from rainforest._records.log import Log
from rainforest._records.state_fields import is_same
from rainforest._scenarios.plugin import SuitePlugin

_MOST_REMEMBERED = 2048

_found_right: dict[str, dict[str, dict[int, tuple[Json, Any]]]] = {}
"""By game, field and the `id` of a value: that value, and the basis for which it was right.

Equal values will not do, since Python has `false` equal to 0. `parse_reply` gives the very same
object for the same text, and holding it here keeps its `id` from going to another.
"""


def is_right(state: Object, plugin: SuitePlugin, log: Log[Any]) -> bool:
    """Whether every field of a state is right. If not, reading it in full will say what is not."""
    game, fields = log.game, plugin.records.fields
    if plugin.rules.name not in _found_right:
        _found_right[plugin.rules.name] = {name: {} for name in fields}
    memories = _found_right[plugin.rules.name]
    for name, value in state.items():
        field, memory = fields[name], memories[name]
        basis = field.basis(game)
        known = memory.get(id(value))
        if known and (known[1] is basis or known[1] == basis):
            continue
        try:
            if not is_same(field.read(value, log), field.of(game)):
                return False
        except BadInput:
            return False
        if len(memory) >= _MOST_REMEMBERED:
            memory.clear()
        memory[id(value)] = value, basis
    return True
