"""This module reads the setup of a Costa Rica log, in whichever coordinates the log uses."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import evolve

from rainforest._engine.terms import LAYOUTS, Grid, Terms, distance
from rainforest._io.errors import BadInput, IllegalSetup, forbid
from rainforest._io.values import (
    Json,
    Object,
    boolean,
    each,
    fields,
    find_field,
    folded,
    get,
    is_blank,
    optional,
    remembering,
)
from rainforest._records.log import (
    ACTION_NAMES,
    SETUP_NAMES,
    Options,
    read_seating,
)
from rainforest._records.record import STEP_FIELDS
from rainforest.costa_rica._dealing import box_shortfall
from rainforest.costa_rica._formats import TILE_FIELDS, UNKNOWN, read_tile
from rainforest.costa_rica._game import Game, PartlyKnownGame
from rainforest_spec.costa_rica import RULINGS, refusals
from rainforest_spec.costa_rica.board import RADIUS, board_cells
from rainforest_spec.costa_rica.setup import start
from rainforest_spec.costa_rica.state import Cell, Setup, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.wording import Phrase, Space

_GRIDS = tuple(Grid(layout, (n, n)) for layout in LAYOUTS for n in (0, RADIUS, RADIUS + 1))


def _cells(setup: Json, steps: list[Json]) -> Iterator[Json]:
    """Yield the JSON coordinates of each tile in a log's setup and of each flip not refused."""
    tiles = find_field(setup, "tiles")
    for tile in tiles if isinstance(tiles, list) else ():
        yield find_field(tile, "at")
    for action in (find_field(step, "action") for step in steps if not find_field(step, "refused")):
        if folded(str(find_field(action, "type"))) == "reveal":
            yield find_field(action, "at")


def likely_grids(setup: Json, steps: list[Json]) -> Iterator[Grid]:
    """Return the common coordinate systems in which all of a log's cells are on the board."""
    grids = _GRIDS
    for cell in _cells(setup, steps):
        if not (grids := tuple(grid for grid in grids if _is_on_board(cell, grid))):
            break
    return iter(grids)


def _is_on_board(cell: Json, grid: Grid) -> bool:
    """Return True if a cell's JSON is on the board when read in these coordinates."""
    with suppress(BadInput):
        return distance(grid.read(cell)) <= RADIUS
    return False


_ACTION_FIELDS = frozenset({"player", "type", "group", "at", "color"})
_SETUP_FIELDS = frozenset({"players", "first", "two_colors", "rulings", "tiles"})
_PLACED_TILE_FIELDS = TILE_FIELDS | {"at"}
_ANY_TILE = Tile("forest", ("monkey",))


def action_entries(value: Json) -> Object:
    """Return a logged action's JSON fields by name. Raise `BadInput` for an unrecognised field."""
    return fields(value, _ACTION_FIELDS, spare=ACTION_NAMES)


def read_step_tile(value: Json, terms: Terms) -> Tile:
    """Parse the `tile` field of a log's step, which says what the step's flip turned up."""
    return read_tile(fields(value, TILE_FIELDS), terms)


def _placed_tile(value: Json, terms: Terms) -> tuple[Cell, Tile]:
    """Parse an entry of a setup's `tiles` into (cell, tile). A bare terrain gives no animals."""
    entries = fields(value, _PLACED_TILE_FIELDS)
    cell = get(entries, "at", terms.cells.read)
    if entries.get("animals") is None and not optional(entries, "threat", False, boolean):
        return cell, Tile(get(entries, "terrain", terms.word, HABITATS, "terrain"), ())
    tile = read_tile(entries, terms)
    if not tile.animals and (fault := refusals.tile_refusal(tile)):
        raise IllegalSetup(fault.clause, Phrase("On {}: {}", Space(cell), fault.reason))
    return cell, tile


def _listed_tiles(value: Json, terms: Terms) -> dict[Cell, Tile]:
    """Parse a setup's JSON `tiles` into a dict by cell. Raise `BadInput` if a cell repeats."""
    tiles: dict[Cell, Tile] = {}
    for index, (cell, tile) in enumerate(each(value, remembering(_placed_tile, terms))):
        if cell in tiles:
            raise BadInput(f"there are two tiles on {terms.say_cell(cell)}", index)
        tiles[cell] = tile
    return tiles


def _flipped_tiles(steps: Sequence[Json], terms: Terms) -> Iterator[tuple[Cell, Tile]]:
    """Yield (cell, tile) for each logged flip that gives its tile, and skip malformed steps."""
    for value in steps:
        with suppress(BadInput):
            step = fields(value, STEP_FIELDS)
            if not is_blank(step.get("tile")) and not step.get("refused"):
                cell = get(get(step, "action", action_entries), "at", terms.cells.read)
                yield cell, read_step_tile(step["tile"], terms)


def read_setup(
    value: Json, steps: Sequence[Json], options: Options
) -> tuple[Game, Terms, dict[Cell, Tile]]:
    """Read a log's setup, and return the starting game, the log's terms and the listed tiles.

    The terms are the log's own names for players, cells and words. Tiles that the setup leaves out
    are filled in from the flips in `steps`.
    """
    entries = fields(value, _SETUP_FIELDS, spare=SETUP_NAMES)
    players, terms, rulings = read_seating(entries, options, RULINGS)
    first = optional(entries, "first", 0, terms.seat)
    two_colors = optional(entries, "two_colors", False, boolean)
    listed: dict[Cell, Tile] = optional(entries, "tiles", {}, _listed_tiles, options.terms)

    tiles = listed | {cell: UNKNOWN for cell in board_cells(RADIUS) if cell not in listed}
    setup = Setup(players, first, two_colors, rulings, tiles, RADIUS)
    forbid(refusals.seating_refusal(setup))
    filled = {cell: tile if tile.animals else _ANY_TILE for cell, tile in tiles.items()}
    forbid(refusals.board_refusal(evolve(setup, tiles=filled)))
    if box := options.components.get(Game._name):
        forbid(box_shortfall(list(listed.values()), box))

    if filled != tiles:
        for cell, tile in _flipped_tiles(steps, terms):
            if cell in tiles and not tiles[cell].animals and tile.animals:
                tiles[cell] = tile
    known = all(tile.animals for tile in tiles.values())
    return (Game if known else PartlyKnownGame)(*start(evolve(setup, tiles=tiles))), terms, listed
