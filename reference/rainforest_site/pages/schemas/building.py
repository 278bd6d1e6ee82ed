"""The pieces from which the JSON Schemas are built.

Code generators turn `anyOf` into a union type, but they ignore `if` and `then`. Ajv's strict mode
rejects a list of types. So every alternative is written as a member of an `anyOf`.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

Schema = dict[str, Any]
Fields = Mapping[str, Schema]

ANYTHING: Schema = {}
BOOLEAN: Schema = {"type": "boolean"}
INTEGER: Schema = {"type": "integer"}
COUNT: Schema = {"type": "integer", "minimum": 0}
STRING: Schema = {"type": "string"}
NULL: Schema = {"type": "null"}
EMPTY_LIST: Schema = {"type": "array", "maxItems": 0}
EMPTY_OBJECT: Schema = {"type": "object", "additionalProperties": False}


def ref(name: str) -> Schema:
    """Return a JSON Schema `$ref` to the entry of `$defs` with this name."""
    return {"$ref": f"#/$defs/{name}"}


def const(value: object) -> Schema:
    """Return a schema that accepts only this value."""
    return {"const": value}


def enum(values: Iterable[object]) -> Schema:
    """Return a schema that accepts only these values."""
    return {"enum": list(values)}


def described(description: str, schema: Schema) -> Schema:
    """Return the schema with a description, which generated code shows as a comment."""
    return {"description": description, **schema}


def union(first: Schema, *others: Schema) -> Schema:
    """Return a schema that accepts what any of these accepts, with the description of the first."""
    first = dict(first)
    result = {"description": first.pop("description")} if "description" in first else {}
    members = [member for each in (first, *others) for member in each.get("anyOf", [each])]
    return result | {"anyOf": [each for at, each in enumerate(members) if each not in members[:at]]}


def array(items: Schema, **limits: object) -> Schema:
    """Return the schema of a list. The limits are keywords of JSON Schema, such as `minItems`."""
    return {"type": "array", "items": items, **limits}


def dictionary(values: Schema) -> Schema:
    """Return the schema of an object whose keys are arbitrary."""
    return {"type": "object", "additionalProperties": values}


def open_object(required: Fields, optional: Fields | None = None) -> Schema:
    """Return the schema of an object that may have more fields than these."""
    schema: Schema = {"type": "object", "properties": {**required, **(optional or {})}}
    return schema | {"required": list(required)} if required else schema


@frozen
class Dialect:
    """How strictly one kind of document is written.

    Attributes:
        lenient: Other people's programs write the document. Their JSON libraries may write null
            for a field that is not set, `{}` for an empty list, and `[]` for an empty object.
        is_record: The document is a record, which may name its players and leave out what can be
            inferred.
    """

    lenient: bool = False
    is_record: bool = False

    def array(self, items: Schema, **limits: object) -> Schema:
        """Return the JSON Schema of a list. If `lenient`, it also accepts `{}` and null."""
        schema = array(items, **limits)
        return union(schema, EMPTY_OBJECT, NULL) if self.lenient else schema

    def or_blank(self, schema: Schema) -> Schema:
        """Return the JSON Schema, widened if `lenient` to accept null, 0, "" and the like."""
        return union(schema, ref("blank")) if self.lenient else schema

    def open_object(self, required: Fields, optional: Fields | None = None) -> Schema:
        """Return the JSON Schema of an object that may have more fields than these.

        If `lenient`, the optional fields may also be null.
        """
        return open_object(required, {k: self._or_unset(v) for k, v in (optional or {}).items()})

    def object(
        self, required: Fields, optional: Fields | None = None, blank: Iterable[str] = ()
    ) -> Schema:
        """Return the schema of an object with these fields, and any that begin with `x_`.

        A lenient document may also have the fields named in `blank`, if they hold a zero value.
        An engine writes such fields when it uses one struct for several kinds of object.
        """
        schema = self.open_object(required, optional)
        for name in blank if self.lenient else ():
            schema["properties"].setdefault(name, ref("blank"))
        return schema | {"patternProperties": {"^x_": ANYTHING}, "additionalProperties": False}

    def _or_unset(self, schema: Schema) -> Schema:
        """Return an optional field's JSON Schema, widened if `lenient` to accept null."""
        if not self.lenient:
            return schema
        if "enum" in schema:
            return schema | enum([*schema["enum"], None, ""])
        return union(schema, NULL)


@frozen
class GameSchemas:
    """The parts of the schemas that differ from game to game.

    Attributes:
        setup: The fields of a setup, besides `players` and `rulings`.
        always_in_setup: The names of the fields of `setup` that even a record must have.
        actions: By type of action, its required and its optional fields, besides `player`.
        action_extras: The optional fields that `action_from_json` accepts and records do not.
        state: The fields of a state, besides `over`, `legal`, `scores` and `winners`.
        position: The fields that a position has and a state does not.
        always_in_position: The names of the fields that a position must have.
        step: The fields of a step, besides `action`, `expect` and `refused`.
        features: The names of the abilities that an engine can declare, besides `views`.
        components: The schema of a list of components.
        view: The fields of a view, besides those that both games have.
        events: By type of event, its fields, besides those that every event has.
        definitions: The definitions that the schemas above refer to.
    """

    setup: Fields
    always_in_setup: tuple[str, ...]
    actions: Mapping[str, tuple[Fields, Fields]]
    action_extras: Fields
    state: Fields
    position: Fields
    always_in_position: tuple[str, ...]
    step: Fields
    features: tuple[str, ...]
    components: Schema
    view: Fields
    events: Mapping[str, Fields]
    definitions: Fields
