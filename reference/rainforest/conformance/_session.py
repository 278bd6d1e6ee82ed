"""Running cases on one engine, and deciding when it is too broken to go on with."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from attrs import evolve, frozen

from rainforest._records.result import Result, Summary
from rainforest._scenarios.play import coverage_points
from rainforest.conformance._cases import Case
from rainforest.conformance._connection import Breach, Connection, EngineError
from rainforest.conformance._diagnosis import diagnose
from rainforest.conformance._experiments import blame_history, blame_readings, blame_refusal
from rainforest.conformance._hello import Declaration, Hello, greet
from rainforest.conformance._inquiry import Inquiry
from rainforest.conformance._optional_fields import fail_wrong_nulls, fields_to_ask_for
from rainforest.conformance._out_of_step import StrayLines, blame_lag
from rainforest.conformance._trial import Trial
from rainforest_spec.wording import listed

# When to give a game up: (timeouts and stray lines in all, errors in a row), before and after a
# case has run whole.
_PATIENCE_AT_FIRST = (1, 3)
_PATIENCE_LATER = (3, 25)
_MOST_WASTED_RESTARTS = 4

Rerun = Callable[[Sequence[str]], str]
"""Makes the command that runs these cases again."""


@frozen
class Outcome:
    """A case and its trial, or why it had none."""

    case: Case
    trial: Trial | None = None
    skipped: str = ""
    seconds: float = 0

    def result(self, rerun: str = "") -> Result:
        """The same as a report has it."""
        case = self.case
        if self.trial:
            result = result_of(case.id, case.title, self.trial, rerun)
        else:
            result = Result(case.id, "skip", case.title, message=f"Not checked: {self.skipped}.")
        return evolve(result, topic=case.topic, seconds=self.seconds)


class Attempt(NamedTuple):
    """A case's trial before it has been examined, and the time that it took."""

    trial: Trial
    seconds: float


def attempt(case: Case, engine: Connection, declared: Declaration) -> Attempt:
    """Try a case."""
    engine.note("#", case.id)
    began = time.monotonic()
    return Attempt(case.run(engine, declared), time.monotonic() - began)


class Session:
    """One run of cases on an engine that has been greeted."""

    def __init__(self, engine: Connection, hello: Hello, summary: Summary) -> None:
        self.engine, self.hello, self.summary = engine, hello, summary
        self.outcomes: list[Outcome] = []
        self._completed: set[str] = set()
        self._strays = StrayLines(engine)
        self._timeouts, self._errors, self._wasted_restarts = (Counter[str]() for _ in range(3))
        summary.notes.append(f"Engine: {hello.name}")
        if hello.ignored:
            summary.notes.append(
                f"Its hello has names that mean nothing here: {listed(hello.ignored)}."
            )

    def start_again(self) -> None:
        """Forget all the cases so far, and have the engine do so too."""
        self.engine.note("*", "the cases start again")
        self.engine.stop()
        self._strays = StrayLines(self.engine)
        for memory in (
            self.outcomes,
            self._completed,
            self._timeouts,
            self._errors,
            self._wasted_restarts,
        ):
            memory.clear()

    def reason_to_skip(self, case: Case) -> str:
        """Why a case cannot be tried on this engine, or nothing."""
        name = case.plugin.rules.name
        if not (declared := self.hello.games.get(name)):
            return "the engine does not have this game"
        if case.needs_views and not declared.views:
            return "leaks of hidden information, as the engine does not declare views"
        if lacking := declared.lacks(case.requires):
            if untested := case.plugin.features.get(lacking[0]):
                return f"{untested}, as the engine does not declare {lacking[0]}"
            return f"{listed(lacking)}, which the engine does not declare"
        timeouts, errors = _PATIENCE_LATER if name in self._completed else _PATIENCE_AT_FIRST
        if self._timeouts[name] >= timeouts or self._errors[name] >= errors:
            return "all that was left when the engine had broken down too often"
        return ""

    def run(self, case: Case, skip: str = "", passed: Attempt | None = None) -> Outcome:
        """Try a case, unless it has `passed` on another copy of the engine; or note why not."""
        if skip := skip or self.reason_to_skip(case):
            outcome = Outcome(case, skipped=skip)
        else:
            trial, seconds = passed or attempt(
                case, self.engine, self.hello.games[case.plugin.rules.name]
            )
            self._examine(case.plugin.rules.name, trial)
            outcome = Outcome(case, trial, seconds=seconds)
        self.outcomes.append(outcome)
        return outcome

    def _examine(self, game: str, trial: Trial) -> None:
        self._strays.look_after(trial)
        if trial.error:
            self._timeouts[game] += trial.error.slow or trial.error.kind is Breach.EXTRA_LINE
            self._errors[game] += 1
            return
        self._completed.add(game)
        self._errors[game] = 0
        if not trial.failure or trial.proven or trial.needs_history:
            return
        # A start can be slow, so only a few are spent on a suspicion that is not borne out.
        used = self.engine.can_restart and self.engine.games_begun > 1
        if used and self._wasted_restarts[game] < _MOST_WASTED_RESTARTS:
            self._strays.look()  # A restart would lose the line.
            if trial.error:
                return
            blame_history(trial, self.engine)
            self._wasted_restarts[game] += not trial.needs_history
        if not trial.needs_history:
            blame_refusal(trial, self.engine)

    def conclude(self) -> None:
        """Weigh all the failures of each game together, to name their causes."""
        self._strays.look()
        for name, declared in self.hello.games.items():
            tried = [
                (o.case, o.trial)
                for o in self.outcomes
                if o.trial and o.case.plugin.rules.name == name
            ]
            trials = [trial for _, trial in tried]
            blame_lag(trials, self.engine)
            fail_wrong_nulls(trials, self.engine)
            blame_readings(trials, self.engine, declared)
            diagnose(tried, Inquiry(declared.plugin, self.engine).into)
            unreported = fields_to_ask_for(declared.plugin, trials)
            if unreported and any(trial.is_of_a_rule and not trial.proven for trial in trials):
                self.summary.notes.append(
                    f"{declared.plugin.rules.title}: a fault may show late, and under the wrong "
                    f"clause, until the engine also reports {listed(unreported)}."
                )

    def results(self, rerun: Rerun) -> list[Result]:
        """A result for each case, in order. Their coverage goes into the summary."""
        results, last = [], ""
        for outcome in self.outcomes:
            case, trial = outcome.case, outcome.trial
            coverage = self.summary.coverage(case.plugin.records)
            coverage.points = tuple(coverage_points(case.plugin))
            if not trial:
                coverage.unchecked[outcome.skipped] += 1
                results.append(outcome.result())
                continue
            coverage.reached.merge(trial.reached)
            coverage.compared |= trial.compared
            command = rerun([last, case.id] if trial.needs_history and last else [case.id])
            results.append(outcome.result(command))
            last = case.id
        return results


def result_of(id: str, title: str, trial: Trial, rerun: str = "") -> Result:
    """A trial as a report has it."""
    result = Result(id, "pass", title, record=trial.script.record)
    if not trial.failure:
        return result
    result = evolve(
        result,
        status="fail",
        failure=trial.failure,
        hints=trial.hints,
        rerun=rerun,
        rank=trial.rank,
    )
    if not trial.error:
        return result
    if not trial.is_of_a_rule:
        result = evolve(result, failure=evolve(trial.failure, clauses=()))
    step = trial.failure.step
    moment = "At the start" if step is None else f"At step {step}"
    message, kind = f"{moment}, the engine {trial.error.cause}", trial.error.kind.name
    return evolve(result, status="error", message=message, cause=kind, detail=trial.error.detail)


def open_session(engine: Connection, summary: Summary) -> Session | Result:
    """A session, or the one error of an engine that cannot even say hello."""
    try:
        return Session(engine, greet(engine), summary)
    except EngineError as error:
        return Result("hello", "error", message=f"The engine {error.cause}", detail=error.detail)


def counted_in(summary: Summary, results: Iterable[Result]) -> list[Result]:
    """The results, once the summary has counted them."""
    results = list(results)
    summary.counts.update(result.status for result in results)
    return results
