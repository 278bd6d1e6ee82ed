"""This module has the options for running an engine, which `test` and `fuzz` share."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from rainforest._checking.check import no_effect
from rainforest._cli.options import game_named
from rainforest._cli.output import warn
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
    return {plugin.rules.name: plugin.suite for plugin in chosen}


def usable_jobs(count: int, engine: Process) -> int:
    """Return `count` as the number of engines to run, or warn and return 1 under `--wire-log`."""
    if count > 1 and engine.wire_log:
        warn(no_effect("--jobs", "--wire-log records one copy of the engine"))
        return 1
    return count


@contextmanager
def connected(
    command: Sequence[str], timeout: float | None, wire_log: Path | None, force: bool
) -> Iterator[Process]:
    """Yield a connection to the engine that `command` starts, and stop the engine afterwards.

    Requests and replies are written to `wire_log` line by line, so that they survive an interrupted
    run. `force` allows that file to be replaced.
    """
    if timeout is not None and not 0 < timeout <= _LONGEST_TIMEOUT:
        raise BadInput(f"expected more than 0 and at most {_LONGEST_TIMEOUT}", place="--timeout")
    collect_garbage_seldom()
    with ExitStack() as stack:
        log = (
            stack.enter_context(new_file(wire_log, force, keep_partial=True)) if wire_log else None
        )
        yield stack.enter_context(closing(Process(command, timeout, log, warn)))


def rerun_command(flags: Sequence[str], engine: Process) -> str:
    """Return a `rainforest test` command line that has these flags and starts the same engine."""
    timeout = [] if engine.timeout is None else ["--timeout", f"{engine.timeout:g}"]
    return shlex.join(["rainforest", "test", *flags, *timeout, "--", *engine.command])
