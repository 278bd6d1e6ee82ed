"""The face that both games show."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from attrs import fields

from rainforest._core.errors import IllegalAction
from rainforest._core.terms import Terms
from rainforest._core.values import Object
from rainforest_spec.clause import Event, Refusal
from rainforest_spec.wording import Worded

FORMAT = "rainforest/1"

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")


class BaseGame(Worded, ABC, Generic[StateT, ActionT, ViewT]):
    """A moment in a game. It never changes: `apply` returns the next one.

    Two games are equal when they have the same setup and position, however they got there.
    """

    # The history is a chain of (earlier, action) pairs, so a step costs the same at any length.
    __slots__ = ("_events", "_history", "_legal", "_state")

    _name: ClassVar[str]
    _action_types: ClassVar[tuple[type, ...]]
    _legal_actions: ClassVar[Callable[[Any], tuple[Any, ...]]]
    _why_illegal: ClassVar[Callable[[Any, Any], Refusal]]
    _play: ClassVar[Callable[[Any, Any], tuple[Any, tuple[Event, ...]]]]

    def __init__(self, state: StateT, events: tuple[Event, ...], history: Any = None) -> None:
        self._state = state
        self._events = events
        self._history = history
        self._legal: tuple[ActionT, ...] | None = None

    def legal_actions(self) -> tuple[ActionT, ...]:
        """Every legal action of every player. Empty once the game is over."""
        if self._legal is None:
            cls = type(self)
            self._legal = cls._legal_actions(self._state)
        return self._legal

    def apply(self, action: ActionT) -> Self:
        """The game after this action.

        Raises:
            IllegalAction: If the rules do not allow it now.
        """
        cls = type(self)
        if type(action) not in cls._action_types:
            action = self._plain(action)
        if action not in self.legal_actions():
            refusal = cls._why_illegal(self._state, action)
            raise IllegalAction(refusal.clause, refusal.reason)
        state, events = cls._play(self._state, action)
        return cls(state, events, (self._history, action))

    def _plain(self, action: Any) -> Any:
        """The action that an instance of a user's subclass stands for."""
        for kind in self._action_types:
            if isinstance(action, kind):
                return kind(*(getattr(action, field.name) for field in fields(kind)))
        kinds = ", ".join(kind.__name__ for kind in self._action_types)
        raise TypeError(f"expected an action of {self._name} ({kinds}), not {action!r}")

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action caused, or the setup if there has been none.

        Each event has a `clause` id, and its `str` is a sentence. All of them are public.
        """
        return self._events

    @property
    def players(self) -> int:
        """How many play. Their seats are 0, 1, and so on."""
        return int(self._setup.players)

    @property
    def rulings(self) -> dict[str, str]:
        """The reading in force for each ruling."""
        return dict(self._setup.rulings)

    @property
    @abstractmethod
    def to_act(self) -> tuple[int, ...]:
        """The seats that have a legal action now."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the game has ended."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """The scores by seat, as they stand now."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over."""

    def view(self, player: int) -> ViewT:
        """What this player can see now, and nothing else."""
        if type(player) is not int or player not in range(self.players):
            raise ValueError(f"the seats are 0 to {self.players - 1}, not {player!r}")
        return self._view(player)

    def to_record(self) -> dict[str, Any]:
        """The game so far as a record, ready for `json.dump`. It holds the hidden deal too."""
        steps = [{"action": self._action_json(action)} for action in self.actions]
        if steps and self.is_over:
            result = {"over": True, "scores": list(self.scores), "winners": list(self.winners)}
            steps[-1]["expect"] = result
        return {"format": FORMAT, "game": self._name, "setup": self._setup_json(), "steps": steps}

    @abstractmethod
    def _view(self, player: int) -> ViewT: ...

    @abstractmethod
    def _setup_json(self) -> Object: ...

    @staticmethod
    @abstractmethod
    def _action_json(action: ActionT) -> Object: ...

    @property
    def _setup(self) -> Any:
        return self._state.setup  # type: ignore[attr-defined]

    @property
    def actions(self) -> tuple[ActionT, ...]:
        """The actions that led here, in order. They are the referee's: sealed answers show."""
        actions, link = [], self._history
        while link:
            link, action = link
            actions.append(action)
        return tuple(reversed(actions))

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, BaseGame) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __str__(self) -> str:
        return Terms().say(self)  # which makes the words of a user's own deck harmless

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"after {len(self.actions)} actions"
        return f"<{self._name} game for {self.players}, {stage}, scores {list(self.scores)}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would recurse once for each link of the history, so it gets a flat list.
        return _restored, (type(self), self._state, self._events, self.actions)


AnyGame = BaseGame[Any, Any, Any]


def _restored(cls: type[AnyGame], state: Any, events: Any, actions: Sequence[Any]) -> AnyGame:
    history: Any = None
    for action in actions:
        history = (history, action)
    return cls(state, events, history)


def refusal_of(game: AnyGame, action: object) -> Refusal | None:
    """Why the game refuses this action, if it does."""
    if action in game.legal_actions():
        return None
    return type(game)._why_illegal(game._state, action)  # noqa: SLF001


def require(name: str, value: object, kind: type) -> None:
    """Check an argument's type exactly, since Python takes True for 1."""
    if type(value) is not kind:
        raise TypeError(f"{name} must be of type {kind.__name__}, not {value!r}")
