"""The public API as lines of text, one for each thing that a program may rely on.

Each parameter has its own line, so that a new optional one is an addition and no more.
"""

import inspect
import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from rainforest_spec.clause import Event
from rainforest_spec.costa_rica.state import Group
from rainforest_spec.tropico.state import Face

HANDED_OUT = {"an event": Event, "a group": Group, "a face": Face}
"""Values that programs get from a game, and whose classes they do not import."""

BUILT_ONLY_BY_US = {
    "Game",
    "View",
    "Score",
    "Report",
    "CaseResult",
    "Event",
    "Group",
    "Face",
    "AllAtOnce",
    "TurnByTurn",
}


def module_lines(*names):
    for module in map(import_module, names):
        for name in module.__all__:
            yield from _lines(f"{module.__name__}.{name}", getattr(module, name))


def handed_out_lines():
    for name, kind in HANDED_OUT.items():
        yield from _class_lines(f"({name})", kind)


def _lines(name, value):
    yield name
    if isinstance(value, Mapping):
        yield from (f"{name}[{key!r}]" for key in value)
    elif inspect.isclass(value):
        yield from _class_lines(name, value)
    elif inspect.isfunction(inspect.unwrap(value)):
        yield from signature_lines(name, value)


def signature_lines(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    needed = [
        p.name
        for p in parameters
        if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]
    yield f"{name}() needs {', '.join(needed) or 'nothing'}"
    for place, parameter in enumerate(parameters, 1):
        how = f"parameter {place}" if parameter.kind < parameter.KEYWORD_ONLY else "keyword"
        yield f"{name}() {how}: {parameter.replace(annotation=parameter.empty)}"


def _class_lines(name, kind):
    if kind.__name__ not in BUILT_ONLY_BY_US and not issubclass(kind, Exception | Event | dict):
        yield from signature_lines(name, kind)
    for base in kind.__mro__[1:]:
        if issubclass(base, int | Exception):
            yield f"{name} inherits from {base.__name__}"
    for member in _members(kind):
        yield f"{name}.{member}"
        if inspect.isfunction(method := getattr(kind, member, None)):
            yield from signature_lines(f"{name}.{member}", method)


def _is_ours(method):
    return Path(method.__code__.co_filename).is_file()  # attrs makes some, which are in no file


def _members(kind):
    names = set()
    for base in kind.__mro__:
        if base.__module__.startswith("rainforest"):
            # By method, since an error's `__module__` is not where its source is.
            methods = [each for each in vars(base).values() if inspect.isfunction(each)]
            source = "".join(inspect.getsource(each) for each in methods if _is_ours(each))
            set_in_init = re.findall(r"self\.(\w+) = ", source)
            names.update(vars(base), inspect.get_annotations(base), set_in_init)
    return {name for name in names - {"cites"} if not name.startswith("_")}
