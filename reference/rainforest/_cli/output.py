"""This module handles the command's streams, progress bar, signals and exit status."""

import io
import os
import re
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NoReturn, TypeVar

import typer

from rainforest._io.errors import BadInput, RuleError
from rainforest._io.safe_output import plain
from rainforest._records.result import Result, Summary
from rainforest._reports import WRITERS, Format
from rainforest._start_up import describe

T = TypeVar("T")

_NO_VERDICT = 2
_HEADLINE = re.compile(r"^(FAIL|ERROR|WARNING)\b")


def print_lines(lines: Iterable[str]) -> None:
    """Print lines without escaping them. On a terminal, FAIL, ERROR and WARNING lines are red."""
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for line in lines:
        print(typer.style(line, fg="red", bold=True) if colour and _HEADLINE.match(line) else line)


def warn(sentence: str) -> None:
    """Print a sentence on standard error, unless that cannot be written to."""
    with suppress(OSError):
        print(f"rainforest: {plain(sentence)}", file=sys.stderr)


def with_progress(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yield the items, and show a progress bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import console, progress  # Slow to load, and not needed in a pipeline.

    columns = (
        label,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(
        *columns,
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total)
        for item in items:
            yield item
            bar.advance(task)


def finish(results: Iterable[Result], summary: Summary, report: Format) -> NoReturn:
    """Print the report, and exit with the run's status."""
    print_lines(WRITERS[report](results, summary))
    if report == Format.JUNIT:  # JUnit has no place for notes.
        for note in summary.notes:
            warn(note)
    raise typer.Exit(summary.exit_status)


def _prepare_streams() -> None:
    """Replace a closed stdin or stderr with the null device, and escape unencodable output.

    Also make Python's warnings print as one line. Raise `BadInput` if stdout is closed.
    """
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if not sys.stdout:
        raise BadInput("standard output is closed; to discard it, send it to the null device")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_: warn(f"warning: {message}")


def _prepare_signals() -> None:
    """Make signals end the run by an exception, which stops engines and cleans up files."""
    for number in signal.Signals:
        # A signal that is ignored, as under nohup, stays ignored.
        ends_us = number.name in ("SIGINT", "SIGTERM", "SIGHUP")
        if ends_us and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def _status_of(command: Callable[[], object]) -> str | int | None:
    """Call `command`, and return its `SystemExit` code, or 0 if it returns normally.

    A status of 1 that comes from a fault inside Typer becomes 2, since 1 means a failed check.
    """
    try:
        command()
    except SystemExit as leaving:
        # Typer gives 1 for faults of its own, such as a closed pipe. Only a verdict may be 1.
        if leaving.code == 1 and not isinstance(leaving.__context__, typer.Exit):
            return _NO_VERDICT
        return leaving.code
    return 0


def _drop_what_cannot_be_written() -> None:
    """Flush stdout and stderr, discarding what fails, so Python keeps our exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def run_and_exit(command: Callable[[], object]) -> NoReturn:
    """Run a command and exit. Any error ends in one line and status 2, never a traceback."""
    status: str | int | None = _NO_VERDICT
    try:
        _prepare_streams()
        _prepare_signals()
        verdict = _status_of(command)
        sys.stdout.flush()
        status = verdict
    except BrokenPipeError:
        pass  # The reader has all that it wants.
    except (BadInput, RuleError, OSError) as error:
        warn(str(error))
    except Exception as crash:
        warn(describe(crash))
    _drop_what_cannot_be_written()
    sys.exit(status)
