"""`rainforest check`."""

import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer
from attrs import evolve

from rainforest._cli import log_options as logs
from rainforest._cli import options
from rainforest._cli.output import finish, with_progress
from rainforest._games import games
from rainforest._io.errors import BadInput
from rainforest._records import check as checking
from rainforest._records.result import Result, Summary
from rainforest._records.source import STANDARD_INPUT, entries, ignored_files_note

_READING_FLAGS = (
    "ruling",
    "quirk",
    "coordinates",
    "center",
    "word",
    "ignore_field",
    "terms",
    "components",
)


def _with_replay(results: Iterable[Result], context: typer.Context) -> Iterator[Result]:
    """Give each failure the command that tells its game, with the options that read it."""
    flags = []
    for name in _READING_FLAGS:
        given = context.params[name] or ()
        for value in given if isinstance(given, list | tuple) else [given]:
            flags += [f"--{name.replace('_', '-')}", str(value)]
    for result in results:
        file, _, number = result.id.rpartition("#")
        if result.status == "fail" and os.path.isfile(file):  # noqa: PTH113
            record = [] if number == "1" else ["--record", number]
            result = evolve(
                result, rerun=shlex.join(["rainforest", "replay", file, *record, *flags])
            )
        yield result


def check(
    context: typer.Context,
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE-OR-FOLDER",
            help="Records as .json, .jsonl or .gz, folders of them, or - for standard input.",
        ),
    ] = None,
    report: options.ReportOption = options.Format.TEXT,
    never_reached: options.NeverReachedOption = False,
    ruling: options.RulingOption = None,
    quirk: logs.QuirkOption = None,
    coordinates: logs.CoordinatesOption = None,
    center: logs.CenterOption = None,
    word: logs.WordOption = None,
    ignore_field: logs.IgnoreFieldOption = None,
    terms: logs.TermsOption = None,
    components: options.ComponentsOption = None,
    jobs: Annotated[
        int, typer.Option(min=0, max=256, help="How many cores to use; 0 is all of them.")
    ] = 1,
) -> None:
    """Judge game records against the rules."""
    reading = logs.log_options(
        ruling, quirk, coordinates, center, word, ignore_field, terms, components
    )
    if not sources and sys.stdin.isatty():
        raise BadInput("name a file or a folder of records, or pipe them in")
    summary = Summary("check", "record", list_unreached=never_reached)
    passed_over: list[str] = []
    found = entries(sources or [STANDARD_INPUT], sys.stdin.buffer, passed_over.extend)

    def results() -> Iterator[Result]:
        yield from checking.check(found, games, reading, summary, jobs or os.cpu_count() or 1)
        if passed_over:
            summary.notes.append(ignored_files_note(passed_over))

    finish(with_progress(_with_replay(results(), context), "Checking"), summary, report)
