"""Watching clauses run, and breaking them on purpose."""

import sys
from contextlib import contextmanager

import rainforest  # noqa: F401 (fills the register)
from rainforest_spec.clause import CLAUSES


def clear_caches(but=()):
    """Forget every cached result, so that the clauses behind them run again."""
    for name, module in list(sys.modules.items()):
        if name.startswith("rainforest"):
            for value in list(vars(module).values()):
                if callable(getattr(value, "cache_clear", None)) and value not in but:
                    value.cache_clear()


@contextmanager
def traced():
    """Yield a set that collects the id of every clause that runs."""
    ids = {clause.function.__code__: clause.id for clause in CLAUSES.values()}
    ran = set()

    def watch(frame, event, _):
        if event == "call" and frame.f_code in ids:
            ran.add(ids[frame.f_code])

    clear_caches()
    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield ran
    finally:
        sys.setprofile(before)


@contextmanager
def broken(clause_id, replacement, keep_cached=()):
    """Give a clause another body. The replacement sees the globals of the clause's own module."""
    function = CLAUSES[clause_id].function
    original = function.__code__
    function.__code__ = replacement.__code__
    clear_caches(but=keep_cached)
    try:
        yield
    finally:
        function.__code__ = original
        clear_caches()
