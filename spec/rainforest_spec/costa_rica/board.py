"""The board

The tiles are laid edge to edge, and leave gaps as they are taken.
"""

from functools import cache

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica.state import Cell

RADIUS = 4
DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


@cache
def _cell(q: int, r: int) -> Cell:
    """Return the one tuple for a cell, since a set finds that object sooner than an equal one."""
    return (q, r)


@cache
@clause("costa-rica.board.hexagon", Status.STATED, "Setup")
def board_cells(radius: int) -> tuple[Cell, ...]:
    """The board is a hexagon with five tiles along each side.

    Derived: That makes 61 tiles, a centre tile with four rings around it.
    """
    span = range(-radius, radius + 1)
    return tuple(_cell(q, r) for r in span for q in span if abs(q + r) <= radius)


@cache
@clause("costa-rica.board.adjacent", Status.DERIVED, "Game Play")
def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """Two spaces are next to each other when they share an edge.

    The tiles have six sides, so a space has six neighbours. At the rim some of them hold no tile,
    and nothing wraps round to the far side.
    """
    q, r = cell
    return tuple(_cell(q + step_q, r + step_r) for step_q, step_r in DIRECTIONS)
