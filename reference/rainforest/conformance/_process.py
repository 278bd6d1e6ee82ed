"""An engine as a subprocess. Whatever it does, we neither hang nor leave it running."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from rainforest._core.values import shown
from rainforest.conformance._connection import LINE_TOO_LONG, MAX_LINE, Connection, EngineError

_CHUNK = 1 << 16
_TAIL_BYTES = 4096
_TAIL_LINES = 12
_TAIL_WIDTH = 200
_GRACE_SECONDS = 1.0


class _NoReply(Enum):
    INPUT_CLOSED = "closed its standard input"
    OUTPUT_CLOSED = "closed its standard output"
    TOO_LONG = f"sent a line {LINE_TOO_LONG}"


class _Child:
    """One run of the command. Threads do the blocking calls, so that waiting can be given up."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
        self.requests: SimpleQueue[bytes | None] = SimpleQueue()
        self.replies: SimpleQueue[bytes | _NoReply] = SimpleQueue()
        self.unread = self.tail = b""
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()
        Thread(target=self._converse, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stderr
        with self.process.stderr as stream:
            while chunk := stream.read(_CHUNK):
                self.tail = (self.tail + chunk)[-_TAIL_BYTES:]

    def _converse(self) -> None:
        """Answer each request with a line, or with the reason why there is none."""
        assert self.process.stdin
        assert self.process.stdout
        with self.process.stdout as output:
            with self.process.stdin as given:
                while (request := self.requests.get()) is not None:
                    try:
                        while request:
                            request = request[given.write(request) :]
                    except OSError:
                        self.replies.put(_NoReply.INPUT_CLOSED)
                    else:
                        self.replies.put(self._line(output))
            while output.read(_CHUNK):
                pass

    def _line(self, output: IO[bytes]) -> bytes | _NoReply:
        while b"\n" not in self.unread and len(self.unread) <= MAX_LINE + 1:
            if not (chunk := output.read(_CHUNK)):
                return _NoReply.OUTPUT_CLOSED
            self.unread += chunk
        line, _, self.unread = self.unread.partition(b"\n")
        line = line.removesuffix(b"\r")
        return line if len(line) <= MAX_LINE else _NoReply.TOO_LONG

    def exit_status(self) -> int | None:
        """How it ended, if it does so in a moment."""
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(_GRACE_SECONDS)
        return None

    def end(self, politely: bool) -> tuple[str, ...]:
        """Close its input, kill it and all that it started, and return its last standard error."""
        try:
            self.requests.put(None)
            if politely:
                self.exit_status()
        finally:
            with suppress(OSError):
                if sys.platform == "win32":
                    self.process.kill()
                else:
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self._listener.join(_GRACE_SECONDS)
        lines = self.tail.decode("utf-8", "replace").strip().splitlines()[-_TAIL_LINES:]
        heading = ["Its last standard error:"] if lines else []
        return (*heading, *(f"| {line[:_TAIL_WIDTH]}" for line in lines))


class Process(Connection):
    """A command as an engine. Use it in a `with` block."""

    def __init__(self, command: Sequence[str], timeout: float, wire: IO[str] | None = None) -> None:
        super().__init__(wire)
        self._command, self._timeout = command, timeout
        self._child: _Child | None = None

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        # An engine that has behaved gets a moment to exit by itself, and to save its coverage.
        if self._child:
            self._child.end(politely=kind is None)

    def stop(self) -> tuple[str, ...]:
        super().stop()
        child, self._child = self._child, None
        return child.end(politely=False) if child else ()

    def _start(self) -> _Child:
        try:
            self._child = _Child(self._command)
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            hint = "; give each word by itself, not in quotes" if " " in self._command[0] else ""
            raise EngineError(
                f"could not be started: {shown(self._command[0])}: {why}{hint}"
            ) from None
        return self._child

    def _exchange(self, line: str) -> str:
        child = self._child or self._start()
        if child.unread:
            extra = shown(child.unread.partition(b"\n")[0].decode("utf-8", "replace"))
            raise self.broken(f"printed more than one line for one request: {extra}")
        child.requests.put(line.encode() + b"\n")
        try:
            reply = child.replies.get(timeout=self._timeout)
        except Empty:
            raise self.broken(self._silence(child), slow=True) from None
        if isinstance(reply, _NoReply):
            status = None if reply is _NoReply.TOO_LONG else child.exit_status()
            raise self.broken(reply.value if status is None else _ending(status))
        try:
            return reply.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise self.broken("sent a line that is not UTF-8") from None

    def _silence(self, child: _Child) -> str:
        if (status := child.process.poll()) is not None:
            return _ending(status)
        if child.unread:
            return f"began a reply, but did not end its line within {self._timeout:g} s"
        return (
            f"did not reply within {self._timeout:g} s; does it flush its output after each line?"
        )


def _ending(status: int) -> str:
    how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    return f"{how} without replying"
