"""Listing the vectors: one TOML file a topic, one table a vector or a family of them."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from rainforest._core.draft import VectorError
from rainforest._games import GAMES
from rainforest._vectors.vector import Plan, Vector

_KEYS = {"title", "clauses", "requires", "players", "first", "play", "bots", "seed", "refused"}


def _rows(table: str) -> list[dict[str, str]]:
    """The rows of a table with a line of headings and `|` between its columns."""
    names, *rows = ([cell.strip() for cell in row.split("|")] for row in table.strip().splitlines())
    return [dict(zip(names, row, strict=True)) for row in rows]


def _filled(value: Any, row: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(entry, row) for key, entry in value.items()}
    return Template(value).substitute(row) if isinstance(value, str) else value


def _vector(game: str, name: str, entry: dict[str, Any]) -> Vector:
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
    """The vectors of one source file."""
    for name, entry in tomllib.loads(text).items():
        for row in _rows(entry.pop("each")) if "each" in entry else [{}]:
            yield _vector(game, f"{topic}.{_filled(name, row)}", _filled(entry, row))


@cache
def _listed() -> tuple[Vector, ...]:
    folder = files("rainforest_spec") / "vectors"
    return tuple(
        vector
        for game in GAMES
        for file in sorted((folder / game).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
        for vector in read_topic(game, file.name.removesuffix(".toml"), file.read_text("utf-8"))
    )


def directed_vectors() -> tuple[Vector, ...]:
    """The vectors that are written move by move, each with one point."""
    return tuple(vector for vector in _listed() if not vector.plan.bots)


def bot_vectors() -> tuple[Vector, ...]:
    """Whole games between bots, played afresh under whichever readings are asked for."""
    return tuple(vector for vector in _listed() if vector.plan.bots)


def all_vectors() -> tuple[Vector, ...]:
    """The directed vectors, then the bot games."""
    return directed_vectors() + bot_vectors()
