"""Twin games, which show what a view depends on without anybody having to read the view."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import AnyAction
from rainforest_spec.ids import ClauseId


class ViewPoint(NamedTuple):
    """Which view to ask for: that of `player`, after `moment` legal actions have been played."""

    moment: int
    player: int


def view_points(moments: Iterable[int], players: Sequence[int]) -> list[ViewPoint]:
    """Return a `ViewPoint` for each of these players at each of these moments."""
    return [ViewPoint(moment, player) for moment in moments for player in players]


@frozen(eq=False)
class Twin:
    """A game that differs from another in one thing, and the views in which the two are compared.

    Attributes:
        change: The thing that differs, in words.
        secret: True if the thing is hidden from the viewers, so that their views must match. If
            the thing is on show, their views must differ.
        only_if: Another twin, whose views must differ for this twin to count.
        parts: Returns a twin for each secret, if this twin changes several to save requests.
    """

    clause: ClauseId
    change: str
    start: AnyGame
    actions: Sequence[AnyAction]
    compared: Sequence[ViewPoint]
    secret: bool
    only_if: "Twin | None" = None
    parts: Callable[[], Iterable["Twin"]] = tuple
