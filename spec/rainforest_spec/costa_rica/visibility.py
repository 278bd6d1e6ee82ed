"""Who sees what

Nobody has a secret in Costa Rica. What is hidden is hidden from all, so every player has the same
view of the table.
"""

from attrs import frozen

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica import sources
from rainforest_spec.costa_rica.ending import final_winners
from rainforest_spec.costa_rica.scoring import herds, scores
from rainforest_spec.costa_rica.state import Cell, Group, Pile, State, Tile


@frozen
class View:
    """What a player can see of a game of Costa Rica."""

    player: int | None
    players: int
    leader: int | None
    face_down: tuple[tuple[Cell, str], ...]
    revealed: tuple[tuple[Cell, Tile], ...]
    exploring: int | None
    waiting: tuple[int, ...]
    forced: bool
    groups: tuple[Group, ...]
    piles: tuple[Pile, ...]
    discarded: Pile
    scores: tuple[int, ...]
    winners: tuple[int, ...]


@clause("costa-rica.view.terrain", Status.SOURCED, "Setup", sources=(sources.TERRAIN_SHOWS,))
def tile_back(tile: Tile) -> str:
    """Everybody can see the terrain of a face-down tile."""
    return tile.terrain


@clause("costa-rica.view.face-down", Status.STATED, "Setup")
def backs(state: State) -> tuple[tuple[Cell, str], ...]:
    """Nobody sees the animals or the threat on a tile before it is flipped.

    Derived: The 11 spare tiles are never flipped, so they are never seen.
    """
    return tuple((cell, tile_back(state.setup.tiles[cell])) for cell in sorted(state.face_down))


@clause("costa-rica.view.public", Status.STATED, "Claiming Tiles")
def view(state: State, player: int | None) -> View:
    """A flipped tile lies face up for all to see, on the board or in a player's pile.

    Derived: The groups and the leader's marker stand on the table, so everybody sees them too.

    Ruling: Discarded tiles stay in sight. The rulebook does not say where they go, and everybody
    has already seen them.
    """
    table, current = state.table, state.round
    return View(
        player=player,
        players=state.setup.players,
        leader=table.leader,
        face_down=backs(state),
        revealed=tuple(zip(current.path, current.tiles, strict=True)) if current else (),
        exploring=current.group.number if current else None,
        waiting=current.waiting if current else (),
        forced=current.forced if current else False,
        groups=table.groups,
        piles=table.piles,
        discarded=table.discarded,
        scores=scores(state.setup, herds(table.piles)),
        winners=final_winners(state),
    )
