"""Doing work in other processes, any of which may be killed at any moment.

The standard pools share one pipe among their workers, and wait for ever if one dies in the middle
of a message. Here each has a pipe of its own, which its death closes.
"""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any, Generic, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")
OpenWork = Callable[[], AbstractContextManager[Callable[[Task], Done]]]
"""Is entered once in each worker, and left when that stops. It gives the work to do on a task."""

MAX_JOBS = 60
"""The most worker processes. Windows cannot wait on many more pipes than this at once."""

_SECONDS_TO_STOP = 10.0
_ENDED_BY_REQUEST = 128 + signal.SIGTERM


class WorkerLost(Exception):
    """A worker ended before its work did. The text says how."""


def _end_with_parent() -> None:
    """A parent that is killed cannot stop us, and a task may wait long before it would notice."""
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _serve(open_work: OpenWork[Any, Any], pipe: Connection, parents_ends: list[Connection]) -> None:
    for end in parents_ends:  # Or the parent's death would not close them.
        end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(_ENDED_BY_REQUEST))
    Thread(target=_end_with_parent, daemon=True).start()
    with open_work() as work, suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            try:
                pipe.send(work(task))
            except Exception as crash:
                pipe.send(crash)


class _Pool(Generic[Task, Done]):
    """Workers are started as they are needed. Each has one task at a time, known by its number."""

    def __init__(self, open_work: OpenWork[Task, Done], size: int) -> None:
        self.open_work, self.size = open_work, size
        self.workers: dict[Any, Process] = {}
        self.busy: dict[Any, int] = {}
        self.done: dict[int, Done | Exception] = {}

    def _start(self) -> Connection:
        ours, theirs = Pipe()
        arguments = (self.open_work, theirs, [ours, *self.workers])
        worker = Process(target=_serve, args=arguments, daemon=True)
        with theirs:
            worker.start()
        self.workers[ours] = worker
        return ours

    def _loss(self, pipe: Connection) -> WorkerLost:
        worker = self.workers[pipe]
        worker.join()
        status = worker.exitcode or 0
        if status == _ENDED_BY_REQUEST:
            status = -signal.SIGTERM
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return WorkerLost(f"a worker process {how}")

    def _collect(self) -> None:
        pipe: Any
        for pipe in wait(self.busy):
            number = self.busy.pop(pipe)
            try:
                self.done[number] = pipe.recv()
            except (EOFError, OSError):
                self.done[number] = self._loss(pipe)

    def give(self, number: int, task: Task) -> None:
        if len(self.busy) == self.size:
            self._collect()
        pipe = next((each for each in self.workers if each not in self.busy), None) or self._start()
        self.busy[pipe] = number
        with suppress(OSError):  # If it has died, that shows when its result is wanted.
            pipe.send(task)

    def take(self, number: int) -> Done:
        while number not in self.done:
            self._collect()
        result = self.done.pop(number)
        if isinstance(result, Exception):
            raise result
        return result

    def stop(self) -> None:
        for pipe, worker in self.workers.items():
            if pipe in self.busy:
                worker.terminate()
            pipe.close()  # An idle worker leaves when it finds that there are no more tasks.
        for worker in self.workers.values():
            worker.join(_SECONDS_TO_STOP)
            worker.kill()
            worker.join()


@contextmanager
def _just(work: Callable[[Task], Done]) -> Iterator[Callable[[Task], Done]]:
    yield work


def in_parallel(
    work: Callable[[Task], Done], tasks: Iterable[Task], jobs: int
) -> Generator[Done, None, None]:
    """Keep the order, and read only a little ahead, so that memory stays flat."""
    return in_parallel_within(partial(_just, work), tasks, jobs)


def in_parallel_within(
    open_work: OpenWork[Task, Done], tasks: Iterable[Task], jobs: int
) -> Generator[Done, None, None]:
    """The same, for work that holds something which has to be let go of."""
    pool = _Pool(open_work, jobs)
    given = taken = 0
    try:
        for task in tasks:
            pool.give(given, task)
            given += 1
            while taken in pool.done or given - taken > 2 * jobs:
                yield pool.take(taken)
                taken += 1
        yield from map(pool.take, range(taken, given))
    finally:
        pool.stop()
