"""A view of Tropico as programs get it: the spec's, able to draw itself."""

from attrs import frozen

from rainforest.tropico._pictures.svg import view_svg
from rainforest_spec.tropico import visibility


@frozen
class View(visibility.View):
    """What a player can see of a game of Tropico at this moment.

    The covered animals are not in it. They are shown in passing, by the events of the opening and
    of a check.

    Attributes:
        player: Whose view it is, or None for a spectator.
        question: The open question, or None once the game is over.
        offered: The answers that it offers.
        top: The `animal` and `color` on top of the Animals pile.
        pile_size: How many cards the Animals pile has.
        draw_size: How many cards the draw pile has.
        scores: The cards won, by seat.
        answered: The seats that have answered the open question.
        waiting: The seats that have yet to.
        own_answer: This player's answer, if it has been placed.
        winners: The seats that won. Empty until the game is over.
    """

    def _repr_svg_(self) -> str:
        return view_svg(self)
