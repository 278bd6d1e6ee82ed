"""Taking out of a reply what its library wrote for the fields that the engine did not set."""

from rainforest._io.values import Json, Object, folded, is_blank

_USED = {
    "hello": frozenset({"protocol", "name", "games"}),
    "new": frozenset({"ok", "state", "reason"}),
    "act": frozenset({"ok", "state", "reason"}),
    "view": frozenset({"ok", "view"}),
}
_NAMES = frozenset({"error"}).union(*_USED.values())


def without_unset(reply: Object, command: str) -> Object:
    """A reply without the blank fields of other replies, and with its own in lower case."""
    used = _USED[command]
    if command != "hello" and used.issuperset(reply):
        return reply
    kept = {}
    for key, value in reply.items():
        name = key if key in _NAMES else folded(key)
        if name in used or name not in _NAMES or not is_blank(value):
            kept[name if name in _NAMES and name not in reply else key] = value
    return _declared(kept) if command == "hello" else kept


def _declared(value: Json, is_rulings: bool = False) -> Json:
    """A part of a hello without what declares nothing. An empty object does declare its game."""
    if not isinstance(value, dict):
        return value
    return {
        key: _declared(entry, is_rulings=key == "rulings")
        for key, entry in value.items()
        if not (entry is None or entry is False or entry == "" or (is_rulings and is_blank(entry)))
    }
