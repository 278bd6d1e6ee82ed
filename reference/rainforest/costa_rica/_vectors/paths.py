"""Finding a Costa Rica path on which nothing happens, for the rounds that are not the point."""

from collections.abc import Iterator, Sequence

from rainforest._core.draft import VectorError
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.setup import starting_space
from rainforest_spec.costa_rica.state import Cell, Group, State


def _paths(start: Cell, free: frozenset[Cell], length: int, home: Cell) -> Iterator[list[Cell]]:
    """Every path of this length, those that keep nearest to `home` first."""
    if not length:
        yield []
        return

    def distance(cell: Cell) -> int:
        q, r = cell[0] - home[0], cell[1] - home[1]
        return q * q + q * r + r * r

    for cell in sorted(face_down_beside(start, free), key=distance):
        for rest in _paths(cell, free - {cell}, length - 1, home):
            yield [cell, *rest]


def quiet_path(
    state: State, groups: Sequence[Group], length: int, color: int
) -> tuple[Group, list[Cell]]:
    """One of these groups and a path for it, such that no group is cut off when `color` takes."""
    for group in groups:
        home = starting_space(group.number, state.setup.radius)
        others = [other.at for other in state.table.groups if other != group]
        for path in _paths(group.at, state.face_down, length, home):
            left = state.face_down.difference(path)
            spaces = others if group.explorers == (color,) else [*others, path[-1]]
            if all(face_down_beside(space, left) for space in spaces):
                return group, path
    raise VectorError(f"colour {color} has no path of {length} that cuts nobody off")
