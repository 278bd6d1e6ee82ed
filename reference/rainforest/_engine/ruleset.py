"""The `Ruleset` interface, through which any tool starts and plays a game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest._io.values import Object
from rainforest_spec.clause import Ruling
from rainforest_spec.wording import HasPhrase


class AnyAction(HasPhrase, Protocol):
    """An action of either game, as a tool sees it."""

    @property
    def player(self) -> int:
        """The seat that acts."""


if TYPE_CHECKING:
    # A game fills in its own types. A tool writes plain `Ruleset`, and gets these defaults.
    from typing_extensions import TypeVar

    GameT = TypeVar("GameT", bound=AnyGame, default=AnyGame)
    ActionT = TypeVar("ActionT", bound=AnyAction, default=AnyAction)
else:
    from typing import TypeVar

    GameT = TypeVar("GameT")
    ActionT = TypeVar("ActionT")

Bot = Callable[[GameT, int, Random], ActionT]
"""A bot chooses an action, given the game, a seat that is to act, and a random generator."""


class Seating(NamedTuple):
    """A number of players, and the variant that they play, if any, as arguments of `new_game`."""

    players: int
    variant: Mapping[str, bool] = {}


@frozen(eq=False, repr=False)
class Ruleset(Generic[GameT, ActionT]):
    """What every tool needs to know about one game.

    Attributes:
        name: The game's name in records and clause ids.
        topics: The game's modules in the spec, in reading order.
        variants: The name of each variant's switch in the setup, with its number of players.
        new_game: The game's public `new_game`, whose options differ from game to game.
        to_json: Returns an action in the form that records and the protocol use.
    """

    name: str
    title: str
    topics: Sequence[ModuleType]
    rulings: Mapping[str, Ruling]
    player_counts: range
    variants: Mapping[str, int]
    bots: Mapping[str, Bot[GameT, ActionT]]
    new_game: Callable[..., GameT]
    to_json: Callable[[ActionT], Object]

    def seatings(self) -> list[Seating]:
        """List the (player count, variant) pairs: the standard game's first, then variants."""
        plain = [Seating(players) for players in self.player_counts]
        return plain + [Seating(players, {name: True}) for name, players in self.variants.items()]
