"""Talking to an engine: what is the same for a subprocess and for a Python function."""

import json
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from typing import IO

from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object, remembering, shown
from rainforest.conformance._replies import parse_reply
from rainforest.conformance._unset import without_unset

PROTOCOL = 1
MAX_LINE = 1024 * 1024
LINE_TOO_LONG = "longer than 1 MiB, which is the limit"

Handler = Callable[[Object], Json]

_encode = remembering(json.JSONEncoder(check_circular=False).encode)


class Breach(Enum):
    """The kinds of thing that an engine can do against the protocol. A report tells each once."""

    NO_START = auto()
    CRASH = auto()
    TIMEOUT = auto()
    BAD_LINE = auto()  # not one JSON object on one line
    EXTRA_LINE = auto()
    ERROR_REPLY = auto()
    BAD_REPLY = auto()  # an object, but not the one that the protocol asks for
    ERRATIC = auto()


class EngineError(Exception):
    """The engine did not keep to the protocol.

    Attributes:
        cause: What it did, as a predicate: "exited with status 1".
        detail: Its last standard error, or a traceback.
    """

    def __init__(self, kind: Breach, cause: str, detail: tuple[str, ...] = ()) -> None:
        super().__init__(cause)
        self.kind, self.cause, self.detail = kind, cause, detail

    @property
    def slow(self) -> bool:
        """Whether it cost a whole timeout to find out."""
        return self.kind is Breach.TIMEOUT


class Connection(ABC):
    """An engine that answers requests. It is started when first asked, and greeted each time.

    Attributes:
        games_begun: How many games it has been sent since it was last started.
        works_alongside: Whether it may be sent a request while its last reply is being judged.
        wire: Where every request and reply is written down, if anywhere.
    """

    can_restart = True

    def __init__(self, wire: IO[str] | None = None) -> None:
        self.wire = wire
        self._greeting: Object | None = None
        self._command = "hello"
        self.games_begun = 0
        self.works_alongside = False

    @abstractmethod
    def _write(self, line: str) -> None:
        """Send a line, starting the engine if need be."""

    @abstractmethod
    def _read(self) -> str:
        """The line that answers the last one sent."""

    def stop(self) -> tuple[str, ...]:
        """Stop the engine, and return its last words. The next request starts it afresh."""
        self._greeting, self.games_begun = None, 0
        return ()

    def expect_silence(self, seconds: float) -> None:  # noqa: B027
        """Raise if it prints a line within this time, although every request has had its reply."""

    def extra_line(self, line: str) -> EngineError:
        """Stop an engine that has printed a line that no request asked for."""
        cause = f"printed more than one line for one request: {shown(line)}"
        return self.broken(cause, Breach.EXTRA_LINE)

    def note(self, mark: str, line: str) -> None:
        """Add a line to the wire log."""
        if self.wire:
            self.wire.write(f"{mark} {line}\n")

    def broken(self, cause: str, kind: Breach = Breach.BAD_REPLY) -> EngineError:
        """Stop an engine that can no longer be trusted, and make the error that says why."""
        self.note("!", f"the engine {cause}")
        return EngineError(kind, cause, self.stop())

    def hello(self) -> Object:
        """The engine's reply to `hello`."""
        if self._greeting is None:
            self._send({"cmd": "hello", "protocol": PROTOCOL})
            self._greeting = self.receive()
        return self._greeting

    def ask(self, request: Object) -> Object:
        """The reply to a request."""
        self.send(request)
        return self.receive()

    def send(self, request: Object) -> None:
        """The first half of `ask`, for a caller with work to do while the engine does its own."""
        self.hello()
        if request["cmd"] == "new":
            self.games_begun += 1
        self._send(request)

    def _send(self, request: Object) -> None:
        line, self._command = _encode(request), request["cmd"]
        self.note(">", line)
        self._write(line)

    def receive(self) -> Object:
        """The reply to what was sent."""
        return self.parsed(self.receive_line())

    def receive_line(self) -> str:
        """The reply to what was sent, as it came."""
        line = self._read()
        self.note("<", line)
        return line

    def drop_reply(self) -> None:
        """Wait for a reply that is no longer wanted, since the one before it was wrong."""
        self.note("*", "that was sent before the last reply had been judged, and does not count")
        try:
            self.receive_line()
        except EngineError:
            self.works_alongside = False  # Each time would cost a restart, or a whole timeout.

    def parsed(self, line: str) -> Object:
        """A reply's object. It shares parts with other replies, so do not change it."""
        try:
            reply = parse_reply(line)
        except BadInput as error:
            if line.lstrip().startswith('{"') or line.strip() == "{":
                raise self.broken(
                    f"sent a line that cannot be read ({error}): {shown(line)}; "
                    "a reply is one JSON object on one line",
                    Breach.BAD_LINE,
                ) from None
            reply = None
        if not isinstance(reply, dict):
            raise self.broken(
                f"printed {shown(line)}, which is not a JSON object; "
                "debug text belongs on standard error",
                Breach.BAD_LINE,
            )
        reply = without_unset(reply, self._command)
        if self._command != "hello" and "protocol" in reply and "ok" not in reply:
            raise self.extra_line(line)
        if "error" in reply:
            cause = f"replied with the error {json.dumps(reply['error'])[:300]}"
            raise self.broken(cause, Breach.ERROR_REPLY)
        return reply


class InProcess(Connection):
    """A Python function as an engine. It gets and gives what JSON would carry."""

    can_restart = False

    def __init__(self, handler: Handler) -> None:
        super().__init__()
        self.handler = handler
        self._request = ""

    def _write(self, line: str) -> None:
        self._request = line

    def _read(self) -> str:
        try:
            reply = self.handler(json.loads(self._request))
        except Exception as error:
            lines = "".join(traceback.format_exception(error)).splitlines()
            cause = f"raised {type(error).__name__}"
            raise EngineError(Breach.CRASH, cause, tuple(lines[-12:])) from error
        try:
            return json.dumps(reply)
        except (TypeError, ValueError, RecursionError) as error:
            cause = f"returned a reply that is not JSON: {error}"
            raise EngineError(Breach.BAD_LINE, cause) from None
