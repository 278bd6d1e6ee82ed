"""The box that a game was dealt from, and what of it nobody has seen."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rainforest._core.errors import IllegalSetup
from rainforest.costa_rica._engine.components import stand_in
from rainforest.costa_rica._engine.dealing import checked_box
from rainforest.costa_rica._engine.formats import UNKNOWN
from rainforest.costa_rica._engine.game import Game
from rainforest_spec.clause import Refusal
from rainforest_spec.costa_rica.state import Cell, Pile, Tile
from rainforest_spec.wording import Phrase, Word


def box_shortfall(tiles: Sequence[Tile], box: Sequence[Tile]) -> Refusal | None:
    """Why these tiles, some known only by their terrain, cannot all come from the box."""
    faces = Counter(tile for tile in tiles if tile.animals), Counter(box)
    backs = (
        Counter(Word(tile.terrain) for tile in tiles if tile != UNKNOWN),
        Counter(Word(tile.terrain) for tile in box),
    )
    counts: list[tuple[Counter[Any], Counter[Any]]] = [faces, backs]
    for dealt, held in counts:
        for kind in dealt - held:
            template = "The deal has {} of the tile {}; the list has {}."
            return Refusal("costa-rica.setup.deal", Phrase(template, dealt[kind], kind, held[kind]))
    return None


def box_of(game: Game, components: Sequence[Tile] | None) -> Pile:
    """The given tiles, or those that the game remembers, or the stand-in if the deal fits it."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a game of Costa Rica, not {game!r}")
    if components is not None:
        return checked_box(components)
    remembered: Pile | None = game._origin.box
    if remembered:
        return remembered
    # Which tile is at fault goes unsaid, since it may lie face down.
    if box_shortfall(list(game._state.setup.tiles.values()), stand_in()):
        raise IllegalSetup(
            "costa-rica.setup.deal",
            "This game's box is not known, and its deal cannot come from the stand-in tiles. "
            "Give the game's own tiles as components.",
        )
    return stand_in()


def none_left(cell: Cell, what: object) -> IllegalSetup:
    """The error for a box that lacks what lies, or lay, on a cell."""
    reason = f"These components have no {what} tile left for {list(cell)}."
    return IllegalSetup("costa-rica.setup.deal", reason)


def unseen_in(box: Pile, game: Game) -> list[Tile]:
    """The box without the fronts that have come to light, in its own order."""
    state, unseen = game._state, list(box)
    for cell, tile in state.setup.tiles.items():
        if tile.animals and cell not in state.face_down:
            if tile not in unseen:
                raise none_left(cell, tile)
            unseen.remove(tile)
    return unseen


def unseen_tiles(game: Game, *, components: Sequence[Tile] | None = None) -> tuple[Tile, ...]:
    """The tiles of the box that nobody has seen: those face down, and the 11 spares.

    A face-down tile is equally likely to be any of them that has its terrain. The order is the
    box's, so it tells nothing. If a position gave only counts of animals, the tiles behind those
    counts are among the unseen: list its `piles` and `discards` for exact odds.

    Args:
        game: The game as it stands.
        components: The 72 tiles of the box, if the game does not know them.

    Raises:
        IllegalSetup: If the game cannot have come from the box.
    """
    return tuple(unseen_in(box_of(game, components), game))
