"""What is checked of every command line, whatever the command."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand

from rainforest._cli.options import Format
from rainforest._cli.output import warn
from rainforest._cli.overwriting import Named, files_of_command, keep_apart
from rainforest._records.check import no_effect

WRITTEN = frozenset({"out", "html", "wire_log", "destination", "folder", "write_known_failures"})
"""The parameters that name something to write. Any other FILE or FOLDER is taken to be read."""
_CHOOSING = frozenset({"list_cases", "game", "run", "skip", "record"})


def _label(parameter: Any) -> str:
    return str(parameter.opts[0] if parameter.param_type_name == "option" else parameter.metavar)


class Guarded(TyperCommand):
    """A command that destroys none of its inputs, and reports options that can have no effect."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, in_order = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        for parameter in self.params:
            # An old Typer with a new Click lets a missing argument through, as None.
            if parameter.required and ctx.params.get(parameter.name) in (None, ()):
                ctx.fail(f"Missing argument {_label(parameter)!r}.")
        for option, times in Counter(in_order).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                warn(no_effect(f"An earlier {_label(option)}", "only the last one counts"))
        return rest

    def invoke(self, ctx: Any) -> Any:
        read: list[Named] = []
        written: list[Named] = []
        for name, path in self._paths(ctx.params):
            (written if name in WRITTEN else read).append(path)
        keep_apart(read, written)
        for sentence in self._idle(ctx.params):
            warn(sentence)
        return super().invoke(ctx)

    def _paths(self, given: dict[str, Any]) -> Iterator[tuple[str, Named]]:
        for parameter in self.params:
            name, kind = parameter.name or "", parameter.metavar or ""
            value = given.get(name) or ()
            values = [str(each) for each in (value if isinstance(value, list | tuple) else [value])]
            if kind == "CMD":
                by = "part of the engine's command"
                yield from ((name, Named(by, path)) for path in files_of_command(values))
            elif "FILE" in kind or "FOLDER" in kind:
                yield from ((name, Named(_label(parameter), v)) for v in values if v != "-")

    def _idle(self, given: dict[str, Any]) -> Iterator[str]:
        for option in self.params:
            if option.param_type_name == "option" and given.get(option.name or "") == "":
                yield no_effect(_label(option), "its value is empty")
        # A folder of saved failures only ever gains files, so `out` counts only if it is a file.
        replaceable = [
            each.name
            for each in self.params
            if each.name in WRITTEN and (each.metavar == "FILE" or each.required)
        ]
        if given.get("force") and all(str(given[name] or "-") == "-" for name in replaceable):
            yield no_effect("--force", "no file is named that it could replace")
        if given.get("never_reached") and given["report"] != Format.TEXT:
            yield no_effect("--never-reached", "it is for the text report; JSON always lists them")
        if given.get("list_cases"):
            for option in self.params:
                if option.name not in _CHOOSING and given[option.name or ""] not in (
                    option.default,
                    None,
                    (),
                    [],
                ):
                    yield no_effect(_label(option), "--list runs nothing")
        if given.get("html"):
            for flag in ("pictures", "all_clauses"):
                if given[flag]:
                    yield no_effect(f"--{flag.replace('_', '-')}", "it is for text, not for --html")
