"""`GamePages`: what the builder needs of one game, besides its spec and its vectors."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType

from attrs import frozen

from rainforest._engine.ruleset import Ruleset
from rainforest._io.values import Object
from rainforest_site.pages.flow_chart import FlowChart


@frozen
class Sample:
    """A number of games in which every seat has the same bot.

    Attributes:
        variant: The name of the setup's switch that is turned on, if any.
        variant_in_words: What readers call that variant.
    """

    bot: str
    players: int
    games: int
    variant: str = ""
    variant_in_words: str = ""


@frozen(eq=False)
class GamePages:
    """One game's own part of the pages. A picture is drawn only when a page asks for it.

    Attributes:
        spec: The game's package in the spec.
        first_look: The id of the vector that opens the rules page.
        samples: The bot games in which the readings of each ruling are compared.
        illegal_action: An action that is refused after the first move of a game for two.
        cover: Returns the game's picture for the home page.
        topic_figures: Return the figures that follow some topics' introductions.
        guide_figures: Return the figures that the game's guide names.
    """

    rules: Ruleset
    spec: ModuleType
    first_look: str
    flow_chart: FlowChart
    samples: Sequence[Sample]
    illegal_action: Object
    cover: Callable[[], str]
    topic_figures: Mapping[ModuleType, Callable[[], str]]
    guide_figures: Mapping[str, Callable[[], str]]
