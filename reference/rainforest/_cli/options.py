"""This module declares the options that several commands share, and reads their values."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from rainforest._engine.rulings import read_readings
from rainforest._engine.terms import LAYOUTS, Cell, CellIds, Grid, Terms, read_pair
from rainforest._games import GAMES, RULINGS, plugin_named
from rainforest._io import strict_json
from rainforest._io.decoding import read_text
from rainforest._io.errors import BadInput, placed
from rainforest._io.tables import ListFile, Review, read_list
from rainforest._io.values import (
    Json,
    Object,
    each,
    fields,
    folded,
    get,
    ignoring,
    mapping,
    optional,
    shown,
    text,
    word,
)
from rainforest._plugin import GamePlugin
from rainforest._records.log import QUIRKS, Options
from rainforest._reports import Format as Format
from rainforest_spec.wording import listed

_TERMS_FIELDS = frozenset({"coordinates", "center", "cells", "words", "ignore_fields"})


def _option(metavar: str, help: str) -> Any:
    """Return a Typer option that has this placeholder and help text."""
    return typer.Option(metavar=metavar, help=help)


GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=f"{listed(GAMES, 'or')}.")]
ReportOption = Annotated[Format, typer.Option(help="The format of the report.")]
NeverReachedOption = Annotated[
    bool, typer.Option("--never-reached", help="List the clauses that no game reached.")
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]
RulingOption = Annotated[
    list[str] | None,
    _option("NAME=READING", "Use another reading of a ruling than the default. Repeatable."),
]
ComponentsOption = Annotated[
    list[Path] | None,
    _option("FILE", "A CSV or JSON list of your own tiles or cards. Give it once for each game."),
]
QuirkOption = Annotated[
    list[str] | None,
    _option("NAME", f"Allow a quirk of your logs: {listed(QUIRKS, 'or')}. Repeatable."),
]
CoordinatesOption = Annotated[
    str | None, _option("LAYOUT", f"How your logs give a cell: {listed(LAYOUTS, 'or')}.")
]
CenterOption = Annotated[
    str | None, _option("A,B", "The middle cell of the board in your coordinates, if not 0,0.")
]
WordOption = Annotated[
    list[str] | None,
    _option("THEIRS=OURS", "Your word for a terrain, animal or colour, and ours. Repeatable."),
]
IgnoreFieldOption = Annotated[
    list[str] | None, _option("NAME", "Ignore this field wherever your files have it. Repeatable.")
]
TermsOption = Annotated[
    Path | None,
    _option("FILE", "A JSON file with your coordinates, center, cells, words or ignore_fields."),
]


def _pairs(values: Iterable[str] | None, flag: str, shape: str) -> dict[str, str]:
    """Return the values of a repeatable `NAME=VALUE` option as a dict."""
    result: dict[str, str] = {}
    for value in values or ():
        name, _, setting = (part.strip() for part in value.rpartition("="))
        if not (name and setting):
            raise BadInput(f"expected {shape}, found {shown(value)}", place=flag)
        if result.setdefault(name, setting) != setting:
            raise BadInput(f"{shown(name)} is given two meanings", place=flag)
    return result


def readings(values: Iterable[str] | None, plugin: GamePlugin | None = None) -> dict[str, str]:
    """Parse the `--ruling NAME=READING` values into a dict from ruling to reading.

    Raise `BadInput` for an unrecognised name. With `plugin`, only that game's rulings are accepted.
    """
    given = _pairs(values, "--ruling", "NAME=READING")
    with placed("--ruling"):
        return read_readings(given, plugin.rules.rulings if plugin else RULINGS)


def game_named(name: str) -> GamePlugin:
    """Return the game with this name. Raise `BadInput` if there is none."""
    return plugin_named(name.replace("_", "-"))


def _game_of_list(file: ListFile) -> GamePlugin:
    """Return the game whose components a file lists, judging by the names in the file."""
    names = set(re.findall(r"\w+", file.text.lower()))
    by_matches = {len(each.components.telltale_names & names): each for each in GAMES.values()}
    if len(by_matches) < len(GAMES):
        cause = "cannot tell whether this lists tiles or cards; see `rainforest components export`"
        raise BadInput(cause, place=str(file.path))
    return by_matches[max(by_matches)]


def review_list(file: ListFile, terms: Terms) -> tuple[GamePlugin, Review[object]]:
    """Parse a file of tiles or cards, and return its game's plugin and a `Review` of the list.

    The review holds the parsed list, its errors and its warnings. `terms` translates the user's
    words into ours, and names the fields to ignore.
    """
    plugin = _game_of_list(file)
    with ignoring(terms.ignored):
        return plugin, plugin.components.review(file, terms)


def components_in(files: Iterable[ListFile], terms: Terms) -> dict[str, object]:
    """Parse the `--components` files, and return each one's tiles or cards by game name.

    `terms` translates the user's words into ours. Raise `IllegalSetup` if a list breaks a rule, and
    `BadInput` if one is malformed or a game has two.
    """
    result: dict[str, object] = {}
    for file in files:
        plugin, review = review_list(file, terms)
        if plugin.rules.name in result:
            raise BadInput(f"there are two lists for {plugin.rules.title}", place="--components")
        result[plugin.rules.name] = review.accepted(str(file.path))
    return result


def _cell_ids(value: Json) -> CellIds:
    """Parse a JSON object that maps the user's ids for board cells to our coordinates."""
    entries = mapping(value)
    cells = {name: get(entries, name, read_pair) for name in entries}
    owners: dict[Cell, str] = {}
    for name, cell in cells.items():
        if owners.setdefault(cell, name) != name:
            raise BadInput(f"{shown(owners[cell])} and {shown(name)} are both {list(cell)}")
    return CellIds(cells)


def _meaning(value: Json) -> str | int:
    """Parse the translation of a user's word: a colour's number, or a word, in lower case."""
    if type(value) is int or (isinstance(value, str) and re.fullmatch("[0-9]", value)):
        return int(value)
    if not isinstance(value, str) or not value.strip():
        raise BadInput(f"expected one of our words or a colour's number, found {shown(value)}")
    return folded(value)


def _words(value: Json) -> dict[str, str | int]:
    """Read a JSON object that translates the user's words, and return it with lower-case keys.

    Each word maps to one of ours or to a colour's number. Raise `BadInput` if it has two meanings.
    """
    entries = mapping(value)
    words = {name: get(entries, name, _meaning) for name in entries}
    meanings: dict[str, str | int] = {}
    for name, meaning in words.items():
        if meanings.setdefault(folded(name), meaning) != meaning:
            raise BadInput(f"{shown(name)} is given two meanings")
    return meanings


def _center(value: Json, layout: str) -> Cell:
    """Parse the coordinates of the board's middle cell as a pair, dropping a third (cube) one."""
    return read_pair(value, "axial" if isinstance(value, list) and len(value) == 2 else layout)


def _cells(given: Object) -> Grid | CellIds:
    """Return the user's coordinate system or map of cell ids, given a `--terms` file's fields."""
    if "cells" in given:
        if given.keys() & {"coordinates", "center"}:
            raise BadInput("a map of cells leaves no use for coordinates or a center")
        return get(given, "cells", _cell_ids)
    layout = optional(given, "coordinates", "axial", word, LAYOUTS, "layout")
    return Grid(layout, optional(given, "center", (0, 0), _center, layout))


def _terms(given: Object) -> Terms:
    """Convert a `--terms` file's JSON fields to `Terms`, which translates a log's vocabulary."""
    words: dict[str, str | int] = optional(given, "words", {}, _words)
    ignored: tuple[str, ...] = optional(given, "ignore_fields", (), each, text)
    return Terms(cells=_cells(given), words=words, ignored=frozenset(map(folded, ignored)))


def _terms_file(path: Path | None) -> Object:
    """Read and validate a `--terms` JSON file. Return its non-null fields, or {} if no path."""
    with placed(str(path)):
        entries = fields(strict_json.parse(read_text(path)), _TERMS_FIELDS) if path else {}
        given = {name: value for name, value in entries.items() if value is not None}
        _terms(given)
    return given


def read_terms(path: Path | None) -> Terms:
    """Load the translations of a log's words and coordinates from a `--terms` JSON file.

    If `path` is None, return a `Terms` that translates nothing.
    """
    return _terms(_terms_file(path))


def log_options(
    ruling: list[str] | None,
    quirk: list[str] | None,
    coordinates: str | None,
    center: str | None,
    words: list[str] | None,
    ignore_fields: list[str] | None,
    terms: Path | None,
    components: list[Path] | None,
) -> Options:
    """Return the `Options` for reading and judging logs, built from these command-line values.

    `terms` is a file of the log's own names for cells and words. A flag overrides that file.
    """
    given = _terms_file(terms)
    pairs = _pairs(words, "--word", "THEIRS=OURS")
    with placed("--word"):
        given["words"] = _words(given.get("words", {})) | _words(pairs)
    given["ignore_fields"] = [*(given.get("ignore_fields") or ()), *(ignore_fields or ())]
    if coordinates:
        given["coordinates"] = coordinates
    if center:
        if not re.fullmatch(r"\s*-?[0-9]{1,9}(\s*,\s*-?[0-9]{1,9}){1,2}\s*", center):
            raise BadInput(f"expected numbers such as 4,4, found {shown(center)}", place="--center")
        given["center"] = [int(number) for number in center.split(",")]
    own_terms, lists = _terms(given), [read_list(path) for path in components or ()]
    return Options(
        rulings=readings(ruling),
        quirks=frozenset(word(name, QUIRKS, "quirk") for name in quirk or ()),
        terms=own_terms,
        components=components_in(lists, own_terms),
        components_text=" ".join(folded(file.text) for file in lists),
    )
