"""Setting up

Everybody takes an Answer card, and the Animal cards make two piles: the draw pile, which asks the
questions, and the Animals pile, which they are about. In our pictures the players have letters.
"""

from rainforest_spec.clause import Status, clause
from rainforest_spec.tropico.state import Numbers, Setup

OPENING_CARDS = 5


@clause("tropico.setup.players", Status.DERIVED, "Setup")
def player_counts() -> range:
    """Two to eight people play.

    Each needs one of the eight Answer cards. Somebody playing alone would always agree with
    everybody, and so could never win a card.
    """
    return range(2, 9)


@clause("tropico.setup.draw-pile", Status.STATED, "Setup")
def draw_pile(setup: Setup) -> Numbers:
    """All the Animal cards are shuffled into one draw pile, with their questions facing up."""
    return tuple(range(len(setup.deck)))


@clause("tropico.setup.opening", Status.STATED, "Gameplay: Reveal the first cards")
def opening(draw: Numbers) -> tuple[Numbers, Numbers]:
    """The top five cards move, one by one and animal up, from the draw pile to the Animals pile.

    Do it slowly: each covers the one before, and this is everybody's chance to learn the species,
    the colours and their order.

    Derived: That leaves 35 cards, so the first question is on the sixth.
    """
    return draw[OPENING_CARDS:], draw[:OPENING_CARDS]
