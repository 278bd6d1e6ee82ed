"""A log's own terms: its players' names, its coordinates and its words."""

import unicodedata
from collections.abc import Callable, Collection, Mapping
from itertools import chain

from attrs import Factory, frozen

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
    """Return the number of steps between two cells, or from one cell to the board's middle."""
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def read_pair(value: Json, layout: str = "axial") -> Cell:
    """Parse a hex cell's JSON coordinates, and return the first two numbers, unconverted.

    The "cube" layout needs three numbers that sum to 0, and others need two. Raise `BadInput` for
    anything else.
    """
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
    """Return True if a JSON value is a short list of pairs of small integers."""
    if type(value) is not list or len(value) > _MOST_PLAIN or set(map(type, value)) != {list}:
        return False
    numbers = list(chain.from_iterable(value))
    is_whole = set(map(len, value)) == {2} and set(map(type, numbers)) == {int}
    return is_whole and _SMALL_NUMBERS.issuperset(numbers)


@frozen
class Grid:
    """A log's coordinates: one of the `LAYOUTS`, with the middle of the board at `center`."""

    layout: str = "axial"
    center: Cell = (0, 0)

    def read(self, value: Json) -> Cell:
        """Read a cell in the log's coordinates, and return it in our axial coordinates."""
        to_axial = LAYOUTS[self.layout]
        (q, r), (q0, r0) = to_axial(*read_pair(value, self.layout)), to_axial(*self.center)
        return q - q0, r - r0

    def read_all(self, value: Json) -> tuple[Cell, ...]:
        """Read a list of cells in the log's coordinates, and return them in ours."""
        if self.layout == "axial" and self.center == (0, 0) and _is_plain_pairs(value):
            return tuple(map(tuple, value))
        return each(value, self.read)

    def show(self, cell: Cell) -> str:
        """Format a cell, given in our axial coordinates, in the log's coordinates: "[3, 4]"."""
        return str(self._numbers(cell))

    def label(self, cell: Cell) -> str:
        """Format a cell in the log's coordinates as a short label for a picture: "3,4"."""
        return ",".join(map(str, self._numbers(cell)))

    def _numbers(self, cell: Cell) -> list[int]:
        """Convert a cell from our axial coordinates to the log's (three numbers for cube)."""
        to_axial = LAYOUTS[self.layout]
        q0, r0 = to_axial(*self.center)
        q, r = cell[0] + q0, cell[1] + r0
        # A layout shifts one number by an amount that depends only on the other.
        shifted_q, shifted_r = to_axial(q, r)
        pair = [2 * q - shifted_q, 2 * r - shifted_r]
        return [*pair, -sum(pair)] if self.layout == "cube" else pair


@frozen
class CellIds:
    """A log's coordinates when it names each cell by an id, which is a string or an integer."""

    cells: Mapping[str, Cell]

    def read(self, value: Json) -> Cell:
        """Read a cell's id, and return the cell in our axial coordinates."""
        name = value if isinstance(value, str) else None
        if isinstance(value, int | float):
            name = str(integer(value))
        if name is None or name not in self.cells:
            raise BadInput(f"the map of cells has no id {shown(value)}")
        return self.cells[name]

    def read_all(self, value: Json) -> tuple[Cell, ...]:
        """Read a list of ids, and return the cells in our axial coordinates."""
        return each(value, self.read)

    def show(self, cell: Cell) -> str:
        """Return the log's id for one of our cells, or our coordinates if the cell has no id."""
        return f"cell {name}" if (name := self.label(cell)) else f"axial {list(cell)}"

    def label(self, cell: Cell) -> str:
        """Return the log's bare id for one of our cells, or "" if the cell has no id."""
        return next((name for name, ours in self.cells.items() if ours == cell), "")


def read_players(value: Json) -> tuple[int, tuple[str, ...]]:
    """Parse a count or a list of player names, and return (count, names or an empty tuple)."""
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
    """Return a player's name with its Unicode form and its spaces normalised."""
    return " ".join(unicodedata.normalize("NFC", name).split())


@frozen
class Terms(Formatter):
    """These terms translate between a log's names, cells and words and ours, in both directions.

    Attributes:
        names: The players' names, by seat.
        cells: The log's coordinates.
        words: Our word for each of the log's words, which are lower-cased. An explorer's colour
            maps to a number.
        ignored: The lower-cased names of the log's own fields, which readers skip.
    """

    names: tuple[str, ...] = ()
    cells: Grid | CellIds = Factory(Grid)
    words: Mapping[str, str | int] = Factory(dict)
    ignored: frozenset[str] = frozenset()

    def seat(self, value: Json) -> int:
        """Read a seat, which the log gives by its number or by its player's name."""
        if not (self.names and isinstance(value, str)):
            return integer(value)
        if value in self.names:
            return self.names.index(value)
        seats = [seat for seat, name in enumerate(self.names) if _tidy(name) == _tidy(value)]
        if len(seats) != 1:
            raise BadInput(f"no player is called {shown(value)}; {suggestion(value, self.names)}")
        return seats[0]

    def ours(self, value: Json) -> str:
        """Return our word for a word of the log, or the same word if it has no translation."""
        mapped = self.words.get(folded(text(value))) if self.words else None
        return mapped if isinstance(mapped, str) else text(value)

    def word(self, value: Json, choices: Collection[str], what: str) -> str:
        """Translate a word of the log into ours, and return the one of `choices` that it names.

        Raise `BadInput` if it names none. `what` is the noun for that error.
        """
        name = self.ours(value)
        try:
            return word(name, choices, what)
        except BadInput as error:
            raise unknown_word(error.cause) from None

    def color(self, value: Json) -> int:
        """Return the number of an explorer's colour, which a log gives as a number or a word.

        Raise `BadInput` for a word that the user has not mapped to a number.
        """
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
        """Return the log's word for one of our words or colours, or "" if it has none."""
        return next((plain(name) for name, meaning in self.words.items() if meaning == ours), "")


@frozen
class PlayersFormatter(Terms):
    """This formatter words sentences for players, with their names and their explorers' colours.

    A sentence says "a tile" and names no cell, unless the picture shows `coordinates`.
    """

    coordinates: bool = False

    def say_located(self, located: Located) -> str:
        return self.say(located.named if self.coordinates else located.pointed)
