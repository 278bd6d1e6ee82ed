"""The options that say how logs are to be read, shared by `check` and `replay`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli.options import pairs, read_components, readings
from rainforest._engine.terms import LAYOUTS, Cell, CellIds, Grid, Terms, read_pair
from rainforest._io import strict_json
from rainforest._io.decoding import read_text
from rainforest._io.errors import BadInput, placed
from rainforest._io.values import (
    Json,
    Object,
    each,
    fields,
    folded,
    get,
    mapping,
    optional,
    shown,
    text,
    word,
)
from rainforest._records.log import QUIRKS, Options

_TERMS_FIELDS = frozenset({"coordinates", "center", "cells", "words", "ignore_fields"})

QuirkOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help=f"A habit of the logs: {', '.join(QUIRKS)}. Repeatable."),
]
CoordinatesOption = Annotated[
    str | None, typer.Option(metavar="LAYOUT", help=f"How cells are given: {', '.join(LAYOUTS)}.")
]
CenterOption = Annotated[
    str | None,
    typer.Option(metavar="A,B", help="The middle of the board in those coordinates, if not 0,0."),
]
WordOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="THEIRS=OURS",
        help="The logs' word for a terrain, an animal or a colour. Repeatable.",
    ),
]
IgnoreFieldOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="A field of the logs' own, to pass over. Repeatable."),
]
TermsOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="JSON with coordinates, center, cells, words or ignore_fields."
    ),
]


def _cell_ids(value: Json) -> CellIds:
    entries = mapping(value)
    cells = {name: get(entries, name, read_pair) for name in entries}
    owners: dict[Cell, str] = {}
    for name, cell in cells.items():
        if owners.setdefault(cell, name) != name:
            raise BadInput(f"{shown(owners[cell])} and {shown(name)} are both {list(cell)}")
    return CellIds(cells)


def _meaning(value: Json) -> str | int:
    if type(value) is int or (isinstance(value, str) and re.fullmatch("[0-9]", value)):
        return int(value)
    if not isinstance(value, str) or not value.strip():
        raise BadInput(f"expected one of our words or a colour's number, found {shown(value)}")
    return folded(value)


def _words(value: Json) -> dict[str, str | int]:
    entries = mapping(value)
    words = {name: get(entries, name, _meaning) for name in entries}
    meanings: dict[str, str | int] = {}
    for name, meaning in words.items():
        if meanings.setdefault(folded(name), meaning) != meaning:
            raise BadInput(f"{shown(name)} is given two meanings")
    return meanings


def _center(value: Json, layout: str) -> Cell:
    return read_pair(value, "axial" if isinstance(value, list) and len(value) == 2 else layout)


def _cells(given: Object) -> Grid | CellIds:
    if "cells" in given:
        if given.keys() & {"coordinates", "center"}:
            raise BadInput("a map of cells leaves no use for coordinates or a center")
        return get(given, "cells", _cell_ids)
    layout = optional(given, "coordinates", "axial", word, LAYOUTS, "layout")
    return Grid(layout, optional(given, "center", (0, 0), _center, layout))


def _terms(given: Object) -> Terms:
    words: dict[str, str | int] = optional(given, "words", {}, _words)
    ignored: tuple[str, ...] = optional(given, "ignore_fields", (), each, text)
    return Terms(cells=_cells(given), words=words, ignored=frozenset(map(folded, ignored)))


def _from_file(path: Path | None) -> Object:
    with placed(str(path)):
        given = fields(strict_json.parse(read_text(path)), _TERMS_FIELDS) if path else {}
        _terms(given)
    return given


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
    """Put the options together. A flag wins over the file of terms."""
    given = _from_file(terms)
    given["words"] = mapping(given.get("words", {})) | pairs(words, "--word", "THEIRS=OURS")
    given["ignore_fields"] = [*(given.get("ignore_fields") or ()), *(ignore_fields or ())]
    if coordinates:
        given["coordinates"] = coordinates
    if center:
        if not re.fullmatch(r"\s*-?[0-9]{1,9}(\s*,\s*-?[0-9]{1,9}){1,2}\s*", center):
            raise BadInput(f"expected numbers such as 4,4, found {shown(center)}", place="--center")
        given["center"] = [int(number) for number in center.split(",")]
    return Options(
        rulings=readings(ruling),
        quirks=frozenset(word(name, QUIRKS, "quirk") for name in quirk or ()),
        terms=_terms(given),
        components=read_components(components),
    )
