"""This module runs tasks in worker processes, for the `--jobs` option of every command.

The pool is Pebble's. The pools of `concurrent.futures` and loky wait for ever if a worker is killed
while it sends a result, as can happen when memory runs out.
"""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from multiprocessing import parent_process
from threading import Thread
from typing import Any, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")

MAX_JOBS = 60
"""The most workers that any command starts. Windows can wait on only about 60 at once."""

_work: Callable[[Any], Any]
"""In a worker process, the function that does one task."""


class WorkerLost(Exception):
    """A worker process ended before its work was done. The text says how."""


def _end_with_parent() -> None:
    """Wait for the parent process to end, and then end this worker too."""
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _start_worker(work: Callable[[Any], Any], clean_up: Callable[[], object]) -> None:
    """Prepare a new worker process to do `work`, and to call `clean_up` when it is terminated."""
    global _work
    _work = work

    def end(number: int, _: object) -> None:
        try:
            clean_up()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    signal.signal(signal.SIGTERM, end)
    Thread(target=_end_with_parent, daemon=True).start()


def _do_task(task: object) -> Any:
    """Do one task in a worker process, with the function that the worker was started with."""
    return _work(task)


def in_parallel(
    work: Callable[[Task], Done],
    tasks: Iterable[Task],
    jobs: int,
    clean_up: Callable[[], object] = tuple,
) -> Generator[Done, None, None]:
    """Yield `work(task)` for each task, in order, computed in `jobs` worker processes.

    Only a few tasks are read ahead, so memory stays flat. Each worker calls `clean_up` as it ends.
    Raise `WorkerLost` if a worker dies, and re-raise any exception that `work` raises.
    """
    from concurrent.futures.process import BrokenProcessPool

    from pebble import ProcessExpired, ProcessPool  # The playground runs without Pebble.

    pool = ProcessPool(jobs, initializer=_start_worker, initargs=(work, clean_up))
    pending: deque[Future[Done]] = deque()
    try:
        for task in tasks:
            try:
                pending.append(pool.schedule(_do_task, (task,)))
            except RuntimeError:
                raise BrokenProcessPool from None
            while pending and (pending[0].done() or len(pending) > 2 * jobs):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except ProcessExpired as loss:
        status = loss.exitcode
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        raise WorkerLost(f"a worker process {how}") from None
    except BrokenProcessPool:
        raise WorkerLost("a worker process was killed") from None
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()
