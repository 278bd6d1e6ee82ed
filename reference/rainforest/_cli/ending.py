"""The command as a process: its streams, its signals and its exit status."""

import io
import os
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import typer

from rainforest._cli.output import warn
from rainforest._io.errors import BadInput, RuleError
from rainforest._start_up import describe

_NO_VERDICT = 2


def _prepare_streams() -> None:
    """A stream that was closed before we began is None."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if not sys.stdout:
        raise BadInput("standard output is closed; to discard it, send it to the null device")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_: warn(f"warning: {message}")


def _prepare_signals() -> None:
    """Leaving by an exception stops any engine and removes any half-written file on the way out."""
    for number in signal.Signals:
        # One that is ignored, as under nohup, stays so.
        ends_us = number.name in ("SIGINT", "SIGTERM", "SIGHUP")
        if ends_us and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def _status_of(command: Callable[[], object]) -> str | int | None:
    try:
        command()
    except SystemExit as leaving:
        # Typer gives 1 for faults of its own, such as a closed pipe. Only a verdict may be 1.
        if leaving.code == 1 and not isinstance(leaving.__context__, typer.Exit):
            return _NO_VERDICT
        return leaving.code
    return 0


def _drop_what_cannot_be_written() -> None:
    """Python would try again as it exits, and fail with a status of its own."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def run_and_exit(command: Callable[[], object]) -> NoReturn:
    """Whatever goes wrong ends in one line and status 2, never in a traceback."""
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
