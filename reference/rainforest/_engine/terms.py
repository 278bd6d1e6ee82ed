"""A log's own terms: its players' names, its coordinates and its words."""

import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain

from attrs import Factory, evolve, frozen

from rainforest._io.errors import BadInput, unknown_word
from rainforest._io.safe_output import plain
from rainforest._io.values import Json, each, folded, integer, shown, suggestion, text, word
from rainforest_spec.wording import Formatter, Located, Seat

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


def read_players(value: Json) -> tuple[int, tuple[str, ...]]:
    """A setup's `players`: how many there are, and their names if it gives them."""
    if not isinstance(value, list):
        return integer(value), ()
    names = each(value, text)
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise BadInput(f"two players are called {shown(name)}, so that name has two meanings")
        seen.add(name)
    return len(names), names


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


@frozen
class Terms(Formatter):
    """`words` go from theirs, folded, to ours; an explorer's colour is a number.

    `ignored` are the folded names of the log's own fields.
    """

    names: tuple[str, ...] = ()
    cells: Grid | CellIds = Factory(Grid)
    words: Mapping[str, str | int] = Factory(dict)
    ignored: frozenset[str] = frozenset()

    def seat(self, value: Json) -> int:
        """A seat, given by its number or by its player's name."""
        if not (self.names and isinstance(value, str)):
            return integer(value)
        if value in self.names:
            return self.names.index(value)
        seats = [seat for seat, name in enumerate(self.names) if _tidy(name) == _tidy(value)]
        if len(seats) != 1:
            raise BadInput(f"no player is called {shown(value)}; {suggestion(value, self.names)}")
        return seats[0]

    def ours(self, value: Json) -> str:
        """Our word for one of theirs. Any other word stays as it is."""
        mapped = self.words.get(folded(text(value))) if self.words else None
        return mapped if isinstance(mapped, str) else text(value)

    def word(self, value: Json, choices: Collection[str], what: str) -> str:
        """One of the choices, in our words or theirs."""
        name = self.ours(value)
        try:
            return word(name, choices, what)
        except BadInput as error:
            raise unknown_word(error.cause) from None

    def color(self, value: Json) -> int:
        """An explorer's colour, by its number or by their word for it."""
        if not isinstance(value, str):
            return integer(value)
        mapped = self.words.get(folded(value))
        if not isinstance(mapped, int):
            raise BadInput(
                f"expected a colour's number, found {shown(value)}; "
                "give your word for a colour with --word NAME=NUMBER"
            )
        return mapped

    def say_seat(self, seat: Seat) -> str:
        if seat.number in range(len(self.names)):
            return plain(self.names[seat.number])
        return super().say_seat(seat)

    def say_color(self, number: int) -> str:
        return self._theirs(number) or super().say_color(number)

    def say_cell(self, cell: Cell) -> str:
        return plain(self.cells.show(cell))

    def say_word(self, word: str) -> str:
        return self._theirs(word.lower()) or plain(word)

    def _theirs(self, ours: str | int) -> str:
        return next((plain(name) for name, meaning in self.words.items() if meaning == ours), "")


@frozen
class PlayersFormatter(Terms):
    """The words of people at a table, who go by `names` and call the explorers' `colors` by name.

    They point at a tile, unless the picture shows `coordinates`.
    """

    colors: tuple[str, ...] = ()
    coordinates: bool = False

    def named(self, names: Sequence[str]) -> "PlayersFormatter":
        """The same formatter, with the names that people gave. A blank one keeps its seat's own."""
        pairs = zip(names, self.names[: len(names)], strict=True)
        return evolve(self, names=tuple(name or usual for name, usual in pairs))

    def say_color(self, number: int) -> str:
        if number in range(len(self.colors)):
            return self.colors[number]
        return super().say_color(number)

    def say_located(self, located: Located) -> str:
        return self.say(located.named if self.coordinates else located.pointed)
