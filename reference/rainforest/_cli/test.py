"""`rainforest test`."""

import sys
from collections.abc import Iterator, Sequence
from heapq import merge
from pathlib import Path
from typing import Annotated

import typer

from rainforest._cli import engine_options as engines
from rainforest._cli.options import ForceOption, Format, NeverReachedOption, ReportOption
from rainforest._cli.output import finish, warn, with_progress
from rainforest._core.decoding import read_text
from rainforest._core.errors import BadInput, placed
from rainforest._core.log import Options
from rainforest._games import GAMES
from rainforest._records.effects import no_effect
from rainforest._records.judge import judge
from rainforest._records.record import read_record
from rainforest._records.result import Summary
from rainforest._records.source import Entry, entries
from rainforest._records.verdict import unreadable
from rainforest.conformance._cases import Case, all_cases, case_of_script
from rainforest.conformance._suite import matches, require_matches, run_suite
from rainforest.conformance._trial import Script


def _case_of(entry: Entry) -> Case:
    result = judge(read_record(entry.json(), GAMES), Options())
    log, kit = result.log, result.record.kit
    if result.error:
        raise result.error
    if result.failure:
        raise BadInput("this record breaks a rule itself; `rainforest check` says which")
    if result.record.position is not None:
        raise BadInput("an engine cannot be sent a position; the protocol starts from a deal")
    if not log:
        return case_of_script(entry.id, result.record.title, Script(kit, result.record.setup, ()))
    if log.unknown or log.inferred["changed answers"]:
        raise BadInput("an engine cannot be sent a record with a partial deal or a changed answer")
    played = ((move.step, move.action) for move in log.moves)
    refused = ((step, action) for step, (action, _) in result.refusals.items())
    actions = (action for _, action in merge(played, refused, key=lambda pair: pair[0]))
    return case_of_script(entry.id, result.record.title, Script.of_game(kit, log.start, actions))


def _record_cases(files: Sequence[str]) -> Iterator[Case]:
    for entry in entries(files, sys.stdin.buffer):
        try:
            yield _case_of(entry)
        except BadInput as error:
            raise BadInput(unreadable(entry, error).message, place=entry.id) from None


def _known_failures(path: Path | None, cases: Sequence[Case]) -> list[str]:
    globs = []
    with placed(str(path)):
        lines = read_text(path, allow_empty=True).splitlines() if path else []
        for number, line in enumerate(lines, 1):
            if glob := f" {line}".replace("\t", " ").partition(" #")[0].strip():
                require_matches([glob], cases, f"line {number}")
                globs.append(glob)
    return globs


def run_tests(
    command: engines.CommandArgument,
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
    fail_fast: engines.FailFastOption = False,
    timeout: engines.TimeoutOption = None,
    wire_log: engines.WireOption = None,
    force: ForceOption = False,
    report: ReportOption = Format.TEXT,
    never_reached: NeverReachedOption = False,
) -> None:
    """Test an engine: rainforest test [OPTIONS] -- CMD..."""
    games = engines.chosen_games(game)
    cases = list(_record_cases(record)) if record else all_cases(GAMES)
    require_matches(run or (), cases, "--run")
    require_matches(skip or (), cases, "--skip")
    known = _known_failures(known_failures, cases)
    chosen = [case for case in cases if case.kit.name in games and matches(case.id, run or ["*"])]
    summary = Summary("test", "case", list_unreached=never_reached)
    for flag, globs in (("--run", run), ("--skip", skip)):
        for glob in globs or ():
            if not any(matches(case.id, [glob]) for case in chosen):
                warn(no_effect(f"{flag} {glob}", "other options leave out all that it fits"))

    def rerun(ids: Sequence[str]) -> str:
        flags = [("--record", file) for file in record or ()] + [("--run", id) for id in ids]
        return engines.rerun_command([word for pair in flags for word in pair], timeout, command)

    with engines.started(command, timeout, wire_log, force) as engine:
        results = run_suite(
            engine,
            chosen,
            summary,
            skip=skip or (),
            known=known,
            fail_fast=fail_fast,
            rerun=rerun,
            progress=lambda cases: with_progress(cases, "Testing", len(cases)),
        )
    if summary.exit_status == 0:
        summary.notes.append(
            "The protocol cannot show how an engine shuffles, or what its box holds."
        )
    if left_out := len(cases) - len(chosen):
        summary.notes.append(f"{left_out} other cases were not chosen.")
    finish(results, summary, report)
