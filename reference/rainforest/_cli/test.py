"""The command `test` runs the suite on an engine, and `engine` stands in for a user's engine."""

import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from rainforest._checking.check import no_effect
from rainforest._checking.source import entries
from rainforest._cli import engine_options as engines
from rainforest._cli.guards import label_of
from rainforest._cli.options import ForceOption, Format, NeverReachedOption, ReportOption
from rainforest._cli.output import finish, print_lines, warn
from rainforest._io.decoding import read_text
from rainforest._io.errors import BadInput, placed
from rainforest._io.safe_output import new_file, plain, refuse_to_overwrite
from rainforest._records.result import Summary
from rainforest._reports.text import counted
from rainforest.conformance import _known_failures as known
from rainforest.conformance._cases import Case, all_cases, choose_cases, matches, require_matches
from rainforest.conformance._recorded import recorded_cases
from rainforest.conformance._server import Server
from rainforest.conformance._suite import run_suite

_CHOOSING = frozenset({"list_cases", "game", "run", "skip", "record"})
"""The parameters that choose cases, and so are the only ones that have an effect with `--list`."""


def _read_known(path: Path | None) -> list[known.Line]:
    """Parse a known-failures file into its lines. Return an empty list if `path` is None."""
    if not path:
        return []
    with placed(str(path)):
        return known.read_list(read_text(path, allow_empty=True))


def _require_known_cases(path: Path | None, lines: Sequence[known.Line], cases: list[Case]) -> None:
    """Raise `BadInput` if a line of a known-failures file matches no test case.

    Lines that name a record from a file are not checked.
    """
    with placed(str(path)):
        for number, line in enumerate(lines, 1):
            if line.pattern and not line.is_for_a_record:
                require_matches([line.pattern], cases, f"line {number}")


def _write_known(path: Path, force: bool, text: str, summary: Summary) -> str:
    """Write `text` as the known-failures file, unless the run had errors or checked nothing.

    Return a sentence for the user that says whether the file was written.
    """
    if summary.counts["error"] or summary.is_empty:
        why = "a list can excuse no error" if summary.counts["error"] else "nothing was checked"
        return f"{path} was not written, since {why}."
    with new_file(path, force) as stream:
        stream.write(text)
    failures = counted(summary.counts["fail"], "known failure")
    return f"Wrote this run's {failures} to {path}; give that to --known-failures."


def _chosen(
    cases: list[Case], game: str | None, run: Sequence[str], skip: Sequence[str]
) -> list[Case]:
    """Return the cases that `--game`, `--run` and `--skip` choose, and warn of unused patterns."""
    games = engines.chosen_games(game)
    require_matches(run, cases, "--run")
    require_matches(skip, cases, "--skip")
    chosen = choose_cases(cases, games, run, skip)
    for flag, patterns in (("--run", run), ("--skip", skip)):
        for pattern in patterns:
            if not any(matches(case.id, [pattern]) for case in chosen):
                warn(no_effect(f"{flag} {pattern}", "other options leave out all that it fits"))
    return chosen


def run_tests(
    context: typer.Context,
    command: Annotated[list[str] | None, engines.COMMAND] = None,
    game: engines.GameOption = None,
    run: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Run only the cases whose ids fit. Repeatable."),
    ] = None,
    skip: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Skip the cases whose ids fit. Repeatable."),
    ] = None,
    record: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Play these records instead of the suite. Repeatable."),
    ] = None,
    known_failures: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Count the failures on this list as skipped."),
    ] = None,
    write_known_failures: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write this run's failures as a list for --known-failures. With --force, update "
            "an existing list, which keeps its lines for cases that were not run.",
        ),
    ] = None,
    list_cases: Annotated[
        bool, typer.Option("--list", help="Print the ids of the chosen cases, and run none.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help=f"The folder in which failing games are saved. The default is "
            f"{engines.FAILURES_FOLDER}, or none with --record.",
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
    """Test an engine on the conformance suite: rainforest test [OPTIONS] -- CMD..."""
    cases = recorded_cases(entries(record, sys.stdin.buffer)) if record else all_cases()
    chosen = _chosen(cases, game, run or (), skip or ())
    if list_cases:
        for option in context.command.params:
            given = context.params[option.name or ""]
            if option.name not in _CHOOSING and given not in (option.default, None, (), []):
                warn(no_effect(label_of(option), "--list runs nothing"))
        print_lines(plain(case.id) for case in chosen if not matches(case.id, skip or ()))
        return
    if not command:
        raise BadInput("the engine's command is missing; give it after --, or ask for --list")
    expected, old_list = _read_known(known_failures), []
    listable = cases + all_cases() if record and (expected or write_known_failures) else cases
    _require_known_cases(known_failures, expected, listable)
    if write_known_failures:
        refuse_to_overwrite(write_known_failures, force)
        old_list = _read_known(write_known_failures) if write_known_failures.is_file() else []
    folder = out or (None if record else engines.FAILURES_FOLDER)  # A record is in a file already.
    record_flags = [word for file in record or () for word in ("--record", file)]

    with engines.connected(command, timeout, wire_log, force, jobs) as (engine, shared):
        options = evolve(
            shared,
            fail_fast=fail_fast,
            is_known=partial(known.expects, expected),
            shrink_seconds=shrink_time if folder else None,
            folder=folder,
            rerun=lambda flags: shared.rerun([*record_flags, *flags]),
        )
        results, summary = run_suite(engine, chosen, options, len(cases) - len(chosen))
    ids, notes = [case.id for case in listable], summary.notes
    if write_known_failures:
        text = known.updated_list(old_list, results, ids)
        notes = [*notes, _write_known(write_known_failures, force, text, summary)]
    summary = evolve(summary, list_unreached=never_reached, notes=notes)
    skipped = {case.id for case in chosen if case.skip}
    finish(*known.apply_list(expected, results, summary, ids, skipped), report)


def engine() -> None:
    """Run the reference engine, which reads requests of the protocol from standard input."""
    for reply in Server().serve(sys.stdin.buffer):
        print(json.dumps(reply), flush=True)
