"""The state machines' invariants, as a page shows them."""

from collections.abc import Sequence

from attrs import frozen

from rainforest._engine.rulings import game_of
from rainforest._plugin import GamePlugin
from rainforest_site.pages.markup import blocks, box, clause_links, fenced, fold


@frozen
class Invariant:
    """A function that is marked with `@guards`, and its docstring."""

    name: str
    text: str
    clauses: tuple[str, ...]
    code: str

    @property
    def game(self) -> str:
        """The game that it is about."""
        return game_of(self.clauses[0])

    @property
    def anchor(self) -> str:
        """Its place on the page of invariants."""
        return f"{self.game}-{self.name.replace('_', '-')}"

    @property
    def summary(self) -> str:
        """Its first paragraph."""
        return " ".join(self.text.split("\n\n")[0].split())

    @property
    def link(self) -> str:
        """A link to it, under its summary."""
        return f"[{self.summary}](/implementers/invariants.md#{self.anchor})"


def invariants(plugin: GamePlugin, known: Sequence[Invariant]) -> str:
    """A game's invariants, each with the clauses that it guards and its code."""
    return blocks(
        *(
            box(
                'class="clause"',
                f"#### {each.summary} {{#{each.anchor} aria-level=3}}",
                each.text.partition("\n\n")[2],
                box('class="caption"', f"Guards {clause_links(each.clauses)}."),
                fold(
                    "Code",
                    fenced(each.code, "python"),
                    attributes='class="about"',
                ),
            )
            for each in known
            if each.game == plugin.rules.name
        )
    )
