"""This module turns played cases into the entries and the summary that a report prints."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from attrs import evolve, field, frozen

from rainforest._records.result import Coverage, Reached, Result, Summary
from rainforest._records.state_fields import RESULT_FIELDS
from rainforest._reports.text import text_report
from rainforest._scenarios.play import coverage_points
from rainforest.conformance._cases import Case
from rainforest.conformance._known_failures import fingerprint
from rainforest.conformance._play import Cause, Finding, PlayResult
from rainforest.conformance._protocol import Declaration, Hello
from rainforest.conformance._run import NO_VIEWS, CaseRun, RunOptions, describe_undeclared
from rainforest_spec.wording import listed


def game_entry(id: str, title: str, result: PlayResult, finding: Finding | None) -> Result:
    """Return the report's entry for one game: a pass, a broken rule, or a protocol error."""
    entry = Result(id, "pass", title, record=result.script.record)
    if not finding:
        return entry
    fault, error = finding.failure, finding.error
    hints = (finding.hint,) if finding.hint else ()
    entry = evolve(entry, status="fail", failure=fault, hints=hints, rank=finding.rank)
    if not error:
        return evolve(entry, fingerprint=fingerprint(result))
    moment = "At the start" if fault.step is None else f"At step {fault.step}"
    if finding.cause is Cause.VIEW:
        moment += ", when asked for a view"
    return evolve(
        entry,
        status="error",
        failure=fault if finding.may_be_about_a_rule else evolve(fault, clauses=()),
        message=f"{moment}, the engine {error.cause}",
        cause=error.kind.name,
        detail=error.detail,
    )


def _shrunk_title(run: CaseRun, small: PlayResult) -> str:
    """Return a case's title with a note such as "shrunk from 40 actions to 6"."""
    before, after = int(run.result.progress) + 1, len(small.script.actions)
    how = f"from {before} actions to {after}"
    if after == before:
        how = f"to {small.script.setup['players']} players"
    return "; ".join(filter(None, (run.case.title, f"shrunk {how}")))


def _case_entry(run: CaseRun, options: RunOptions) -> Result:
    """Return the report's entry for a played case, with its shrunk game and command to rerun it."""
    case, rerun = run.case, ""
    if run.finding:
        needs_previous = run.finding.cause is Cause.EARLIER_GAME and run.previous
        earlier = ["--run", run.previous] if needs_previous else []
        rerun = options.rerun([*earlier, "--run", case.id])

    def entry(title: str, result: PlayResult, finding: Finding | None) -> Result:
        of_game = game_entry(case.id, title, result, finding)
        return evolve(of_game, topic=case.topic, seconds=run.seconds, rerun=rerun)

    small = run.shrunk
    shrunk = entry(_shrunk_title(run, small), small, small.finding) if small else None
    return evolve(entry(case.title, run.result, run.finding), shrunk=shrunk, saved=run.saved)


def report_entries(
    cases: Sequence[Case],
    played: Sequence[CaseRun],
    skipped: Mapping[str, str],
    options: RunOptions,
) -> list[Result]:
    """Return the report's entry for each case that was played or skipped, in the cases' order."""
    runs, entries = {run.case.id: run for run in played}, []
    for case in cases:
        if run := runs.get(case.id):
            entries.append(_case_entry(run, options))
        elif reason := skipped.get(case.id):
            message = f"Not checked: {reason}."
            entries.append(
                Result(case.id, "skip", case.title, message=message, topic=case.topic, seconds=0)
            )
    return entries


def _undeclared(declared: Declaration) -> list[str]:
    """Return a phrase for each check skipped because the engine did not declare a feature."""
    plugin = declared.plugin
    switches = declared.lacks(dict.fromkeys((*plugin.rules.variants, *plugin.features), True))
    gaps = [describe_undeclared(plugin, [name]) for name in switches]
    return gaps if declared.views else [*gaps, NO_VIEWS]


def coverage_by_game(
    cases: Sequence[Case], played: Sequence[CaseRun], skipped: Mapping[str, str], hello: Hello
) -> dict[str, Coverage]:
    """Return what a run did and did not check of each game that it has cases for."""
    games = {}
    for plugin in dict.fromkeys(case.plugin for case in cases):
        results = [each.result for each in played if each.case.plugin is plugin]
        reached = Reached()
        for result in results:
            reached.merge(result.reached)
        compared = set[str]().union(*(each.fields.compared for each in results))
        during_play = set[str]().union(*(each.fields.during_play for each in results))
        reasons = (skipped.get(case.id) for case in cases if case.plugin is plugin)
        unchecked = Counter(filter(None, reasons))
        if declared := hello.games.get(plugin.rules.name):
            unchecked.update(dict.fromkeys(_undeclared(declared), 0))
        for name in sorted(compared - during_play):
            unchecked[f"{name} during play, as the engine reports it only at the end"] = 0
        games[plugin.rules.name] = Coverage(
            plugin.records,
            reached,
            compared,
            unchecked=unchecked,
            points=tuple(coverage_points(plugin)),
        )
    return games


def notes_on_engine(hello: Hello, played: Sequence[CaseRun]) -> list[str]:
    """Return a report's notes on the engine: its name, and what it should declare or report."""
    notes = [f"Engine: {hello.name}"]
    if hello.ignored:
        notes.append(f"Unknown names in its hello, which were ignored: {listed(hello.ignored)}.")
    games_with_a_guess = dict.fromkeys(
        run.case.plugin
        for run in played
        if run.finding and run.finding.may_be_about_a_rule and not run.finding.is_proven
    )
    for plugin in games_with_a_guess:
        seen = [each.result.fields for each in played if each.case.plugin is plugin]
        missing = set[str]().union(*(each.missing for each in seen))
        missing.difference_update(RESULT_FIELDS, *(each.compared for each in seen))
        if names := [name for name in plugin.records.fields if name in missing]:
            notes.append(
                f"{plugin.rules.title}: a fault may show late, and under the wrong clause, until "
                f"the engine also reports {listed(names)}."
            )
    return notes


@frozen
class CaseResult:
    """How an engine did on one case of `check_engine`, or on one game of `fuzz_engine`.

    Attributes:
        id: The id of the case.
        status: `fail` means a broken rule. `error` means a protocol error, such as an exception.
        step: The index in `record["steps"]` of the step that went wrong. It is None if the setup
            went wrong, or if nothing did.
        clauses: The ids of the clauses that may be broken, the likeliest first.
    """

    id: str
    status: Literal["pass", "fail", "error", "skip"]
    step: int | None
    clauses: tuple[str, ...]
    _record: Callable[[], dict[str, Any]] | None = field(repr=False, eq=False)

    @property
    def record(self) -> dict[str, Any] | None:
        """Return the game that was sent as a JSON record, or None if the case was skipped.

        The record has the expected state after every step.
        """
        if not self._record:
            return None
        copy: dict[str, Any] = json.loads(json.dumps(self._record()))  # Later runs share its parts.
        return copy


@frozen
class Report:
    """The outcome of a run. `str(report)` is what `rainforest test` or `rainforest fuzz` prints.

    Attributes:
        ok: True if something was checked, and all of it conforms.
        failed: The ids of the cases that broke a rule or ended in an error.
        cases: The result of every case, in order.
    """

    ok: bool
    failed: tuple[str, ...] = field(repr=False)
    cases: tuple[CaseResult, ...] = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def __bool__(self) -> bool:
        return self.ok


def public_report(entries: Sequence[Result], summary: Summary) -> Report:
    """Build the public `Report` from a finished run's per-case results and totals."""
    cases = []
    for entry in entries:
        step, clauses = (fault.step, fault.clauses) if (fault := entry.failure) else (None, ())
        cases.append(CaseResult(entry.id, entry.status, step, clauses, entry.record))
    failed = tuple(case.id for case in cases if case.status in ("fail", "error"))
    text = "\n".join(text_report(entries, summary))
    return Report(summary.exit_status == 0, failed, tuple(cases), text)
