"""Dead ends

A path can run into a spot from which it cannot go on. The rulebook tells the leader to flip again
when everybody passes, and does not say what happens if there is nothing to flip.
"""

from rainforest_spec.clause import Ruling, Status, clause
from rainforest_spec.costa_rica.exploring import next_tiles
from rainforest_spec.costa_rica.state import Round, State, Table

DEAD_END = Ruling(
    "dead_end",
    "Everybody has passed, and the path cannot go on. Who gets the tiles?",
    {
        "leader_takes": "If all pass at a dead end, the leader has to take.",
        "last_offered_takes": "If all pass at a dead end, whoever passed last has to take.",
        "discard": "If all pass at a dead end, nobody takes and the tiles are discarded.",
    },
    "The leader chose the path, and in the one forced ending that the rulebook describes, a second "
    "threat, it is the leader who has to take.",
)


@clause("costa-rica.dead-end.no-exit", Status.DERIVED, "Passing and Revealing More Tiles")
def is_dead_end(state: State, current: Round) -> bool:
    """A path is at a dead end when its last tile has no face-down neighbour.

    The face-up tiles behind it are no way out, since they cannot be flipped again.
    """
    return not next_tiles(state, current)


@clause("costa-rica.dead-end.offers", Status.RULING, "Passing and Revealing More Tiles")
def is_stuck(state: State, current: Round) -> bool:
    """At a dead end the offers are made as usual, and everybody may pass.

    A second threat on a dead end is simply a second threat. We rule so because the rulebook makes
    no exception to either rule, and nothing is amiss until the leader has to flip again.
    """
    return not current.waiting and is_dead_end(state, current)


@clause("costa-rica.dead-end.taker", Status.RULING, "Passing and Revealing More Tiles", DEAD_END)
def dead_end_taker(state: State, passed_last: int) -> int | None:
    """The round has to end somehow, because the leader has no tile to flip."""
    takers = {
        "leader_takes": state.table.leader,
        "last_offered_takes": passed_last,
        "discard": None,
    }
    return takers[state.setup.rulings[DEAD_END.name]]


@clause("costa-rica.dead-end.discard", Status.RULING, "Passing and Revealing More Tiles")
def abandoned(table: Table, current: Round) -> Table:
    """If you play that nobody takes at a dead end, the tiles are lost and so is the whole group.

    The group would move to the dead end and be cut off there, so none of its explorers is spared.
    """
    others = tuple(group for group in table.groups if group != current.group)
    return Table(others, table.piles, table.discarded + current.tiles, table.leader)
