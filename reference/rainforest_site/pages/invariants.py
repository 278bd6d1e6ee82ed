"""The page of invariants, which is read from the source of the state machines."""

import ast
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import frozen

from rainforest._engine.rulings import game_of
from rainforest._games import GAMES
from rainforest_site.pages.markup import blocks, box, bullets, clause_links, fenced, fold
from rainforest_spec.clause import CLAUSES

TOPICS = (
    "threat_discard",
    "explorer_removal",
    "end_conditions",
    "tie_breaks",
    "hidden_information",
    "ordinary_play",
)
"""The modules that hold the invariants, in the order of the page."""

_MOST_CLAUSES_QUOTED = 6


@frozen
class Invariant:
    """A method of a state machine that is marked with `@guards`.

    Attributes:
        topic: The docstring of the method's module, whose first line is the topic's title.
        text: The method's docstring.
    """

    topic: str
    name: str
    text: str
    clauses: tuple[str, ...]
    code: str

    @property
    def game(self) -> str:
        """The name of the game that the invariant is about."""
        return game_of(self.clauses[0])

    @property
    def anchor(self) -> str:
        """The id of the invariant's heading on the page."""
        return f"{self.game}-{self.name.replace('_', '-')}"

    @property
    def summary(self) -> str:
        """The first paragraph of the invariant's docstring, on one line."""
        return " ".join(self.text.split("\n\n")[0].split())

    @property
    def link(self) -> str:
        """A Markdown link to the invariant, whose text is the summary."""
        return f"[{self.summary}](/implementers/invariants.md#{self.anchor})"


def read_invariants(folder: Path) -> list[Invariant]:
    """Parse the modules of `folder` that `TOPICS` names, and return their invariants."""
    return [each for topic in TOPICS for each in invariants_in(folder / f"{topic}.py")]


def invariants_in(path: Path) -> Iterator[Invariant]:
    """Parse a Python file, and yield an `Invariant` for each function marked `@guards`.

    Raise `ValueError` if such a function has no docstring.
    """
    source = path.read_text("utf-8")
    module, lines = ast.parse(source), source.split("\n")
    for node in ast.walk(module):
        match node:
            case ast.FunctionDef(decorator_list=[*others, ast.Call(ast.Name("guards"), ids)]):
                if not (text := ast.get_docstring(node)):
                    raise ValueError(f"{path}: {node.name} does not say in words what it checks")
                decorators = [lines[n] for each in others for n in _line_numbers(each)]
                code = "\n".join([*decorators, *(lines[n] for n in _line_numbers(node))])
                topic, clauses = ast.get_docstring(module) or "", tuple(map(ast.literal_eval, ids))
                yield Invariant(topic, node.name, text, clauses, textwrap.dedent(code))


def _line_numbers(node: ast.expr | ast.stmt) -> range:
    return range(node.lineno - 1, node.end_lineno or node.lineno)


def invariants(known: Sequence[Invariant]) -> str:
    """Return Markdown that lists the invariants by topic, each with its clauses and its code."""
    parts = []
    for topic in dict.fromkeys(each.topic for each in known):
        parts += [f"## {topic}", *(_invariant(each) for each in known if each.topic == topic)]
    return blocks(*parts)


def _invariant(invariant: Invariant) -> str:
    """Return the Markdown for one invariant. A long list of clauses is folded away."""
    clauses = bullets(f"{clause_links([id])}: {CLAUSES[id].rule}" for id in invariant.clauses)
    if (count := len(invariant.clauses)) > _MOST_CLAUSES_QUOTED:
        clauses = fold(f"{count} clauses", clauses, attributes='class="about"')
    return box(
        'class="clause"',
        f"#### **{invariant.summary}** {{#{invariant.anchor} aria-level=3}}",
        invariant.text.partition("\n\n")[2],
        box('class="caption"', f"In {GAMES[invariant.game].rules.title}, this guards:"),
        clauses,
        fenced(invariant.code, "python"),
    )
