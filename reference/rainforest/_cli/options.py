"""The options that several commands share, and the reading of their values."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from rainforest._engine.rulings import read_readings
from rainforest._games import GAMES, RULINGS
from rainforest._io.decoding import read_text
from rainforest._io.errors import BadInput, placed
from rainforest._io.values import shown, word
from rainforest._plugin import GamePlugin
from rainforest._reports import Format as Format
from rainforest_spec.wording import listed

ReportOption = Annotated[Format, typer.Option(help="The form of the report.")]
NeverReachedOption = Annotated[
    bool, typer.Option("--never-reached", help="List the clauses that were never reached.")
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]
RulingOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=READING", help="A reading other than the default. Repeatable."),
]
ComponentsOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Your own tiles or cards, as CSV or JSON. One a game."),
]
GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=f"{listed(GAMES, 'or')}.")]


def pairs(values: Iterable[str] | None, flag: str, shape: str) -> dict[str, str]:
    """The values of a repeatable `NAME=VALUE` option."""
    result: dict[str, str] = {}
    for value in values or ():
        name, _, setting = (part.strip() for part in value.rpartition("="))
        if not (name and setting):
            raise BadInput(f"expected {shape}, found {shown(value)}", place=flag)
        if result.setdefault(name, setting) != setting:
            raise BadInput(f"{shown(name)} is given two meanings", place=flag)
    return result


def readings(values: Iterable[str] | None, plugin: GamePlugin | None = None) -> dict[str, str]:
    """The `--ruling` options, for one game or for any."""
    given = pairs(values, "--ruling", "NAME=READING")
    with placed("--ruling"):
        return read_readings(given, plugin.rules.rulings if plugin else RULINGS)


def game_named(name: str) -> GamePlugin:
    """A game, by its name."""
    return GAMES[word(name.replace("_", "-"), GAMES, "game")]


def game_of_list(path: Path) -> GamePlugin:
    """The game whose components a file lists, going by the names in it."""
    with placed(str(path)):
        names = set(re.findall(r"\w+", read_text(path).lower()))
    from_words = {
        len(plugin.components.telltale_names & names): plugin for plugin in GAMES.values()
    }
    if len(from_words) < len(GAMES):
        cause = "cannot tell whether this lists tiles or cards; see `rainforest components export`"
        raise BadInput(cause, place=str(path))
    return from_words[max(from_words)]


def read_components(paths: Sequence[Path] | None) -> dict[str, Any]:
    """The `--components` options, by game."""
    result: dict[str, Any] = {}
    for path in paths or ():
        plugin = game_of_list(path)
        if plugin.rules.name in result:
            raise BadInput(f"there are two lists for {plugin.rules.title}", place="--components")
        result[plugin.rules.name] = plugin.components.review(path).accepted(str(path))
    return result
