"""This module compiles the test vectors from their TOML sources in `rainforest_spec/vectors`."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cache, lru_cache
from importlib.resources import files
from string import Template
from typing import Any

from attrs import field, frozen

from rainforest._engine.game import FORMAT, AnyGame, refusal_of
from rainforest._engine.ruleset import Seating
from rainforest._engine.rulings import Readings, in_force
from rainforest._games import GAMES
from rainforest._io.errors import IllegalSetup, RuleError
from rainforest._io.values import Json, Object
from rainforest._plugin import GamePlugin
from rainforest._records.log import Log, Options
from rainforest._records.state_fields import state_json
from rainforest._scenarios.play import play_scenario
from rainforest._scenarios.scenario import Scenario
from rainforest._scenarios.vector_parser import Step, VectorError, VectorParser

_Chosen = tuple[tuple[str, str], ...]
"""A reading for each ruling, in a form that can be a key."""


@frozen
class Plan:
    """How a vector is played: by its `lines`, by `bots`, or not at all if it is `refused`."""

    players: int = 2
    first: int = 0
    lines: str = ""
    bots: tuple[str, ...] = ()
    seed: int = 0
    refused: bool = False


@frozen
class Played:
    """A vector as the reference played it. `games` has the start, then the game after each step."""

    setup: Object
    games: list[AnyGame]
    start: Object
    steps: list[Step]
    point: int | None = None


@frozen(eq=False)
class Vector:
    """A named game that an engine must follow.

    Attributes:
        clauses: The ids of the clauses that it is about, its point first.
        requires: The readings that it depends on, and the variant that it is for.
    """

    id: str
    title: str
    game: str
    clauses: tuple[str, ...]
    requires: Mapping[str, str | bool]
    plan: Plan = field(repr=False)

    @property
    def point(self) -> int | None:
        """Return the index of the step that this test game is about, or None if there is none."""
        return self.played({}).point if self.plan.lines else None

    def played(self, readings: Readings) -> Played:
        """Play this test game on the reference engine, and return its setup, steps and positions.

        `readings` decide the rules' open points, except those that the test game decides itself.
        """
        return _played(self, self._in_force(readings))

    def moves(self, readings: Readings) -> tuple[Object, tuple[Object, ...]]:
        """Return this test game's setup and actions, as JSON that the caller must not change.

        This is quicker than `played`, which also checks the states that the test game expects.
        """
        return _moves(self, self._in_force(readings))

    def _in_force(self, readings: Readings) -> _Chosen:
        """Return a (ruling, reading) pair for each open point of the rules in this test game.

        The reading is the one that the test game requires, else the given one, else the default.
        """
        required = {name: str(reading) for name, reading in self.requires.items()}
        return tuple(in_force({**readings, **required}, GAMES[self.game].rules.rulings).items())

    def script(self, readings: Readings) -> Object:
        """Return this test game as a JSON record with only the expected values in its TOML file."""
        played = self.played(readings)
        written = [played.start, *(step.expect for step in played.steps)]
        return self._write(played, [deepcopy(state) if state else {} for state in written])

    def record(self, readings: Readings) -> Object:
        """Return this test game as a record with the whole state at the start and every step."""
        played, fields = self.played(readings), GAMES[self.game].records.fields
        return self._write(played, [state_json(fields, game) for game in played.games])

    def _write(self, played: Played, states: list[Object]) -> Object:
        """Return this test game as a JSON record, with `states` as the states to expect.

        The first state is for the start, and each of the others follows a step.
        """
        record: Object = {
            "format": FORMAT,
            "game": self.game,
            "id": self.id,
            "title": self.title,
            "clauses": list(self.clauses),
            "requires": dict(self.requires),
            "setup": json.loads(json.dumps(played.setup)),
        }
        if self.plan.refused:
            return record | {"refused": True}
        steps = [
            {"action": GAMES[self.game].rules.to_json(step.action)}
            | ({"refused": True} if step.refused_by else {})
            | ({"expect": state} if state else {})
            for step, state in zip(played.steps, states[1:], strict=True)
        ]
        return record | ({"start": states[0]} if states[0] else {}) | {"steps": steps}


def _options(vector: Vector, readings: _Chosen) -> dict[str, Any]:
    """Return the keyword arguments of `new_game` that start this vector's game, except `deal`."""
    plan = vector.plan
    options: dict[str, Any] = {"players": plan.players, "rulings": dict(readings)}
    if plan.first:
        options["first"] = plan.first
    variants = GAMES[vector.game].rules.variants
    return options | {name: True for name in variants if vector.requires.get(name)}


@lru_cache(maxsize=1024)
def _moves(vector: Vector, readings: _Chosen) -> tuple[Object, tuple[Object, ...]]:
    """Return a test game's setup and actions as JSON, without checking its expected states."""
    plugin = GAMES[vector.game]
    if vector.plan.refused or vector.plan.bots:
        played = _played(vector, readings)
        setup, steps = played.setup, played.steps
    else:
        parser, start = _parse(vector, _options(vector, readings))
        setup, steps = start.to_record()["setup"], parser.steps
    return setup, tuple(plugin.rules.to_json(step.action) for step in steps)


@lru_cache(maxsize=1024)
def _played(vector: Vector, readings: _Chosen) -> Played:
    """Play a test game on the reference engine, and return its setup, steps and positions.

    Raise `VectorError` if the engine does not do what the test game expects.
    """
    plan, options = vector.plan, _options(vector, readings)
    play = _refused_setup if plan.refused else _bot_game if plan.bots else _directed_game
    try:
        return play(vector, options)
    except (VectorError, RuleError) as error:
        raise VectorError(f"{vector.id}: {error}") from error


def _refused_setup(vector: Vector, options: dict[str, Any]) -> Played:
    """Check a test game whose setup is meant to be illegal, and return that setup with no steps.

    Raise `VectorError` unless the setup is refused by the first clause that the test game lists.
    """
    parser = GAMES[vector.game].vector_parser(players=2, rulings=options["rulings"])
    try:
        parser.rules.new_game(deal=parser.deal(), **options)
    except IllegalSetup as refusal:
        if refusal.clause == vector.clauses[0]:
            return Played(parser.game.to_record()["setup"] | options, [], {}, [])
    raise VectorError(f"the setup is not refused by {vector.clauses[0]}")


def _bot_game(vector: Vector, options: dict[str, Any]) -> Played:
    """Let bots play a test game to its end, and return its setup, steps and positions."""
    plugin, plan, others = GAMES[vector.game], vector.plan, dict(options)
    seating, readings = Seating(others.pop("players")), others.pop("rulings")
    scenario = Scenario(
        bots=plan.bots, seating=seating, seed=plan.seed, options=others, rulings=readings
    )
    games = list(play_scenario(plugin.suite, scenario).positions)
    return Played(games[0].to_record()["setup"], games, {}, list(map(Step, games[-1].actions)))


def _parse(vector: Vector, options: dict[str, Any]) -> tuple[VectorParser, AnyGame]:
    """Parse a test game's written moves, and return the parser and the game before any move."""
    parser = GAMES[vector.game].vector_parser(**options)
    parser.read(vector.plan.lines)
    return parser, parser.rules.new_game(deal=parser.deal(), **options)


def _directed_game(vector: Vector, options: dict[str, Any]) -> Played:
    """Play a test game that is written move by move, and return its setup, steps and positions.

    Raise `VectorError` if a state or a refusal is not the one that the test game expects.
    """
    parser, game = _parse(vector, options)
    setup = game.to_record()["setup"]
    log = GAMES[vector.game].records.open(setup, [], Options(literal=True))
    _check_written(GAMES[vector.game], log, parser.start, "at the start")
    games = [game]
    for index, step in enumerate(parser.steps):
        place = f"at step {index} ({step.action})"
        if not step.refused_by:
            game = log.game = game.apply(step.action)
        elif not (refusal := refusal_of(game, step.action)) or refusal.clause != step.refused_by:
            raise VectorError(
                f"{place}: {step.refused_by} should refuse it, but got {refusal and refusal.clause}"
            )
        _check_written(GAMES[vector.game], log, step.expect, place)
        games.append(game)
    return Played(setup, games, parser.start, parser.steps, parser.point)


def _check_written(plugin: GamePlugin, log: Log[AnyGame], written: Object, place: str) -> None:
    """Raise `VectorError` if the log's game differs from the fields that a test game expects."""
    for name, value in written.items():
        if not (field := plugin.records.fields.get(name)):
            raise VectorError(f"{place}: there is no field '{name}'")
        if field.read(value, log) != field.of(log.game):
            found = field.write(field.of(log.game))
            raise VectorError(f"{place}: {name} is written as {value}; the reference has {found}")


_KEYS = {"title", "clauses", "requires", "players", "first", "play", "bots", "seed", "refused"}


def _rows(table: str) -> list[dict[str, str]]:
    """Parse a text table with `|` between its columns into a dict per row, keyed by heading."""
    names, *rows = ([cell.strip() for cell in row.split("|")] for row in table.strip().splitlines())
    return [dict(zip(names, row, strict=True)) for row in rows]


def _filled(value: Json, row: dict[str, str]) -> Json:
    """Return a TOML value with each `$name` in its strings replaced by `row[name]`."""
    if isinstance(value, dict):
        return {key: _filled(entry, row) for key, entry in value.items()}
    return Template(value).substitute(row) if isinstance(value, str) else value


def _vector(game: str, name: str, entry: Object) -> Vector:
    """Return the test game that a TOML table describes. Raise `VectorError` for an unknown key."""
    if strays := entry.keys() - _KEYS:
        raise VectorError(f"{game}.{name}: unknown key '{min(strays)}'")
    plan = Plan(
        players=int(entry.get("players", 2)),
        first=int(entry.get("first", 0)),
        lines=entry.get("play", ""),
        bots=tuple(entry.get("bots", "").split()),
        seed=int(entry.get("seed", 0)),
        refused=entry.get("refused", False),
    )
    clauses = tuple(f"{game}.{clause}" for clause in entry["clauses"].split())
    return Vector(f"{game}.{name}", entry["title"], game, clauses, entry.get("requires", {}), plan)


def read_topic(game: str, topic: str, text: str) -> Iterator[Vector]:
    """Parse one topic's TOML text, and yield a test game for each of its tables.

    A table with an `each` key is a template, and gives one test game for each row listed there.
    """
    for name, entry in tomllib.loads(text).items():
        for row in _rows(entry.pop("each")) if "each" in entry else [{}]:
            yield _vector(game, f"{topic}.{_filled(name, row)}", _filled(entry, row))


@cache
def _read_all() -> tuple[Vector, ...]:
    """Return the vectors of every game's TOML files, in the order of the files' names."""
    folder = files("rainforest_spec") / "vectors"
    return tuple(
        vector
        for game in GAMES
        for file in sorted((folder / game).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
        for vector in read_topic(game, file.name.removesuffix(".toml"), file.read_text("utf-8"))
    )


def directed_vectors() -> tuple[Vector, ...]:
    """Return the test games that are written move by move, each to test one point of the rules."""
    return tuple(vector for vector in _read_all() if not vector.plan.bots)


def bot_vectors() -> tuple[Vector, ...]:
    """Return the vectors that are whole games between bots."""
    return tuple(vector for vector in _read_all() if vector.plan.bots)


def all_vectors() -> tuple[Vector, ...]:
    """Return every test game: those written move by move, and then those played by bots."""
    return directed_vectors() + bot_vectors()
