"""This module reads the reply to `hello`, in which an engine declares what it can play.

Whatever an engine does not declare is not tested, so a misspelt name must never be ignored. A name
is understood in any letter case and with any separators. A name that only resembles one of ours, or
stands in the wrong place, is an error. Other names are ignored, and the report lists them.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from attrs import frozen

from rainforest._games import GAMES
from rainforest._io.errors import BadInput, inside
from rainforest._io.values import (
    Json,
    Object,
    boolean,
    each,
    folded,
    get,
    integer,
    is_blank,
    mapping,
    optional,
    shown,
    word,
)
from rainforest._scenarios.plugin import SuitePlugin
from rainforest._scenarios.setups import Setups
from rainforest.conformance._replies import REPLY_FIELDS
from rainforest.conformance._transport import PROTOCOL, Connection
from rainforest_spec.wording import listed

_SIMILAR = 0.75
"""The least similarity, by `difflib`, at which an unknown name is taken for a misspelt one."""


@frozen(repr=False)
class Declaration(Setups):
    """What an engine declares about one game: the setups that it plays, and if it has `views`."""

    views: bool = False


@frozen
class Hello:
    """An engine's name, its declaration of each game, and the unknown names in its reply."""

    name: str
    games: Mapping[str, Declaration]
    ignored: tuple[str, ...]


class _Entry(NamedTuple):
    """A name in the reply to `hello`, with the keys of the objects around it and its value."""

    path: tuple[str, ...]
    name: str
    value: Json = None


def switches_of(plugin: SuitePlugin) -> tuple[str, ...]:
    """Return the names of the optional features that an engine may declare for this game."""
    return (*plugin.rules.variants, *plugin.features, "views")


def _without_separators(name: str) -> str:
    """Return a name in lower case and without separators, so that `twoColors` is `twocolors`."""
    return re.sub(r"[\W_]", "", folded(name))


def _names_within(value: Json) -> Iterator[str]:
    """Yield every string and key in a JSON value, skipping entries that are false or null."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _names_within(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if item is not None and item is not False:
                yield from (key, *_names_within(item))


def _may_mean(unknown: _Entry, name: str) -> bool:
    """Return True if an unrecognised entry of an engine's `hello` looks like `name` misspelt."""
    if isinstance(unknown.value, int | float) and unknown.value != 1:
        return False  # It is a quantity, such as `memory_mb`, and not a switch.
    given, ours = _without_separators(unknown.name), _without_separators(name)
    is_declaring = unknown.value is True or isinstance(unknown.value, dict | list)
    return (
        SequenceMatcher(None, given, ours).ratio() >= _SIMILAR
        or (is_declaring and ours.removesuffix("s") in given)
        or (is_declaring and ours in map(_without_separators, _names_within(unknown.value)))
    )


class _HelloReader:
    """Reads the objects of one reply to `hello`, and notes which names are unknown or absent."""

    def __init__(self) -> None:
        self.unknown: list[_Entry] = []
        self.absent: list[_Entry] = []

    def entries(self, value: Json, names: Collection[str], *path: str) -> Object:
        """Return the entries of an object in `hello` that are set and whose keys are among `names`.

        Keys match whatever their case and separators, and are returned as `names` spells them.
        Unknown keys and absent names are noted under `path`.
        """
        spellings, found = {_without_separators(name): name for name in names}, dict[str, Json]()
        for key, entry in mapping(value).items():
            # An empty object declares a game, but an empty list of readings declares nothing.
            is_unset = entry is None or entry is False or entry == ""
            if is_unset or ("rulings" in path and is_blank(entry)) or folded(key).startswith("x_"):
                continue
            if not (name := spellings.get(_without_separators(key))):
                self.unknown.append(_Entry(path, key, entry))
            elif found.setdefault(name, entry) != entry:
                raise BadInput(f"{shown(name)} is given twice")
        self.absent += [_Entry(path, name) for name in names if name not in found]
        return found

    def games(self, value: Json) -> dict[str, Declaration]:
        """Parse the `games` object of an engine's `hello`, and return what it supports, by game.

        Raise `BadInput` if it names none of this project's games.
        """
        given = self.entries(value, GAMES, "games")
        if not given:
            names = [name for name, entry in mapping(value).items() if entry is not None]
            found = shown(names) if names else "none; a game is declared by {}, and not by null"
            raise BadInput(f"expected {listed(map(shown, GAMES), 'or')}, found {found}")
        return {
            name: get(given, name, self.declaration, plugin)
            for name, plugin in GAMES.items()
            if name in given
        }

    def declaration(self, value: Json, plugin: SuitePlugin) -> Declaration:
        """Parse one game's entry in `hello`, and return the options that the engine supports."""
        switches = switches_of(plugin)
        given = self.entries(value, (*switches, "rulings"), "games", plugin.rules.name)
        on = frozenset(name for name in switches if optional(given, name, False, boolean))
        readings = get({"rulings": {}} | given, "rulings", self.readings, plugin)
        seatings = [each for each in plugin.rules.seatings() if on.issuperset(each.variant)]
        return Declaration(plugin, seatings, readings, on & set(plugin.features), "views" in on)

    def readings(self, value: Json, plugin: SuitePlugin) -> dict[str, tuple[str, ...]]:
        """Parse `hello`'s `rulings` for a game, and return the engine's readings by ruling.

        A ruling that is left out gets its default reading.
        """
        rulings, result = plugin.rules.rulings, {}
        given = self.entries(value, rulings, "games", plugin.rules.name, "rulings")
        for name, ruling in rulings.items():
            named = optional(given, name, (ruling.default,), each, word, ruling.readings, "reading")
            result[name] = tuple(reading for reading in ruling.readings if reading in named)
        return result

    def refuse_misspellings(self) -> None:
        """Raise `BadInput` if an unrecognised key of `hello` resembles an expected, absent key."""
        for unknown in self.unknown:
            for path, name, _ in self.absent:
                is_other_game = len({path[1:2], unknown.path[1:2]} - {()}) > 1
                if path and not is_other_game and _may_mean(unknown, name):
                    where = "" if path == unknown.path else f" in {'.'.join(path)}"
                    cause = (
                        f"unknown name {shown(unknown.name)}; did you mean {shown(name)}{where}? "
                        'If the name is your own, start it with "x_"'
                    )
                    raise inside(BadInput(cause), *unknown.path)


def _read_hello(reply: Object) -> Hello:
    """Parse an engine's reply to `hello`, and return its name and what it can play.

    Raise `BadInput` if the reply is malformed or has a misspelt key.
    """
    reader = _HelloReader()
    given = reader.entries(reply, REPLY_FIELDS["hello"])
    if (version := get(given, "protocol", integer)) != PROTOCOL:
        advice = f"; for {version}, please upgrade" if version > PROTOCOL else f", not {version}"
        raise BadInput(f"this release speaks {PROTOCOL}{advice}", "protocol")
    games = get(given, "games", reader.games)
    reader.refuse_misspellings()
    ignored = tuple(entry.name for entry in reader.unknown)
    return Hello(str(given.get("name", "unnamed"))[:80], games, ignored)


def greet(engine: Connection) -> Hello:
    """Ask an engine what it can play. Raise `ProtocolError` if it gives no valid answer."""
    reply = engine.hello()
    try:
        return _read_hello(reply)
    except BadInput as error:
        cause = f"sent a reply to hello that cannot be read: {error}"
        raise engine.stop_with_error(cause) from None
