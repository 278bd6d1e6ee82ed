"""Twin games, which show what a view depends on without anybody reading it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest_spec.ids import ClauseId


class Look(NamedTuple):
    """A player's view once so many actions have been played."""

    moment: int
    player: int


def looks(moments: Iterable[int], players: Sequence[int]) -> list[Look]:
    """The view of each of these players at each of these moments."""
    return [Look(moment, player) for moment in moments for player in players]


@frozen(eq=False)
class Twin:
    """A game like another but for one thing, and the views in which the two are compared.

    Attributes:
        change: That one thing, in words.
        secret: Whether it has never been shown to the viewers. If so the views must match, and if
            not they must differ.
        only_if: Another twin, whose views must differ for this one to count.
        parts: If it changes several secrets at once to save requests, a twin for each of them.
    """

    clause: ClauseId
    change: str
    start: AnyGame
    actions: Sequence[Any]
    looks: Sequence[Look]
    secret: bool
    only_if: "Twin | None" = None
    parts: Callable[[], Iterable["Twin"]] = tuple
