"""This module connects to an engine that runs as a command. No call blocks past its timeout."""

import atexit
import codecs
import gc
import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import IO

from rainforest._io.values import shown
from rainforest.conformance._transport import (
    LINE_TOO_LONG,
    MAX_LINE,
    Connection,
    ErrorKind,
    ProtocolError,
)

REPLY_SECONDS = 10.0
START_SECONDS = 60.0

_SECONDS_BEFORE_NOTICE = 3.0
_SECONDS_TO_EXIT = 1.0
_MOST_LINES_BEFORE_HELLO = 1000
_NAMES_IN_A_REPLY = frozenset({"protocol", "games", "ok", "error"})
_CHUNK = 1 << 16
_TAIL_BYTES, _TAIL_LINES, _TAIL_WIDTH = 4096, 12, 200
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def collect_garbage_seldom() -> None:
    """Make the garbage collector run seldom, since a run keeps many objects and makes no cycles."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Python would look through every object once more as it exits.


class _PolledPipes:
    """A command's standard input and output, used without threads. Windows cannot poll a pipe."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self._stdin, self._stdout = stdin, stdout
        self._unsent, self._is_broken = b"", False
        os.set_blocking(stdin.fileno(), False)
        self._poll = select.poll()
        self._poll.register(stdout, select.POLLIN)

    def write(self, data: bytes) -> None:
        """Send as many of the bytes as the pipe has room for. `read` sends the rest."""
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent, self._is_broken = b"", True

    def read(self, deadline: float) -> bytes | None:
        """Return the next bytes of the child's output, b"" at its end, or None at the deadline.

        Raise `BrokenPipeError` if the command has closed its input and has printed nothing more.
        """
        while self._unsent and (left := deadline - time.monotonic()) > 0:
            has_output, _, _ = select.select([self._stdout], [self._stdin], [], left)
            self.write(b"")
            if has_output:
                break
        if self._poll.poll(0 if self._is_broken else max(deadline - time.monotonic(), 0) * 1000):
            return os.read(self._stdout.fileno(), _CHUNK)
        if self._is_broken:
            raise BrokenPipeError
        return None

    def close_input(self) -> None:
        """Close the command's standard input, which tells it that there are no more requests."""
        self._unsent = b""
        self._stdin.close()

    def close(self) -> None:
        """Close both pipes."""
        self._stdin.close()
        self._stdout.close()


class _ThreadedPipes:
    """The methods of `_PolledPipes` for Windows, where threads have to make the blocking calls.

    This class works on any system, but a run takes about 1.4 times as much processor time with it.
    """

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        # The queue is bounded, so that a flood of output waits in the pipe and not in our memory.
        self._chunks: Queue[bytes | BrokenPipeError] = Queue(maxsize=4)
        self._is_closed = False
        Thread(target=self._keep_writing, args=[stdin], daemon=True).start()
        Thread(target=self._keep_reading, args=[stdout], daemon=True).start()

    def _keep_writing(self, stdin: IO[bytes]) -> None:
        """Write each queued request to the command's input, until the queue gives None."""
        try:
            with stdin:
                while (data := self._requests.get()) is not None:
                    while data:
                        data = data[stdin.write(data) :]
        except OSError:
            self._chunks.put(BrokenPipeError())

    def _keep_reading(self, stdout: IO[bytes]) -> None:
        """Put each chunk of the command's output on the queue, and then b"" to mark its end."""
        with suppress(OSError), stdout:
            while not self._is_closed and (chunk := stdout.read(_CHUNK)):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def write(self, data: bytes) -> None:
        """Queue bytes for the writing thread to send to the command."""
        self._requests.put(data)

    def read(self, deadline: float) -> bytes | None:
        """Return the next bytes of the child's output, b"" at its end, or None at the deadline."""
        try:
            chunk = self._chunks.get(timeout=max(deadline - time.monotonic(), 0))
        except Empty:
            return None
        if isinstance(chunk, BrokenPipeError):
            raise chunk
        return chunk

    def close_input(self) -> None:
        """Have the writing thread close the command's standard input."""
        self._requests.put(None)

    def close(self) -> None:
        """Let both threads end, which closes the pipes."""
        self._is_closed = True
        self.close_input()
        with suppress(Empty):  # Room in the queue lets both threads come to their end.
            while True:
                self._chunks.get_nowait()


_Pipes = _ThreadedPipes if sys.platform == "win32" else _PolledPipes


class _NoLine(Enum):
    """The reason why a command's next line could not be read."""

    TIMEOUT = auto()
    INPUT_CLOSED = auto()
    OUTPUT_CLOSED = auto()
    TOO_LONG = auto()


class _Child:
    """One start of a command, whose output is read line by line.

    Attributes:
        unread: The output that has arrived after the last line that was read.
        stderr_tail: The last bytes of the command's standard error.
    """

    def __init__(self, command: Sequence[str]) -> None:
        from rainforest.conformance._process_tree import ProcessTree  # It imports psutil.

        self.tree = ProcessTree(command)
        process = self.process = self.tree.process
        assert process.stdin
        assert process.stdout
        self.pipes = _Pipes(process.stdin, process.stdout)
        self.unread = self.stderr_tail = b""
        self._stderr_reader = Thread(target=self._keep_reading_stderr, daemon=True)
        self._stderr_reader.start()

    def _keep_reading_stderr(self) -> None:
        """Read the command's standard error to its end, and keep only the last bytes."""
        assert self.process.stderr
        with self.process.stderr as stream:
            while chunk := stream.read(_CHUNK):
                self.stderr_tail = (self.stderr_tail + chunk)[-_TAIL_BYTES:]

    def read_line(self, deadline: float) -> bytes | _NoLine:
        """Return the next line of output, or the reason why none came before the deadline."""
        while b"\n" not in self.unread and len(self.unread) <= MAX_LINE + 1:
            try:
                chunk = self.pipes.read(deadline)
            except BrokenPipeError:
                return _NoLine.INPUT_CLOSED
            if not chunk:
                return _NoLine.TIMEOUT if chunk is None else _NoLine.OUTPUT_CLOSED
            self.unread += chunk
        line, _, self.unread = self.unread.partition(b"\n")
        line = line.removesuffix(b"\r")
        return line if len(line) <= MAX_LINE else _NoLine.TOO_LONG

    def let_finish(self) -> None:
        """Close the child process's input, and wait briefly for it to exit by itself."""
        self.tree.remember_descendants()
        self.pipes.close_input()
        deadline = time.monotonic() + _SECONDS_TO_EXIT
        with suppress(BrokenPipeError, subprocess.TimeoutExpired):
            while time.monotonic() < deadline and self.pipes.read(deadline):
                pass  # A launcher's last output must not fill the pipe and hold it up.
            self.process.wait(max(deadline - time.monotonic(), 0))

    def kill(self) -> None:
        """Kill the command and every process that it started, and close the pipes."""
        self.tree.kill()
        self.pipes.close()
        self._stderr_reader.join(_SECONDS_TO_EXIT)


class Process(Connection):
    """A connection to an engine that a command starts. Call `close` when the run is over.

    Args:
        timeout: The seconds allowed for the start and for each reply, in place of the defaults.
        notify: Is called once with a message for the user, if the engine is slow to start.
    """

    can_restart = True
    can_send_ahead = True

    def __init__(
        self,
        command: Sequence[str],
        timeout: float | None = None,
        wire_log: IO[str] | None = None,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        super().__init__(wire_log)
        self.command, self.timeout, self._notify = command, timeout, notify
        self._child: _Child | None = None
        self._has_replied = False
        self._launcher_output: list[str] = []

    def close(self) -> None:
        """Give the engine a moment to exit by itself, and then kill whatever is left of it."""
        try:
            if self._child:
                self._child.let_finish()
        finally:
            self.stop()

    def stop(self) -> tuple[str, ...]:
        """Kill the engine, and return its last lines of output. The next request restarts it."""
        # What a launcher printed is of interest only if the start failed.
        printed = "" if self.games_begun else "\n".join(self._launcher_output)
        super().stop()
        child, self._child = self._child, None
        if not child:
            return ()
        child.kill()
        return (
            *_quote_tail("Its output before any reply:", printed),
            *_quote_tail("Its last standard error:", child.stderr_tail.decode("utf-8", "replace")),
        )

    def expect_silence(self, seconds: float) -> None:
        """Raise `ProtocolError` if the engine prints an unrequested line within this time."""
        line = self._child and self._child.read_line(time.monotonic() + seconds)
        if isinstance(line, bytes):
            raise self._stop_for_extra_line(line.decode("utf-8", "replace"))

    def _start(self) -> _Child:
        """Start the engine's command. Raise `ProtocolError` if that is not possible."""
        program = self.command[0]
        self._has_replied, self._launcher_output = False, []
        try:
            self._child = _Child(self.command)
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            hint = "; give each word by itself, not in quotes" if " " in program else ""
            cause = f"could not be started: {shown(program)}: {why}{hint}"
            raise ProtocolError(ErrorKind.NO_START, cause) from None
        return self._child

    def _write(self, line: str) -> None:
        """Send a line to the engine. Raise `ProtocolError` if it has printed an extra line."""
        child = self._child or self._start()
        if child.unread:
            extra = child.unread.partition(b"\n")[0]
            raise self._stop_for_extra_line(extra.decode("utf-8", "replace"))
        child.pipes.write(line.encode() + b"\n")

    def _read(self) -> str:
        """Return the engine's next line. Raise `ProtocolError` if no UTF-8 line comes in time."""
        assert self._child
        if not self._has_replied:
            return self._read_first_reply(self._child)
        seconds = self.timeout or REPLY_SECONDS
        line = self._child.read_line(time.monotonic() + seconds)
        if isinstance(line, _NoLine):
            raise self._stop_for_no_reply(self._child, line, seconds)
        try:
            return line.removeprefix(codecs.BOM_UTF8).decode()
        except UnicodeDecodeError:
            cause = "sent a line that is not UTF-8"
            raise self.stop_with_error(cause, ErrorKind.BAD_LINE) from None

    def _read_first_reply(self, child: _Child) -> str:
        """Return the reply to `hello`, and skip what a launcher or a build prints before it."""
        began, seconds = time.monotonic(), self.timeout or START_SECONDS
        while len(self._launcher_output) <= _MOST_LINES_BEFORE_HELLO:
            wait = min(seconds, _SECONDS_BEFORE_NOTICE) if self._notify else seconds
            line = child.read_line(began + wait)
            if self._notify and line is _NoLine.TIMEOUT and wait < seconds:
                self._notify(f"Waiting up to {seconds:g} s for the engine to reply to hello.")
                self._notify = None
                continue
            if isinstance(line, _NoLine):
                if child.unread.strip():
                    self._launcher_output.append(child.unread.decode("utf-8", "replace"))
                raise self._stop_for_no_reply(child, line, seconds)
            text = line.decode("utf-8-sig", "replace")
            if reply := _find_hello_reply(text):
                self._has_replied = True
                child.tree.remember_descendants()
                return reply
            self.log("~", text)
            self._launcher_output.append(text[:_TAIL_WIDTH])
        raise self.stop_with_error(
            f"printed more than {_MOST_LINES_BEFORE_HELLO:,} lines before any reply, which is the "
            "limit; debug text belongs on standard error",
            ErrorKind.BAD_LINE,
        )

    def _stop_for_no_reply(self, child: _Child, why: _NoLine, seconds: float) -> ProtocolError:
        """Stop an engine that sent no reply line, and return an error with the likely cause."""
        if why is _NoLine.TOO_LONG:
            return self.stop_with_error(f"sent a line {LINE_TOO_LONG}", ErrorKind.BAD_LINE)
        is_timeout = why is _NoLine.TIMEOUT
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(0 if is_timeout else _SECONDS_TO_EXIT)
        within = f"within {seconds:g} s (--timeout sets that)"
        if (status := child.process.returncode) is not None and status < 0:
            cause = f"was killed by signal {-status} without replying"
        elif status is not None:
            cause = f"exited with status {status} without replying"
        elif not is_timeout:
            cause = f"closed its standard {'input' if why is _NoLine.INPUT_CLOSED else 'output'}"
        elif child.unread and (self._has_replied or b"{" in child.unread):
            cause = f"began a reply, but did not end its line {within}"
        elif self._has_replied:
            cause = f"did not reply {within}; is it stuck, or has it not flushed its output?"
        else:
            cause = (
                f"did not reply {within} to hello; is it still being built, "
                "or does it not flush its output after each line?"
            )
        return self.stop_with_error(cause, ErrorKind.TIMEOUT if is_timeout else ErrorKind.CRASH)


def _find_hello_reply(line: str) -> str:
    """Return the part of a line that is meant as the reply to `hello`, or "" if no part is."""
    before, brace, rest = line.partition("{")
    try:
        names = {name.lower() for name in json.loads(brace + rest)}
    except (ValueError, RecursionError):
        # A malformed reply has to be reported as one, and not skipped until the timeout.
        is_meant = not rest.strip() or rest.startswith('"') or "protocol" in rest
        return line if brace and not before.strip() and is_meant else ""
    if before.strip():
        # A progress bar or a terminal code can leave its line unfinished.
        return brace + rest if {"protocol", "games"} <= names else ""
    return line if not names or names & _NAMES_IN_A_REPLY else ""  # Other objects are a logger's.


def _quote_tail(heading: str, output: str) -> list[str]:
    """Return `heading` and the output's last few lines prefixed by "| ", or [] if it is blank."""
    lines = output.strip().splitlines()[-_TAIL_LINES:]
    return [heading, *(f"| {line[:_TAIL_WIDTH]}" for line in lines)] if lines else []
