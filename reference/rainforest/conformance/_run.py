"""This module plays a list of cases on an engine, or on several copies of the engine."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path

from attrs import evolve, frozen

from rainforest._games import GAMES
from rainforest._io.workers import WorkerLost, in_parallel
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import Case
from rainforest.conformance._play import Cause, Finding, PlayResult, play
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


@frozen(kw_only=True)
class RunOptions:
    """The user's choices for a run of `test` or `fuzz`, other than which cases to play.

    Attributes:
        fail_fast: True if the run stops at the first failure that is not known.
        is_known: Returns True if a case's failure is on the user's list of known failures.
        jobs: How many copies of the engine play at once. Only a command can have several.
        shrink_seconds: The time allowed for shrinking failing games, or None for no shrinking.
        folder: The folder in which the games chosen for shrinking are saved, if any.
        progress: Passes the cases through, and may show a progress bar.
        notify: Is called with a message for the user if the run falls back on one copy.
        rerun: Returns the command that tests the same engine with these options of `test`.
    """

    fail_fast: bool = False
    is_known: Callable[[str, PlayResult], bool] = lambda id, result: False
    jobs: int = 1
    shrink_seconds: float | None = None
    folder: Path | None = None
    progress: Callable[[Sequence[Case]], Iterable[Case]] = iter
    notify: Callable[[str], None] = lambda message: None
    rerun: Callable[[Sequence[str]], str] = lambda options: ""


@frozen
class CaseRun:
    """A case that has been played. Each later step returns a copy with more of it filled in.

    Attributes:
        result: What happened in the game. The later steps leave this as it is.
        seconds: How long the case took.
        previous: The id of the case that was played just before.
        refined_finding: The best explanation of a failure that the diagnostic steps have found.
        shrunk: A shorter game that shows the same fault, if one was found.
        saved: The path of the file in which the failing game was saved, if it was.
    """

    case: Case
    result: PlayResult
    seconds: float
    previous: str = ""
    refined_finding: Finding | None = None
    shrunk: PlayResult | None = None
    saved: str = ""

    @property
    def finding(self) -> Finding | None:
        """Return the best explanation of the failure so far, or None if the case passed."""
        return self.refined_finding or self.result.finding


def describe_undeclared(plugin: SuitePlugin, names: Sequence[str]) -> str:
    """Return a phrase on what goes unchecked as the engine lacks these features or readings."""
    if untested := plugin.features.get(names[0]):
        return f"{untested}, as the engine does not declare {names[0]}"
    return f"{listed(names)}, which the engine does not declare"


def _reason_to_skip(case: Case, hello: Hello) -> str:
    """Return why a case cannot be sent to the engine that gave this `hello`, or "" if it can."""
    if case.skip:
        return case.skip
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
        """Count a case's protocol error. With None, reset its game's count of errors in a row."""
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

    def play(self, case: Case) -> CaseRun:
        """Play a case on the engine, and return the case with its result and the time taken."""
        self._engine.log("#", case.id)
        began = time.monotonic()
        result = case.run(self._engine, self._hello.games[case.plugin.rules.name])
        seconds = time.monotonic() - began
        if result.failure and not result.error:
            self._waits_left -= 1
            result = self.look_for_extra_line(result, wait=self._waits_left >= 0)
        return CaseRun(case, result, seconds)

    def look_for_extra_line(self, failed: PlayResult, wait: bool) -> PlayResult:
        """Return `failed`, changed to a protocol error if the engine printed an unrequested line.

        Otherwise it is unchanged. With `wait`, allow a moment for such a line to arrive.
        """
        try:
            self._engine.expect_silence(_SECONDS_FOR_AN_EXTRA_LINE if wait else 0)
        except ProtocolError as error:
            self._waits_left = _WAITS_FOR_AN_EXTRA_LINE
            return _with_error(failed, error)
        return failed


class _Worker:
    """Plays cases in a worker process, on a copy of the engine that it starts when first needed."""

    def __init__(self, original: Process) -> None:
        self._engine = Process(original.command, original.timeout)

    @cached_property
    def _player(self) -> _CasePlayer:
        """Start this worker's engine on first use, and return the object that plays cases on it."""
        collect_garbage_seldom()
        try:
            return _CasePlayer(self._engine, greet(self._engine))
        except ProtocolError as error:
            raise WorkerLost(f"another copy of the engine {error.cause}") from None

    def play(self, case: Case) -> CaseRun:
        """Play a case on this worker's engine. Raise `WorkerLost` if the engine cannot start."""
        return self._player.play(case)

    def close(self) -> None:
        """Stop this worker's copy of the engine."""
        self._engine.close()


def _play_in_workers(
    engine: Connection, cases: Iterable[Case], options: RunOptions
) -> Generator[CaseRun, None, None]:
    """Play cases on several copies of an engine, if the options ask for that, and yield each.

    The cases come in order, and end early if a worker or its copy of the engine is lost.
    """
    if options.jobs > 1 and isinstance(engine, Process):
        worker = _Worker(engine)
        try:
            yield from in_parallel(worker.play, cases, options.jobs, clean_up=worker.close)
        except WorkerLost as loss:
            options.notify(f"--jobs was given up, and one engine takes the other cases: {loss}")


def _blame_extra_lines(played: Sequence[CaseRun]) -> Iterator[CaseRun]:
    """Yield the played cases in reverse, marking failures that a stray output line caused.

    Failures that come directly before an unrequested line was noticed become that protocol error,
    since each reply in between was taken for the answer to another request.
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
    """Yield each run, turned into a failure if it omitted a state field that others report.

    Such a game is first replayed on the engine with that field required.
    """
    reported = {name: set[str]() for name in GAMES}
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


def run_cases(
    engine: Connection, hello: Hello, cases: Sequence[Case], options: RunOptions
) -> tuple[list[CaseRun], dict[str, str]]:
    """Play cases on an engine that has replied to `hello`.

    Return the played cases in the given order, and by id the reason for each skipped case.
    """
    player, errors = _CasePlayer(engine, hello), _ErrorCount()

    def reason_to_skip(case: Case) -> str:
        given_up = "the cases that were left when the engine had had too many errors"
        return _reason_to_skip(case, hello) or (given_up if errors.is_too_high(case) else "")

    queue = sorted(cases, key=lambda case: not case.runs_first)
    # The workers' cases are chosen as late as possible, since a game may be given up on the way.
    in_workers = _play_in_workers(engine, (c for c in queue if not reason_to_skip(c)), options)
    played, skipped = list[CaseRun](), dict[str, str]()
    with closing(in_workers):
        for case in options.progress(queue):
            if reason := reason_to_skip(case):
                skipped[case.id] = reason
                continue
            from_worker = next((run for run in in_workers if run.case.id == case.id), None)
            run = from_worker or player.play(case)
            played.append(evolve(run, previous=played[-1].case.id if played else ""))
            errors.add(case, run.result.error)
            if options.fail_fast and run.finding and not options.is_known(case.id, run.result):
                break
    if played and (last := played[-1].result).failure and not last.error:
        played[-1] = evolve(played[-1], result=player.look_for_extra_line(last, wait=True))
    place = {case.id: index for index, case in enumerate(cases)}
    in_order = sorted(_blame_extra_lines(played), key=lambda run: place[run.case.id])
    return list(_recheck_missing_fields(in_order, engine)), skipped
