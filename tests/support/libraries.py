"""How the JSON libraries of other languages write our messages, given one struct for each shape.

Go and C# are as real adapters were seen to write them.
"""

ZERO_ACTION = {"group": 0, "at": [0, 0], "color": 0, "answer": ""}
ZERO_STATE = {"leader": 0, "discarded": 0} | dict.fromkeys(
    ["face_down", "revealed", "groups", "animals", "pile", "draw", "answered"]
)
ZERO_REPLY = {"reason": "", "error": "", "protocol": 0, "name": "", "games": None}
ZERO_QUESTION = {"kind": "", "of": "", "as": "", "position": 0, "answers": None}
ZERO_STEP = {"refused": False, "expect": None, "tile": {"terrain": "", "animals": None}}
ZERO_SETUP = {"first": 0, "two_colors": False, "tiles": None, "animals": None, "deck": None}
ZERO_RECORD = {"start": None, "position": None, "quirks": None, "id": "", "refused": False}
ZEROS = {
    "type": ZERO_ACTION,
    "over": ZERO_STATE,
    "ok": ZERO_REPLY | {"state": None, "view": None},
    "protocol": {"ok": False, "state": None, "error": ""},
    "kind": ZERO_QUESTION,
    "action": ZERO_STEP,
    "players": ZERO_SETUP,
    "format": ZERO_RECORD,
}
"""By a field that tells an object's shape, the other fields of its struct."""


def _rewritten(value, rewrite):
    if isinstance(value, dict):
        value = {
            k: v if k in ("view", "games") else _rewritten(v, rewrite) for k, v in value.items()
        }
    elif isinstance(value, list):
        value = [_rewritten(entry, rewrite) for entry in value]
    return rewrite(value)


def _unused(value):
    return next((zeros for name, zeros in ZEROS.items() if name in value), {})


def go(message):
    """Every field has its type's zero, and an empty slice or map is null."""

    def rewrite(value):
        if not isinstance(value, dict):
            return None if value == [] else value
        if "toucan" in value:
            return {name: count for name, count in value.items() if count} or None
        return _unused(value) | value

    return _rewritten(message, rewrite)


def c_sharp(message):
    """Every property that was not set is null, as in Java, Rust and Python too."""
    return _rewritten(
        message, lambda v: dict.fromkeys(_unused(v)) | v if isinstance(v, dict) else v
    )


def lua(message):
    """An empty table is an object, and a nil is no entry at all."""

    def rewrite(value):
        if isinstance(value, dict):
            return {name: entry for name, entry in value.items() if entry is not None}
        return {} if value == [] else value

    return _rewritten(message, rewrite)


def omitting(*names):
    """Go's omitempty on these fields."""

    def rewrite(value):
        if not isinstance(value, dict):
            return value
        return {name: entry for name, entry in value.items() if entry or name not in names}

    return lambda message: _rewritten(message, rewrite)


LIBRARIES = {"go": go, "c#": c_sharp, "lua": lua}
