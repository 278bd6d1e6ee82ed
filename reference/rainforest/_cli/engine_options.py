"""This module has the options for running an engine, which `test` and `fuzz` share."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from rainforest._checking.check import no_effect
from rainforest._cli.options import game_named
from rainforest._cli.output import warn, with_progress
from rainforest._games import GAMES
from rainforest._io.errors import BadInput
from rainforest._io.safe_output import new_file
from rainforest._io.workers import MAX_JOBS
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._process import (
    REPLY_SECONDS,
    START_SECONDS,
    Process,
    collect_garbage_seldom,
)
from rainforest.conformance._run import RunOptions

FAILURES_FOLDER = Path("rainforest-failures")

_LONGEST_TIMEOUT = 86_400

COMMAND = typer.Argument(metavar="CMD", help="After --, the command that starts your engine.")
GameOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"Test only one game: {' or '.join(GAMES)}.")
]
FailFastOption = Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failure.")]
TimeoutOption = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        help=f"How long to wait for the engine. The default is {START_SECONDS:g} s for its start "
        f"and {REPLY_SECONDS:g} s for each later reply.",
    ),
]
WireOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write every request and reply to this file.")
]
JobsOption = Annotated[
    int, typer.Option(min=1, max=MAX_JOBS, help="How many copies of the engine to run at once.")
]
ShrinkTimeOption = Annotated[
    float,
    typer.Option(min=0, metavar="SECONDS", help="The time allowed for shortening failing games."),
]


def chosen_games(game: str | None) -> dict[str, SuitePlugin]:
    """Return the test-suite plugins by game name: only that of `game`, or all if it is None."""
    chosen = [game_named(game)] if game else GAMES.values()
    return {plugin.rules.name: plugin for plugin in chosen}


@contextmanager
def connected(
    command: Sequence[str], timeout: float | None, wire_log: Path | None, force: bool, jobs: int
) -> Iterator[tuple[Process, RunOptions]]:
    """Yield a connection to the engine that `command` starts, and the options for a run on it.

    The engine is stopped afterwards. Requests and replies are written to `wire_log` line by line,
    so that they survive an interrupted run. `force` allows that file to be replaced.
    """
    if timeout is not None and not 0 < timeout <= _LONGEST_TIMEOUT:
        raise BadInput(f"expected more than 0 and at most {_LONGEST_TIMEOUT}", place="--timeout")
    if jobs > 1 and wire_log:
        warn(no_effect("--jobs", "--wire-log records one copy of the engine"))
    same_engine = [*([] if timeout is None else ["--timeout", f"{timeout:g}"]), "--", *command]
    options = RunOptions(
        jobs=1 if wire_log else jobs,
        progress=lambda cases: with_progress(cases, "Testing", len(cases)),
        notify=warn,
        rerun=lambda flags: shlex.join(["rainforest", "test", *flags, *same_engine]),
    )
    collect_garbage_seldom()
    with (
        new_file(wire_log, force, keep_partial=True) if wire_log else nullcontext() as log,
        closing(Process(command, timeout, log, warn)) as engine,
    ):
        yield engine, options
