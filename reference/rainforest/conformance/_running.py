"""Taking a session through its cases, with one engine or with several.

With several, the session still meets every case in order. A pass is taken from the worker that
found it. A failure is found again on the session's own engine, where it is examined as usual. If
the two disagree, or earlier games are to blame, then the order of the cases matters to this engine,
and the run starts again with one.
"""

from collections.abc import Callable, Iterable, Sequence

from attrs import frozen

from rainforest.conformance._cases import Case
from rainforest.conformance._session import Session
from rainforest.conformance._trial import Trial
from rainforest.conformance._workers import Foreseen, Jobs, MakeCases, foreseeing

Progress = Callable[[Sequence[Case]], Iterable[Case]]


@frozen
class Course:
    """Cases, and how to go through them.

    Attributes:
        remake: Makes these cases, and perhaps others, in a worker.
        skip: Why a case is not to be tried, or nothing.
        is_last: Whether the run stops after this case and its trial.
    """

    cases: Sequence[Case]
    remake: MakeCases
    is_last: Callable[[Case, Trial], bool]
    progress: Progress
    skip: Callable[[Case], str] = lambda case: ""


def _with_one(session: Session, course: Course) -> None:
    for case in course.progress(course.cases):
        trial = session.run(case, course.skip(case)).trial
        if trial and course.is_last(case, trial):
            break


def _shows_order_matters(trial: Trial, seen: Foreseen | None) -> bool:
    return trial.needs_history or bool(seen and seen.progress != trial.progress)


def _with_several(session: Session, course: Course, jobs: Jobs) -> bool:
    """Run the cases. False if that was given up because their order matters."""
    wire = session.engine.wire

    def is_wanted(case: Case) -> bool:
        return not (course.skip(case) or session.reason_to_skip(case))

    # They are chosen as late as can be, since the session may give a game up on the way.
    ids = (case.id for case in course.cases if is_wanted(case))
    with foreseeing(jobs, course.remake, ids, logs=bool(wire)) as take:
        for case in course.progress(course.cases):
            seen = take(case.id) if is_wanted(case) else None
            if wire and seen and seen.passed:
                wire.write(seen.wire)
            trial = session.run(case, course.skip(case), seen.passed if seen else None).trial
            if trial and _shows_order_matters(trial, seen):
                return False
            if trial and course.is_last(case, trial):
                break
    return True


def run_course(session: Session, course: Course, jobs: Jobs | None) -> None:
    """Run the cases, and weigh the failures."""
    if not jobs or jobs.count == 1:
        _with_one(session, course)
    elif not _with_several(session, course, jobs):
        jobs.tell("This engine's replies depend on earlier games, so one engine takes every case.")
        session.start_again()
        _with_one(session, course)
    if any(outcome.trial and outcome.trial.failure for outcome in session.outcomes):
        session.engine.note("*", "experiments on the failures")
    session.conclude()
