"""Starting a game of Costa Rica."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import SupportsIndex

from rainforest._core.arguments import listed, require, seeded, whole
from rainforest._core.errors import forbid
from rainforest._core.game import Origin
from rainforest._core.rulings import chosen_readings, in_force, rulings_of
from rainforest.costa_rica._engine.components import stand_in
from rainforest.costa_rica._engine.game import Game
from rainforest_spec.costa_rica import refusals, setup
from rainforest_spec.costa_rica.board import RADIUS
from rainforest_spec.costa_rica.state import Cell, Setup, Tile
from rainforest_spec.validators import is_pair_of_numbers, plain_numbers

RULINGS = rulings_of("costa-rica")
_DEFAULTS = in_force({}, RULINGS)


def _typed(tile: Tile) -> Tile:
    require("a tile", tile, Tile)
    require("a tile's animals", tile.animals, tuple)
    require("a tile's threat", tile.threat, bool)
    return tile


def _dealt(deal: Mapping[Cell, Tile]) -> dict[Cell, Tile]:
    if not isinstance(deal, Mapping):
        raise TypeError(
            f"deal must be a mapping from cells (q, r) to tiles, not {type(deal).__name__}; "
            "a list of tiles to shuffle goes in components"
        )
    tiles = {plain_numbers(cell): _typed(tile) for cell, tile in deal.items()}
    for cell in tiles:
        if not is_pair_of_numbers(cell):
            raise TypeError(f"a cell of the deal must be a tuple of two ints, not {cell!r}")
    return tiles


def checked_box(components: Sequence[Tile]) -> tuple[Tile, ...]:
    """A program's list of tiles, once it is known to be a whole box."""
    box = tuple(map(_typed, listed("components", components, "tiles")))
    _check_box(box)
    return box


@lru_cache(maxsize=8)
def _check_box(tiles: tuple[Tile, ...]) -> None:
    forbid(refusals.box_refusal(tiles))


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deal: Mapping[Cell, Tile] | None = None,
    components: Sequence[Tile] | None = None,
    rulings: Mapping[str, str] | None = None,
    first: SupportsIndex = 0,
    two_colors: bool = False,
) -> Game:
    """Set up a game of Costa Rica.

    Args:
        players: How many play, from 2 to 5.
        seed: Makes the shuffle repeatable.
        deal: The tile on each of the 61 cells, instead of a shuffle.
        components: The 72 tiles to shuffle. Without them you get our stand-in tiles, which are
            not the publisher's.
        rulings: Readings other than the defaults, such as `{"dead_end": "discard"}`.
        first: The seat of the first leader.
        two_colors: Whether two players have two colours each.

    Raises:
        IllegalSetup: If the rules forbid such a game.
        BadInput: If a ruling or a reading is unknown.
    """
    players = whole("players", players)
    first = whole("first", first)
    require("two_colors", two_colors, bool)
    readings = chosen_readings(rulings, RULINGS) if rulings else _DEFAULTS
    box = None
    if deal is None:
        box = stand_in() if components is None else checked_box(components)
        shuffled = list(box)
        seeded(seed).shuffle(shuffled)
        tiles = setup.deal(shuffled, RADIUS)
    elif seed is None and components is None:
        tiles = _dealt(deal)
    else:
        raise TypeError("a deal is not shuffled, so it goes with neither seed nor components")
    chosen = Setup(players, first, two_colors, readings, tiles, RADIUS)
    forbid(refusals.seating_refusal(chosen))
    if deal is not None:
        forbid(refusals.board_refusal(chosen))
    return Game._starting_at(Origin(*setup.start(chosen), box))
