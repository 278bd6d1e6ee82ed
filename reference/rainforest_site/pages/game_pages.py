"""What the site needs of one game, besides its spec and its vectors."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Protocol

from attrs import frozen

from rainforest._engine.game import AnyGame
from rainforest_spec.ids import ClauseId

Examples = Callable[[str], Sequence[AnyGame]]
"""Gives every moment of a vector's game, by the vector's id."""


@frozen
class Box:
    """A moment in a flow chart. `onward` labels the arrow to the next box; None means no arrow."""

    title: str
    detail: str
    clauses: tuple[ClauseId, ...]
    acts: bool = False
    onward: str | None = ""


@frozen
class Jump:
    """An arrow between boxes, by number. It runs in a `lane`: left of them if that is negative."""

    start: int
    end: int
    label: str
    lane: int


@frozen
class Sample:
    """Games in which every seat has the same bot. `variant` is a switch of the setup."""

    bot: str
    players: int
    size: int
    variant: str = ""
    variant_in_words: str = ""


class Site(Protocol):
    """A game's own part of the pages.

    Attributes:
        sections: The sections of its rulebook that clauses cite, in order.
        first_look: The id of the vector that opens the rules page.
        chart: Who acts when.
        samples: The games in which the readings of each ruling are compared.
        directives: Markdown for the directives that only this game has.
    """

    sections: Sequence[str]
    first_look: str
    chart: tuple[Sequence[Box], Sequence[Jump]]
    samples: Sequence[Sample]
    directives: Mapping[str, Callable[[], str]]

    def figures(self, examples: Examples) -> Mapping[ModuleType, str]:
        """The Markdown that follows some topics' introductions."""

    def guide_pictures(self, examples: Examples) -> Mapping[str, str]:
        """The Markdown of each picture that the game's guide names."""

    def reworded(self, title: str) -> str:
        """A vector's title, with whatever else this game's players would say differently."""
        return title
