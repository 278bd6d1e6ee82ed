"""Trying cases ahead of their turn, in other processes that each have an engine of their own."""

import copyreg
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from attrs import frozen

from rainforest._games import SUITE_PLUGINS
from rainforest._io.workers import WorkerLost, in_parallel_within
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.conformance._cases import Case
from rainforest.conformance._connection import Connection, EngineError
from rainforest.conformance._hello import greet
from rainforest.conformance._process import Launch, Process, collect_seldom
from rainforest.conformance._session import Attempt, attempt

MakeCases = Callable[[], Sequence[Case]]
"""Makes the same cases in any process. It can be sent to one, which the cases cannot."""


@frozen
class Jobs:
    """How many engines to run at once, how to start one, and whom to tell if that fails."""

    count: int
    launch: Launch
    tell: Callable[[str], None]


class Foreseen(NamedTuple):
    """How a case went in a worker.

    Attributes:
        passed: The attempt, if it passed.
        progress: How far it went right.
        wire: Its part of the wire log.
    """

    id: str
    passed: Attempt | None
    progress: float
    wire: str


def _plugin_named(name: str) -> SuitePlugin:
    return SUITE_PLUGINS[name]


for _plugin in SUITE_PLUGINS.values():  # Every process has the plugins, so one travels as its name.
    copyreg.pickle(type(_plugin), lambda plugin: (_plugin_named, (plugin.rules.name,)))


def _try(cases: Mapping[str, Case], engine: Connection, logs: bool, id: str) -> Foreseen:
    engine.wire, case = None, cases[id]
    try:
        declared = greet(engine).games[case.plugin.rules.name]
    except EngineError as error:
        raise WorkerLost(f"another copy of the engine {error.cause}") from None
    wire = io.StringIO()
    engine.wire = wire if logs else None
    tried = attempt(case, engine, declared)
    passed = None if tried.trial.failure else tried
    return Foreseen(id, passed, tried.trial.progress, wire.getvalue())


@contextmanager
def _worker(launch: Launch, make: MakeCases, logs: bool) -> Iterator[Callable[[str], Foreseen]]:
    collect_seldom()
    with Process(launch) as engine:
        yield partial(_try, {case.id: case for case in make()}, engine, logs)


@contextmanager
def foreseeing(
    jobs: Jobs, make: MakeCases, ids: Iterable[str], logs: bool
) -> Iterator[Callable[[str], Foreseen | None]]:
    """Gives a function that waits for a case, which has to be asked for in the order of the ids.

    Once a worker has been lost, it returns None.
    """
    found = in_parallel_within(partial(_worker, jobs.launch, make, logs), ids, jobs.count)

    def take(id: str) -> Foreseen | None:
        try:
            return next((each for each in found if each.id == id), None)
        except WorkerLost as loss:
            jobs.tell(f"--jobs was given up, and one engine takes the other cases: {loss}")
            return None

    try:
        yield take
    finally:
        found.close()
