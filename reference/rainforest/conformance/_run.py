"""Running a list of cases on an engine, or on several copies of it, to get a result for each."""

import copyreg
import time
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property

from attrs import Factory, evolve, frozen

from rainforest._games import SUITE_PLUGINS
from rainforest._io.workers import WorkerLost, in_parallel
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import Case
from rainforest.conformance._play import Cause, PlayResult, play
from rainforest.conformance._process import Process, collect_garbage_seldom
from rainforest.conformance._protocol import Hello, greet
from rainforest.conformance._transport import Connection, ErrorKind, ProtocolError
from rainforest_spec.wording import listed

NO_GAME = "the engine does not have this game"
NO_VIEWS = "leaks of hidden information, as the engine does not declare views"

# A game's remaining cases are skipped after so many timeouts or extra lines in all, or so many
# errors in a row. The limits are lower until one of the game's cases has run without an error.
_LIMITS_AT_FIRST = (1, 3)
_LIMITS_LATER = (3, 25)
_SECONDS_FOR_AN_EXTRA_LINE = 0.25
_WAITS_FOR_AN_EXTRA_LINE = 3


@frozen
class Jobs:
    """How to run several copies of an engine at once.

    Attributes:
        make_cases: Returns the cases in a worker process, to which they cannot be sent.
        notify: Is called with a message for the user if the run falls back on one copy.
    """

    count: int
    command: Sequence[str]
    timeout: float | None
    notify: Callable[[str], None]
    make_cases: Callable[[], Sequence[Case]] = tuple


@frozen
class RunPlan:
    """Which cases to run, and how.

    Attributes:
        cases: The cases, in the order in which the report lists them.
        first: The ids of the cases that run before all the others.
        skip: The reason for each case that is not to be run, by its id.
        not_chosen: How many other cases the user's options left out.
        fail_fast: True if the run stops at the first failure that is not known.
        is_known: Returns True if a case's failure is on the user's list of known failures.
        progress: Passes the cases through, and may show a progress bar.
    """

    cases: Sequence[Case]
    first: Collection[str] = ()
    skip: Mapping[str, str] = Factory(dict)
    not_chosen: int = 0
    fail_fast: bool = False
    is_known: Callable[[str, PlayResult], bool] = lambda id, result: False
    progress: Callable[[Sequence[Case]], Iterable[Case]] = iter
    jobs: Jobs | None = None


@frozen
class CaseRun:
    """A case with its result, the time that it took, and the id of the case played before it."""

    case: Case
    result: PlayResult
    seconds: float = 0
    previous: str = ""


@frozen
class Run:
    """The cases that were played, in the plan's order, and why each skipped case was skipped."""

    played: Sequence[CaseRun]
    skipped: Mapping[str, str]


def first_of_each_kind(cases: Iterable[Case]) -> frozenset[str]:
    """Return the id of one case for each kind of check in each game, to be run first.

    A slow engine then shows a leak early, and not only after all the vectors. A case that any
    engine can be sent is preferred to one that needs a declaration.
    """
    kinds: dict[str, str] = {}
    for case in sorted(cases, key=lambda case: any(case.requires.values())):
        kinds.setdefault(case.kind, case.id)
    return frozenset(kinds.values())


def describe_undeclared(plugin: SuitePlugin, names: Sequence[str]) -> str:
    """Say what cannot be checked because an engine does not declare these switches or readings."""
    if untested := plugin.features.get(names[0]):
        return f"{untested}, as the engine does not declare {names[0]}"
    return f"{listed(names)}, which the engine does not declare"


def _reason_to_skip(case: Case, hello: Hello) -> str:
    """Return what an engine would have to declare to be sent a case, or "" if it can be sent."""
    if not (declared := hello.games.get(case.plugin.rules.name)):
        return NO_GAME
    if case.needs_views and not declared.views:
        return NO_VIEWS
    lacking = declared.lacks(case.requires)
    return describe_undeclared(case.plugin, lacking) if lacking else ""


class _ErrorCount:
    """Counts an engine's errors in each game, to decide when to skip the game's remaining cases."""

    def __init__(self) -> None:
        self._slow, self._in_a_row, self._has_worked = Counter[str](), Counter[str](), set[str]()

    def add(self, case: Case, error: ProtocolError | None) -> None:
        """Count the error with which a case ended, or note that it had none."""
        game = case.plugin.rules.name
        if error:
            self._slow[game] += error.kind in (ErrorKind.TIMEOUT, ErrorKind.EXTRA_LINE)
            self._in_a_row[game] += 1
        else:
            self._has_worked.add(game)
            self._in_a_row[game] = 0

    def is_too_high(self, case: Case) -> bool:
        """Return True if the engine has had too many errors in this case's game to go on."""
        game = case.plugin.rules.name
        slow, in_a_row = _LIMITS_LATER if game in self._has_worked else _LIMITS_AT_FIRST
        return self._slow[game] >= slow or self._in_a_row[game] >= in_a_row


def _with_error(result: PlayResult, error: ProtocolError) -> PlayResult:
    """Return a copy of a failed result that puts the failure down to a protocol error."""
    assert result.finding
    return evolve(result, finding=evolve(result.finding, error=error))


class _CasePlayer:
    """Plays cases on one copy of an engine.

    A late or repeated line is taken for the next reply, which then looks like a broken rule. So
    after a failure we look for a line that is left over, and wait for one the first few times.
    """

    def __init__(self, engine: Connection, hello: Hello) -> None:
        self._engine, self._hello, self._waits_left = engine, hello, _WAITS_FOR_AN_EXTRA_LINE

    def play(self, case: Case) -> tuple[PlayResult, float]:
        """Play a case, and return its result and the seconds that it took."""
        self._engine.log("#", case.id)
        began = time.monotonic()
        result = case.run(self._engine, self._hello.games[case.plugin.rules.name])
        seconds = time.monotonic() - began
        if result.failure and not result.error:
            self._waits_left -= 1
            result = self.look_for_extra_line(result, wait=self._waits_left >= 0)
        return result, seconds

    def look_for_extra_line(self, failed: PlayResult, wait: bool) -> PlayResult:
        """Return a failed result unchanged, or as a protocol error if a line is left over."""
        try:
            self._engine.expect_silence(_SECONDS_FOR_AN_EXTRA_LINE if wait else 0)
        except ProtocolError as error:
            self._waits_left = _WAITS_FOR_AN_EXTRA_LINE
            return _with_error(failed, error)
        return failed


def _plugin_named(name: str) -> SuitePlugin:
    return SUITE_PLUGINS[name]


for _plugin in SUITE_PLUGINS.values():  # A worker sends back its results with the plugin's name.
    copyreg.pickle(type(_plugin), lambda plugin: (_plugin_named, (plugin.rules.name,)))


class _Worker:
    """Plays cases in a worker process, on a copy of the engine that it starts when first needed."""

    def __init__(self, jobs: Jobs) -> None:
        self._make_cases, self._engine = jobs.make_cases, Process(jobs.command, jobs.timeout)

    @cached_property
    def _player_and_cases(self) -> tuple[_CasePlayer, dict[str, Case]]:
        collect_garbage_seldom()
        try:
            player = _CasePlayer(self._engine, greet(self._engine))
        except ProtocolError as error:
            raise WorkerLost(f"another copy of the engine {error.cause}") from None
        return player, {case.id: case for case in self._make_cases()}

    def play(self, id: str) -> tuple[str, tuple[PlayResult, float]]:
        """Play the case with this id, and return the id with the result and the seconds taken."""
        player, cases = self._player_and_cases
        return id, player.play(cases[id])

    def close(self) -> None:
        """Stop this worker's copy of the engine."""
        self._engine.close()


def _play_in_workers(
    jobs: Jobs | None, ids: Iterable[str]
) -> Generator[tuple[str, tuple[PlayResult, float]], None, None]:
    """Yield each id with its result, in order. Stop early if a worker or its engine is lost."""
    if jobs:
        worker = _Worker(jobs)
        try:
            yield from in_parallel(worker.play, ids, jobs.count, clean_up=worker.close)
        except WorkerLost as loss:
            jobs.notify(f"--jobs was given up, and one engine takes the other cases: {loss}")


def _blame_extra_lines(played: Sequence[CaseRun]) -> Iterator[CaseRun]:
    """Yield the runs from last to first, with the failures just before an extra line as errors.

    From a late line until it is noticed, every reply is taken for the answer to another request.
    """
    extra: ProtocolError | None = None
    for run in reversed(played):
        if error := run.result.error:
            extra = error if error.kind is ErrorKind.EXTRA_LINE else None
        elif not run.result.failure:
            extra = None
        elif extra:
            run = evolve(run, result=_with_error(run.result, extra))
        yield run


def _recheck_missing_fields(played: Sequence[CaseRun], engine: Connection) -> Iterator[CaseRun]:
    """Yield the runs, failing any game that lacked a field which the engine reports in others."""
    reported = {name: set[str]() for name in SUITE_PLUGINS}
    for run in played:
        reported[run.case.plugin.rules.name] |= run.result.fields.during_play
    for run in played:
        result, known = run.result, reported[run.case.plugin.rules.name]
        if not result.failure and not known.isdisjoint(result.fields.missing):
            again = play(result.script, engine, reported=known)
            if again.finding:
                hint = "Other cases show that the engine reports this field; alone, this passes."
                finding = evolve(again.finding, cause=Cause.MISSING_FIELD, hint=hint)
                run = evolve(run, result=evolve(again, finding=finding))
        yield run


def run_cases(engine: Connection, hello: Hello, plan: RunPlan) -> Run:
    """Play the plan's cases on an engine that has replied to `hello`, and return the results."""
    player, errors = _CasePlayer(engine, hello), _ErrorCount()

    def reason_to_skip(case: Case) -> str:
        given_up = "the cases that were left when the engine had had too many errors"
        reason = plan.skip.get(case.id) or _reason_to_skip(case, hello)
        return reason or (given_up if errors.is_too_high(case) else "")

    cases = sorted(plan.cases, key=lambda case: case.id not in plan.first)
    # The ids are chosen as late as possible, since a game may be given up on the way.
    in_workers = _play_in_workers(plan.jobs, (c.id for c in cases if not reason_to_skip(c)))
    played, skipped = list[CaseRun](), dict[str, str]()
    with closing(in_workers):
        for case in plan.progress(cases):
            if reason := reason_to_skip(case):
                skipped[case.id] = reason
                continue
            from_worker = next((done for id, done in in_workers if id == case.id), None)
            result, seconds = from_worker or player.play(case)
            played.append(CaseRun(case, result, seconds, played[-1].case.id if played else ""))
            errors.add(case, result.error)
            if plan.fail_fast and result.failure and not plan.is_known(case.id, result):
                break
    if played and (last := played[-1].result).failure and not last.error:
        played[-1] = evolve(played[-1], result=player.look_for_extra_line(last, wait=True))
    place = {case.id: index for index, case in enumerate(plan.cases)}
    in_order = sorted(_blame_extra_lines(played), key=lambda run: place[run.case.id])
    return Run(list(_recheck_missing_fields(in_order, engine)), skipped)
