"""`rainforest test`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli import engine_options as engines
from rainforest._cli.options import ForceOption, Format, NeverReachedOption, ReportOption
from rainforest._cli.output import finish, print_lines, warn, with_progress
from rainforest._io.decoding import read_text
from rainforest._io.errors import BadInput, placed
from rainforest._io.safe_output import new_file, plain, refuse_to_overwrite
from rainforest._records.check import no_effect
from rainforest._records.result import Result, Summary
from rainforest._records.source import entries
from rainforest._reports.text import counted
from rainforest.conformance._cases import Case
from rainforest.conformance._known_failures import against_known, matches, read_list, written_list
from rainforest.conformance._recorded import cases_of, recorded
from rainforest.conformance._saving import Saving
from rainforest.conformance._suite import require_matches, run_suite, whole_suite
from rainforest.conformance._workers import MakeCases


def _known_failures(path: Path | None, cases: Sequence[Case]) -> list[str]:
    if not path:
        return []
    with placed(str(path)):
        lines = list(read_list(read_text(path, allow_empty=True)))
        for number, glob in lines:
            require_matches([glob], cases, f"line {number}")
    return [glob for _, glob in lines]


def _write_known(path: Path, force: bool, results: Sequence[Result], summary: Summary) -> None:
    if summary.counts["error"] or summary.is_empty:
        why = "a list can excuse no error" if summary.counts["error"] else "nothing was checked"
        summary.notes.append(f"{path} was not written, since {why}.")
        return
    with new_file(path, force) as stream:
        stream.write(written_list(results))
    failures = counted(summary.counts["fail"], "known failure")
    summary.notes.append(f"Wrote {failures} to {path}; give that to --known-failures.")


def _chosen(
    cases: Sequence[Case], game: str | None, run: Sequence[str], skip: Sequence[str]
) -> list[Case]:
    games = engines.chosen_games(game)
    require_matches(run, cases, "--run")
    require_matches(skip, cases, "--skip")
    chosen = [
        case for case in cases if case.plugin.rules.name in games and matches(case.id, run or ["*"])
    ]
    for flag, globs in (("--run", run), ("--skip", skip)):
        for glob in globs:
            if not any(matches(case.id, [glob]) for case in chosen):
                warn(no_effect(f"{flag} {glob}", "other options leave out all that it fits"))
    return chosen


def run_tests(
    command: Annotated[list[str] | None, engines.COMMAND] = None,
    game: engines.GameOption = None,
    run: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="Run only these cases. Repeatable.")
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="Skip these cases. Repeatable.")
    ] = None,
    record: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Play these records instead of the suite. Repeatable."),
    ] = None,
    known_failures: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Cases that are expected to fail, one a line."),
    ] = None,
    write_known_failures: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write such a list of the cases that fail.")
    ] = None,
    list_cases: Annotated[
        bool, typer.Option("--list", help="Print the ids of the chosen cases, and run none.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help=f"Where failures are saved. Without it, {engines.FAILURES_FOLDER}, "
            "but with --record nowhere.",
        ),
    ] = None,
    shrink_time: engines.ShrinkTimeOption = 5,
    jobs: engines.JobsOption = 1,
    fail_fast: engines.FailFastOption = False,
    timeout: engines.TimeoutOption = None,
    wire_log: engines.WireOption = None,
    force: ForceOption = False,
    report: ReportOption = Format.TEXT,
    never_reached: NeverReachedOption = False,
) -> None:
    """Test an engine: rainforest test [OPTIONS] -- CMD..."""
    skip = skip or []
    make: MakeCases = whole_suite
    if record:
        make = partial(cases_of, list(recorded(entries(record, sys.stdin.buffer))))
    cases = make()
    chosen = _chosen(cases, game, run or (), skip)
    if list_cases:
        print_lines(plain(case.id) for case in chosen if not matches(case.id, skip))
        return
    if not command:
        raise BadInput("the engine's command is missing; give it after --, or ask for --list")
    known = _known_failures(known_failures, cases)
    if write_known_failures:
        refuse_to_overwrite(write_known_failures, force)
    # A record that fails is in a file already.
    folder = out or (None if record else engines.FAILURES_FOLDER)
    summary = Summary("test", "case", list_unreached=never_reached)

    def rerun(ids: Sequence[str]) -> str:
        flags = [("--record", file) for file in record or ()] + [("--run", id) for id in ids]
        return engines.rerun_command([word for pair in flags for word in pair], timeout, command)

    with engines.started(command, timeout, wire_log, force) as engine:
        results = run_suite(
            engine,
            chosen,
            summary,
            skip=skip,
            known=known,
            fail_fast=fail_fast,
            rerun=rerun,
            progress=lambda cases: with_progress(cases, "Testing", len(cases)),
            saving=Saving(folder, shrink_time) if folder else None,
            jobs=engines.jobs(jobs, engine),
            remake=make,
        )
    if write_known_failures:
        _write_known(write_known_failures, force, results, summary)
    reached = {result.id for result in results if not matches(result.id, skip)}
    unrun = [case.id for case in cases if case.id not in reached]
    results = against_known(results, known, unrun, summary)
    if summary.exit_status == 0:
        summary.notes.append(
            "The protocol cannot show how an engine shuffles, or what its box holds."
        )
    if left_out := len(cases) - len(chosen):
        summary.notes.append(f"{left_out} other cases were not chosen.")
    finish(results, summary, report)
