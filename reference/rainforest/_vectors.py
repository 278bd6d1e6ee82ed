"""This module compiles the test vectors from their TOML sources in `rainforest_spec/vectors`."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cache, cached_property, lru_cache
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
from rainforest._records.log import Options
from rainforest._records.state_fields import state_json
from rainforest._scenarios.play import play_scenario
from rainforest._scenarios.scenario import Scenario
from rainforest._scenarios.vector_parser import Step, VectorError

_KEYS = {"title", "clauses", "requires", "players", "first", "play", "bots", "seed", "refused"}


@frozen(eq=False)
class Vector:
    """A named game that an engine must follow. It has `lines`, or `bots`, or is `refused`.

    Attributes:
        clauses: The ids of the clauses that the vector is about, the main clause first.
        requires: The readings that the vector depends on, and the variant that it is for.
        lines: The moves and expectations, in the notation of the game's `VectorParser`.
        bots: The bots that play a game shuffled with `seed`.
        refused: True if the rules forbid the setup.
    """

    id: str
    title: str
    game: str
    clauses: tuple[str, ...]
    requires: Mapping[str, str | bool]
    players: int = 2
    first: int = 0
    lines: str = field(default="", repr=False)
    bots: tuple[str, ...] = ()
    seed: int = 0
    refused: bool = False

    @property
    def point(self) -> int | None:
        """Return the index of the step that this vector is about, or None if there is none."""
        return self.compiled({}).point if self.lines else None

    def compiled(self, readings: Readings) -> "CompiledVector":
        """Return this vector's setup and steps, which the caller must not change.

        `readings` decide the rulings, except those for which the vector requires a reading.
        """
        required = {name: str(reading) for name, reading in self.requires.items()}
        chosen = in_force({**readings, **required}, GAMES[self.game].rules.rulings)
        try:
            return _compile(self, tuple(chosen.items()))
        except (VectorError, RuleError) as error:
            raise VectorError(f"{self.id}: {error}") from error

    def script(self, readings: Readings) -> Object:
        """Return this vector as a JSON record with only the expected values in its TOML file."""
        compiled = self.compiled(readings)
        # Asking for the games plays them, which checks the expected values.
        return compiled.as_record(deepcopy(compiled.expected) if compiled.games else [])

    def record(self, readings: Readings) -> Object:
        """Return this vector as a JSON record with the whole state at the start and every step."""
        compiled, fields = self.compiled(readings), GAMES[self.game].records.fields
        return compiled.as_record([state_json(fields, game) for game in compiled.games])


@frozen
class CompiledVector:
    """A vector's setup and steps under one choice of readings.

    Attributes:
        start: The fields that the vector expects of the state before the first step.
        point: The index of the step that the vector is about.
    """

    vector: Vector
    setup: Object
    steps: Sequence[Step] = ()
    start: Object = field(factory=dict)
    point: int | None = None

    @property
    def expected(self) -> list[Object]:
        """Return the fields that the vector expects at the start, and after each step."""
        return [self.start, *(step.expect for step in self.steps)]

    @cached_property
    def games(self) -> list[AnyGame]:
        """Return the reference's game at the start and after each step, or [] if it is refused.

        Raise `VectorError` if a state or a refusal is not the one that the vector expects.
        """
        if self.vector.refused:
            return []
        plugin, games = GAMES[self.vector.game].records, []
        log = plugin.open(self.setup, [], Options(literal=True))
        for index, step in enumerate([None, *self.steps], -1):
            moment = f"step {index} ({step.action})" if step else "the start"
            place = f"{self.vector.id}: at {moment}"
            if step and step.refused_by:
                refusal = refusal_of(log.game, step.action)
                if (clause := refusal and refusal.clause) != step.refused_by:
                    raise VectorError(
                        f"{place}: {step.refused_by} should refuse it, but got {clause}"
                    )
            elif step:
                log.apply(step.action)
            for name, value in (step.expect if step else self.start).items():
                if not (field := plugin.fields.get(name)):
                    raise VectorError(f"{place}: there is no field '{name}'")
                if field.read(value, log) != field.of(log.game):
                    found = f"the reference has {field.write(field.of(log.game))}"
                    raise VectorError(f"{place}: {name} is written as {value}; {found}")
            games.append(log.game)
        return games

    def as_record(self, states: Sequence[Object]) -> Object:
        """Return the vector as a JSON record, with a state for the start and for each step."""
        vector = self.vector
        record: Object = {
            "format": FORMAT,
            "game": vector.game,
            "id": vector.id,
            "title": vector.title,
            "clauses": list(vector.clauses),
            "requires": dict(vector.requires),
            "setup": deepcopy(self.setup),
        }
        if vector.refused:
            return record | {"refused": True}
        steps = [
            {"action": GAMES[vector.game].rules.to_json(step.action)}
            | ({"refused": True} if step.refused_by else {})
            | ({"expect": state} if state else {})
            for step, state in zip(self.steps, states[1:], strict=True)
        ]
        return record | ({"start": states[0]} if states[0] else {}) | {"steps": steps}


@lru_cache(maxsize=1024)
def _compile(vector: Vector, readings: tuple[tuple[str, str], ...]) -> CompiledVector:
    """Return a vector's setup and steps, given a (ruling, reading) pair for each ruling."""
    plugin, rulings = GAMES[vector.game], dict(readings)
    extra: dict[str, Any] = {"first": vector.first} if vector.first else {}
    extra |= {name: True for name in plugin.rules.variants if vector.requires.get(name)}
    options = {"players": vector.players, "rulings": rulings, **extra}
    if vector.bots:
        seating = Seating(vector.players)
        scenario = Scenario("", vector.bots, seating, vector.seed, options=extra, rulings=rulings)
        played = play_scenario(plugin, scenario)
        setup = played.positions[0].to_record()["setup"]
        return CompiledVector(vector, setup, list(map(Step, played.actions)))
    if vector.refused:
        parser = plugin.vector_parser(players=2, rulings=rulings)
        try:
            plugin.rules.new_game(deal=parser.deal(), **options)
        except IllegalSetup as refusal:
            if refusal.clause == vector.clauses[0]:
                return CompiledVector(vector, parser.game.to_record()["setup"] | options)
        raise VectorError(f"the setup is not refused by {vector.clauses[0]}")
    parser = plugin.vector_parser(**options)
    parser.read(vector.lines)
    setup = plugin.rules.new_game(deal=parser.deal(), **options).to_record()["setup"]
    return CompiledVector(vector, setup, parser.steps, parser.start, parser.point)


def _rows(table: str) -> list[dict[str, str]]:
    """Parse a text table with `|` between its columns into a dict per row, keyed by heading."""
    names, *rows = ([cell.strip() for cell in row.split("|")] for row in table.strip().splitlines())
    return [dict(zip(names, row, strict=True)) for row in rows]


def _filled(value: Json, row: dict[str, str]) -> Json:
    """Return a TOML value with each `$name` in its strings replaced by `row[name]`."""
    if isinstance(value, dict):
        return {key: _filled(entry, row) for key, entry in value.items()}
    return Template(value).substitute(row) if isinstance(value, str) else value


def read_topic(game: str, topic: str, text: str) -> Iterator[Vector]:
    """Parse one topic's TOML text, and yield a vector for each of its tables.

    A table with an `each` key is a template, and gives one vector for each row listed there. An
    unknown key raises `VectorError`.
    """
    for name, template in tomllib.loads(text).items():
        for row in _rows(template.pop("each")) if "each" in template else [{}]:
            id, entry = f"{game}.{topic}.{_filled(name, row)}", _filled(template, row)
            if strays := entry.keys() - _KEYS:
                raise VectorError(f"{id}: unknown key '{min(strays)}'")
            yield Vector(
                id,
                entry["title"],
                game,
                clauses=tuple(f"{game}.{clause}" for clause in entry["clauses"].split()),
                requires=entry.get("requires", {}),
                players=int(entry.get("players", 2)),
                first=int(entry.get("first", 0)),
                lines=entry.get("play", ""),
                bots=tuple(entry.get("bots", "").split()),
                seed=int(entry.get("seed", 0)),
                refused=entry.get("refused", False),
            )


@cache
def all_vectors() -> tuple[Vector, ...]:
    """Return every vector: those written move by move, and then those played by bots."""
    folder = files("rainforest_spec") / "vectors"
    vectors = (
        vector
        for game in GAMES
        for file in sorted((folder / game).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
        for vector in read_topic(game, file.name.removesuffix(".toml"), file.read_text("utf-8"))
    )
    return tuple(sorted(vectors, key=lambda vector: bool(vector.bots)))


def directed_vectors() -> tuple[Vector, ...]:
    """Return the vectors that are written move by move, each to test one point of the rules."""
    return tuple(vector for vector in all_vectors() if not vector.bots)
