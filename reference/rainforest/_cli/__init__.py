"""The `rainforest` command."""

import io
import os
import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from rainforest._cli import (
    check,
    components,
    engine,
    explain,
    fuzz,
    replay,
    simulate,
    test,
    vectors,
)
from rainforest._core.errors import BadInput, RuleError
from rainforest._core.safe_output import plain
from rainforest._games import GAMES
from rainforest_spec.wording import listed

app = typer.Typer(
    help=f"The executable rules of {listed(kit.title for kit in GAMES.values())} (unofficial).",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command("check")(check.check)
app.command("replay")(replay.replay)
app.command("explain")(explain.explain)
app.command("simulate")(simulate.simulate)
app.command("test")(test.run_tests)
app.command("fuzz")(fuzz.fuzz)
app.command("engine")(engine.engine)
app.command("vectors")(vectors.vectors)
app.add_typer(components.app, name="components")


def _print_version(wanted: bool) -> None:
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
    pass


def main() -> None:
    """Run a command. Bad input ends in one line and status 2, never in a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Leaving by an exception stops any engine and removes any half-written file on the way out.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        try:
            app(prog_name="rainforest")
        finally:
            sys.stdout.flush()
    except (BadInput, RuleError, OSError) as error:
        if isinstance(error, OSError):  # Python would try to write the rest again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"rainforest: {plain(str(error))}", file=sys.stderr)
        sys.exit(2)
