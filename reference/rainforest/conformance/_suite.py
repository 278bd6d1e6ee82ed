"""A whole run of `rainforest test` or `rainforest fuzz`: run, diagnose, shrink, save and report."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from attrs import Factory, evolve, frozen

from rainforest._io.errors import BadInput
from rainforest._io.safe_output import new_file
from rainforest._io.values import shown, suggestion
from rainforest._records.result import Coverage, Result, Summary
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import Case, random_cases
from rainforest.conformance._diagnose import Findings, describe_crash, diagnose
from rainforest.conformance._known_failures import matches
from rainforest.conformance._play import Cause, Script
from rainforest.conformance._protocol import Hello, greet
from rainforest.conformance._report import (
    Rerun,
    coverage_by_game,
    notes_on_run,
    report_entries,
    shrunk_entry,
)
from rainforest.conformance._run import (
    NO_GAME,
    CaseRun,
    Run,
    RunPlan,
    first_of_each_kind,
    run_cases,
)
from rainforest.conformance._shrink import shrink
from rainforest.conformance._transport import Connection, ProtocolError

_MOST_SAVED = 3


@frozen
class Saving:
    """The time allowed for shrinking failing games, and the folder to save them in, if any."""

    seconds: float
    folder: Path | None = None


def require_matches(patterns: Iterable[str], cases: Sequence[Case], place: str) -> None:
    """Raise `BadInput` if a pattern fits no case, since a typo would otherwise go unnoticed."""
    for pattern in patterns:
        if not any(matches(case.id, [pattern]) for case in cases):
            wider = f"try {shown('*' + pattern.strip('*') + '*')}"
            hint = suggestion(pattern, [case.id for case in cases], otherwise=wider)
            raise BadInput(f"no case matches {shown(pattern)}; {hint}", place=place)


def choose_cases(
    cases: Sequence[Case], games: Iterable[str], run: Sequence[str], skip: Sequence[str]
) -> RunPlan:
    """Return a plan for these games' cases that fit a `run` pattern, or all if there is none."""
    names = set(games)
    chosen = [c for c in cases if c.plugin.rules.name in names and matches(c.id, run or ["*"])]
    skipped = {case.id: "what you chose to skip" for case in chosen if matches(case.id, skip)}
    return RunPlan(chosen, first_of_each_kind(cases), skipped, not_chosen=len(cases) - len(chosen))


def _save(id: str, script: Script, folder: Path) -> Path:
    """Write a script as a record, under a name that is free or already holds the same record."""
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


def _worth_saving(run: Run, findings: Findings, plan: RunPlan) -> list[CaseRun]:
    """Return the clearest failure for each of the first few clauses that the report names."""
    order = {}
    for each in run.played:
        id, progress = each.case.id, each.result.progress
        # A record has no place for a view, so it could not show a wrong view again.
        if (finding := findings.get(id)) and finding.cause is not Cause.VIEW:
            was_slow_to_start = finding.error and finding.error.is_timeout and progress < 0
            if not (was_slow_to_start or plan.is_known(id, each.result)):
                order[id] = finding.rank, finding.failure.evidence, progress
    clearest: dict[str, CaseRun] = {}
    for each in sorted(
        (e for e in run.played if e.case.id in order), key=lambda e: order[e.case.id]
    ):
        clearest.setdefault(findings[each.case.id].failure.clauses[0], each)
    return list(clearest.values())[:_MOST_SAVED]


def _shrink_and_save(
    chosen: Sequence[CaseRun], findings: Findings, engine: Connection, saving: Saving
) -> tuple[dict[str, Result], dict[str, str], list[str]]:
    """Return, by case id, the entry of each shrunk game and each saved file; and notes on them."""
    shrunk, paths, notes = {}, {}, []
    for each in chosen:
        id, finding, small = each.case.id, findings[each.case.id], None
        # A vector is short already, and the other causes need more than one game to show.
        if not each.case.clauses and finding.cause not in (Cause.EARLIER_GAME, Cause.MISSING_FIELD):
            engine.log("*", f"shrinking {id}")
            try:
                small = shrink(each.result, finding, engine, saving.seconds / len(chosen))
            except Exception as crash:  # The long game is still reported and saved.
                notes.append(describe_crash("Shrinking", crash))
        # The words of a proof are about the game on which it was made.
        if small and not finding.is_proven:
            shrunk[id] = shrunk_entry(each, small)
        if saving.folder:
            try:
                paths[id] = str(_save(id, (small or each.result).up_to_failure, saving.folder))
                notes.append(f"Saved {paths[id]}; `rainforest replay` shows that game.")
            except BadInput as error:
                notes.append(f"A failing game could not be saved. {error}")
    return shrunk, paths, notes


def _test(
    engine: Connection,
    hello: Hello,
    plan: RunPlan,
    summary: Summary,
    saving: Saving | None,
    rerun: Rerun = lambda _: "",
) -> tuple[list[Result], Summary]:
    """Take a plan through every step, and return the report's entries and the filled-in summary."""
    run = run_cases(engine, hello, plan)
    findings, diagnosis_notes = diagnose(run.played, engine, hello)
    if plan.jobs and any(each.cause is Cause.EARLIER_GAME for each in findings.values()):
        plan.jobs.notify("This engine depends on its earlier games, so one copy takes every case.")
        engine.stop()
        return _test(engine, hello, evolve(plan, jobs=None), summary, saving, rerun)
    chosen = _worth_saving(run, findings, plan) if saving else []
    shrunk, paths, saving_notes = _shrink_and_save(chosen, findings, engine, saving or Saving(0))
    entries = []
    for entry in report_entries(plan.cases, run, findings, rerun):
        small = evolve(shrunk[entry.id], rerun=entry.rerun) if entry.id in shrunk else None
        entries.append(evolve(entry, shrunk=small, saved=paths.get(entry.id, "")))
    notes = [*notes_on_run(plan, run, findings, hello), *diagnosis_notes, *saving_notes]
    counts = Counter[str](entry.status for entry in entries)
    games = coverage_by_game(plan.cases, run, hello)
    return entries, evolve(summary, counts=counts, games=games, notes=notes)


def _report_on_hello(error: ProtocolError, summary: Summary) -> tuple[list[Result], Summary]:
    """Return the one entry and the summary for an engine that gave no valid reply to `hello`."""
    entry = Result("hello", "error", message=f"The engine {error.cause}", detail=error.detail)
    return [entry], evolve(summary, counts=Counter(error=1))


def run_suite(
    engine: Connection, plan: RunPlan, saving: Saving | None = None, rerun: Rerun = lambda _: ""
) -> tuple[list[Result], Summary]:
    """Test an engine on a plan's cases, and return the report's entries and its summary.

    With `saving`, the clearest failures are also shrunk and saved. An entry keeps the step of the
    whole case, and has the shorter game in its `shrunk`.
    """
    summary = Summary("test", "case")
    try:
        hello = greet(engine)
    except ProtocolError as error:
        return _report_on_hello(error, summary)
    return _test(engine, hello, plan, summary, saving, rerun)


@frozen
class FuzzPlan:
    """Which random games to play.

    Attributes:
        games: How many games to play in all.
        components: The user's own tiles or cards, by the name of their game.
        options: How to run the games. Its cases are replaced by the random ones.
    """

    plugins: Sequence[SuitePlugin]
    games: int
    seed: int
    components: Mapping[str, object]
    options: RunPlan = Factory(lambda: RunPlan(cases=()))


def run_fuzz(
    engine: Connection, fuzz: FuzzPlan, saving: Saving, rerun: Rerun = lambda _: ""
) -> tuple[list[Result], Summary]:
    """Test an engine on random games, and return the report's entries and its summary.

    A random game is of no interest in itself, so a shrunk game takes the place of its entry.
    """
    summary = Summary("fuzz", "game")
    try:
        hello = greet(engine)
    except ProtocolError as error:
        return _report_on_hello(error, summary)
    plugins = [each for each in fuzz.plugins if each.rules.name in hello.games] or fuzz.plugins
    make_cases = partial(random_cases, plugins, fuzz.games, fuzz.seed, fuzz.components)
    jobs = fuzz.options.jobs and evolve(fuzz.options.jobs, make_cases=make_cases)
    plan = evolve(fuzz.options, cases=make_cases(), jobs=jobs)
    entries, summary = _test(engine, hello, plan, summary, saving)
    entries = [
        evolve(e.shrunk or e, saved=e.saved, rerun=e.saved and rerun(["--record", e.saved]))
        for e in entries
    ]
    absent = [each for each in fuzz.plugins if each not in plugins]
    games = summary.games | {
        each.rules.name: Coverage(each.records, unchecked=Counter({NO_GAME: 0})) for each in absent
    }
    return entries, evolve(summary, games=games, notes=[*summary.notes, f"Seed: {fuzz.seed}."])
