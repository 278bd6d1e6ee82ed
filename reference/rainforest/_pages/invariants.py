"""The state machines' invariants, read from their source without running it."""

import ast
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from rainforest._core.kit import Kit
from rainforest._pages.markup import blocks, box, clause_links, fenced, fold, game_of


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


def _in_file(path: Path) -> Iterator[Invariant]:
    source = path.read_text("utf-8")
    lines = source.split("\n")
    for node in ast.parse(source).body:
        match node:
            case ast.FunctionDef(decorator_list=[ast.Call(func=ast.Name("guards"), args=ids), *_]):
                if not (text := ast.get_docstring(node)):
                    raise ValueError(f"{path}: {node.name} does not say in words what it checks")
                code = "\n".join(lines[node.lineno - 1 : node.end_lineno])
                yield Invariant(node.name, text, tuple(map(ast.literal_eval, ids)), code)


def read_invariants(folder: Path) -> list[Invariant]:
    """Those of every `*_invariants.py` in a folder."""
    found = [each for path in sorted(folder.glob("*_invariants.py")) for each in _in_file(path)]
    if not found:
        raise ValueError(f"there are no invariants in {folder}")
    return found


def invariants(kit: Kit, known: list[Invariant]) -> str:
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
                    attributes='class="about" data-search-exclude',
                ),
            )
            for each in known
            if each.game == kit.name
        )
    )
