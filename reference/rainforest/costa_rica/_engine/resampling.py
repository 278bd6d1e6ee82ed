"""Dealing the unseen tiles of a game afresh, for players that search."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import SupportsIndex

from attrs import evolve

from rainforest._core.arguments import seeded
from rainforest.costa_rica._engine.box import box_of, none_left, unseen_in
from rainforest.costa_rica._engine.formats import UNKNOWN
from rainforest.costa_rica._engine.game import Game
from rainforest.costa_rica._engine.gone_tiles import draw_gone
from rainforest_spec.costa_rica.board import board_cells
from rainforest_spec.costa_rica.positions import emptied_cells
from rainforest_spec.costa_rica.state import Cell, Tile


def _dealt(backs: Mapping[Cell, str], pool: list[Tile], rng: Random) -> dict[Cell, Tile]:
    """A tile of the right terrain for each cell, taken from the pool."""
    rng.shuffle(pool)
    tiles = {}
    for cell, terrain in backs.items():
        if terrain != UNKNOWN.terrain:
            found = next((at for at, tile in enumerate(pool) if tile.terrain == terrain), None)
            if found is None:
                raise none_left(cell, terrain)
            tiles[cell] = pool.pop(found)
    # A log may not even give a tile's terrain. Such cells draw from what the others have left.
    blank = [cell for cell in backs if cell not in tiles]
    return tiles | dict(zip(blank, rng.sample(pool, len(blank)), strict=True))


def resample(
    game: Game,
    player: SupportsIndex | None,
    *,
    seed: SupportsIndex | None = None,
    components: Sequence[Tile] | None = None,
) -> Game:
    """A game that this player cannot tell from the given one, with the unseen tiles dealt afresh.

    Flipped tiles and the terrains of the others stay. The face-down tiles come from the rest of the
    box, the 11 spares included, and every deal that fits is as likely as the next. The result has
    the same history, and depends on nothing that is hidden.

    Args:
        game: The game as it stands.
        player: Whose knowledge to keep. In Costa Rica all players know the same.
        seed: Makes the deal repeatable.
        components: The 72 tiles of the box. A shuffled game remembers its own. One from a `deal` or
            a record does not, and gets the stand-in if its deal fits that.

    Raises:
        IllegalSetup: If the game cannot have come from the box.
    """
    box, rng = box_of(game, components), seeded(seed)
    backs, unseen = dict(game.view(player).face_down), unseen_in(box, game)
    start, tiles = game._origin.state, dict(game._state.setup.tiles)
    if lost := {at: tiles[at].terrain for at in emptied_cells(start) if not tiles[at].animals}:
        gone = draw_gone(start, tuple(unseen), tuple(backs.values()), rng)
        for tile in gone:
            unseen.remove(tile)
        tiles |= _dealt(lost, gone, rng)
    tiles |= _dealt(backs, unseen, rng)

    setup = evolve(start.setup, tiles={at: tiles[at] for at in board_cells(start.setup.radius)})
    origin = evolve(game._origin, state=evolve(start, setup=setup), box=box)
    return Game(evolve(game._state, setup=setup), game.events, origin, game._trail)
