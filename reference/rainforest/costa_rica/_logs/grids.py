"""Guessing the coordinates of a Costa Rica log that does not name its own."""

from collections.abc import Iterator
from contextlib import suppress

from rainforest._core.coordinates import LAYOUTS, Grid, distance
from rainforest._core.errors import BadInput
from rainforest._core.values import Json, folded
from rainforest_spec.costa_rica.board import RADIUS

_GRIDS = tuple(Grid(layout, (n, n)) for layout in LAYOUTS for n in (0, RADIUS, RADIUS + 1))


def _member(value: Json, name: str) -> Json:
    """A field in any letter case, or None. A fault is told when the log is really read."""
    entries = value.items() if isinstance(value, dict) else ()
    return next((entry for key, entry in entries if folded(key) == name), None)


def _cells(setup: Json, steps: list[Json]) -> Iterator[Json]:
    """All the cells that have to be on the board."""
    tiles = _member(setup, "tiles")
    for tile in tiles if isinstance(tiles, list) else ():
        yield _member(tile, "at")
    for action in (_member(step, "action") for step in steps if not _member(step, "refused")):
        if folded(str(_member(action, "type"))) == "reveal":
            yield _member(action, "at")


def likely_grids(setup: Json, steps: list[Json]) -> Iterator[Grid]:
    """The usual coordinates in which all of a log's cells are on the board."""
    grids = _GRIDS
    for cell in _cells(setup, steps):
        if not (grids := tuple(grid for grid in grids if _is_on_board(cell, grid))):
            break
    return iter(grids)


def _is_on_board(cell: Json, grid: Grid) -> bool:
    with suppress(BadInput):
        return distance(grid.read(cell)) <= RADIUS
    return False
