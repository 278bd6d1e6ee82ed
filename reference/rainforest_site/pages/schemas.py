"""Assembling stand-alone JSON Schemas. The README beside their sources explains the notation."""

import json
import re
from functools import partial
from importlib.resources import files

from rainforest._games import GAMES
from rainforest._io.values import Json, Object
from rainforest._plugin import GamePlugin
from rainforest._records.log import ACTION_NAMES, SETUP_NAMES, STATE_NAMES
from rainforest_site.pages.unset import with_unset

SCHEMAS = ("record", "reply", "report", "request")


def _blanks(*plugins: GamePlugin) -> Object:
    one = {
        name: {"enum": [*each.readings]}
        for plugin in plugins
        for name, each in plugin.rules.rulings.items()
    }
    variants = {name: {"const": True} for plugin in plugins for name in plugin.rules.variants}
    return {
        "games": [plugin.rules.name for plugin in plugins],
        "clause pattern": rf"^({'|'.join(each.rules.name for each in plugins)})(\.[a-z-]+){{2}}$",
        "quirks": [quirk for plugin in plugins for quirk in plugin.records.quirks],
        "rulings": list(one),
        "action names": sorted(ACTION_NAMES),
        "setup names": sorted(SETUP_NAMES),
        "state names": sorted(STATE_NAMES),
        "requirements": variants | one,
        "a reading of each ruling": one,
        "some readings of each ruling": {
            name: {"type": "array", "items": reading} for name, reading in one.items()
        },
    }


def _for_game(template: Json, game: str) -> Json:
    return json.loads(json.dumps(template).replace("<game>", game))


def _expanded(schema: str, node: Object) -> Json:
    if "$for-each-game" in node:
        return [_for_game(node["$for-each-game"], game) for game in GAMES]
    loose, strict = node.pop("$in-record", {}), node.pop("$in-protocol", {})
    return node | (loose if schema == "record" else strict)


def _source(file: str, schema: str, *plugins: GamePlugin) -> Json:
    text = (files("rainforest_spec") / f"schemas/{file}.json").read_text("utf-8")
    for name, value in _blanks(*plugins).items():
        text = text.replace(f'"<{name}>"', json.dumps(value))
    return json.loads(text, object_hook=partial(_expanded, schema))


def _merged(common: Object, own: Object) -> Object:
    return common | {k: _merged(common[k], v) if k in common else v for k, v in own.items()}


def assembled(name: str) -> Object:
    """One of the `SCHEMAS`, with all the definitions that it needs and no others."""
    schema: Object = _source(name, name, *GAMES.values())
    known = _source("shared", name, *GAMES.values()) | schema.pop("$defs", {})
    for plugin in GAMES.values():
        common = _for_game(_source("each-game", name, plugin), plugin.rules.name)
        known |= _merged(common, _source(f"games/{plugin.rules.name}", name, plugin))
        if name == "record":
            position = f"{plugin.rules.name}-position"
            known[position] = _merged(known[f"{plugin.rules.name}-state"], known[position])
    is_theirs = name in ("record", "reply")
    schema = dict(with_unset(schema, is_theirs))
    known = {key: with_unset(node, is_theirs) for key, node in known.items()}
    used: Object = {}
    schema["$defs"] = used
    while missing := set(re.findall(r'"#/\$defs/(.+?)"', json.dumps(schema))) - used.keys():
        used |= {key: known[key] for key in sorted(missing)}
    return schema
