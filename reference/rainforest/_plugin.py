"""A `GamePlugin` gathers one game's implementation of each tool's interface."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from attrs import frozen

from rainforest._engine.ruleset import ActionT, GameT
from rainforest._engine.terms import PlayersFormatter, Terms
from rainforest._io.tables import ListFile, Review
from rainforest._scenarios.plugin import SuitePlugin

if TYPE_CHECKING:
    from rainforest._engine.encoding import Encoding
    from rainforest._scenarios.vector_parser import VectorParser


class Components(Protocol):
    """Reads lists of one game's tiles or cards. Only that game's lists have `telltale_names`."""

    telltale_names: frozenset[str]

    def stand_in_csv(self) -> str:
        """Return, as CSV text, the made-up tiles or cards that stand in for the real game's."""

    def review(self, file: ListFile, terms: Terms = ...) -> Review[Any]:
        """Parse a file of tiles or cards into a `Review`: the list, its errors and warnings.

        `terms` translates the user's words into ours.
        """


@frozen(eq=False, repr=False, kw_only=True)
class GamePlugin(SuitePlugin[GameT, ActionT]):
    """All that the tools know of one game: what the suite needs, and what the other tools add.

    Attributes:
        formatter: Words sentences for players, with a name for each seat that there can be.
        game_svg: Draws a position in a log's terms, with or without the cells' coordinates.
        encoding: The class that turns the game into numbers, for the adapters.
        vector_parser: The class that reads the notation of the game's vectors.
    """

    components: Components
    formatter: PlayersFormatter
    game_svg: Callable[[GameT, Terms, bool], str]
    encoding: "type[Encoding]"
    vector_parser: "Callable[..., VectorParser]"
