"""A log's own terms: its players' names, its coordinates and its words, both in and out."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence

from attrs import Factory, evolve, frozen

from rainforest._core.coordinates import Cell, CellIds, Grid
from rainforest._core.errors import BadInput, unknown_word
from rainforest._core.safe_output import plain
from rainforest._core.values import Json, each, folded, integer, shown, suggestion, text, word
from rainforest_spec.wording import Located, Seat, Voice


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
class Terms(Voice):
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
class PlayersVoice(Terms):
    """The words of people at a table, who go by `names` and call the explorers' `colors` by name.

    They point at a tile, unless the picture shows `coordinates`.
    """

    colors: tuple[str, ...] = ()
    coordinates: bool = False

    def named(self, names: Sequence[str]) -> "PlayersVoice":
        """The same voice, with the names that people gave. A blank one keeps its seat's own."""
        pairs = zip(names, self.names[: len(names)], strict=True)
        return evolve(self, names=tuple(name or usual for name, usual in pairs))

    def say_color(self, number: int) -> str:
        if number in range(len(self.colors)):
            return self.colors[number]
        return super().say_color(number)

    def say_located(self, located: Located) -> str:
        return self.say(located.named if self.coordinates else located.pointed)
