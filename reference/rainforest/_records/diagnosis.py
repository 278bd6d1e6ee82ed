"""What a game uses to turn a wrong state into the clauses that are most likely broken.

A situation is a subclass of `Symptoms`, and its signs are its methods, the most telling first. No
rule is decided here: a sign only says which part of a report shows that something did not happen.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest_spec.clause import Event
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Wording

Reported = Mapping[str, Any]
"""The fields of an engine's state, each as its `Field` reads it."""


class Inconclusive(Exception):
    """The engine did not play along, so the experiment shows nothing."""


class Examinee(Protocol):
    """A live engine. It is sent only actions that are legal, by the rules or by its own list."""

    def play(self, start: AnyGame, actions: Iterable[Any]) -> Reported:
        """Its state after these actions of a new game."""

    def go_on(self, actions: Iterable[Any]) -> Reported:
        """Its state after these further actions."""


class Finding(NamedTuple):
    """The clauses that experiments point to, the likeliest first, and what they showed."""

    clauses: Sequence[str]
    account: Wording = ""


GameT = TypeVar("GameT", bound=AnyGame)
GameIn = TypeVar("GameIn", contravariant=True)
ActionIn = TypeVar("ActionIn", contravariant=True)
EventT = TypeVar("EventT", bound=Event)


@frozen
class Mismatch:
    """A reported state that is wrong.

    Attributes:
        games: The reference's games from the start up to this one.
        action: The action just played, or None at the start.
        found: Every field that was reported, as its `Field` reads it.
        wrong: The names of those that differ.
        refused: An action that was rightly refused since the last one was played.
    """

    games: Sequence[Any]
    action: Any
    found: Mapping[str, Any]
    wrong: Sequence[str]
    refused: Any = None

    def extra_actions(self) -> list[Any]:
        """Those that were reported as legal, and are not."""
        reported = self.found["legal"] if "legal" in self.wrong else ()
        return [action for action in reported if action not in self.games[-1].legal_actions()]

    def missing_actions(self) -> list[Any]:
        """Those that are legal, and were not reported."""
        legal = self.games[-1].legal_actions() if "legal" in self.wrong else ()
        return [action for action in legal if action not in self.found["legal"]]


class Diagnosis(Protocol[GameIn, ActionIn]):
    """From a fault to its clauses, the likeliest first."""

    def blame(self, mismatch: Mismatch) -> Sequence[str]:
        """Those that a wrong state points to."""

    def harm(self, mismatch: Mismatch) -> Sequence[str]:
        """Those that signs point to when a refused action has changed the state."""

    def permits(self, game: GameIn, action: ActionIn | None) -> Sequence[str]:
        """Those that allow an action, or with None the setup."""

    def at_stake(self, game: GameIn) -> Sequence[str]:
        """Those behind a game's last events."""

    def in_variant(self, clause: str) -> str:
        """The one to name instead of this, for a fault that shows in a variant alone."""

    def is_obscure(self, mismatch: Mismatch) -> bool:
        """Whether a wrong state says so little that experiments can do better than `blame`."""

    def investigate(self, mismatch: Mismatch, engine: Examinee) -> Finding | None:
        """What experiments make of such a state, if anything."""

    def defies_rulebook(self, mismatch: Mismatch) -> bool:
        """Whether a state is wrong however the points that the rulebook leaves open are decided."""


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
