"""Fields that a log has for its own purposes, which are passed over once they are named.

Every reader of an object comes through `values.fields`. The names reach it as context, so that
no reader has to hand them on, and none can forget to.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import SequenceMatcher
from functools import lru_cache

_IGNORED: ContextVar[frozenset[str]] = ContextVar("ignored", default=frozenset())
_SHORT = 4
_ALIKE = 0.85


@contextmanager
def ignoring(names: frozenset[str]) -> Iterator[None]:
    """Pass over fields with these folded names."""
    before = _IGNORED.set(names)
    try:
        yield
    finally:
        _IGNORED.reset(before)


def _is_one_slip_from(name: str, ours: str) -> bool:
    """In a short name, a wrong letter makes another word: `time` is no slip for `tile`."""
    if sorted(name) == sorted(ours):
        return True
    if len(name) == len(ours):
        return len(ours) > _SHORT and sum(a != b for a, b in zip(name, ours, strict=True)) == 1
    shorter, longer = sorted((name, ours), key=len)
    without_a_letter = (longer[:at] + longer[at + 1 :] for at in range(len(longer)))
    return len(ours) >= _SHORT and shorter in without_a_letter


@lru_cache(maxsize=256)
def is_near_miss(name: str, known: frozenset[str], absent: frozenset[str]) -> bool:
    """Whether a name may be meant as one of ours. Beside `player`, `player_id` is not."""
    bare = re.sub("[-_ ]", "", name)
    for each in known:
        ours = each.replace("_", "")
        if abs(len(bare) - len(ours)) > 2:
            continue
        if _is_one_slip_from(bare, ours):
            return True
        if each in absent and SequenceMatcher(None, bare, ours).ratio() >= _ALIKE:
            return True
    return False


def is_ignored(name: str) -> bool:
    """Whether the user has named this field as the log's own."""
    return name in _IGNORED.get()
