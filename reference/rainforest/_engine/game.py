"""The base class of both games, and what their events share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, SupportsIndex

from attrs import fields, frozen

from rainforest._engine.terms import Terms
from rainforest._io.errors import IllegalAction
from rainforest._io.values import Object
from rainforest_spec.clause import Event, Refusal
from rainforest_spec.validators import plain_number
from rainforest_spec.wording import Worded

FORMAT = "rainforest/1"

if TYPE_CHECKING:
    # With defaults, a bare `Game` means either game. `typing` has them only from Python 3.13.
    from typing_extensions import TypeVar

    ActionT = TypeVar("ActionT", default=Any)
    ViewT = TypeVar("ViewT", default=Any)
else:
    from typing import TypeVar

    ActionT = TypeVar("ActionT")
    ViewT = TypeVar("ViewT")


@frozen
class Origin:
    """Where a game began. All its moments share this.

    Attributes:
        box: The components that it was dealt from, if they are known.
        is_position: Whether it was set up in the middle, and not dealt.
    """

    state: Any
    events: tuple[Event, ...]
    box: Any = None
    is_position: bool = False


class Game(Worded, ABC, Generic[ActionT, ViewT]):
    """A moment in either game. It never changes: `apply` returns the next one.

    Two games are equal when they have the same setup and position, however they got there.
    """

    # The trail is a chain of (earlier, action) pairs, so a step costs the same at any length.
    __slots__ = ("_events", "_legal", "_origin", "_state", "_trail")

    _name: ClassVar[str]
    _action_types: ClassVar[tuple[type, ...]]
    _legal_actions: ClassVar[Callable[[Any], tuple[Any, ...]]]
    _why_illegal: ClassVar[Callable[[Any, Any], Refusal]]
    _play: ClassVar[Callable[[Any, Any], tuple[Any, tuple[Event, ...]]]]

    def __init__(
        self, state: Any, events: tuple[Event, ...], origin: Any = None, trail: Any = None
    ) -> None:
        self._state = state
        self._events = events
        self._origin: Origin = origin or Origin(state, events)
        self._trail = trail
        self._legal: tuple[Any, ...] | None = None

    @classmethod
    def _starting_at(cls, origin: Origin) -> Self:
        return cls(origin.state, origin.events, origin)

    def legal_actions(self, player: SupportsIndex | None = None) -> tuple[ActionT, ...]:
        """Every legal action of this player, or else of all. Empty once the game is over."""
        if self._legal is None:
            cls = type(self)
            self._legal = cls._legal_actions(self._state)
        if player is None:
            return self._legal
        seat = self._seat(player)
        return tuple([action for action in self._legal if action.player == seat])

    def apply(self, action: ActionT) -> Self:
        """The game after this action.

        Raises:
            IllegalAction: If the rules do not allow it now.
        """
        # Most actions come from `legal_actions`, and identity is far quicker to test than equality.
        for listed in self._legal or ():
            if listed is action:
                break
        else:
            action = self._allowed(action)
        cls = type(self)
        state, events = cls._play(self._state, action)
        return cls(state, events, self._origin, (self._trail, action))

    def _allowed(self, action: ActionT) -> ActionT:
        """An action that a program has built, once it is known to be legal."""
        cls = type(self)
        if type(action) not in cls._action_types:
            action = self._plain(action)
        if action not in self.legal_actions():
            refusal = cls._why_illegal(self._state, action)
            raise IllegalAction(refusal.clause, refusal.reason)
        return action

    def _plain(self, action: Any) -> Any:
        """The action that an instance of a user's subclass stands for."""
        for kind in self._action_types:
            if isinstance(action, kind):
                return kind(*(getattr(action, field.name) for field in fields(kind)))
        kinds = ", ".join(kind.__name__ for kind in self._action_types)
        raise TypeError(f"expected an action of {self._name} ({kinds}), not {action!r}")

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action caused, or else the setup. A position starts with none.

        Each event has a `clause` id, and its `str` is a sentence. All of them are public.
        """
        return self._events

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event since the start, oldest first. Like `events`, it is for all to see."""
        return tuple(event for _, events in self._replay() for event in events)

    def _replay(self) -> Iterator[tuple[Any, tuple[Event, ...]]]:
        """Each state so far, with its events. Keeping them all would slow every playout."""
        cls, state = type(self), self._origin.state
        yield state, self._origin.events
        for action in self.actions:
            state, events = cls._play(state, action)
            yield state, events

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

    def view(self, player: SupportsIndex | None) -> ViewT:
        """What this player can see now, and nothing else. `None` is a spectator."""
        return self._view(None if player is None else self._seat(player))

    def _seat(self, player: SupportsIndex) -> int:
        seat = plain_number(player)
        if type(seat) is not int or seat not in range(self.players):
            raise ValueError(f"the seats are 0 to {self.players - 1}, not {player!r}")
        return seat

    def to_record(self) -> dict[str, Any]:
        """The game so far as a record, ready for `json.dump`. It holds the hidden deal too."""
        steps = [{"action": self._action_json(action)} for action in self.actions]
        if steps and self.is_over:
            result = {"over": True, "scores": list(self.scores), "winners": list(self.winners)}
            steps[-1]["expect"] = result
        return self._record(self._origin.state if self._origin.is_position else None, steps)

    def to_position(self) -> dict[str, Any]:
        """A record that starts at this moment, and has no steps. It holds every secret too."""
        return self._record(self._state, [])

    def _record(self, start: Any, steps: list[Object]) -> Object:
        record: Object = {"format": FORMAT, "game": self._name, "setup": self._setup_json()}
        if start:
            record["position"] = self._position_json(start)
        return record | {"steps": steps}

    @abstractmethod
    def _view(self, player: int | None) -> ViewT: ...

    @abstractmethod
    def _setup_json(self) -> Object: ...

    @staticmethod
    @abstractmethod
    def _position_json(state: Any) -> Object: ...

    @staticmethod
    @abstractmethod
    def _action_json(action: ActionT) -> Object: ...

    @property
    def _setup(self) -> Any:
        return self._state.setup

    @property
    def actions(self) -> tuple[ActionT, ...]:
        """The actions that led here, in order. They are the referee's: sealed answers show."""
        actions, link = [], self._trail
        while link:
            link, action = link
            actions.append(action)
        return tuple(reversed(actions))

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Game) else NotImplemented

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
        # Pickle would recurse once for each link of the trail, so it gets a flat list.
        return _restored, (type(self), self._state, self._events, self._origin, self.actions)


AnyGame = Game[Any, Any]


def _restored(
    cls: type[AnyGame], state: Any, events: Any, origin: Origin, actions: Sequence[Any]
) -> AnyGame:
    trail: Any = None
    for action in actions:
        trail = (trail, action)
    return cls(state, events, origin, trail)


def refusal_of(game: AnyGame, action: object) -> Refusal | None:
    """Why the game refuses this action, if it does."""
    if action in game.legal_actions():
        return None
    return type(game)._why_illegal(game._state, action)  # noqa: SLF001


def event_json(event: Event, kind: str, facts: Object) -> Object:
    """An event under its promised `type`, which need not follow the name of its class."""
    cited = {"clause": event.clause, "clauses": list(event.clauses)}
    return {"type": kind, **cited, "sentence": str(event), **facts}
