"""The options for driving an engine, shared by `test` and `fuzz`."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli.options import game_named
from rainforest._cli.output import warn
from rainforest._games import GAMES
from rainforest._io.errors import BadInput
from rainforest._io.safe_output import new_file
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._process import (
    REPLY_SECONDS,
    START_SECONDS,
    Launch,
    Process,
    collect_seldom,
)
from rainforest.conformance._workers import Jobs

FAILURES_FOLDER = Path("rainforest-failures")

_LONGEST_TIMEOUT = 86_400
_MOST_JOBS = 60  # Windows can wait on no more pipes than about this at once.

COMMAND = typer.Argument(metavar="CMD", help="After --, the command that starts your engine.")
GameOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"Only {', or only '.join(GAMES)}.")
]
FailFastOption = Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failure.")]
TimeoutOption = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        help=f"How long to wait for a reply. Without it, {REPLY_SECONDS:g} s, "
        f"and {START_SECONDS:g} s for the engine to start.",
    ),
]
WireOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write down every request and reply.")
]
JobsOption = Annotated[
    int, typer.Option(min=1, max=_MOST_JOBS, help="How many copies of the engine to test at once.")
]
ShrinkTimeOption = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="The most to spend on shrinking.")
]


def chosen_games(game: str | None) -> dict[str, SuitePlugin]:
    """The `--game` option."""
    chosen = [game_named(game)] if game else GAMES.values()
    return {plugin.rules.name: plugin.suite for plugin in chosen}


def jobs(count: int, engine: Process) -> Jobs:
    """The `--jobs` option."""
    return Jobs(count, engine.launch, warn)


@contextmanager
def started(
    command: Sequence[str], timeout: float | None, wire: Path | None, force: bool
) -> Iterator[Process]:
    """The engine, which is stopped on the way out whatever happens."""
    if timeout is not None and not 0 < timeout <= _LONGEST_TIMEOUT:
        raise BadInput(f"expected more than 0 and at most {_LONGEST_TIMEOUT}", place="--timeout")
    collect_seldom()
    with ExitStack() as stack:
        log = stack.enter_context(new_file(wire, force)) if wire else None
        yield stack.enter_context(Process(Launch(command, timeout), log, warn))


def rerun_command(flags: Sequence[str], timeout: float | None, command: Sequence[str]) -> str:
    """A `rainforest test` command line for the same engine."""
    patience = [] if timeout is None else ["--timeout", f"{timeout:g}"]
    return shlex.join(["rainforest", "test", *flags, *patience, "--", *command])
