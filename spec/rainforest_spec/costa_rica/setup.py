"""Setting up

Lay out the board, put six groups of explorers around it, and choose who leads first. In our
pictures the players are Red, Blue, Yellow, White and Purple, clockwise round the table.
"""

from collections.abc import Sequence
from functools import cache

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica import sources
from rainforest_spec.costa_rica.board import DIRECTIONS, board_cells
from rainforest_spec.costa_rica.events import GameStarted
from rainforest_spec.costa_rica.state import Cell, Group, Outcome, Setup, State, Table, Tile
from rainforest_spec.costa_rica.two_colors import colors_each


@clause("costa-rica.setup.players", Status.DERIVED, "Components")
def player_counts() -> range:
    """Two to five people play.

    The explorers come in five colours, one for each player, and the smallest game that the rulebook
    speaks of has two. A game for two needs no change to the board or the rules.
    """
    return range(2, 6)


@clause("costa-rica.setup.deal", Status.STATED, "Setup")
def deal(shuffled: Sequence[Tile], radius: int) -> dict[Cell, Tile]:
    """Mix all 72 tiles, animals hidden, and lay the board from them.

    The tiles that are left over stay out of the game.

    Derived: There are 11 of them. They never fill a gap, and they stay face down.
    """
    return dict(zip(board_cells(radius), shuffled, strict=False))


@clause("costa-rica.setup.colors", Status.STATED, "Setup")
def colors_in_play(setup: Setup) -> tuple[int, ...]:
    """Each player has the six explorers of one colour."""
    return tuple(range(setup.players * colors_each(setup.two_colors)))


@clause("costa-rica.setup.corners", Status.DERIVED, "Setup", sources=(sources.BESIDE_CORNERS,))
def starting_space(number: int, radius: int) -> Cell:
    """A group starts just off the board, where it touches its corner tile and no other.

    The rulebook puts a group at each point of the hexagon, and gives its very first move only one
    tile to go to. No other space fits both, and a published description agrees.
    """
    q, r = DIRECTIONS[number]
    return (q * (radius + 1), r * (radius + 1))


@cache
@clause("costa-rica.setup.groups", Status.STATED, "Setup")
def starting_groups(colors: tuple[int, ...], radius: int) -> tuple[Group, ...]:
    """There are six groups, one to a corner, and each begins with an explorer of every player."""
    return tuple(Group(number, starting_space(number, radius), colors) for number in range(6))


@clause("costa-rica.setup.first-leader", Status.STATED, "Setup")
def may_lead_first(setup: Setup) -> bool:
    """Any one of the players takes the leader's marker for the first round.

    Draw lots, or give it to whoever was last in a rainforest.
    """
    return setup.first in range(setup.players)


@clause("costa-rica.setup.start", Status.DERIVED, "Setup")
def start(setup: Setup) -> Outcome:
    """Play begins with every tile face down, every pile empty, and the first leader to act.

    No earlier step flips a tile or hands one out.
    """
    colors = colors_in_play(setup)
    piles = tuple(() for _ in colors)
    table = Table(starting_groups(colors, setup.radius), piles, discarded=(), leader=setup.first)
    state = State(setup, frozenset(setup.tiles), table, round=None)
    return state, (GameStarted(setup.players, setup.first, setup.two_colors),)
