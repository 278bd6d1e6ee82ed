"""How the command ends while it is still being imported, before its `main` can see to that.

The package imports this first. It does nothing in any program but our own command.
"""

import os
import signal
import sys


def describe(crash: BaseException) -> str:
    """An exception that nothing expected, in one line."""
    if isinstance(crash, MemoryError):
        return "ran out of memory"
    place, trace = "", crash.__traceback__
    while trace:
        place = f" ({trace.tb_frame.f_globals.get('__name__')}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"internal error, which says nothing about the rules: {crash!r}{place}"


def _leave(_: object, crash: BaseException, __: object) -> None:
    """Python would print a traceback and give status 1, which says that a rule was broken."""
    if isinstance(crash, KeyboardInterrupt):
        os._exit(128 + signal.SIGINT)
    try:
        print(f"rainforest: {describe(crash)}", file=sys.stderr, flush=True)
    finally:
        os._exit(2)


def _is_the_command() -> bool:
    """The word before the arguments is the script's path, or the module after `python -m`."""
    word = "".join(sys.orig_argv[-len(sys.argv) :][:1])
    return os.path.basename(word) in ("rainforest", "rainforest.exe")  # noqa: PTH119 (slow to load)


if _is_the_command():
    sys.excepthook = _leave
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
