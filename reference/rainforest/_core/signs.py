"""Named signs, which lead from a wrong state to the clause that was most likely misread.

A situation is a subclass of `Symptoms`, and its signs are its methods, the most telling first. No
rule is decided here: a sign only says which part of a report shows that something did not happen.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from attrs import frozen

from rainforest._core.game import AnyGame
from rainforest._core.kit import Mismatch
from rainforest_spec.clause import Event
from rainforest_spec.ids import ClauseId

GameT = TypeVar("GameT", bound=AnyGame)
EventT = TypeVar("EventT", bound=Event)


@frozen
class Sign:
    """A predicate that points to a clause, and the name of a planted mistake that shows it."""

    clause: ClauseId
    shown_by: str
    holds: Callable[[Any], object]


def sign(clause: ClauseId, shown_by: str) -> Callable[[Callable[[Any], object]], Sign]:
    """Declare a method as a sign. Its docstring tells the mistake that it detects."""
    return lambda holds: Sign(clause, shown_by, holds)


class Symptoms(Generic[GameT]):
    """`game` and `previous` are as the rules have them; `found` and `legal` are the engine's."""

    def __init__(self, mismatch: Mismatch) -> None:
        self.game: GameT = mismatch.games[-1]
        self.previous: GameT = mismatch.games[-2] if mismatch.action else self.game
        self.mismatch, self.found, self.wrong = mismatch, mismatch.found, set(mismatch.wrong)
        self.legal = list(self.found.get("legal", ()))

    def applies(self) -> object:
        """Whether this is the situation, so that its signs are worth a look."""
        return True

    def hangs(self) -> bool:
        """Whether the engine says that nobody can act, and that the game is not over."""
        is_wrong = bool(self.wrong & {"legal", "over"})
        return is_wrong and "legal" in self.found and not (self.legal or self.found.get("over"))

    def event(self, kind: type[EventT]) -> EventT | None:
        """The first event of this kind that the last action should have caused."""
        return next((event for event in self.game.events if isinstance(event, kind)), None)

    @classmethod
    def signs(cls) -> list[Sign]:
        """This situation's signs, in the order written."""
        return [member for member in vars(cls).values() if isinstance(member, Sign)]


def signs_shown(situations: Iterable[type[Symptoms[Any]]], mismatch: Mismatch) -> list[Sign]:
    """The signs that a wrong state shows, the most telling first."""
    present = [seen for situation in situations if (seen := situation(mismatch)).applies()]
    return [sign for seen in present for sign in seen.signs() if sign.holds(seen)]
