"""One run of an engine's command, read line by line."""

import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from threading import Thread

from rainforest.conformance._connection import MAX_LINE
from rainforest.conformance._family import Family
from rainforest.conformance._pipes import CHUNK, pipes_to

_TAIL_BYTES = 4096
_GRACE_SECONDS = 1.0


class NoLine(Enum):
    """Why there is no line to be had."""

    SILENCE = auto()
    INPUT_CLOSED = auto()
    OUTPUT_CLOSED = auto()
    TOO_LONG = auto()


class Child:
    """A running command.

    Attributes:
        unread: Output that has come, past the last line that was asked for.
        errors: The end of its standard error.
    """

    def __init__(self, command: Sequence[str]) -> None:
        self.family = Family(command)
        process = self.process = self.family.process
        assert process.stdin
        assert process.stdout
        self.pipes = pipes_to(process.stdin, process.stdout)
        self.unread = self.errors = b""
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self.process.stderr
        with self.process.stderr as stream:
            while chunk := stream.read(CHUNK):
                self.errors = (self.errors + chunk)[-_TAIL_BYTES:]

    def line(self, deadline: float) -> bytes | NoLine:
        """Its next line, if that ends before `time.monotonic` reaches the deadline."""
        while b"\n" not in self.unread and len(self.unread) <= MAX_LINE + 1:
            try:
                chunk = self.pipes.read(deadline - time.monotonic())
            except BrokenPipeError:
                return NoLine.INPUT_CLOSED
            if not chunk:
                return NoLine.SILENCE if chunk is None else NoLine.OUTPUT_CLOSED
            self.unread += chunk
        line, _, self.unread = self.unread.partition(b"\n")
        line = line.removesuffix(b"\r")
        return line if len(line) <= MAX_LINE else NoLine.TOO_LONG

    def exit_status(self) -> int | None:
        """How it ended, if it does so in a moment."""
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(_GRACE_SECONDS)
        return None

    def _let_finish(self) -> None:
        """Close its input, and give it a moment in which to exit and to save its coverage."""
        self.family.take_note()
        self.pipes.close_input()
        deadline = time.monotonic() + _GRACE_SECONDS
        with suppress(BrokenPipeError, subprocess.TimeoutExpired):
            while (left := deadline - time.monotonic()) > 0 and self.pipes.read(left):
                pass  # A launcher's last output must not fill the pipe and hold it up.
            self.process.wait(max(deadline - time.monotonic(), 0))

    def end(self, politely: bool) -> None:
        """Kill it and all that it started."""
        try:
            if politely:
                self._let_finish()
        finally:
            self.family.kill()
            self.pipes.close()
        self._listener.join(_GRACE_SECONDS)
