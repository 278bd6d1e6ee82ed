"""The part that both adapters share: a game's deals, actions and views as numbers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import prod
from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar, Self

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import AnyAction
from rainforest_spec.clause import Event
from rainforest_spec.wording import quoted

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[np.int8] | NDArray[np.float32]

Shapes = Mapping[str, tuple[int, ...]]
Entry = tuple[str, tuple[int, ...], int]
"""One entry of an observation: the name of its part, an index into that part, and an amount."""


@frozen
class Episode:
    """A game, with the events of its setup and of each finished turn.

    A turn is one decision in Costa Rica, and one question in Tropico.
    """

    game: AnyGame
    turns: tuple[tuple[Event, ...], ...]

    @classmethod
    def of(cls, game: AnyGame) -> Self:
        """Start an `Episode` from a new game, with the setup's events as its first turn."""
        return cls(game, (game.events,))

    def payoffs(self) -> list[float]:
        """Return each seat's reward. The winners share 1, and every other seat gets 0."""
        winners = self.game.winners
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(self.game.players)]

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Encoding(ABC):
    """An encoding turns one game's deals, actions and views into numbers, for fixed options.

    Attributes:
        options: The arguments of `new_game`, but for the seed, the deal and the components.
        components: The components, as `new_game` takes them.
        pieces: The tiles or cards of the components, one by one.
        deal_size: The number of pieces in a deal.
        max_turns: The greatest number of turns that an episode can have.
        actions: Every possible action, by seat. An action's index is its number.
        shapes: The parts of an observation, in order.
        own_parameters: The defaults of the options that only this game has.
        always_won: True if every episode ends with a winner.
        some_sit_out: True if a simultaneous turn can leave a player out.
    """

    name: ClassVar[str]
    new_game: ClassVar[Callable[..., AnyGame]]
    resample: ClassVar[Callable[..., AnyGame]]
    simultaneous: ClassVar[bool]
    private_parts: ClassVar[tuple[str, ...]] = ("player",)
    own_parameters: ClassVar[Mapping[str, object]]
    always_won: ClassVar[bool]

    options: dict[str, Any]
    components: object
    pieces: Sequence[Hashable]
    deal_size: int
    max_turns: int
    shapes: Shapes
    some_sit_out = False

    def __init__(self, actions: Sequence[Sequence[AnyAction]]) -> None:
        self.actions = actions
        self.numbers = {action: number for own in actions for number, action in enumerate(own)}
        self.players, self.action_count = len(actions), len(actions[0])

    def shuffled(self, seed: int | None) -> AnyGame:
        """Return a new game, dealt from a shuffle with this seed."""
        return self.new_game(seed=seed, components=self.components, **self.options)

    @abstractmethod
    def dealt(self, pieces: Sequence[Any]) -> AnyGame:
        """Return a new game, dealt from these tiles or cards in order."""

    @abstractmethod
    def deal_of(self, game: AnyGame) -> Sequence[Hashable]:
        """Return a game's tiles or cards in the order that deals the same setup again."""

    @abstractmethod
    def entries(self, view: Any, shown: Sequence[Event]) -> Iterator[Entry]:
        """Yield the numbers that encode a player's view and the last turn's events for an agent.

        Each entry is the name of an array, an index into that array, and the amount to add there.
        """

    def ends_turn(self, game: AnyGame) -> bool:
        """Return True if the action that led to this game finished a turn."""
        return True

    def describe(self, event: Event) -> str:
        """Return an event in words, with everything that a player could learn from it."""
        return str(event)

    def action(self, player: int, number: object) -> AnyAction:
        """Look up a player's action by its index, without checking that it is legal now.

        Raise `TypeError` if `number` is not an integer, and `ValueError` if it is out of range.
        """
        number = number.item() if getattr(number, "shape", None) == () else number  # type: ignore[attr-defined]
        if isinstance(number, bool) or not isinstance(number, Integral):
            raise TypeError(
                f"player {player}'s action must be a whole number, not {quoted(number)}"
            )
        if not 0 <= int(number) < self.action_count:
            raise ValueError(
                f"the actions are 0 to {self.action_count - 1}, not {quoted(int(number))}"
            )
        return self.actions[player][int(number)]

    def after(self, episode: Episode, action: AnyAction) -> Episode:
        """Return the episode after one more action."""
        game = episode.game.apply(action)
        ended = self.ends_turn(game)
        return Episode(game, (*episode.turns, game.events) if ended else episode.turns)

    def is_cut_short(self, episode: Episode) -> bool:
        """Return True if the episode has used up its turns, and the game is not over."""
        return len(episode.turns) > self.max_turns and not episode.game.is_over

    def legal(self, episode: Episode, player: int) -> list[int]:
        """Return the numbers of this player's legal actions, in ascending order."""
        actions = () if self.is_cut_short(episode) else episode.game.legal_actions()
        return sorted([self.numbers[action] for action in actions if action.player == player])

    def text(self, episode: Episode, recall: bool = False) -> str:
        """Return the last turn's events (every turn's with `recall`) and the position, as text."""
        turns = episode.turns if recall else episode.turns[-1:]
        lines = [self.describe(event) for events in turns for event in events]
        return "\n".join([*lines, str(episode.game)])

    def observe(self, episode: Episode, player: int, parts: "Mapping[str, Array]") -> None:
        """Encode what a player sees into `parts`, which are zeroed arrays by name, in place.

        Any part of the observation that has no array in `parts` is skipped.
        """
        for part, index, amount in self.entries(episode.game.view(player), episode.turns[-1]):
            if part in parts:
                parts[part][index] += amount


def size_of(shapes: Shapes) -> int:
    """Return the total number of elements in arrays of these shapes."""
    return sum(map(prod, shapes.values()))


def parts_of(flat: "Array", shapes: Shapes) -> "dict[str, Array]":
    """Split a flat NumPy array into named parts, which share its memory."""
    spans = pairwise(accumulate(map(prod, shapes.values()), initial=0))
    return {
        name: flat[start:end].reshape(shape)
        for (name, shape), (start, end) in zip(shapes.items(), spans, strict=True)
    }
