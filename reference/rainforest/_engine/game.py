"""The base class of both games."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from types import GenericAlias
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Protocol,
    Self,
    SupportsIndex,
    TypeAlias,
    cast,
)

from attrs import AttrsInstance, asdict, evolve, fields, frozen

from rainforest._engine.terms import Terms
from rainforest._io.errors import BadInput, IllegalAction
from rainforest._io.values import Json, Object
from rainforest_spec.clause import Event, ReadingsInForce, Refusal
from rainforest_spec.validators import plain_number
from rainforest_spec.wording import Worded, quoted

FORMAT = "rainforest/1"


class _AnySetup(Protocol):
    @property
    def players(self) -> int: ...

    @property
    def rulings(self) -> ReadingsInForce: ...


class _AnyState(Protocol):
    @property
    def setup(self) -> _AnySetup: ...


if TYPE_CHECKING:
    # With defaults, a bare `Game` means either game. `typing` has them only from Python 3.13.
    from typing_extensions import TypeVar

    ActionT = TypeVar("ActionT", default=Any)
    ViewT = TypeVar("ViewT", default=Any)
    EventT = TypeVar("EventT", bound=Event, default=Event, covariant=True)
    StateT = TypeVar("StateT", bound=_AnyState, default=Any)
    ComponentsT = TypeVar("ComponentsT", default=Any)
else:
    from typing import TypeVar

    ActionT, ViewT, EventT, StateT, ComponentsT = map(
        TypeVar, ["ActionT", "ViewT", "EventT", "StateT", "ComponentsT"]
    )

_KindT = TypeVar("_KindT", bound=Event)

# Each link holds the earlier links and one action, so a step costs the same at any length.
_Chain: TypeAlias = "tuple[_Chain[ActionT], ActionT] | None"


@frozen
class Origin(Generic[StateT, ComponentsT]):
    """The start of a game, which all of its later moments share.

    Attributes:
        components: The tiles or cards that the game was dealt from, or None if they are not known.
            They are sorted, so that their order says nothing about the deal.
        is_position: True if the game was set up in the middle, and not dealt.
    """

    state: StateT
    events: tuple[Event, ...]
    components: ComponentsT | None = None
    is_position: bool = False


class Game(Worded, ABC, Generic[ActionT, ViewT, EventT, StateT, ComponentsT]):
    """One moment of either game. A game is immutable: `apply` returns the next moment.

    Two games are equal when they have the same setup and position, however they got there.
    In an annotation, write `Game` for any game, or `Game[Action, View]` to name those two types.
    """

    __slots__ = ("_chain", "_events", "_legal", "_origin", "_state")

    _name: ClassVar[str]
    _action_types: ClassVar[tuple[type, ...]]

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(GenericAlias)  # `Generic` would demand all five types.

    def __init__(
        self,
        state: StateT,
        events: tuple[Event, ...],
        origin: Origin[StateT, ComponentsT] | None = None,
        actions: Iterable[ActionT] = (),
    ) -> None:
        self._state = state
        self._events = events
        self._origin: Origin[StateT, ComponentsT] = origin or Origin(state, events)
        self._chain: _Chain[ActionT] = None
        for action in actions:
            self._chain = (self._chain, action)
        self._legal: tuple[ActionT, ...] | None = None

    def legal_actions(self, player: SupportsIndex | None = None) -> tuple[ActionT, ...]:
        """Return the legal actions of one player, or of all players. A finished game has none."""
        if self._legal is None:
            self._legal = type(self)._list_actions(self._state)  # noqa: SLF001
        if player is None:
            return self._legal
        seat = self._seat(player)
        return tuple([action for action in self._legal if action.player == seat])  # type: ignore[attr-defined]

    def apply(self, action: ActionT) -> Self:
        """Return the game after this action.

        Raises:
            IllegalAction: If the rules do not allow the action now.
        """
        # Most actions come from `legal_actions`, and identity is far quicker to test than equality.
        for listed in self._legal or ():
            if listed is action:
                break
        else:
            action = self._checked(action)
        cls = type(self)
        state, events = cls._play(self._state, action)
        game = object.__new__(cls)  # Calling `__init__` would add 4% to a playout of Tropico.
        game._state, game._events, game._origin = state, events, self._origin
        game._chain, game._legal = (self._chain, action), None
        return game

    def view(self, player: SupportsIndex | None) -> ViewT:
        """Return what this player can see now, and nothing else. `None` is a spectator."""
        return self._view(None if player is None else self._seat(player))

    @property
    def events(self) -> tuple[EventT, ...]:
        """The events that the last action caused, or those of the setup. Every event is public.

        A game that was loaded from a position starts with no events.
        """
        return cast("tuple[EventT, ...]", self._events)

    @property
    def history(self) -> tuple[EventT, ...]:
        """Every event since the start, oldest first."""
        # The game is played again, since storing the events would slow every playout.
        state, history = self._origin.state, list(self._origin.events)
        for action in self.actions:
            state, events = self._play(state, action)
            history += events
        return cast("tuple[EventT, ...]", tuple(history))

    @property
    def actions(self) -> tuple[ActionT, ...]:
        """The actions played so far, in order. They include answers still hidden from players."""
        actions, link = [], self._chain
        while link:
            link, action = link
            actions.append(action)
        return tuple(reversed(actions))

    @property
    def players(self) -> int:
        """The number of players. Their seats are 0, 1, and so on."""
        return self._state.setup.players

    @property
    def rulings(self) -> dict[str, str]:
        """The reading in force for each ruling."""
        return dict(self._state.setup.rulings)

    @property
    @abstractmethod
    def to_act(self) -> tuple[int, ...]:
        """The seats that have a legal action now."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """True if the game has ended."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """The current scores, by seat."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The seats that won. The tuple is empty until the game is over."""

    def to_record(self) -> dict[str, Any]:
        """Return the game so far as a record for `json.dump`. The record holds the hidden deal."""
        steps = [{"action": self._action_json(action)} for action in self.actions]
        if steps and self.is_over:
            result = {"over": True, "scores": list(self.scores), "winners": list(self.winners)}
            steps[-1]["expect"] = result
        return self._record(self._origin.state if self._origin.is_position else None, steps)

    def to_position(self) -> dict[str, Any]:
        """Return a JSON record of the current state, hidden information included, and no steps."""
        return self._record(self._state, [])

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __str__(self) -> str:
        return Terms().say(self)  # `Terms` escapes control characters in a user's own words.

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"after {len(self.actions)} actions"
        return f"<{self._name} game for {self.players}, {stage}, scores {list(self.scores)}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle would recurse once for each link of the chain, so it gets a flat tuple.
        return type(self), (self._state, self._events, self._origin, self.actions)

    @classmethod
    def _starting_at(cls, origin: Origin[StateT, ComponentsT]) -> Self:
        """Return a game with no actions yet, in the starting state that `origin` holds."""
        return cls(origin.state, origin.events, origin)

    def _dealt_from(self, components: ComponentsT) -> Self:
        """Return a copy of the game that stores `components` as the tiles or cards in its box."""
        origin = evolve(self._origin, components=components)
        return type(self)(self._state, self._events, origin, self.actions)

    def _checked(self, action: ActionT) -> ActionT:
        """Return the action, converted from any subclass. Raise `IllegalAction` if illegal."""
        if type(action) not in self._action_types:
            action = self._as_own_class(action)
        if refusal := refusal_of(self, action):
            raise IllegalAction(refusal.clause, refusal.reason, self._state.setup.rulings)
        return action

    def _as_own_class(self, action: object) -> ActionT:
        """Convert an action of a user's subclass to our class. Raise `TypeError` for others."""
        for kind in self._action_types:
            if isinstance(action, kind):
                return cast(ActionT, kind(*(getattr(action, each.name) for each in fields(kind))))
        kinds = ", ".join(kind.__name__ for kind in self._action_types)
        raise TypeError(f"expected an action of {self._name} ({kinds}), not {quoted(action)}")

    def _seat(self, player: SupportsIndex) -> int:
        """Return a player's seat as a plain int. Raise `ValueError` if there is no such seat."""
        seat = plain_number(player)
        if type(seat) is not int or seat not in range(self.players):
            raise ValueError(f"the seats are 0 to {self.players - 1}, not {quoted(player)}")
        return seat

    def _record(self, position: StateT | None, steps: list[Object]) -> Object:
        """Build a JSON record of this game's setup and `steps`.

        The steps start from `position`, or from the initial deal if that is None.
        """
        record: Object = {"format": FORMAT, "game": self._name}
        record["setup"] = self._setup_json(self._state)
        if self._origin.components:
            record["components"] = self._components_json(self._origin.components)
        if position:
            record["position"] = self._position_json(position)
        return record | {"steps": steps}

    # Each game supplies the rest: three functions of the spec, its view, and its JSON.

    @staticmethod
    @abstractmethod
    def _list_actions(state: StateT) -> tuple[ActionT, ...]: ...

    @staticmethod
    @abstractmethod
    def _play(state: StateT, action: ActionT) -> tuple[StateT, tuple[Event, ...]]: ...

    @staticmethod
    @abstractmethod
    def _why_illegal(state: StateT, action: ActionT) -> Refusal: ...

    @abstractmethod
    def _view(self, player: int | None) -> ViewT: ...

    @staticmethod
    @abstractmethod
    def _setup_json(state: StateT) -> Object: ...

    @staticmethod
    @abstractmethod
    def _components_json(components: ComponentsT) -> Object: ...

    @staticmethod
    @abstractmethod
    def _position_json(state: StateT) -> Object: ...

    @staticmethod
    @abstractmethod
    def _action_json(action: ActionT) -> Object: ...


AnyGame: TypeAlias = Game[Any, Any]


def refusal_of(game: AnyGame, action: object) -> Refusal | None:
    """Return the reason why the game refuses this action, or None if the action is legal."""
    if action in game.legal_actions():
        return None
    return game._why_illegal(game._state, action)  # noqa: SLF001


def first_event(events: Iterable[Event], kind: type[_KindT]) -> _KindT | None:
    """Return the first of these events that is of this class, or None if there is none."""
    return next((event for event in events if isinstance(event, kind)), None)


def event_json(event: Event, left_out: Collection[str], write: Callable[[object], Json]) -> Object:
    """Return an event's JSON: its class's name as `type`, its clauses, its sentence and its fields.

    `write` converts each field's value. Private fields, and those in `left_out`, are not included.
    """
    values = asdict(cast(AttrsInstance, event), recurse=False)
    sent = (name for name in values if not name.startswith("_") and name not in left_out)
    return {
        "type": re.sub(r"\B(?=[A-Z])", "_", type(event).__name__).lower(),
        "clause": event.clause,
        "clauses": list(event.clauses),
        "sentence": str(event),
        **{name: write(values[name]) for name in sent},
    }


def check_view(rebuilt: AnyGame, view: AttrsInstance, player: int | None) -> None:
    """Raise `BadInput` unless a game rebuilt from a player's view shows that same view."""
    if player not in (None, *range(rebuilt.players)):
        raise BadInput(f"the seats are 0 to {rebuilt.players - 1}, not {player}", "player")
    shown = rebuilt.view(player)
    for name in (each.name for each in fields(type(view)) if each.eq):
        if getattr(shown, name) != getattr(view, name):
            expected, found = quoted(getattr(shown, name)), quoted(getattr(view, name))
            cause = f"this does not fit the rest of the view: expected {expected}, found {found}"
            raise BadInput(cause, name)
