"""Starting a command so that it can be stopped together with all that it starts."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any


def _popen(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, **options)


if sys.platform == "win32":
    import ctypes
    import shutil
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 0x4
    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _Limits(ctypes.Structure):
        """Windows's JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are wanted."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", ctypes.c_uint32),
            ("affinity", ctypes.c_size_t),
            ("classes", ctypes.c_uint32 * 2),
            ("counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    class Family:
        """A process in a job object, which all that it starts will join."""

        def __init__(self, command: Sequence[str]) -> None:
            kernel = self._kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = HANDLE
            # Windows itself looks only for an .exe, and npm and gradlew are batch files.
            program = shutil.which(command[0]) or command[0]
            # It is held still until it is in the job, so that no child of it can start outside.
            self.process = _popen([program, *command[1:]], creationflags=_CREATE_SUSPENDED)
            handle = HANDLE(self.process._handle)  # type: ignore[attr-defined]  # noqa: SLF001
            self._job = HANDLE(kernel.CreateJobObjectW(None, None))
            # Windows ends a process with no warning, so the job has to end with us by itself.
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            size = ctypes.sizeof(limits)
            kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
            kernel.AssignProcessToJobObject(self._job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)

        def take_note(self) -> None:
            """There is nothing to do, since the job knows its members."""

        def kill(self) -> None:
            """End them all."""
            self._kernel.TerminateJobObject(self._job, 1)
            self._kernel.CloseHandle(self._job)
            self.process.kill()
            self.process.wait()

else:

    def _status(pid: int) -> tuple[int, str] | None:
        """A process's parent and the moment at which it started, as Linux tells them."""
        try:
            entries = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
            return int(entries[1]), entries[19].decode()
        except (OSError, IndexError):
            return None

    def _descendants(root: int) -> dict[int, str]:
        """When each started, by its id. There are none to be found without Linux's /proc."""
        pids = [int(entry.name) for entry in Path("/proc").glob("[0-9]*")]
        statuses = {pid: status for pid in pids if (status := _status(pid))}
        found: dict[int, str] = {}
        parents = {root}
        while parents := {pid for pid, (parent, _) in statuses.items() if parent in parents}:
            found |= {pid: statuses.pop(pid)[1] for pid in parents}
        return found

    class Family:
        """A process that leads a group of its own, and descendants that have left that group."""

        def __init__(self, command: Sequence[str]) -> None:
            self.process = _popen(command, start_new_session=True)
            self._noted: dict[int, str] = {}

        def take_note(self) -> None:
            """Remember the descendants, which cannot be traced once their parent has ended."""
            if self.process.returncode is None:
                self._noted |= _descendants(self.process.pid)

        def kill(self) -> None:
            """End them all."""
            self.take_note()
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
            for pid, started in self._noted.items():
                # An id may have gone to another process since it was noted.
                if (status := _status(pid)) and status[1] == started:
                    with suppress(OSError):
                        os.kill(pid, signal.SIGKILL)
            self.process.wait()
