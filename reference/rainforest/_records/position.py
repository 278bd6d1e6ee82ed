"""Starting a record at its `position`: the part that is the same for every game."""

from typing import Any

from rainforest._core.errors import IllegalSetup
from rainforest._core.kit import Kit
from rainforest._core.log import Log
from rainforest._core.shared_names import STATE_NAMES
from rainforest._core.values import Json, fields, get
from rainforest_spec.wording import Phrase


def start_at(value: Json, kit: Kit, log: Log[Any]) -> None:
    """Move a log that has just been opened on to a position."""
    position = fields(value, log.position_fields.union(kit.logs.fields), spare=STATE_NAMES)
    log.start = log.game = log.at_position(position)
    for name, clause in log.checked_fields.items():
        if position.get(name) is not None:
            field = kit.logs.fields[name]
            expected, found = field.of(log.game), get(position, name, field.read, log)
            if found != expected:
                template = (
                    'The position\'s "{}" does not fit the rest of it: expected {}, found {}.'
                )
                raise IllegalSetup(clause, Phrase(template, name, *field.tell(expected, found)))
