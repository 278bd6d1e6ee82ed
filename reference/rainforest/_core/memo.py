"""Reading each distinct tile, card or action once, since logs repeat them endlessly."""

import marshal
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from rainforest._core.values import Json

T = TypeVar("T")

_MOST_ENTRIES = 4096
_LONGEST_KEY = 256


@lru_cache(maxsize=16)
def _memory(read: Callable[..., Any], context: str) -> dict[bytes, Any]:
    return {}


def remembering(read: Callable[..., T], *context: Any) -> Callable[[Json], T]:
    """`read(value, *context)`, for a pure reader whose results nobody changes."""
    memory: dict[bytes, T] = _memory(read, repr(context))

    def remembered(value: Json) -> T:
        try:
            # Unlike equality, this tells true from 1. Version 2 does not depend on object identity.
            key = marshal.dumps(value, 2)
        except ValueError:
            return read(value, *context)
        if (result := memory.get(key)) is None:
            result = read(value, *context)
            if len(memory) >= _MOST_ENTRIES:
                memory.clear()
            if len(key) <= _LONGEST_KEY:
                memory[key] = result
        return result

    return remembered
