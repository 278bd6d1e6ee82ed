"""Writes the command reference from the Typer application, so that it agrees with `--help`."""

from collections.abc import Iterator
from html import escape
from typing import Any

import typer

from rainforest._cli import app
from rainforest_site.pages.markup import blocks, fenced


def _described(command: Any, context: typer.Context) -> Iterator[str]:
    """Yield Markdown for a command and then for each of its subcommands."""
    if context.parent:
        anchor = "-".join(context.command_path.split()[1:])
        yield f"## {context.command_path} {{#{anchor}}}"
        yield command.help or ""
        yield fenced(
            " ".join([context.command_path, *command.collect_usage_pieces(context)]), "text"
        )
    for parameter in command.params:
        if record := parameter.get_help_record(context):
            is_argument = parameter.param_type_name == "argument"
            name = record[0].partition(" <")[0] if is_argument else record[0]  # no Python type
            yield f"`{name}`\n:   {escape(record[1], quote=False)}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from _described(inner, typer.Context(inner, context, name))


def commands() -> str:
    """Return Markdown that lists every command with its usage, arguments and options."""
    root = typer.main.get_command(app)
    return blocks(*_described(root, typer.Context(root, info_name="rainforest")))
