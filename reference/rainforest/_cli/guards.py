"""This module checks every command line before the command runs."""

import os
import shutil
import stat
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from typer.core import TyperCommand

from rainforest._checking.check import no_effect
from rainforest._checking.folders import contents
from rainforest._cli.output import warn
from rainforest._io.errors import BadInput
from rainforest._reports import Format

_INPUT, _OUTPUT = 0, 1


class _NamedPath(NamedTuple):
    """This holds a path, and the option or argument that gave the path."""

    by: str
    path: str


def _identity(file: str | int) -> object:
    """Return a key that is equal for all paths and descriptors that lead to the same file.

    The key is (device, inode), or the resolved path of a missing file. Return None for a device, a
    pipe or a closed descriptor.
    """
    try:
        found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except (OSError, ValueError):
        return os.path.realpath(file) if isinstance(file, str) else None
    is_stored = stat.S_ISREG(found.st_mode) or stat.S_ISDIR(found.st_mode)
    return (found.st_dev, found.st_ino) if is_stored else None


def _files_of_command(words: Iterable[str]) -> Iterator[str]:
    """Yield the files that an engine's command line names, such as its script."""
    for word in words:
        with suppress(ValueError):
            for path in (word, word.partition("=")[2], shutil.which(word)):
                if path and os.path.isfile(path):  # noqa: PTH113
                    yield path


def _with_contents(read: Iterable[_NamedPath]) -> Iterator[_NamedPath]:
    """Yield these paths, with each folder replaced by the logs in it."""
    for each in read:
        if os.path.isdir(each.path):  # noqa: PTH112
            yield from (_NamedPath(each.by, path) for path in contents(each.path).logs)
        else:
            yield each


def _refuse_clashes(read: Iterable[_NamedPath], written: Iterable[_NamedPath]) -> None:
    """Raise `BadInput` if a file to be written is also read, or is written twice."""
    uses = {_identity(each.path): f"read as {each.by}" for each in _with_contents(read)}
    uses.setdefault(_identity(_INPUT), "read as standard input")
    uses.pop(None, None)
    if use := uses.get(_identity(_OUTPUT)):
        raise BadInput(f"standard output goes to a file that is {use}; send it to another")
    for each in written:
        identity = _identity(each.path)
        if use := uses.get(identity):
            cause = f"is also {use}, so {each.by} would destroy it; name another file"
            raise BadInput(cause, place=each.path)
        if identity:
            uses[identity] = f"written by {each.by}"


WRITTEN = frozenset({"out", "html", "wire_log", "destination", "folder", "write_known_failures"})
"""The parameters that name something to write. Any other FILE or FOLDER is taken to be read."""

_MAY_PRINT = {("out", "FILE"), ("destination", "FILE")}
"""Those of the `WRITTEN` parameters, each with its placeholder, that take - for standard output."""


def label_of(parameter: Any) -> str:
    """Return an option's flag or an argument's placeholder, such as FILE, for use in messages."""
    return str(parameter.opts[0] if parameter.param_type_name == "option" else parameter.metavar)


class Guarded(TyperCommand):
    """A guarded command never overwrites its inputs, and warns of options that have no effect."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parse `args` and return those left over. Warn if a single-value option is repeated."""
        _, _, in_order = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        for option, times in Counter(in_order).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                warn(no_effect(f"An earlier {label_of(option)}", "only the last one counts"))
        return rest

    def invoke(self, ctx: Any) -> Any:
        """Run the command and return its result. Raise `BadInput` if an output is an input."""
        read: list[_NamedPath] = []
        written: list[_NamedPath] = []
        for name, path in self._paths(ctx.params):
            (written if name in WRITTEN else read).append(path)
        _refuse_clashes(read, written)
        for sentence in self._without_effect(ctx.params):
            warn(sentence)
        return super().invoke(ctx)

    def _paths(self, given: dict[str, Any]) -> Iterator[tuple[str, _NamedPath]]:
        """Yield each path on the command line, with the name of the parameter that gave it."""
        for parameter in self.params:
            name, kind = parameter.name or "", parameter.metavar or ""
            value = given.get(name) or ()
            values = [str(each) for each in (value if isinstance(value, list | tuple) else [value])]
            if kind == "CMD":
                by = "part of the engine's command"
                yield from ((name, _NamedPath(by, path)) for path in _files_of_command(values))
            elif name in WRITTEN and values == ["-"] and (name, kind) not in _MAY_PRINT:
                cause = f"expected the name of a {kind.lower()}; - is not standard output here"
                raise BadInput(cause, place=label_of(parameter))
            elif "FILE" in kind or "FOLDER" in kind:
                yield from ((name, _NamedPath(label_of(parameter), v)) for v in values if v != "-")

    def _without_effect(self, given: dict[str, Any]) -> Iterator[str]:
        """Yield a warning for each given option that has no effect on this command line."""
        for option in self.params:
            if option.param_type_name == "option" and given.get(option.name or "") == "":
                yield no_effect(label_of(option), "its value is empty")
        # A folder of saved failures only ever gains files, so `out` counts only if it is a file.
        replaceable = [
            each.name
            for each in self.params
            if each.name in WRITTEN and (each.metavar == "FILE" or each.required)
        ]
        if given.get("force") and all(str(given[name] or "-") == "-" for name in replaceable):
            yield no_effect("--force", "no file is named that it could replace")
        if given.get("never_reached") and self.name == "deals":
            yield no_effect("--never-reached", "deals plays no steps")
        elif given.get("never_reached") and given["report"] != Format.TEXT:
            yield no_effect("--never-reached", "it is for the text report; JSON always lists them")
