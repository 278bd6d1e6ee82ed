"""Taking or passing

After each flip, the tiles of the round are on offer. Taking them ends the round and costs you your
explorer in that group. Passing keeps your explorer, and gives the others their chance.
"""

from functools import cache

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica.state import Group, Pile, Round, State
from rainforest_spec.costa_rica.two_colors import owner


@cache
@clause("costa-rica.offers.order", Status.STATED, "Game Play")
def clockwise_from(leader: int, players: int) -> tuple[int, ...]:
    """The leader decides first, and then the others in clockwise order from the leader."""
    return tuple((leader + step) % players for step in range(players))


@cache
@clause("costa-rica.offers.members", Status.STATED, "Game Play")
def members(leader: int, explorers: tuple[int, ...], players: int) -> tuple[int, ...]:
    """The offer goes to every player who has an explorer in the group, and to nobody else.

    A leader who is alone in a group can go on flipping until they are content or a second threat
    turns up.

    Derived: That is the same choice as ever: take, or pass and flip again.
    """
    seats = clockwise_from(leader, players)
    return tuple(seat for seat in seats if own_explorers(seat, explorers, players))


@clause("costa-rica.offers.afresh", Status.STATED, "Passing and Revealing More Tiles")
def fresh_offers(state: State, group: Group, leader: int) -> tuple[int, ...]:
    """Every flip starts the offers again from the leader, for those who passed before as well."""
    return members(leader, group.explorers, state.setup.players)


@clause("costa-rica.offers.one-at-a-time", Status.STATED, "Game Play")
def deciding(current: Round) -> int:
    """Players decide one at a time, and no tile is flipped until all of them have passed."""
    return current.waiting[0]


@clause("costa-rica.offers.pass", Status.STATED, "Game Play")
def passed_on(current: Round) -> Round:
    """When a player passes, the offer moves to the next in line.

    Derived: A player who passes gives up nothing, since no rule takes anything from them.
    """
    return Round(current.group, current.path, current.tiles, current.waiting[1:])


@clause("costa-rica.claim.all-tiles", Status.STATED, "Claiming Tiles")
def with_haul(piles: tuple[Pile, ...], color: int, haul: Pile) -> tuple[Pile, ...]:
    """A player who takes gets all the tiles of the round, never just some.

    The tiles leave the board and go on the taker's pile. Only a second threat takes any tiles out
    of the haul.
    """
    return (*piles[:color], piles[color] + haul, *piles[color + 1 :])


@cache
@clause("costa-rica.claim.own-explorer", Status.STATED, "Claiming Tiles")
def own_explorers(player: int, explorers: tuple[int, ...], players: int) -> tuple[int, ...]:
    """A player takes with an explorer of their own that is in the group."""
    return tuple(color for color in explorers if owner(color, players) == player)
