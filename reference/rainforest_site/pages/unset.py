"""Letting a schema take the ways in which libraries write "empty" and "not set"."""

from rainforest._io.values import Json, Object

_BLANK = {"$ref": "#/$defs/blank"}
_CONDITIONS = ("if", "then", "else", "allOf")


def with_unset(node: Json, is_theirs: bool) -> Json:
    """A schema with its `$spare` and `$or-blank` spelt out, if it is for what others write.

    There, an optional field may also be null, and so may a list that can be empty.
    """
    if isinstance(node, list):
        return [with_unset(each, is_theirs) for each in node]
    if not isinstance(node, dict):
        return node
    node = {
        key: entry if key in _CONDITIONS else with_unset(entry, is_theirs)
        for key, entry in node.items()
    }
    spare, may_be_blank = node.pop("$spare", ()), node.pop("$or-blank", False)
    if not is_theirs:
        return node
    if node.get("type") == "array" and not node.get("minItems"):
        node |= {"type": ["array", "object", "null"], "maxProperties": 0}
    properties = node.get("properties", {})
    for name in properties.keys() - node.get("required", ()):
        properties[name] = _or_null(properties[name])
    if unused := [name for name in spare if name not in properties]:
        node["patternProperties"] |= {f"^({'|'.join(unused)})$": _BLANK}
    return {"anyOf": [node, _BLANK]} if may_be_blank else node


def _or_null(node: Object) -> Object:
    if "enum" in node:
        return node | {"enum": [*node["enum"], None, ""]}
    if "type" in node:
        types = [node["type"]] if isinstance(node["type"], str) else node["type"]
        return node | {"type": list(dict.fromkeys([*types, "null"]))}
    return {"anyOf": [node, {"type": "null"}]}
