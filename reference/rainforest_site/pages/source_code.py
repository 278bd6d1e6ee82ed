"""Reads the spec's source files, to show a clause's code and the clauses that it calls."""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from attrs import frozen

from rainforest_spec.clause import CLAUSES, Clause

QualifiedName = tuple[str, str]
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
    """Map each function and constant that a module defines or imports from the spec.

    The keys are names, and each value is (the defining module's name, the AST node).
    """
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
    """Return the source of a constant, or of a function without decorators and docstring."""
    lines = _source(module)[0]
    if not isinstance(node, ast.FunctionDef):
        return "\n".join(lines[node.lineno - 1 : node.end_lineno])
    docstring = node.body[0]
    head = lines[node.lineno - 1 : docstring.lineno - 1]
    return "\n".join(head + lines[docstring.end_lineno : node.end_lineno])


def _named_in(module: str, node: ast.stmt) -> Iterator[tuple[QualifiedName, ast.stmt]]:
    """Yield ((module, name), AST node) for each spec function or constant that `node` uses."""
    known = _definitions(module)
    for statement in _body(node):
        for name in ast.walk(statement):
            if isinstance(name, ast.Name) and name.id in known:
                home, definition = known[name.id]
                yield (home, name.id), definition


def _qualified_name(clause: Clause) -> QualifiedName:
    return clause.function.__module__, clause.function.__name__


@cache
def code_of(id: str) -> Code:
    """Return a clause's source with its helpers and constants, and the clauses that it calls."""
    ids = {_qualified_name(clause): clause.id for clause in CLAUSES.values()}
    module, name = start = _qualified_name(CLAUSES[id])
    shown = [(start, _definitions(module)[name][1])]
    uses = []
    for (module, _), node in shown:
        for used, definition in _named_in(module, node):
            if used in ids:
                uses.append(ids[used])
            elif (used, definition) not in shown:
                shown.append((used, definition))
    text = "\n\n".join(_text(module, node) for (module, _), node in shown)
    return Code(text, tuple(dict.fromkeys(uses)))


def used_by(id: str) -> list[str]:
    """Return the ids of the clauses whose code calls this clause."""
    return [other for other in CLAUSES if id in code_of(other).uses]


def title_and_text(module: ModuleType) -> tuple[str, str]:
    """Split the docstring of a module of the spec into its title and its introduction."""
    title, _, text = inspect.cleandoc(module.__doc__ or "").partition("\n\n")
    return title, text
