"""Running one function on many planted mistakes, on every core."""

import gc
import multiprocessing

_work = []


def _do(index):
    function, item = _work[index]
    return function(item)


def parallel_map(function, items):
    """Yield the function's result for each item, in order.

    The workers are forked and are sent only an index, since a mistake's class cannot be pickled.
    """
    _work[:] = [(function, item) for item in items]
    gc.freeze()
    with multiprocessing.get_context("fork").Pool() as pool:
        yield from pool.imap(_do, range(len(_work)))
