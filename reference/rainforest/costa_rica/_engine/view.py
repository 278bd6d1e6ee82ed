"""A view of Costa Rica as programs get it: the spec's, able to draw itself."""

from attrs import frozen

from rainforest._core.terms import Terms
from rainforest.costa_rica._pictures.svg import view_svg
from rainforest_spec.costa_rica import visibility


@frozen
class View(visibility.View):
    """What a player can see of a game of Costa Rica.

    Attributes:
        player: Whose view it is, or None for a spectator.
        players: How many play.
        leader: The leader's seat, or None once the game is over.
        face_down: Each face-down cell with its terrain.
        revealed: This round's cells with their tiles, in the order flipped.
        exploring: The number of this round's group, or None between rounds.
        waiting: The seats that have yet to take or pass, in order.
        forced: Whether the first of them has to take, and only the colour is open.
        groups: The groups on the board, each with its `number`, `at` and `explorers`.
        piles: The tiles that each colour has taken.
        discarded: The tiles that have been discarded.
        scores: The scores by seat, as they stand now.
        winners: The seats that won. Empty until the game is over.
    """

    def _repr_svg_(self) -> str:
        return view_svg(self, (), Terms())
