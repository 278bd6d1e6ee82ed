"""The ways in which other engines name the cells of a hex board."""

from collections.abc import Callable, Mapping
from itertools import chain

from attrs import frozen

from rainforest._core.errors import BadInput
from rainforest._core.values import Json, each, integer, shown

Cell = tuple[int, int]

_MOST_PLAIN = 100
_SMALL_NUMBERS = frozenset(range(-50, 50))

# From [column, row] to axial. The name says which rows or columns are pushed half a cell on.
LAYOUTS: dict[str, Callable[[int, int], Cell]] = {
    "axial": lambda q, r: (q, r),
    "cube": lambda q, r: (q, r),
    "odd-r": lambda column, row: (column - row // 2, row),
    "even-r": lambda column, row: (column - (row + 1) // 2, row),
    "odd-q": lambda column, row: (column, row - column // 2),
    "even-q": lambda column, row: (column, row - (column + 1) // 2),
}


def distance(one: Cell, other: Cell = (0, 0)) -> int:
    """How many steps apart two cells are, or how far one is from the middle of the board."""
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def read_pair(value: Json, layout: str = "axial") -> Cell:
    """The first two numbers of a cell, after checking that it has its layout's shape."""
    if layout != "cube" and type(value) is list and len(value) == 2:
        first, second = value
        if type(first) is int and type(second) is int and abs(first) + abs(second) < 100:
            return first, second  # The usual case: a state has 61 cells, so it pays to be quick.
    if isinstance(value, int | str) and not isinstance(value, bool):
        raise BadInput(
            f"a cell is two numbers, not {shown(value)}; if a log has ids of its own for cells, "
            "map them with --terms FILE"
        )
    numbers = each(value, integer)
    if layout == "cube":
        if sum(numbers) != 0 or len(numbers) != 3:
            raise BadInput(f"a cube cell is three numbers that add up to 0, not {shown(value)}")
    elif len(numbers) != 2:
        hint = "; for cube coordinates, say so with --coordinates cube" if len(numbers) == 3 else ""
        raise BadInput(f"a cell is two numbers, not {shown(value)}{hint}")
    return numbers[0], numbers[1]


def _is_plain_pairs(value: Json) -> bool:
    """Whether this is a short list of pairs of small whole numbers, found with no loop of ours."""
    if type(value) is not list or len(value) > _MOST_PLAIN or set(map(type, value)) != {list}:
        return False
    numbers = list(chain.from_iterable(value))
    is_whole = set(map(len, value)) == {2} and set(map(type, numbers)) == {int}
    return is_whole and _SMALL_NUMBERS.issuperset(numbers)


@frozen
class Grid:
    """Cells as numbers in one of the `LAYOUTS`, in which the middle of the board is `center`."""

    layout: str = "axial"
    center: Cell = (0, 0)

    def read(self, value: Json) -> Cell:
        """Our cell for theirs."""
        to_axial = LAYOUTS[self.layout]
        (q, r), (q0, r0) = to_axial(*read_pair(value, self.layout)), to_axial(*self.center)
        return q - q0, r - r0

    def read_all(self, value: Json) -> tuple[Cell, ...]:
        """Our cells for a list of theirs."""
        if self.layout == "axial" and self.center == (0, 0) and _is_plain_pairs(value):
            return tuple(map(tuple, value))
        return each(value, self.read)

    def show(self, cell: Cell) -> str:
        """Their cell for ours."""
        return str(self._numbers(cell))

    def label(self, cell: Cell) -> str:
        """The same, short enough to stand on a tile."""
        return ",".join(map(str, self._numbers(cell)))

    def _numbers(self, cell: Cell) -> list[int]:
        to_axial = LAYOUTS[self.layout]
        q0, r0 = to_axial(*self.center)
        q, r = cell[0] + q0, cell[1] + r0
        # A layout shifts one number by an amount that depends only on the other.
        shifted_q, shifted_r = to_axial(q, r)
        pair = [2 * q - shifted_q, 2 * r - shifted_r]
        return [*pair, -sum(pair)] if self.layout == "cube" else pair


@frozen
class CellIds:
    """Cells by an engine's own ids, which are strings or whole numbers."""

    cells: Mapping[str, Cell]

    def read(self, value: Json) -> Cell:
        """Our cell for their id."""
        name = value if isinstance(value, str) else None
        if isinstance(value, int | float):
            name = str(integer(value))
        if name is None or name not in self.cells:
            raise BadInput(f"the map of cells has no id {shown(value)}")
        return self.cells[name]

    def read_all(self, value: Json) -> tuple[Cell, ...]:
        """Our cells for a list of their ids."""
        return each(value, self.read)

    def show(self, cell: Cell) -> str:
        """Their id for our cell, or the cell itself where they have none."""
        return f"cell {name}" if (name := self.label(cell)) else f"axial {list(cell)}"

    def label(self, cell: Cell) -> str:
        """Their id alone, or nothing."""
        return next((name for name, ours in self.cells.items() if ours == cell), "")
