"""Threats

Some tiles show a mosquito. One is a warning. Two in one round cut the round short, at the leader's
expense.
"""

from rainforest_spec.clause import Status, clause
from rainforest_spec.costa_rica.state import Pile


@clause("costa-rica.threats.second", Status.STATED, "Threats")
def has_second_threat(tiles: Pile) -> bool:
    """A round's first threat changes nothing, and its second ends the round with no offer.

    Derived: The rulebook counts the threats of one round. So the two need not come one after the
    other, and the count starts at nothing in every round.
    """
    return len([tile for tile in tiles if tile.threat]) == 2


@clause("costa-rica.threats.discard", Status.STATED, "Threats")
def threat_tiles(tiles: Pile) -> Pile:
    """After a second threat, both threat tiles leave the game, animals and all."""
    return tuple(tile for tile in tiles if tile.threat)


@clause("costa-rica.threats.leader-keeps", Status.STATED, "Threats")
def safe_tiles(tiles: Pile) -> Pile:
    """After a second threat, the leader has to take the round's other tiles.

    There may be none. It costs the leader their explorer all the same.
    """
    return tuple(tile for tile in tiles if not tile.threat)


@clause("costa-rica.threats.single", Status.STATED, "Threats")
def unharmed(tiles: Pile) -> Pile:
    """A single threat tile is taken like any other tile, and does no harm in a pile.

    Derived: Its animals score, since the rulebook takes away only the tiles of a double threat.
    """
    return tiles
