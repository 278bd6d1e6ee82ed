"""The run behind `rainforest test`."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from rainforest._games import SUITE_PLUGINS
from rainforest._io.errors import BadInput
from rainforest._io.values import shown, suggestion
from rainforest._records.result import Result, Summary
from rainforest.conformance._cases import Case, all_cases
from rainforest.conformance._connection import Connection
from rainforest.conformance._known_failures import matches
from rainforest.conformance._running import Course, Progress, run_course
from rainforest.conformance._saving import Saved, Saving, shrink_and_save
from rainforest.conformance._session import Rerun, counted_in, open_session
from rainforest.conformance._trial import Trial
from rainforest.conformance._workers import Jobs, MakeCases


def whole_suite() -> list[Case]:
    """The cases of every game."""
    return all_cases(SUITE_PLUGINS)


def require_matches(globs: Iterable[str], cases: Sequence[Case], place: str) -> None:
    """A pattern that fits nothing is a slip, and would hide what it was meant to choose."""
    for glob in globs:
        if not any(matches(case.id, [glob]) for case in cases):
            wider = f"try {shown('*' + glob.strip('*') + '*')}"
            hint = suggestion(glob, [case.id for case in cases], otherwise=wider)
            raise BadInput(f"no case matches {shown(glob)}; {hint}", place=place)


def run_suite(
    engine: Connection,
    cases: Sequence[Case],
    summary: Summary,
    *,
    skip: Sequence[str] = (),
    known: Sequence[str] = (),
    fail_fast: bool = False,
    rerun: Rerun = lambda ids: "",
    progress: Progress = iter,
    saving: Saving | None = None,
    jobs: Jobs | None = None,
    remake: MakeCases = whole_suite,
) -> list[Result]:
    """Run the cases, and fill in the summary. `known` failures neither stop it nor are saved."""
    session = open_session(engine, summary)
    if isinstance(session, Result):
        return counted_in(summary, [session])

    def why_skip(case: Case) -> str:
        return "what you chose to skip" if matches(case.id, skip) else ""

    def is_last(case: Case, trial: Trial) -> bool:
        return fail_fast and bool(trial.error or (trial.failure and not matches(case.id, known)))

    run_course(session, Course(cases, remake, is_last, progress, why_skip), jobs)
    if left := len(cases) - len(session.outcomes):
        summary.notes.append(f"Stopped at the first failure, with {left} cases not run.")
    results = session.results(rerun)
    if saving:
        saved = shrink_and_save(session, saving, lambda case: not matches(case.id, known))
        for at, each in saved.items():
            results[at] = _with_saved(results[at], each)
    return counted_in(summary, results)


def _with_saved(result: Result, saved: Saved) -> Result:
    """A case's result keeps its own step, which a program may look up in the case's record."""
    result = evolve(result, saved=saved.path)
    # The words of a proof are about the game on which it was made.
    if saved.shrunk and saved.shrunk.trial and not saved.shrunk.trial.proven:
        return evolve(result, shrunk=saved.shrunk.result(result.rerun))
    return result
