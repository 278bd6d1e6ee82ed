"""This module handles a crash or Ctrl-C while the `rainforest` command is being imported.

The package imports this module first. In any other program the module does nothing.
"""

import os
import signal
import sys


def describe(crash: BaseException) -> str:
    """Return a one-line message for an unexpected exception, with where it was raised."""
    if isinstance(crash, MemoryError):
        return "ran out of memory"
    place, trace = "", crash.__traceback__
    while trace:
        place = f" ({trace.tb_frame.f_globals.get('__name__')}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"internal error, which says nothing about the rules: {crash!r}{place}"


def _leave(_: object, crash: BaseException, __: object) -> None:
    """Print an uncaught exception in one line and exit with 2, since 1 means a broken rule.

    Ctrl-C exits silently, with status 130.
    """
    if isinstance(crash, KeyboardInterrupt):
        os._exit(128 + signal.SIGINT)
    try:
        print(f"rainforest: {describe(crash)}", file=sys.stderr, flush=True)
    finally:
        os._exit(2)


def _is_the_command() -> bool:
    """Return True if this process was started as `rainforest` or `python -m rainforest`."""
    word = "".join(sys.orig_argv[-len(sys.argv) :][:1])
    return os.path.basename(word) in ("rainforest", "rainforest.exe")  # noqa: PTH119 (slow to load)


if _is_the_command():
    sys.excepthook = _leave
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
