"""An engine as a subprocess. Whatever it does, we neither hang nor leave it running."""

import atexit
import codecs
import gc
import json
import time
from collections.abc import Callable, Sequence
from typing import IO

from attrs import frozen

from rainforest._io.values import shown
from rainforest.conformance._child import Child, NoLine
from rainforest.conformance._connection import LINE_TOO_LONG, Breach, Connection, EngineError

REPLY_SECONDS = 10.0
START_SECONDS = 60.0

_QUIET_WAIT_SECONDS = 3.0
_MOST_LINES_BEFORE_HELLO = 1000
_NAMES_IN_A_REPLY = frozenset({"protocol", "games", "ok", "error"})
_TAIL_LINES = 12
_TAIL_WIDTH = 200
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def collect_seldom() -> None:
    """A run keeps much and makes no cycles, so collecting as often as usual would waste time."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Python would look through it all once more as it exits.


@frozen
class Launch:
    """How to start an engine. A `timeout` holds for its start and for each reply alike."""

    command: Sequence[str]
    timeout: float | None = None


class Process(Connection):
    """A command as an engine. Use it in a `with` block. `tell` is told once of a slow start."""

    def __init__(
        self,
        launch: Launch,
        wire: IO[str] | None = None,
        tell: Callable[[str], None] | None = None,
    ) -> None:
        super().__init__(wire)
        self.launch, self._tell = launch, tell
        self.works_alongside = True
        self._child: Child | None = None
        self._has_replied = False
        self._passed_over: list[str] = []

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if self._child:
            self._child.end(politely=kind is None)

    def stop(self) -> tuple[str, ...]:
        # What a start printed is of interest only if the start failed.
        printed = "" if self.games_begun else "\n".join(self._passed_over)
        super().stop()
        child, self._child = self._child, None
        if not child:
            return ()
        child.end(politely=False)
        return (
            *_quoted("Its output before any reply:", printed),
            *_quoted("Its last standard error:", child.errors.decode("utf-8", "replace")),
        )

    def _start(self) -> Child:
        program = self.launch.command[0]
        self._has_replied, self._passed_over = False, []
        try:
            self._child = Child(self.launch.command)
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            hint = "; give each word by itself, not in quotes" if " " in program else ""
            cause = f"could not be started: {shown(program)}: {why}{hint}"
            raise EngineError(Breach.NO_START, cause) from None
        return self._child

    def expect_silence(self, seconds: float) -> None:
        if self._child and isinstance(line := self._child.line(time.monotonic() + seconds), bytes):
            raise self.extra_line(line.decode("utf-8", "replace"))

    def _write(self, line: str) -> None:
        child = self._child or self._start()
        if child.unread:
            raise self.extra_line(child.unread.partition(b"\n")[0].decode("utf-8", "replace"))
        child.pipes.write(line.encode() + b"\n")

    def _read(self) -> str:
        assert self._child
        if not self._has_replied:
            return self._first_reply(self._child)
        seconds = self.launch.timeout or REPLY_SECONDS
        line = self._child.line(time.monotonic() + seconds)
        if isinstance(line, NoLine):
            raise self._no_reply(self._child, line, seconds)
        try:
            return line.removeprefix(codecs.BOM_UTF8).decode()
        except UnicodeDecodeError:
            raise self.broken("sent a line that is not UTF-8", Breach.BAD_LINE) from None

    def _first_reply(self, child: Child) -> str:
        """The reply to `hello`, which may come after a build, and after what a launcher prints."""
        began, seconds = time.monotonic(), self.launch.timeout or START_SECONDS
        while len(self._passed_over) <= _MOST_LINES_BEFORE_HELLO:
            line = self._line_of_start(child, began, seconds)
            if isinstance(line, NoLine):
                if child.unread.strip():
                    self._passed_over.append(child.unread.decode("utf-8", "replace"))
                raise self._no_reply(child, line, seconds)
            text = line.decode("utf-8-sig", "replace")
            if reply := _reply_in(text):
                self._has_replied = True
                child.family.take_note()
                return reply
            self.note("~", text)
            self._passed_over.append(text[:_TAIL_WIDTH])
        raise self.broken(
            f"printed more than {_MOST_LINES_BEFORE_HELLO:,} lines before any reply, which is the "
            "limit; debug text belongs on standard error",
            Breach.BAD_LINE,
        )

    def _line_of_start(self, child: Child, began: float, seconds: float) -> bytes | NoLine:
        if self._tell and seconds > _QUIET_WAIT_SECONDS:
            line = child.line(began + _QUIET_WAIT_SECONDS)
            if line is not NoLine.SILENCE:
                return line
            self._tell(f"Waiting up to {seconds:g} s for the engine to start and reply to hello.")
            self._tell = None
        return child.line(began + seconds)

    def _no_reply(self, child: Child, why: NoLine, seconds: float) -> EngineError:
        if why is NoLine.TOO_LONG:
            return self.broken(f"sent a line {LINE_TOO_LONG}", Breach.BAD_LINE)
        if why is NoLine.SILENCE:
            status = child.process.poll()
            cause = self._silence(child, seconds) if status is None else _ending(status)
            return self.broken(cause, Breach.TIMEOUT)
        if (status := child.exit_status()) is not None:
            return self.broken(_ending(status), Breach.CRASH)
        stream = "input" if why is NoLine.INPUT_CLOSED else "output"
        return self.broken(f"closed its standard {stream}", Breach.CRASH)

    def _silence(self, child: Child, seconds: float) -> str:
        within = f"within {seconds:g} s (--timeout sets that)"
        if child.unread and (self._has_replied or b"{" in child.unread):
            return f"began a reply, but did not end its line {within}"
        if self._has_replied:
            return f"did not reply {within}; is it stuck, or has it not flushed its output?"
        return (
            f"did not reply {within} to hello; is it still being built, "
            "or does it not flush its output after each line?"
        )


def _reply_in(line: str) -> str:
    """The part of a line that is meant as the reply to `hello`, if any is."""
    before, brace, rest = line.partition("{")
    try:
        names = {name.lower() for name in json.loads(brace + rest)}
    except (ValueError, RecursionError):
        # A reply that is badly written has to be told as one, and not waited out.
        is_meant = not rest.strip() or rest.startswith('"') or "protocol" in rest
        return line if brace and not before.strip() and is_meant else ""
    if before.strip():
        # A progress bar or a terminal code can leave its line unfinished.
        return brace + rest if {"protocol", "games"} <= names else ""
    return line if not names or names & _NAMES_IN_A_REPLY else ""  # Else it is a logger's.


def _quoted(heading: str, output: str) -> list[str]:
    lines = output.strip().splitlines()[-_TAIL_LINES:]
    return [heading, *(f"| {line[:_TAIL_WIDTH]}" for line in lines)] if lines else []


def _ending(status: int) -> str:
    how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    return f"{how} without replying"
