"""What both adapters share: a game in numbers, and a game under way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import prod
from numbers import Integral
from typing import Any, ClassVar, Self

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest_spec.clause import Event

Shapes = Mapping[str, tuple[int, ...]]
Mark = tuple[str, tuple[int, ...], int]
"""A part of an observation, an index into it, and what to add there."""


@frozen
class Episode:
    """A game, with the events of its setup and of each finished turn.

    A turn is one decision in Costa Rica, and one question in Tropico.
    """

    game: AnyGame
    turns: tuple[tuple[Event, ...], ...]

    @classmethod
    def of(cls, game: AnyGame) -> Self:
        """The episode of a game that has just been set up."""
        return cls(game, (game.events,))

    def payoffs(self) -> list[float]:
        """The winners share 1. All others get 0, as does everybody until the game is won."""
        winners = self.game.winners
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(self.game.players)]

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Encoding(ABC):
    """One game with its options fixed: how its deals, actions and views become numbers.

    Attributes:
        options: The arguments of `new_game`, but for the seed, the deal and the components.
        components: The components, as `new_game` takes them.
        box: Those tiles or cards, one by one.
        deal_size: How many of them make a deal.
        max_turns: No episode has more turns than this.
        actions: By seat, every action there can be. Its index is its number.
        shapes: The parts of an observation, in order.
        own_parameters: The defaults of the options that only this game has.
        always_won: Whether every episode ends with a winner.
        some_sit_out: Whether a turn that all play at once can leave a player out.
    """

    name: ClassVar[str]
    new_game: ClassVar[Callable[..., AnyGame]]
    resample: ClassVar[Callable[..., AnyGame]]
    simultaneous: ClassVar[bool]
    private_parts: ClassVar[tuple[str, ...]] = ("player",)
    own_parameters: ClassVar[Mapping[str, object]]
    always_won: ClassVar[bool]

    options: dict[str, Any]
    components: Any
    box: Sequence[Any]
    deal_size: int
    max_turns: int
    shapes: Shapes
    some_sit_out = False

    def __init__(self, actions: Sequence[Sequence[Any]]) -> None:
        self.actions = actions
        self.numbers = {action: number for own in actions for number, action in enumerate(own)}
        self.players, self.action_count = len(actions), len(actions[0])

    def shuffled(self, seed: int | None) -> AnyGame:
        """A new game from a shuffle."""
        return self.new_game(seed=seed, components=self.components, **self.options)

    @abstractmethod
    def dealt(self, pieces: Sequence[Any]) -> AnyGame:
        """A new game from these tiles or cards, in order."""

    @abstractmethod
    def deal_of(self, game: AnyGame) -> Sequence[Any]:
        """The tiles or cards from which `dealt` makes this game's setup."""

    @abstractmethod
    def marks(self, view: Any, shown: Sequence[Event]) -> Iterator[Mark]:
        """All that is not 0 in the observation of a view, and of the last turn's events."""

    def ends_turn(self, game: AnyGame) -> bool:
        """Whether the action that led to this game finished a turn."""
        return True

    def tell(self, event: Event) -> str:
        """An event in words, with nothing left out that a player could learn from it."""
        return str(event)

    def action(self, player: int, number: object) -> Any:
        """The action that a number means for this player, legal or not."""
        number = number.item() if getattr(number, "shape", None) == () else number  # type: ignore[attr-defined]
        if isinstance(number, bool) or not isinstance(number, Integral):
            raise TypeError(f"player {player}'s action must be a whole number, not {number!r}")
        if not 0 <= int(number) < self.action_count:
            raise ValueError(f"the actions are 0 to {self.action_count - 1}, not {number}")
        return self.actions[player][int(number)]

    def after(self, episode: Episode, action: Any) -> Episode:
        """The episode after one action."""
        game = episode.game.apply(action)
        ended = self.ends_turn(game)
        return Episode(game, (*episode.turns, game.events) if ended else episode.turns)

    def is_cut_short(self, episode: Episode) -> bool:
        """Whether the episode has used up its turns with the game still open."""
        return len(episode.turns) > self.max_turns and not episode.game.is_over

    def legal(self, episode: Episode, player: int) -> list[int]:
        """The numbers of this player's legal actions, in ascending order."""
        actions = () if self.is_cut_short(episode) else episode.game.legal_actions()
        return sorted([self.numbers[action] for action in actions if action.player == player])

    def text(self, episode: Episode, recall: bool = False) -> str:
        """What all can see now, after the events of the last turn or, with `recall`, of all."""
        turns = episode.turns if recall else episode.turns[-1:]
        told = [self.tell(event) for events in turns for event in events]
        return "\n".join([*told, str(episode.game)])

    def observe(self, episode: Episode, player: int, parts: Mapping[str, Any]) -> None:
        """Write a player's observation into those of its parts that are given, which are zeros."""
        for part, index, amount in self.marks(episode.game.view(player), episode.turns[-1]):
            if part in parts:
                parts[part][index] += amount


def size_of(shapes: Shapes) -> int:
    """How many numbers these parts hold."""
    return sum(map(prod, shapes.values()))


def parts_of(flat: Any, shapes: Shapes) -> dict[str, Any]:
    """A flat NumPy array as named parts, which share its memory."""
    spans = pairwise(accumulate(map(prod, shapes.values()), initial=0))
    return {
        name: flat[start:end].reshape(shape)
        for (name, shape), (start, end) in zip(shapes.items(), spans, strict=True)
    }
