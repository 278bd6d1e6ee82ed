"""The command `replay` shows a recorded game step by step."""

import json
import os
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer

from rainforest._checking.check import no_effect, unused, uses
from rainforest._checking.frames import frames_of
from rainforest._checking.source import Entry, entries, entries_in
from rainforest._checking.verdict import unreadable, verdict_on
from rainforest._cli import options
from rainforest._cli.output import print_lines, warn
from rainforest._engine.rulings import Readings
from rainforest._games import GAMES
from rainforest._io.errors import BadInput, IllegalSetup
from rainforest._io.safe_output import new_file, plain
from rainforest._io.values import suggestion
from rainforest._records.judge import Judgement
from rainforest._reports.text import counted, describe_result, labelled
from rainforest.conformance._cases import all_cases
from rainforest.conformance._export import record_of_case

_CLAUSE_COLUMN = 74


def _records(source: str, readings: Readings) -> Iterator[Entry]:
    """Return the records in the file `source`, or the record of the test case with that id.

    `readings` apply only to a test case. Raise `BadInput` for a case id that does not exist.
    """
    if os.path.lexists(source) or source.partition(".")[0] not in GAMES:
        return entries([source], sys.stdin.buffer)
    if record := record_of_case(source, readings):
        return entries_in(source, BytesIO(json.dumps(record).encode()))
    ids = [case.id for case in all_cases()]
    hint = suggestion(source, ids, otherwise="`rainforest test --list` has the ids")
    raise BadInput(f"there is no such file or case; {hint}", place=source)


def _chosen(source: str, number: int, readings: Readings) -> tuple[Entry, bool]:
    """Return record `number` (from 1) of a file or test case, and whether more records follow.

    `readings` apply only to a test case. Raise `BadInput` if there are too few records.
    """
    found, seen = _records(source, readings), 0
    for seen, entry in enumerate(found, 1):
        if seen == number or not entry.number:
            return entry, next(found, None) is not None
    raise BadInput(f"has only {counted(seen, 'record')}", place=source)


def _narration(result: Judgement, pictures: bool, all_clauses: bool) -> Iterator[str]:
    """Yield a judged record's events line by line, each with the clause behind it."""
    plugin, log = result.record.plugin, result.log
    yield plain(": ".join(filter(None, (plugin.rules.title, result.record.title))))
    if why := result.setup_refusal:
        yield plain(f"The setup is rightly refused. {IllegalSetup(why.clause, why.reason)}")
    if not log:
        return
    yield from labelled("Rulings", ", ".join(f"{n}={r}" for n, r in log.game.rulings.items()))
    for frame in frames_of(result):
        margin = "" if frame.step is None else str(frame.step)
        for line in frame.lines:
            text = f"{line.text} (inferred)" if margin and frame.kind == "inferred" else line.text
            *lead, last = labelled(margin.rjust(4), text, margin=8, width=_CLAUSE_COLUMN)
            yield from lead
            yield f"{last:{_CLAUSE_COLUMN}} {line.clauses[0]}" if line.clauses else last
            if all_clauses:
                yield from (f"{'':{_CLAUSE_COLUMN}} {clause}" for clause in line.clauses[1:])
            margin = ""
        if pictures and frame.game:
            yield from ("", log.terms.say(frame.game), "")
    if result.passed and not pictures:
        yield from ("", log.terms.say(log.game))


def replay(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="A file of records, a case id from `test --list`, or - for standard input.",
        ),
    ],
    record: Annotated[
        int, typer.Option(min=1, help="Which record of the file to show, counting from 1.")
    ] = 1,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="Draw the game after every step.")
    ] = False,
    all_clauses: Annotated[
        bool, typer.Option("--all-clauses", help="List every clause behind each event.")
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a web page on which to step through the game."),
    ] = None,
    force: options.ForceOption = False,
    ruling: options.RulingOption = None,
    quirk: options.QuirkOption = None,
    coordinates: options.CoordinatesOption = None,
    center: options.CenterOption = None,
    word: options.WordOption = None,
    ignore_field: options.IgnoreFieldOption = None,
    terms: options.TermsOption = None,
    components: options.ComponentsOption = None,
) -> None:
    """Show a recorded game step by step, with the clause behind each event."""
    reading = options.log_options(
        ruling, quirk, coordinates, center, word, ignore_field, terms, components
    )
    entry, more = _chosen(source, record, reading.rulings)
    try:
        verdict = verdict_on(entry, reading)
    except BadInput as error:
        raise BadInput(unreadable(entry, error).message, place=entry.id) from None
    result = verdict.judgement
    if html:
        from rainforest._replay_page import replay_html

        for flag, is_given in (("--pictures", pictures), ("--all-clauses", all_clauses)):
            if is_given:
                warn(no_effect(flag, "it is for text, not for --html"))
        with new_file(html, force) as page:
            page.write(replay_html(verdict))
        print_lines([plain(f"Wrote {html}.")])
    else:
        print_lines(_narration(result, pictures, all_clauses))
    status = verdict.result.status
    passed = [f"This record {result.verdict}."]
    print_lines(["", *(passed if status == "pass" else describe_result(verdict.result))])
    for sentence in unused(reading, set(uses(result, entry.text, reading))):
        warn(sentence)
    if more:
        print_lines([f"This was record {record} of its file; --record chooses another."])
    raise typer.Exit({"pass": 0, "fail": 1}.get(status, 2))
