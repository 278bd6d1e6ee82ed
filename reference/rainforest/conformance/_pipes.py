"""A child's standard input and output, with no call that can block past its time."""

import os
import select
import sys
import time
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import IO, Protocol

CHUNK = 1 << 16


class Pipes(Protocol):
    """Both ends of a conversation."""

    def write(self, data: bytes) -> None:
        """Send these bytes. What the child has no room for yet goes out during `read`."""

    def read(self, seconds: float) -> bytes | None:
        """Some output; no bytes at its end; or None if nothing came in that time.

        It raises `BrokenPipeError` if the child has closed its input and has nothing to say.
        """

    def close_input(self) -> None:
        """Tell the child that there are no more requests."""

    def close(self) -> None:
        """Let go of both pipes."""


class PolledPipes:
    """The quick way, on the caller's own thread. Windows cannot poll a pipe."""

    def __init__(self, given: IO[bytes], output: IO[bytes]) -> None:
        self._given, self._output = given, output
        self._unsent, self._is_refused = b"", False
        os.set_blocking(given.fileno(), False)
        self._poll = select.poll()
        self._poll.register(output, select.POLLIN)

    def write(self, data: bytes) -> None:
        self._unsent += data
        self._send_some()

    def _send_some(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._given.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent, self._is_refused = b"", True

    def read(self, seconds: float) -> bytes | None:
        if self._unsent:
            seconds = self._send_the_rest(seconds)
        if self._poll.poll(0 if self._is_refused else max(seconds, 0) * 1000):
            return os.read(self._output.fileno(), CHUNK)
        if self._is_refused:
            raise BrokenPipeError
        return None

    def _send_the_rest(self, seconds: float) -> float:
        """Write until all is sent or there is output to read, and return the time that is left."""
        deadline = time.monotonic() + seconds
        while self._unsent and (left := deadline - time.monotonic()) > 0:
            has_output, _, _ = select.select([self._output], [self._given], [], left)
            self._send_some()
            if has_output:
                break
        return deadline - time.monotonic()

    def close_input(self) -> None:
        self._unsent = b""
        self._given.close()

    def close(self) -> None:
        self._given.close()
        self._output.close()


class ThreadedPipes:
    """The way that works anywhere: threads make the blocking calls, and can be given up on."""

    def __init__(self, given: IO[bytes], output: IO[bytes]) -> None:
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        # It is bounded, so that a flood waits in the pipe and not in our memory.
        self._chunks: Queue[bytes | BrokenPipeError] = Queue(maxsize=4)
        self._is_closed = False
        Thread(target=self._keep_writing, args=[given], daemon=True).start()
        Thread(target=self._keep_reading, args=[output], daemon=True).start()

    def _keep_writing(self, given: IO[bytes]) -> None:
        try:
            with given:
                while (data := self._requests.get()) is not None:
                    while data:
                        data = data[given.write(data) :]
        except OSError:
            self._chunks.put(BrokenPipeError())

    def _keep_reading(self, output: IO[bytes]) -> None:
        with suppress(OSError), output:
            while not self._is_closed and (chunk := output.read(CHUNK)):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def write(self, data: bytes) -> None:
        self._requests.put(data)

    def read(self, seconds: float) -> bytes | None:
        try:
            chunk = self._chunks.get(timeout=max(seconds, 0))
        except Empty:
            return None
        if isinstance(chunk, BrokenPipeError):
            raise chunk
        return chunk

    def close_input(self) -> None:
        self._requests.put(None)

    def close(self) -> None:
        self._is_closed = True
        self.close_input()
        with suppress(Empty):  # Room in the queue lets both threads come to their end.
            while True:
                self._chunks.get_nowait()


def pipes_to(given: IO[bytes], output: IO[bytes]) -> Pipes:
    """The best way that this system has."""
    return (ThreadedPipes if sys.platform == "win32" else PolledPipes)(given, output)
