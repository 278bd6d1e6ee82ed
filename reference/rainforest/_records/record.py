"""This module reads the outer fields of a record or component file, which all games share."""

import re
from collections.abc import Mapping

from attrs import frozen

from rainforest._engine.game import FORMAT
from rainforest._io.errors import BadInput
from rainforest._io.values import (
    Json,
    Object,
    boolean,
    each,
    fields,
    find_field,
    folded,
    get,
    mapping,
    optional,
    sequence,
    shown,
    text,
    word,
)
from rainforest._records.log import QUIRKS
from rainforest._records.plugin import RecordPlugin

MAX_STEPS = 100_000
STEP_FIELDS = frozenset({"action", "expect", "refused", "tile"})

_FIELDS = frozenset(
    {"format", "game", "setup", "position", "start", "steps", "refused", "quirks"}
    | {"components", "id", "title", "clauses", "requires"}
)


@frozen
class Record:
    """A `Record` keeps its setup, components, position and steps as JSON, for its game to read."""

    plugin: RecordPlugin
    setup: Json
    start: Json | None
    steps: list[Json]
    refused: bool = False
    quirks: frozenset[str] = frozenset()
    id: str = ""
    title: str = ""
    position: Json | None = None
    components: Json | None = None

    def declared_rulings(self) -> set[str]:
        """Return the names of the rulings for which the setup gives a reading."""
        given = find_field(self.setup, "rulings")
        readings = given.items() if isinstance(given, dict) else ()
        return {folded(ruling) for ruling, reading in readings if reading}


def read_format(value: Json) -> str:
    """Check a file's `format` string and return it normalised. Raise `BadInput` if unsupported."""
    name = folded(text(value))
    newer = re.fullmatch(r"rainforest/([0-9]{1,9})", name)
    if newer and int(newer[1]) > 1:
        raise BadInput(f"{name} is newer than this release, which reads {FORMAT}; please upgrade")
    if name != FORMAT:
        raise BadInput(f"expected {shown(FORMAT)}, found {shown(value)}")
    return name


def read_record(value: Json, games: Mapping[str, RecordPlugin]) -> Record:
    """Parse JSON as a record of one of `games`. Raise `BadInput` if it is not such a record."""
    # A newer format may have fields that we do not know, so it is looked at first.
    optional(mapping(value), "format", "", read_format)
    entries = fields(value, _FIELDS)
    get(entries, "format", read_format)
    steps: list[Json] = optional(entries, "steps", [], sequence)
    if len(steps) > MAX_STEPS:
        raise BadInput(f"there are more than {MAX_STEPS:,} steps, which is the limit", "steps")
    refused = optional(entries, "refused", False, boolean)
    if refused and (steps or entries.get("start") is not None):
        raise BadInput("a record whose setup is refused can have no start and no steps", "refused")
    optional(entries, "clauses", (), each, text)
    optional(entries, "requires", None, mapping)
    return Record(
        plugin=games[get(entries, "game", word, games, "game")],
        setup=get(entries, "setup", mapping),
        position=optional(entries, "position", None, mapping),
        components=optional(entries, "components", None, mapping),
        start=optional(entries, "start", None, mapping),
        steps=steps,
        refused=refused,
        quirks=frozenset(optional(entries, "quirks", (), each, word, QUIRKS, "quirk")),
        id=optional(entries, "id", "", text),
        title=optional(entries, "title", "", text),
    )


def read_component_file(value: Json, game: str, main: str, *others: str) -> Object:
    """Check the top-level keys of a JSON file of tiles or cards, and return it as an object.

    The keys allowed are `format`, `game`, `main` and `others`; any other raises `BadInput`. A bare
    list is returned as `{main: value}`.
    """
    if isinstance(value, list):
        return {main: value}
    optional(mapping(value), "format", "", read_format)
    optional(value, "game", "", word, (game,), "game")
    return fields(value, frozenset({"format", "game", main, *others}))
