"""Printing reports, and showing progress to a person who is waiting."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NoReturn, TypeVar

import typer

from rainforest._cli.options import Format
from rainforest._io.safe_output import plain
from rainforest._records.result import Result, Summary
from rainforest._reports import WRITERS

T = TypeVar("T")

_HEADLINE = re.compile(r"^(FAIL|ERROR|WARNING)\b")


def print_lines(lines: Iterable[str]) -> None:
    """Print text that is already harmless. On a terminal, headlines stand out."""
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for line in lines:
        print(typer.style(line, fg="red", bold=True) if colour and _HEADLINE.match(line) else line)


def warn(sentence: str) -> None:
    """Say something on standard error, if that can be written to."""
    with suppress(OSError):
        print(f"rainforest: {plain(sentence)}", file=sys.stderr)


def with_progress(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """The same items, with a bar on standard error if that is a terminal."""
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
    """Write the report, and leave with the run's exit status."""
    print_lines(WRITERS[report](results, summary))
    if report == Format.JUNIT:  # It has no place for them.
        for note in summary.notes:
            warn(note)
    raise typer.Exit(summary.exit_status)
