"""Doing work in other processes, any of which may be killed at any moment.

The standard pools share one pipe among their workers, and wait for ever if one dies in the middle
of a message. Here each has a pipe of its own, which its death closes.
"""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")


class WorkerLost(Exception):
    """A worker ended before its work did. The text says how."""


def _serve(pipe: Connection, parents_ends: list[Connection]) -> None:
    for end in parents_ends:  # Or the parent's death would not close them.
        end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(EOFError, OSError):
        while True:
            work, task = pipe.recv()
            try:
                pipe.send(work(task))
            except Exception as crash:
                pipe.send(crash)


class _Pool(Generic[Task, Done]):
    """Workers are started as they are needed. Each has one task at a time, known by its number."""

    def __init__(self, work: Callable[[Task], Done], size: int) -> None:
        self.work, self.size = work, size
        self.workers: dict[Any, Process] = {}
        self.busy: dict[Any, int] = {}
        self.done: dict[int, Done | Exception] = {}

    def _start(self) -> Connection:
        ours, theirs = Pipe()
        worker = Process(target=_serve, args=(theirs, [ours, *self.workers]), daemon=True)
        with theirs:
            worker.start()
        self.workers[ours] = worker
        return ours

    def _loss(self, pipe: Connection) -> WorkerLost:
        worker = self.workers[pipe]
        worker.join()
        status = worker.exitcode or 0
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
            pipe.send((self.work, task))

    def take(self, number: int) -> Done:
        while number not in self.done:
            self._collect()
        result = self.done.pop(number)
        if isinstance(result, Exception):
            raise result
        return result

    def stop(self) -> None:
        for pipe, worker in self.workers.items():
            worker.kill()
            worker.join()
            pipe.close()


def in_parallel(work: Callable[[Task], Done], tasks: Iterable[Task], jobs: int) -> Iterator[Done]:
    """Keep the order, and read only a little ahead, so that memory stays flat."""
    pool = _Pool(work, jobs)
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
