"""This module takes a run of `test` or `fuzz` through play, diagnosis, shrinking and the report."""

import json
import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from attrs import evolve

from rainforest._io.errors import BadInput
from rainforest._io.safe_output import new_file
from rainforest._records.result import Coverage, Result, Summary
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import Case, random_cases
from rainforest.conformance._diagnose import describe_crash, diagnose
from rainforest.conformance._play import Cause, Finding, Script
from rainforest.conformance._protocol import Hello, greet
from rainforest.conformance._report import coverage_by_game, notes_on_engine, report_entries
from rainforest.conformance._run import NO_GAME, CaseRun, RunOptions, run_cases
from rainforest.conformance._shrink import shrink
from rainforest.conformance._transport import Connection, ProtocolError

_MOST_SAVED = 3


def _save(id: str, script: Script, folder: Path) -> Path:
    """Save a game as a JSON record in `folder`, and return the path, which is named after `id`.

    A file with other contents is never overwritten: the name gets a number instead.
    """
    text = json.dumps(script.record()) + "\n"
    name = re.sub(r"[^\w.-]+", "-", id).lstrip(".-")  # A record's id has its path in it.
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / (f"{name}.json" if number == 1 else f"{name}-{number}.json")
            if not path.exists():
                with new_file(path) as stream:
                    stream.write(text)
            if path.is_file() and path.read_bytes() == text.encode():
                break
    except OSError as error:
        raise BadInput(f"cannot be written to: {error.strerror}", place=str(folder)) from None
    return path


def _worth_saving(played: Sequence[CaseRun], options: RunOptions) -> list[tuple[CaseRun, Finding]]:
    """Choose the failures to shrink and save: the clearest for each of the top few clauses."""
    failures = []
    for run in played:
        # A record has no place for a view, so it could not show a wrong view again.
        if (finding := run.finding) and finding.cause is not Cause.VIEW:
            is_slow_start = finding.error and finding.error.is_timeout and run.result.progress < 0
            if not (is_slow_start or options.is_known(run.case.id, run.result)):
                failures.append((run, finding))
    failures.sort(key=lambda f: (f[1].rank, f[1].failure.evidence, f[0].result.progress))
    clearest: dict[str, tuple[CaseRun, Finding]] = {}
    for run, finding in failures:
        clearest.setdefault(finding.failure.clauses[0], (run, finding))
    return list(clearest.values())[:_MOST_SAVED]


def _shrink_and_save(
    played: Sequence[CaseRun], engine: Connection, options: RunOptions
) -> tuple[Sequence[CaseRun], list[str]]:
    """Return the runs, with the clearest failures shrunk and saved, and notes for the report."""
    if options.shrink_seconds is None:
        return played, []
    chosen, changed, notes = _worth_saving(played, options), {}, []
    for run, finding in chosen:
        id, small, path = run.case.id, None, ""
        # A vector is short already, and the other causes need more than one game to show.
        if not run.case.clauses and finding.cause not in (Cause.EARLIER_GAME, Cause.MISSING_FIELD):
            engine.log("*", f"shrinking {id}")
            try:
                small = shrink(run.result, finding, engine, options.shrink_seconds / len(chosen))
            except Exception as crash:  # The long game is still reported and saved.
                notes.append(describe_crash("Shrinking", crash))
        if options.folder:
            try:
                path = str(_save(id, (small or run.result).up_to_failure, options.folder))
                notes.append(f"Saved {path}; `rainforest replay` shows that game.")
            except BadInput as error:
                notes.append(f"A failing game could not be saved. {error}")
        # The words of a proof are about the game on which it was made.
        changed[id] = evolve(run, shrunk=None if finding.is_proven else small, saved=path)
    return [changed.get(run.case.id, run) for run in played], notes


def _test(
    engine: Connection,
    hello: Hello,
    cases: Sequence[Case],
    options: RunOptions,
    summary: Summary,
    not_chosen: int = 0,
) -> tuple[list[Result], Summary]:
    """Play the cases, then diagnose and shrink failures. Return report entries and a summary."""
    played, skipped = run_cases(engine, hello, cases, options)
    diagnosed, diagnosis_notes = diagnose(played, engine, hello)
    causes = {run.finding.cause for run in diagnosed if run.finding}
    if options.jobs > 1 and Cause.EARLIER_GAME in causes:
        options.notify("This engine depends on its earlier games, so one copy takes every case.")
        engine.stop()
        return _test(engine, hello, cases, evolve(options, jobs=1), summary, not_chosen)
    finished, saving_notes = _shrink_and_save(diagnosed, engine, options)
    entries = report_entries(cases, finished, skipped, options)

    notes = notes_on_engine(hello, finished)
    if left := len(cases) - len(entries):
        notes.append(f"Stopped at the first failure, with {left} cases not run.")
    if not_chosen:
        notes.append(f"{not_chosen} other cases were not chosen.")
    if all(options.is_known(run.case.id, run.result) for run in played if run.finding):
        notes.append(
            "Not checked: how the engine shuffles and deals. Use `rainforest deals` for that."
        )
    return entries, evolve(
        summary,
        counts=Counter[str](entry.status for entry in entries),
        games=coverage_by_game(cases, played, skipped, hello),
        notes=[*notes, *diagnosis_notes, *saving_notes],
    )


def _report_on_hello(error: ProtocolError, summary: Summary) -> tuple[list[Result], Summary]:
    """Return the one entry and the summary for an engine that gave no valid reply to `hello`."""
    entry = Result("hello", "error", message=f"The engine {error.cause}", detail=error.detail)
    return [entry], evolve(summary, counts=Counter(error=1))


def run_suite(
    engine: Connection, cases: Sequence[Case], options: RunOptions, not_chosen: int
) -> tuple[list[Result], Summary]:
    """Test an engine on these cases, and return the report's entries and its summary.

    An entry keeps the step of the whole case, and has any shorter game in its `shrunk`. The summary
    mentions `not_chosen`, the number of other cases that the user left out.
    """
    summary = Summary("test", "case")
    try:
        hello = greet(engine)
    except ProtocolError as error:
        return _report_on_hello(error, summary)
    return _test(engine, hello, cases, options, summary, not_chosen)


def run_fuzz(
    engine: Connection,
    plugins: Sequence[SuitePlugin],
    options: RunOptions,
    *,
    games: int,
    seed: int | None,
    components: Mapping[str, object],
) -> tuple[list[Result], Summary]:
    """Test an engine on random games, and return the report's entries and its summary.

    A random game is of no interest in itself, so a shrunk game takes the place of its entry.

    Args:
        games: How many games to play in all.
        seed: The seed of an earlier run, or None for a new seed.
        components: The user's own tiles or cards, by the name of their game.
    """
    summary, seed = Summary("fuzz", "game"), random.randrange(10**6) if seed is None else seed
    try:
        hello = greet(engine)
    except ProtocolError as error:
        return _report_on_hello(error, summary)
    declared = [each for each in plugins if each.rules.name in hello.games] or plugins
    cases = random_cases(declared, games, seed, components)
    entries, summary = _test(engine, hello, cases, options, summary)
    entries = [
        evolve(e.shrunk or e, saved=e.saved, rerun=e.saved and options.rerun(["--record", e.saved]))
        for e in entries
    ]
    absent = {
        each.rules.name: Coverage(each.records, unchecked=Counter({NO_GAME: 0}))
        for each in plugins
        if each not in declared
    }
    notes = [*summary.notes, f"Seed: {seed}."]
    return entries, evolve(summary, games=summary.games | absent, notes=notes)
