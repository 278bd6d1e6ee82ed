"""The values that the Costa Rica clauses work on. No rule is decided here."""

from collections.abc import Mapping

from attrs import field, frozen

from rainforest_spec.clause import Event, ReadingsInForce
from rainforest_spec.validators import pair_of_numbers, plain_number, plain_numbers, whole_number
from rainforest_spec.wording import Color, Phrase, Seat, Word, Worded, joined, space

Cell = tuple[int, int]
"""A space of the board, in the axial coordinates `(q, r)`."""
Counts = Mapping[str, int]


@frozen(cache_hash=True)
class Tile(Worded):
    """A rainforest tile: its terrain, its one or two animals, and whether it shows a threat.

    A pair keeps the order in which it was given, but that order does not make it another tile.
    """

    terrain: str
    animals: tuple[str, ...] = field(eq=lambda animals: tuple(sorted(animals)))
    threat: bool = False

    def __phrase__(self) -> Phrase:
        animals = joined("+", map(Word, self.animals))
        return Phrase("{} (threat)", animals) if self.threat else animals


Pile = tuple[Tile, ...]


@frozen(cache_hash=True)
class Setup:
    """All that is fixed before the first action. Only exhaustive checks change `radius`."""

    players: int
    first: int
    two_colors: bool
    rulings: ReadingsInForce
    tiles: Mapping[Cell, Tile] = field(eq=lambda tiles: frozenset(tiles.items()))
    radius: int


@frozen
class Group:
    """An expedition: its number, its space, and the colours of its explorers."""

    number: int
    at: Cell
    explorers: tuple[int, ...]


@frozen
class Table:
    """What changes only when a round ends. `piles` go by colour; `leader` is None once over."""

    groups: tuple[Group, ...]
    piles: tuple[Pile, ...]
    discarded: Pile
    leader: int | None


@frozen
class Round:
    """A round under way: the cells flipped, their tiles, and the players yet to decide.

    `forced` marks the wait for a player who must take, and has two colours to choose from.
    """

    group: Group
    path: tuple[Cell, ...]
    tiles: Pile
    waiting: tuple[int, ...]
    forced: bool = False


@frozen
class State:
    """A position. `round` is None between rounds."""

    setup: Setup
    face_down: frozenset[Cell]
    table: Table
    round: Round | None


@frozen
class Reveal(Worded):
    """The leader flips the tile on the cell `at`, exploring with `group`."""

    player: int = field(converter=plain_number, validator=whole_number)
    group: int = field(converter=plain_number, validator=whole_number)
    at: Cell = field(converter=plain_numbers, validator=pair_of_numbers)

    def __phrase__(self) -> Phrase:
        at = space(self.at, "a tile")
        return Phrase("{} flips {} with group {}", Seat(self.player), at, self.group)


@frozen
class Pass(Worded):
    """A player turns down the tiles on offer."""

    player: int = field(converter=plain_number, validator=whole_number)

    def __phrase__(self) -> Phrase:
        return Phrase("{} passes", Seat(self.player))


@frozen
class Take(Worded):
    """A player takes the tiles on offer, and their explorer of that `color` leaves the group."""

    player: int = field(converter=plain_number, validator=whole_number)
    color: int = field(converter=plain_number, validator=whole_number)

    def __phrase__(self) -> Phrase:
        return Phrase("{} takes with {}", Seat(self.player), Color(self.color))


Action = Reveal | Pass | Take
"""Any action of Costa Rica."""
Outcome = tuple[State, tuple[Event, ...]]
