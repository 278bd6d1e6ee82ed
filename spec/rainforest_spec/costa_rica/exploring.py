"""Exploring

The game is played in rounds, and each round has a leader. The leader picks a group and flips a tile
beside it. If nobody takes that tile, the leader flips another, and so a path grows through the
forest. The group itself stays where it is until the round is over.
"""

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.offers import fresh_offers, own_explorers
from rainforest_spec.costa_rica.state import Cell, Group, Round, State


@clause("costa-rica.explore.leader", Status.STATED, "Game Play")
def may_explore(state: State, player: int) -> bool:
    """The leader alone chooses the group and the tiles to flip.

    The leader's marker shows who that is. If a path is hard to follow, the leader may stand the
    marker on the tile that was flipped last.
    """
    return player == state.table.leader


@clause("costa-rica.explore.own-group", Status.STATED, "Game Play")
def groups_to_lead(state: State, leader: int) -> list[Group]:
    """The leader must pick a group in which they still have an explorer."""
    players = state.setup.players
    return [
        group for group in state.table.groups if own_explorers(leader, group.explorers, players)
    ]


@clause("costa-rica.explore.face-down", Status.DERIVED, "Game Play")
def face_down_beside(cell: Cell, face_down: frozenset[Cell]) -> list[Cell]:
    """Only a tile that lies face down can be flipped.

    A tile that is face up has been flipped already, and an empty space has nothing to flip. So a
    path never crosses itself or a gap.
    """
    return [neighbour for neighbour in neighbours(cell) if neighbour in face_down]


@clause("costa-rica.explore.first-tile", Status.STATED, "Game Play")
def first_tiles(state: State, group: Group) -> list[Cell]:
    """A round's first tile may be any that touches the chosen group.

    Derived: The rulebook makes no exception, so every direction will do, outward as well as inward,
    and other groups block nothing.
    """
    return face_down_beside(group.at, state.face_down)


@clause("costa-rica.explore.next-tile", Status.STATED, "Passing and Revealing More Tiles")
def next_tiles(state: State, current: Round) -> list[Cell]:
    """Each further tile may be any that touches the tile flipped just before it.

    Derived: Touching an earlier tile of the path, or the group, is not enough.
    """
    return face_down_beside(current.path[-1], state.face_down)


@clause("costa-rica.explore.same-group", Status.DERIVED, "Passing and Revealing More Tiles")
def routes(state: State, leader: int) -> list[tuple[Group, list[Cell]]]:
    """The leader picks a group once, with the round's first tile, and keeps to it.

    Every later tile continues the same path, so there is no moment at which to change.
    """
    if state.round:
        return [(state.round.group, next_tiles(state, state.round))]
    return [(group, first_tiles(state, group)) for group in groups_to_lead(state, leader)]


@clause("costa-rica.explore.must-flip", Status.STATED, "Passing and Revealing More Tiles")
def open_offer(state: State) -> Round | None:
    """At the start of a round, and whenever everybody has passed, the leader has to flip a tile.

    Derived: The rulebook gives the leader no other choice at those moments. So the leader cannot
    sit a round out, and cannot go back to take what they have just turned down.
    """
    return state.round if state.round and state.round.waiting else None


@clause("costa-rica.explore.flip", Status.STATED, "Game Play")
def flip(state: State, group: Group, cell: Cell, leader: int) -> tuple[frozenset[Cell], Round]:
    """The chosen tile is turned face up where it lies, and joins the tiles of this round."""
    path, tiles = (state.round.path, state.round.tiles) if state.round else ((), ())
    waiting = fresh_offers(state, group, leader)
    current = Round(group, (*path, cell), (*tiles, state.setup.tiles[cell]), waiting)
    return state.face_down - {cell}, current
