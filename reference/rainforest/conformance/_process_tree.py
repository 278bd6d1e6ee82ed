"""This module starts a command so that it can be killed with every process that it starts.

The command gets a unique variable in its environment. Its descendants inherit the variable, so even
a daemon whose parent has ended can be recognised.

If `rainforest` itself is killed, it cannot clean up. This file therefore also runs as a small guard
process, which kills the command's processes when its pipe from `rainforest` closes. The guard has
to start quickly, so this file imports nothing from `rainforest`.
"""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

import psutil

_MOST_ROUNDS_OF_KILLING = 100


def _find_processes(pid: int, created: float, marker: str) -> set[psutil.Process]:
    """Return a command's process and every process that it seems to have started.

    These are the processes no older than it that have the environment variable `marker`, and all
    descendants of those or of the command.
    """
    found = set()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            is_command = (process.pid, process.create_time()) == (pid, created)
            if is_command or (process.create_time() >= created and marker in process.environ()):
                found.update([process, *process.children(recursive=True)])
    return found


def _is_alive(process: psutil.Process) -> bool:
    """Return True if the process is still running. A zombie counts as ended."""
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _kill_processes(
    pid: int, created: float, marker: str, known: Iterable[psutil.Process] = ()
) -> None:
    """Kill a command's process group, its other descendants, and the `known` processes.

    A descendant that has lost its parent is recognised by the environment variable `marker`.
    """
    found = {*known, *_find_processes(pid, created, marker)}
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for _ in range(_MOST_ROUNDS_OF_KILLING):  # A process can start another just before it dies.
        if not (alive := list(filter(_is_alive, found))):
            return
        for process in alive:
            with suppress(psutil.Error):
                process.kill()
        found |= _find_processes(pid, created, marker)


class ProcessTree:
    """A running command, with pipes for its three streams, and all the processes that it starts."""

    def __init__(self, command: Sequence[str]) -> None:
        marker, pipe = f"RAINFOREST_ENGINE_{os.urandom(8).hex().upper()}", subprocess.PIPE
        # Windows itself looks only for an .exe, and npm and gradlew are batch files.
        program = shutil.which(command[0]) or command[0]
        self.process = subprocess.Popen(
            [program, *command[1:]],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            bufsize=0,
            env=os.environ | {marker: "1"},
            start_new_session=True,
        )
        self._identity = self.process.pid, psutil.Process(self.process.pid).create_time(), marker
        self._known: set[psutil.Process] = set()
        self._guard = subprocess.Popen(
            [sys.executable, "-P", __file__, *map(str, self._identity)],
            stdin=pipe,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def remember_descendants(self) -> None:
        """Note the processes that the command has started so far, so that they can be killed later.

        One that clears its environment and outlives its parent could not be found otherwise.
        """
        self._known |= _find_processes(*self._identity)

    def kill(self) -> None:
        """Kill the command and every process that it started."""
        _kill_processes(*self._identity, self._known)
        self.process.wait()
        with self._guard:
            self._guard.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl-C to the whole console.
    sys.stdin.read()
    _kill_processes(int(sys.argv[1]), float(sys.argv[2]), sys.argv[3])
