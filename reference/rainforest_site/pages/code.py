"""Reading the spec's source: a clause's code, and the clauses that it uses."""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from attrs import frozen

from rainforest_spec.clause import CLAUSES, Clause

Place = tuple[str, str]
"""A module's name, and a name that it defines."""


@frozen
class Code:
    """A clause's function with its constants and helpers, and the clauses that it calls."""

    text: str
    uses: tuple[str, ...]


@cache
def _source(module: str) -> tuple[list[str], ast.Module]:
    text = inspect.getsource(sys.modules[module])
    return text.split("\n"), ast.parse(text)


def _is_spec_file(module: str) -> bool:
    return module.startswith("rainforest_spec.") and not hasattr(sys.modules[module], "__path__")


@cache
def _definitions(module: str) -> dict[str, tuple[str, ast.stmt]]:
    """The functions and constants that a module defines or imports from the spec."""
    found: dict[str, tuple[str, ast.stmt]] = {}
    for node in _source(module)[1].body:
        match node:
            case ast.FunctionDef(name=name):
                found[name] = module, node
            case ast.Assign(targets=[ast.Name(id=name)]) if name.isupper():
                found[name] = module, node
            case ast.ImportFrom(module=str(origin)) if _is_spec_file(origin):
                theirs = _definitions(origin)
                found |= {
                    each.name: theirs[each.name] for each in node.names if each.name in theirs
                }
    return found


def _body(node: ast.stmt) -> list[ast.stmt]:
    return node.body[1:] if isinstance(node, ast.FunctionDef) else [node]


def _text(module: str, node: ast.stmt) -> str:
    """A definition without its decorators and its docstring, which the page shows as prose."""
    lines = _source(module)[0]
    if not isinstance(node, ast.FunctionDef):
        return "\n".join(lines[node.lineno - 1 : node.end_lineno])
    docstring = node.body[0]
    head = lines[node.lineno - 1 : docstring.lineno - 1]
    return "\n".join(head + lines[docstring.end_lineno : node.end_lineno])


def _named_in(module: str, node: ast.stmt) -> Iterator[tuple[Place, ast.stmt]]:
    known = _definitions(module)
    for statement in _body(node):
        for name in ast.walk(statement):
            if isinstance(name, ast.Name) and name.id in known:
                home, definition = known[name.id]
                yield (home, name.id), definition


def _place(clause: Clause) -> Place:
    return clause.function.__module__, clause.function.__name__


@cache
def code_of(id: str) -> Code:
    """A clause's code. Helpers that are not clauses are followed, and shown with it."""
    ids = {_place(clause): clause.id for clause in CLAUSES.values()}
    module, name = start = _place(CLAUSES[id])
    shown = [(start, _definitions(module)[name][1])]
    uses = []
    for (module, _), node in shown:
        for place, definition in _named_in(module, node):
            if place in ids:
                uses.append(ids[place])
            elif (place, definition) not in shown:
                shown.append((place, definition))
    text = "\n\n".join(_text(module, node) for (module, _), node in shown)
    return Code(text, tuple(dict.fromkeys(uses)))


def used_by(id: str) -> list[str]:
    """The clauses that call this one."""
    return [other for other in CLAUSES if id in code_of(other).uses]


def title_and_text(module: ModuleType) -> tuple[str, str]:
    """A module's docstring, which is a title and an introduction."""
    title, _, text = inspect.cleandoc(module.__doc__ or "").partition("\n\n")
    return title, text
