"""This module reads and checks lists of Costa Rica tiles: our stand-in, and users' own."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from rainforest._engine.terms import Terms
from rainforest._io import tables
from rainforest._io.errors import forbid
from rainforest._io.values import Json, each, get
from rainforest._records.record import read_component_file
from rainforest.costa_rica._formats import read_counted_tile
from rainforest_spec.clause import Refusal
from rainforest_spec.costa_rica import refusals
from rainforest_spec.costa_rica.state import Tile
from rainforest_spec.costa_rica.tiles import (
    HABITATS,
    SPECIES,
    common_outnumbers_rare,
    falls_by_terrain,
    is_full_box,
)

_Entry = tuple[str, Tile, int]
"""An entry of a list: its place in the file, its tile, and the number of copies."""

_OUR_TERMS = Terms()
_FEATURES: dict[str, Callable[[Tile], bool]] = {
    "two animals": lambda tile: len(tile.animals) == 2,
    "a threat": lambda tile: tile.threat,
}


def _animals(cell: str, terms: Terms) -> tuple[str, ...]:
    """Parse a CSV cell such as "frog + basilisk" into species names, or raise `BadInput`.

    `terms` translates the user's names for the animals, which may contain spaces.
    """
    parts = [part.strip() for part in re.split(r"[+,;|/&]|\band\b", cell)]
    names = (name for part in parts for name in ([part] if part in terms.words else part.split()))
    return tuple(terms.word(name, SPECIES, "animal") for name in names)


def _from_csv(terms: Terms, document: str) -> list[_Entry]:
    """Parse a CSV list of tiles into (place in the file, tile, number of copies) entries."""
    required = ("terrain", "animals", "threat")
    return [
        (
            f"line {row.line}",
            Tile(
                row.get("terrain", terms.word, HABITATS, "terrain"),
                row.get("animals", _animals, terms),
                row.get("threat", lambda cell: tables.yes_or_no(terms.ours(cell))),
            ),
            row.get("count", tables.count_cell),
        )
        for row in tables.read_table(document, (*required, "count"), required)
    ]


def _from_json(terms: Terms, value: Json) -> list[_Entry]:
    """Convert a JSON list of tiles into (place in the file, tile, number of copies) entries."""
    entries = get(
        read_component_file(value, "costa-rica", "tiles"), "tiles", each, read_counted_tile, terms
    )
    return [(f"tiles[{index}]", tile, count) for index, (tile, count) in enumerate(entries)]


def _errors(entries: Sequence[_Entry], tiles: Sequence[Tile]) -> Iterator[Refusal]:
    """Yield an error for each entry whose tile is invalid, and one if there are not 72 tiles."""
    for place, tile, _ in entries:
        if fault := refusals.tile_refusal(tile):
            yield Refusal(fault.clause, f"{place}: {fault.reason}")
    if not is_full_box(tiles) and (fault := refusals.box_refusal(tiles)):
        yield fault


def _warnings(tiles: Sequence[Tile]) -> Iterator[Refusal]:
    """Yield a warning for each way in which the mix of tiles differs from the rulebook's odds."""
    for terrain, (common, rare) in HABITATS.items():
        if not common_outnumbers_rare(tiles, terrain):
            reason = f"The {common} should be more common than the {rare}, and is not."
            yield Refusal("costa-rica.tiles.rarity", reason)
    for feature, has_it in _FEATURES.items():
        if not falls_by_terrain(tiles, has_it):
            kinds = {name: [tile for tile in tiles if tile.terrain == name] for name in HABITATS}
            shares = ", ".join(
                f"{sum(map(has_it, some))} of {len(some)} {name}" for name, some in kinds.items()
            )
            reason = f"The share of tiles with {feature} should fall in this order: {shares}."
            yield Refusal("costa-rica.tiles.odds", reason)


def _reviewed(entries: Sequence[_Entry]) -> tables.Review[tuple[Tile, ...]]:
    """Expand (place, tile, copies) entries into tiles, with a summary, errors and warnings."""
    tiles = tables.repeated([(tile, count) for _, tile, count in entries])
    kinds = ", ".join(f"{sum(t.terrain == name for t in tiles)} {name}" for name in HABITATS)
    animals = ", ".join(f"{sum(t.animals.count(s) for t in tiles)} {s}" for s in SPECIES)
    threats = sum(tile.threat for tile in tiles)
    summary = f"{len(tiles)} tiles ({kinds}), {threats} with a threat; {animals}"
    return tables.Review(tiles, summary, list(_errors(entries, tiles)), list(_warnings(tiles)))


def review(file: tables.ListFile, terms: Terms = _OUR_TERMS) -> tables.Review[tuple[Tile, ...]]:
    """Parse a CSV or JSON list of tiles, and return the tiles with a summary, errors and warnings.

    `terms` translates the user's names for terrains and animals into the standard names.
    """
    return _reviewed(file.parse(partial(_from_json, terms), partial(_from_csv, terms)))


def load_components(path: str | os.PathLike[str]) -> tuple[Tile, ...]:
    """Read a list of 72 tiles from a CSV or JSON file, for `new_game(components=...)`.

    Raises:
        BadInput: If the file cannot be read.
        IllegalSetup: If the rules forbid such a list.
    """
    return review(tables.read_list(Path(path))).accepted(str(path))


def stand_in_csv() -> str:
    """Return our made-up list of tiles as CSV text."""
    return files(__package__).joinpath("stand_in.csv").read_text("utf-8")


def stand_in() -> tuple[Tile, ...]:
    """Return our made-up tiles, which satisfy all that the rulebook says of the real ones."""
    return _stand_in()


@cache  # On `stand_in` itself, this would hide the signature and the docstring from editors.
def _stand_in() -> tuple[Tile, ...]:
    reviewed = _reviewed(_from_csv(_OUR_TERMS, stand_in_csv()))
    forbid(next(iter(reviewed.errors + reviewed.warnings), None))
    return reviewed.components


telltale_names = frozenset({"terrain", "threat", *HABITATS})
