"""Listing the mutants of the spec, with cosmic-ray's operators."""

import ast
import difflib
from collections import Counter
from typing import NamedTuple

from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code


class Mutant(NamedTuple):
    """A changed module.

    Attributes:
        place: The function, method, class or constant that is changed.
        change: The line as the mutant has it.
        in_body: Whether the change is inside a function, and so acts only when that is called.
    """

    file: str
    place: str
    change: str
    in_body: bool
    source: str

    @property
    def key(self):
        """What names it, however far its line moves."""
        return self.file, self.place, self.change


def _operators():
    """All but the two that have to be told which variables to work on."""
    kinds = map(plugins.get_operator, plugins.operator_names())
    return [kind() for kind in kinds if not kind.arguments()]


def _change(before, after):
    """The number of the first line that changes, and the change in words."""
    old, new = ([line.strip() for line in code.splitlines()] for code in (before, after))
    edits = [e for e in difflib.SequenceMatcher(None, old, new).get_opcodes() if e[0] != "equal"]
    (_, start, end, new_start, new_end), *_ = edits
    line = next(number for number in range(start, end) if old[number])
    added = " ".join(new[new_start:new_end]).strip()
    return line + 1, added or f"without {old[line].partition('(')[0]}"


def _first_line(node):
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])


def _locate(node, line):
    """The name of what a line belongs to, and whether the line is in a function's body."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target), False
    if isinstance(node, ast.FunctionDef):
        return node.name, line >= node.body[0].lineno
    for part in node.body if isinstance(node, ast.ClassDef) else ():
        if isinstance(part, ast.FunctionDef) and _first_line(part) <= line <= part.end_lineno:
            name, in_body = _locate(part, line)
            return f"{node.name}.{name}", in_body
    return getattr(node, "name", ""), False


def _without_annotations(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        for field in ("annotation", "returns"):
            if getattr(node, field, None):
                setattr(node, field, ast.Constant(None))
    return ast.dump(tree)


def mutants_of(file, source):
    """Every mutant of a module, except those that change only a type annotation.

    Each top-level statement is mutated by itself, which spares parsing the whole module each time.
    """
    lines, operators, seen = source.splitlines(keepends=True), _operators(), Counter()
    for statement in ast.parse(source).body:
        first, last = _first_line(statement) - 1, statement.end_lineno
        code = "".join(lines[first:last])
        nodes, bare = list(ast_nodes(get_ast(code))), _without_annotations(code)
        for operator in operators:
            for occurrence in range(sum(1 for n in nodes for _ in operator.mutation_positions(n))):
                mutated = mutate_code(code, operator, occurrence)
                if _is_python(mutated) and _without_annotations(mutated) != bare:
                    line, change = _change(code, mutated)
                    place, in_body = _locate(statement, first + line)
                    seen[place, change] += 1
                    if seen[place, change] > 1:
                        change += f" ({seen[place, change]})"
                    whole = "".join([*lines[:first], mutated, *lines[last:]])
                    yield Mutant(file, place, change, in_body, whole)


def _is_python(code):
    try:
        ast.parse(code)
    except SyntaxError:
        return False
    return True
