"""The JSON Schemas that the site offers for download. Each schema works on its own."""

import json
import re
from collections.abc import Iterable

from rainforest._engine.game import FORMAT
from rainforest._games import GAMES
from rainforest._records.log import ACTION_NAMES, SETUP_NAMES, STATE_NAMES
from rainforest_site.pages.schemas.building import (
    ANYTHING,
    BOOLEAN,
    COUNT,
    EMPTY_LIST,
    EMPTY_OBJECT,
    INTEGER,
    NULL,
    STRING,
    Dialect,
    Fields,
    GameSchemas,
    Schema,
    array,
    const,
    described,
    dictionary,
    enum,
    open_object,
    ref,
    union,
)
from rainforest_site.pages.schemas.games import PARTS
from rainforest_site.pages.schemas.report import report_definitions

SCHEMAS = {
    "record": "A saved game, an engine's log or a test vector, in the format rainforest/1.",
    "request": "One line of protocol 1, from the runner to an engine.",
    "reply": "One line of protocol 1, from an engine to the runner.",
    "report": "What check, test and fuzz write with --report json.",
    "view": "A player's view, as to_json writes it for a game whose whole deal is known.",
    "event": "A public event, as to_json writes it for a game whose whole deal is known.",
    "action": "A player's action, as to_json writes it and action_from_json reads it.",
}
"""The description of each schema, by its name."""


def _of_either_game(*kinds: str) -> Schema:
    """Return a JSON Schema that accepts any of these kinds of object from either game.

    A kind such as `action` refers to the `$defs` entries `costa-rica-action` and `tropico-action`.
    """
    return union(*(ref(f"{game}-{kind}") for game in GAMES for kind in kinds))


def _split(fields: Fields, required: Iterable[str]) -> tuple[Fields, Fields]:
    """Split `fields` into two dicts: those named in `required`, and the rest."""
    chosen = {name: fields[name] for name in required}
    return chosen, {name: field for name, field in fields.items() if name not in chosen}


def _readings(game: str) -> Fields:
    """Return, for each of a game's rulings, a JSON Schema that accepts its readings' names."""
    return {name: enum(ruling.readings) for name, ruling in GAMES[game].rules.rulings.items()}


def _shared_definitions(dialect: Dialect) -> Fields:
    """Return the JSON Schema `$defs` for a seat, players, a blank value and a clause id."""
    seat = described("A seat, counted clockwise from 0.", COUNT)
    players = described("How many play. An engine must refuse a forbidden count.", INTEGER)
    if dialect.is_record:
        seat = described("A seat, from 0, or a name from the setup.", union(INTEGER, STRING))
        names = dialect.array(STRING, uniqueItems=True)
        players = described("How many play, or their names in seat order.", union(INTEGER, names))
    return {
        "seat": seat,
        "players": players,
        "blank": described(
            "What a library writes for a field that was not set: null, or its type's zero value.",
            union(enum([None, False, 0, ""]), array(ref("blank")), dictionary(ref("blank"))),
        ),
        "clause": STRING | {"pattern": rf"^({'|'.join(GAMES)})(\.[a-z-]+){{2}}$"},
    }


def _actions(parts: GameSchemas, dialect: Dialect, extras: Fields) -> Schema:
    """Return the schema of a game's actions, each of which may also have the extra fields."""
    return union(
        *(
            dialect.object(
                {"player": ref("seat"), "type": const(kind), **required},
                {**optional, **extras},
                sorted(ACTION_NAMES),
            )
            for kind, (required, optional) in parts.actions.items()
        )
    )


def _state_fields(game: str, parts: GameSchemas, dialect: Dialect) -> Fields:
    """Return the JSON Schema of each field of a game's state, by the field's name."""
    legal = dialect.array(ref(f"{game}-action"))
    return {
        "over": BOOLEAN,
        "legal": described("Every legal action of every player, in any order.", legal),
        "scores": described("By seat.", dialect.array(INTEGER)),
        "winners": dialect.array(ref("seat")),
        **parts.state,
    }


def _record_definitions(game: str, parts: GameSchemas, dialect: Dialect) -> Fields:
    """Return one game's JSON Schema `$defs` for records, keyed without the game's name."""
    state, blank = _state_fields(game, parts, dialect), sorted(STATE_NAMES)
    rulings = union(dialect.object({}, _readings(game)), EMPTY_LIST)
    setup = {"players": ref("players"), "rulings": rulings, **parts.setup}
    position = dialect.object(*_split({**state, **parts.position}, parts.always_in_position), blank)
    step = {
        "expect": ref(f"{game}-state"),
        "refused": described("The engine must refuse the action and keep its state.", BOOLEAN),
    }
    required = {"format": const(FORMAT), "game": const(game), "setup": ref(f"{game}-setup")}
    optional = {
        "components": described("The box that was dealt from.", ref(f"{game}-components")),
        "position": described("Where play starts, if not at the deal.", ref(f"{game}-position")),
        "quirks": dialect.array(enum(q for each in GAMES.values() for q in each.records.quirks)),
        "id": STRING,
        "title": STRING,
        "clauses": described("The clauses that a vector tests.", dialect.array(ref("clause"))),
        "requires": ref("requirements"),
    }
    played = {
        "start": described("Any part of the state before the first step.", ref(f"{game}-state")),
        "steps": dialect.array(ref(f"{game}-step"), maxItems=100_000),
        "refused": const(False),
    }
    not_played = {"start": NULL, "steps": union(EMPTY_LIST, EMPTY_OBJECT)}
    return {
        "setup": dialect.object(
            *_split(setup, ["players", *parts.always_in_setup]), sorted(SETUP_NAMES)
        ),
        "state": union(dialect.object({}, state, blank), EMPTY_LIST),
        "position": union(position, EMPTY_LIST),
        "step": dialect.object({"action": ref(f"{game}-action")}, {**step, **parts.step}, ["tile"]),
        "record": dialect.object(required, optional | played),
        "refused-record": described(
            "A record whose setup an engine must refuse.",
            dialect.object(required | {"refused": const(True)}, optional | not_played),
        ),
    }


def _message_definitions(game: str, parts: GameSchemas, dialect: Dialect) -> Fields:
    """Return one game's JSON Schema `$defs` for engine messages, views and events.

    The keys lack the game's name, which the caller adds as a prefix.
    """
    state, blank = _state_fields(game, parts, dialect), sorted(STATE_NAMES)
    running = {**state, "over": const(False)}
    finished = {**state, "over": const(True), "scores": described("By seat.", array(INTEGER))}
    readings = {name: dialect.array(reading) for name, reading in _readings(game).items()}
    abilities = {
        **dict.fromkeys(["views", *parts.features], BOOLEAN),
        "rulings": described(
            "The readings that the engine can play. A ruling that is left out has its default.",
            union(dialect.open_object({}, readings), EMPTY_LIST),
        ),
    }
    setup = {"players": ref("players"), "rulings": ref(f"{game}-rulings"), **parts.setup}
    view = {
        "player": described("Null for a spectator.", union(ref("seat"), NULL)),
        **parts.view,
        "scores": state["scores"],
        "winners": state["winners"],
        "rulings": ref(f"{game}-rulings"),
        "components": described("The box, if it is known.", union(ref(f"{game}-components"), NULL)),
    }
    cited = {"clause": ref("clause"), "clauses": array(ref("clause")), "sentence": STRING}
    events = {
        f"{kind.replace('_', '-')}-event": open_object({"type": const(kind), **cited, **fields})
        for kind, fields in parts.events.items()
    }
    return {
        "rulings": dialect.object(_readings(game)),
        "setup": dialect.object(setup),
        "new-request": open_object(
            {"cmd": const("new"), "game": const(game), "setup": ref(f"{game}-setup")}
        ),
        "state": union(
            dialect.object(*_split(running, ["over", "legal"]), blank),
            dialect.object(*_split(finished, ["over", "scores"]), blank),
        ),
        "abilities": union(dialect.open_object({}, abilities), EMPTY_LIST, NULL),
        "view": open_object(view),
        "event": union(*(ref(f"{game}-{name}") for name in events)),
        **events,
    }


def _record_roots(dialect: Dialect) -> Fields:
    """Return the JSON Schema `$defs` for a record of either game and its `requires` field."""
    variants = {name: const(True) for game in GAMES.values() for name in game.rules.variants}
    readings = {name: reading for game in GAMES for name, reading in _readings(game).items()}
    return {
        "record": _of_either_game("record", "refused-record"),
        "requirements": described(
            "The readings, and the variant, that a vector depends on.",
            union(dialect.object({}, variants | readings), EMPTY_LIST),
        ),
    }


def _message_roots(dialect: Dialect) -> Fields:
    """Return the JSON Schema `$defs` for either game's requests, replies, views and so on."""
    blank = ["state", "reason", "view", "error", "protocol", "name", "games"]
    games = open_object({}, {game: ref(f"{game}-abilities") for game in GAMES})
    replies = {
        "hello-reply": described(
            "The runner ignores fields that it does not know.",
            dialect.open_object({"protocol": const(1), "games": games}, {"name": STRING}),
        ),
        "accepted-reply": described(
            "The reply to new or act.",
            dialect.object({"ok": const(True), "state": ref("state")}, {}, blank),
        ),
        "refused-reply": described(
            "The reply to a forbidden setup, or to an illegal action with the unchanged state.",
            dialect.object(
                {"ok": const(False)},
                {"state": dialect.or_blank(ref("state")), "reason": STRING},
                blank,
            ),
        ),
        "view-reply": dialect.object({"ok": const(True), "view": ANYTHING}, {}, blank),
        "error-reply": described(
            "The engine failed. The runner never takes this for a refusal.",
            open_object({"error": STRING | {"minLength": 1}}),
        ),
    }
    requests = {
        "hello-request": open_object({"cmd": const("hello"), "protocol": const(1)}),
        "new-request": _of_either_game("new-request"),
        "act-request": open_object({"cmd": const("act"), "action": _of_either_game("action")}),
        "view-request": open_object({"cmd": const("view"), "player": ref("seat")}),
    }
    return {
        "request": union(*map(ref, requests)),
        "reply": union(*map(ref, replies)),
        **{kind: _of_either_game(kind) for kind in ("state", "view", "event", "action")},
        **requests,
        **replies,
    }


def assembled(name: str) -> Schema:
    """Build the complete JSON Schema named in `SCHEMAS`, with only the `$defs` that it uses."""
    dialect = Dialect(lenient=name in ("record", "reply"), is_record=name == "record")
    roots, definitions_of = (
        (_record_roots, _record_definitions)
        if dialect.is_record
        else (_message_roots, _message_definitions)
    )
    known = {**_shared_definitions(dialect), **roots(dialect), **report_definitions(FORMAT, GAMES)}
    for game in GAMES:
        parts = PARTS[game](dialect)
        own = {
            "action": _actions(parts, dialect, parts.action_extras if name == "action" else {}),
            "components": parts.components,
            **definitions_of(game, parts, dialect),
        }
        known |= {**parts.definitions, **{f"{game}-{kind}": own[kind] for kind in own}}
    used: Schema = {}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Rainforest {name}",  # Code generators name the type after this.
        "description": SCHEMAS[name],
        **known[name],
        "$defs": used,
    }
    while missing := set(re.findall(r'"#/\$defs/(.+?)"', json.dumps(schema))) - used.keys():
        used |= {key: known[key] for key in sorted(missing)}
    return schema
