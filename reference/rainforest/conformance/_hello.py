"""What an engine says that it can play."""

from collections.abc import Mapping
from random import Random
from typing import Any

from attrs import frozen

from rainforest._games import SUITE_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._io.values import (
    Json,
    boolean,
    each,
    get,
    integer,
    mapping,
    optional,
    shown,
    word,
)
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._connection import PROTOCOL, Connection
from rainforest_spec.wording import listed


@frozen
class Declaration:
    """What an engine has of one game. `readings` has at least one for every ruling."""

    plugin: SuitePlugin
    readings: Mapping[str, tuple[str, ...]]
    variants: frozenset[str]
    views: bool
    features: frozenset[str] = frozenset()

    def own_readings(self) -> dict[str, str]:
        """A reading for each ruling: the default, if the engine has it."""
        return {name: readings[0] for name, readings in self.readings.items()}

    def readings_nearest(self, wanted: Mapping[str, str]) -> dict[str, str]:
        """Its own readings, but for those of the wanted ones that it has."""
        had = {name: each for name, each in wanted.items() if each in self.readings[name]}
        return self.own_readings() | had

    def any_readings(self, rng: Random) -> dict[str, str]:
        """A reading for each ruling, picked from those that the engine has."""
        return {name: rng.choice(readings) for name, readings in self.readings.items()}

    def lacks(self, requires: Mapping[str, Any]) -> list[str]:
        """What the engine would have to declare to meet these requirements."""
        return [
            f"{name}={value}" if name in self.readings else name
            for name, value in requires.items()
            if value
            and not (value in self.readings.get(name, ()) or name in self.variants | self.features)
        ]


@frozen
class Hello:
    """An engine's name and games, and the names in its reply that mean nothing to us."""

    name: str
    games: Mapping[str, Declaration]
    ignored: tuple[str, ...]


def _readings(value: Json, plugin: SuitePlugin) -> dict[str, tuple[str, ...]]:
    given, result = mapping(value), {}
    for name, ruling in plugin.rules.rulings.items():
        named = optional(given, name, (ruling.default,), each, word, ruling.readings, "reading")
        if not named:
            raise BadInput("expected at least one reading", name)
        result[name] = tuple(reading for reading in ruling.readings if reading in named)
    return result


def _declaration(value: Json, plugin: SuitePlugin) -> Declaration:
    entries = {"rulings": {}, **mapping(value)}
    variants, features = (
        frozenset(name for name in names if optional(entries, name, False, boolean))
        for names in (plugin.rules.variants, plugin.features)
    )
    readings = get(entries, "rulings", _readings, plugin)
    views = optional(entries, "views", False, boolean)
    return Declaration(plugin, readings, variants, views, features)


def _games(value: Json) -> tuple[dict[str, Declaration], list[str]]:
    given = mapping(value)
    declared = {
        name: get(given, name, _declaration, SUITE_PLUGINS[name])
        for name in SUITE_PLUGINS
        if name in given
    }
    if not declared:
        found = shown(list(given)) if given else "none; a game is declared by {}, and not by null"
        raise BadInput(f"expected {listed(map(shown, SUITE_PLUGINS), 'or')}, found {found}")
    ignored = [name for name in given if name not in SUITE_PLUGINS]
    for name in declared:
        entries, plugin = mapping(given[name]), SUITE_PLUGINS[name]
        known = ("rulings", "views", *plugin.rules.variants, *plugin.features)
        ignored += [key for key in entries if key not in known]
        ignored += [
            key for key in mapping(entries.get("rulings", {})) if key not in plugin.rules.rulings
        ]
    return declared, [name for name in ignored if not name.startswith("x_")]


def greet(engine: Connection) -> Hello:
    """Ask an engine what it can play."""
    reply = engine.hello()
    try:
        if get(reply, "protocol", integer) != PROTOCOL:
            cause = f"this release speaks {PROTOCOL}; for {reply['protocol']}, please upgrade"
            raise BadInput(cause, "protocol")
        declared, ignored = get(reply, "games", _games)
    except BadInput as error:
        raise engine.broken(f"sent a reply that cannot be read: {error}") from None
    return Hello(str(reply.get("name", "unnamed"))[:80], declared, tuple(ignored))
