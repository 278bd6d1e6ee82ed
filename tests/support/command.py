"""The command as a real process, for what a test in this one cannot show."""

import os
import subprocess
import sys

from tests.support.records import EXAMPLES

COMMAND = [sys.executable, "-m", "rainforest"]
GOOD, CARDS, WRONG = (
    EXAMPLES / "records" / f"{name}.json" for name in ("costa-rica", "tropico", "wrong")
)
PATIENCE = 120


def run(*args, shell="", **options):
    """Run it to its end. `shell` is a line of sh in which "$@" stands for it."""
    command = [*(["sh", "-c", shell, "sh"] if shell else []), *COMMAND, *map(os.fspath, args)]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(command, text=True, timeout=PATIENCE, **streams | options)
