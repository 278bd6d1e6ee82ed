"""Finding the whole records in text that an interrupted writer has left."""

import json
import re
from collections.abc import Iterator

from rainforest._core.values import folded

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
