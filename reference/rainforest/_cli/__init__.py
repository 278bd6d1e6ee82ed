"""This package is the `rainforest` command."""

from importlib.metadata import version
from typing import Annotated

import typer

from rainforest._cli import check, explain, export, fuzz, replay, simulate, test
from rainforest._cli.guards import Guarded
from rainforest._cli.output import run_and_exit
from rainforest._games import GAMES
from rainforest_spec.wording import listed

_TITLES = listed(plugin.rules.title for plugin in GAMES.values())

app = typer.Typer(
    help=f"The executable rules of {_TITLES} (unofficial).",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command("check", cls=Guarded)(check.check)
app.command("deals", cls=Guarded)(check.deals)
app.command("replay", cls=Guarded)(replay.replay)
app.command("explain", cls=Guarded)(explain.explain)
app.command("simulate", cls=Guarded)(simulate.simulate)
app.command("test", cls=Guarded)(test.run_tests)
app.command("fuzz", cls=Guarded)(fuzz.fuzz)
app.command("engine", cls=Guarded)(test.engine)
app.command("vectors", cls=Guarded)(export.vectors)
app.add_typer(export.components, name="components")


def _print_version(wanted: bool) -> None:
    """Print the version and exit, if `--version` was given."""
    if wanted:
        print(f"rainforest {version('rainforest-rules')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Declare the options that come before any command."""


def main() -> None:
    """Run a command, and exit with its status."""
    run_and_exit(lambda: app(prog_name="rainforest"))
