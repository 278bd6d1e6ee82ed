"""Dealing the unseen tiles of a game afresh, for players that search."""

from collections.abc import Sequence
from random import Random

from attrs import evolve

from rainforest._core.errors import IllegalSetup
from rainforest.costa_rica._engine.components import stand_in
from rainforest.costa_rica._engine.dealing import new_game
from rainforest.costa_rica._engine.formats import UNKNOWN
from rainforest.costa_rica._engine.game import Game
from rainforest_spec.costa_rica.board import board_cells
from rainforest_spec.costa_rica.state import Cell, Tile


def _not_in_box(cell: Cell, what: str, is_stand_in: bool) -> IllegalSetup:
    box = "The stand-in tiles have" if is_stand_in else "These components have"
    return IllegalSetup(
        "costa-rica.setup.deal",
        f"{box} no {what} left for {list(cell)}. Give the game's own tiles as components.",
    )


def resample(
    game: Game,
    player: int,
    *,
    seed: int | None = None,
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
        components: The 72 tiles that the game was dealt from, if not our stand-in tiles.

    Raises:
        IllegalSetup: If what has been seen cannot have come from those tiles.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a game of Costa Rica, not {game!r}")
    backs = dict(game.view(player).face_down)
    if components is not None:
        components = tuple(components)
        new_game(game.players, components=components)  # refuses what is not a box
    box = list(stand_in() if components is None else components)
    setup = game._state.setup
    cells = board_cells(setup.radius)
    tiles = {cell: setup.tiles[cell] for cell in cells if cell not in backs}

    faces = list(box)
    for cell, tile in tiles.items():
        if tile not in faces:
            raise _not_in_box(cell, f"{tile} tile", components is None)
        index = faces.index(tile)
        del faces[index], box[index]

    rng = Random(seed)
    rng.shuffle(box)
    for cell, terrain in backs.items():
        if terrain != UNKNOWN.terrain:
            found = next((at for at, tile in enumerate(box) if tile.terrain == terrain), None)
            if found is None:
                raise _not_in_box(cell, f"{terrain} tile", components is None)
            tiles[cell] = box.pop(found)
    # A log may not even give a tile's terrain. Such cells draw from what the others have left.
    blank = [cell for cell in backs if cell not in tiles]
    tiles.update(zip(blank, rng.sample(box, len(blank)), strict=True))

    setup = evolve(setup, tiles={cell: tiles[cell] for cell in cells})
    origin = evolve(game._origin, state=evolve(game._origin.state, setup=setup))
    return Game(evolve(game._state, setup=setup), game.events, origin, game._trail)
