"""The run behind `rainforest test`: choosing cases, and holding them against known failures."""

from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase

from attrs import evolve

from rainforest._core.errors import BadInput
from rainforest._core.values import shown, suggestion
from rainforest._records.result import Result, Summary
from rainforest.conformance._cases import Case
from rainforest.conformance._connection import Connection
from rainforest.conformance._session import Rerun, counted_in, open_session


def matches(id: str, globs: Iterable[str]) -> bool:
    """Whether an id is one of these, or fits one as a pattern."""
    return any(id == glob or fnmatchcase(id, glob) for glob in globs)


def require_matches(globs: Iterable[str], cases: Sequence[Case], place: str) -> None:
    """A pattern that fits nothing is a slip, and would hide what it was meant to choose."""
    for glob in globs:
        if not any(matches(case.id, [glob]) for case in cases):
            wider = f"try {shown('*' + glob.strip('*') + '*')}"
            hint = suggestion(glob, [case.id for case in cases], otherwise=wider)
            raise BadInput(f"no case matches {shown(glob)}; {hint}", place=place)


def _against_known(result: Result, known: Sequence[str]) -> Result:
    if not matches(result.id, known):
        return result
    if result.status == "pass":
        message = "It passes now: take it off the list of known failures."
        return evolve(result, status="fail", message=message)
    if result.status == "fail" and result.failure:
        message = f"A known failure: {result.failure.say(result.failure.message)}"
        return Result(result.id, "skip", result.title, message=message)
    return result


def run_suite(
    engine: Connection,
    cases: Sequence[Case],
    summary: Summary,
    *,
    skip: Sequence[str] = (),
    known: Sequence[str] = (),
    fail_fast: bool = False,
    rerun: Rerun = lambda ids: "",
    progress: Callable[[Sequence[Case]], Iterable[Case]] = iter,
) -> list[Result]:
    """Run the cases, and fill in the summary."""
    session = open_session(engine, summary)
    if isinstance(session, Result):
        return counted_in(summary, [session])
    for case in progress(cases):
        trial = session.run(case, "what you chose to skip" if matches(case.id, skip) else "").trial
        if fail_fast and trial and (trial.error or bool(trial.failure) != matches(case.id, known)):
            left = len(cases) - len(session.outcomes)
            summary.notes.append(f"Stopped at the first failure, with {left} cases not run.")
            break
    session.conclude()
    results = session.results(rerun)
    if excused := sum(r.status == "fail" and matches(r.id, known) for r in results):
        summary.notes.append(f"Known failures, counted as skipped: {excused}.")
    return counted_in(summary, (_against_known(result, known) for result in results))
