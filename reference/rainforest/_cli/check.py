"""The commands `check` and `deals` judge files of records."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

import typer
from attrs import evolve

from rainforest._checking.check import check as judge_games
from rainforest._checking.deals import judge_deals
from rainforest._checking.source import STANDARD_INPUT, Entry, entries
from rainforest._cli import options
from rainforest._cli.output import finish, with_progress
from rainforest._io.errors import BadInput
from rainforest._io.workers import MAX_JOBS
from rainforest._records.log import Options
from rainforest._records.result import Result, Summary

_Judge = Callable[[Iterable[Entry], Options, Summary, int], Iterator[Result]]

_LOG_OPTIONS = (
    *("ruling", "quirk", "coordinates", "center"),
    *("word", "ignore_field", "terms", "components"),
)


def _with_replay(results: Iterable[Result], context: typer.Context) -> Iterator[Result]:
    """Yield each result, adding a `rainforest replay` command line to failures from files."""
    flags = []
    for name in _LOG_OPTIONS:
        given = context.params[name] or ()
        for value in given if isinstance(given, list | tuple) else [given]:
            flags += [f"--{name.replace('_', '-')}", str(value)]
    for result in results:
        file, _, number = result.id.rpartition("#")
        if result.status == "fail" and os.path.isfile(file):  # noqa: PTH113
            file = f"./{file}" if file.startswith("-") else file
            record = [] if number == "1" else ["--record", number]
            result = evolve(
                result, rerun=shlex.join(["rainforest", "replay", file, *record, *flags])
            )
        yield result


def _command(name: str, unit: str, judge: _Judge, help: str) -> Callable[..., None]:
    """Return a command that reads records, passes them to `judge`, and prints the report."""

    def command(
        context: typer.Context,
        sources: Annotated[
            list[str] | None,
            typer.Argument(
                metavar="FILE-OR-FOLDER",
                help="JSON or JSON Lines files, which may be compressed; folders of such files; "
                "or - for standard input.",
            ),
        ] = None,
        report: options.ReportOption = options.Format.TEXT,
        never_reached: options.NeverReachedOption = False,
        ruling: options.RulingOption = None,
        quirk: options.QuirkOption = None,
        coordinates: options.CoordinatesOption = None,
        center: options.CenterOption = None,
        word: options.WordOption = None,
        ignore_field: options.IgnoreFieldOption = None,
        terms: options.TermsOption = None,
        components: options.ComponentsOption = None,
        jobs: Annotated[
            int, typer.Option(min=0, max=MAX_JOBS, help="How many cores to use; 0 means all.")
        ] = 1,
    ) -> None:
        reading = options.log_options(
            ruling, quirk, coordinates, center, word, ignore_field, terms, components
        )
        if not sources and sys.stdin.isatty():
            raise BadInput("name a file or a folder of records, or pipe them in")
        summary = Summary(name, unit, list_unreached=never_reached)
        found = entries(sources or [STANDARD_INPUT], sys.stdin.buffer, summary.notes.append)
        cores = jobs or min(os.cpu_count() or 1, MAX_JOBS)
        results = judge(with_progress(found, "Checking"), reading, summary, cores)
        finish(_with_replay(results, context), summary, report)

    command.__doc__ = help
    return command


check = _command("check", "record", judge_games, "Check recorded games against the rules.")
deals = _command(
    "deals", "check", judge_deals, "Check that many recorded deals come from a fair shuffle."
)
