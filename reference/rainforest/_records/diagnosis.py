"""Each game turns a wrong state into likely clauses through this module's `Diagnosis`.

A game has two means. A diagnostic rule looks at one wrong state and points to a clause. An
experiment plays more games on a live engine, when the wrong state by itself says too little.
Neither decides whether a state is wrong: the specification alone does that.
"""

import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from attrs import field, frozen
from attrs.validators import min_len

from rainforest._engine.game import AnyGame, first_event
from rainforest._engine.ruleset import ActionT, AnyAction, GameT
from rainforest_spec.clause import Event
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Wording

ResultT = TypeVar("ResultT")
EventT = TypeVar("EventT", bound=Event)

ReportedFields = Mapping[str, Any]
"""The fields that an engine reported in one state, by name, each as its `Field` reads it."""

Suspects = Iterator[ClauseId]
"""The clauses that some diagnostic rules point to, the likeliest first. A clause may repeat."""


@frozen
class Mismatch(Generic[GameT, ActionT]):
    """A mismatch is a reported state that is wrong, with the game that led to it.

    Attributes:
        games: The reference's positions, from the start of the game up to this one.
        action: The last legal action, or None at the start.
        found: Every field that was reported.
        wrong: The names of the reported fields that differ from the reference.
    """

    games: Sequence[GameT]
    action: ActionT | None
    found: ReportedFields
    wrong: Sequence[str]


class Inconclusive(Exception):
    """An experiment could not be carried out on this engine, so it shows nothing."""


class EngineUnderTest(Protocol):
    """Experiments send this live engine only actions that the rules or its own list allow.

    Both methods raise `Inconclusive` if the engine refuses a request.
    """

    def play(self, start: AnyGame, actions: Iterable[AnyAction]) -> ReportedFields:
        """Start a new game on the engine, play the actions, and return the engine's state."""

    def play_on(self, actions: Iterable[AnyAction]) -> ReportedFields:
        """Play more actions in the engine's current game, and return the engine's state."""


@frozen
class Conclusion:
    """A conclusion is what experiments found out about a wrong state.

    Attributes:
        clauses: The clauses that may be broken, the likeliest first. There is always at least one.
        explanation: A sentence or two for the report, on what the experiments showed.
    """

    clauses: Sequence[ClauseId] = field(validator=min_len(1))
    explanation: Wording


class Diagnosis(Protocol[GameT, ActionT]):
    """This knows how engines of one game go wrong. Each list of clauses has the likeliest first.

    Each game's `_diagnosis` package implements this protocol with module-level functions.
    """

    def blame_wrong_state(self, mismatch: Mismatch[GameT, ActionT]) -> Sequence[str]:
        """Return the clauses most likely at fault when a state is wrong after a legal action."""

    def blame_state_change_after_refusal(
        self, mismatch: Mismatch[GameT, ActionT], refused: ActionT
    ) -> Sequence[str]:
        """Return any clauses at fault when the engine refused an action but changed its state."""

    def clauses_that_allow(self, game: GameT, action: ActionT | None) -> Sequence[str]:
        """Return the clauses that make this action legal. For None, those that allow the setup."""

    def clauses_behind_last_action(self, game: GameT) -> Sequence[str]:
        """Return the clauses that applied in a game's last action, the most unusual first."""

    def variant_clause_for(self, clause: str) -> str:
        """Return the clause to blame instead of `clause` when only a variant's games fail."""

    def contradicts_rulebook(self, mismatch: Mismatch[GameT, ActionT]) -> bool:
        """Return True if the state is wrong however the rulebook's open points are decided."""

    def needs_experiments(self, mismatch: Mismatch[GameT, ActionT]) -> bool:
        """Return True if finding the cause of this wrong state needs more games on the engine."""

    def run_experiments(
        self, mismatch: Mismatch[GameT, ActionT], engine: EngineUnderTest
    ) -> Conclusion | None:
        """Play more games on the engine, and return the wrong state's cause, or None if unclear."""


def try_diagnosis(
    method: Callable[[Mismatch[GameT, ActionT]], ResultT], mismatch: Mismatch[GameT, ActionT]
) -> ResultT | None:
    """Return `method(mismatch)`. If that diagnostic method raises, warn and return None.

    A wrong state can hold anything, and a failure that cannot be explained must still be reported.
    """
    try:
        return method(mismatch)
    except Exception as error:
        warnings.warn(f"A bug in rainforest left a failure unexplained: {error!r}", stacklevel=1)
        return None


@frozen
class ReportedState:
    """This has the reported fields that all games share. Each game adds its own in a subclass.

    A field that was not reported is None, so the type checker makes each rule allow for that.
    """

    over: bool | None = None
    legal: Collection[Any] | None = None
    scores: Mapping[int, int] | None = None
    winners: Collection[int] | None = None


class Symptoms(Generic[GameT, ActionT]):
    """`Symptoms` present a wrong state to the diagnostic rules. Each game adds facts of its own.

    Attributes:
        game: The right position.
        previous: The right position before the last action.
        found: The state that the engine reported.
        wrong: The names of the fields of `found` that are wrong.
        legal: The actions that the engine listed as legal, if it listed any.
        extra: The illegal actions among those.
        missing: The legal actions that the engine left out of its list.
    """

    def __init__(self, mismatch: Mismatch[GameT, ActionT], found: ReportedState) -> None:
        self.games, self.action = mismatch.games, mismatch.action
        self.game = self.games[-1]
        self.previous = self.games[-2] if self.action else self.game
        self.found, self.wrong = found, set(mismatch.wrong)
        self.legal: list[ActionT] = list(found.legal or ())
        self.extra: list[ActionT] = []
        self.missing: list[ActionT] = []
        if "legal" in self.wrong:
            right = self.game.legal_actions()
            self.extra = [action for action in self.legal if action not in right]
            self.missing = [action for action in right if action not in self.legal]

    def engine_is_stuck(self) -> bool:
        """Return True if the engine wrongly lets nobody act, and yet does not end the game."""
        lists_nothing = self.found.legal is not None and not self.legal
        return bool(self.wrong & {"legal", "over"}) and lists_nothing and not self.found.over

    def event(self, kind: type[EventT]) -> EventT | None:
        """Return the first event of this kind that the last action should have caused, if any."""
        return first_event(self.game.events, kind)
