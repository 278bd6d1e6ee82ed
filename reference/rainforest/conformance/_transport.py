"""This module sends requests to the engine under test, and receives replies as JSON objects.

`Connection` is the part that all engines share. `InProcess` reaches a Python function, and
`_process.Process` reaches a command.
"""

import json
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from typing import IO

from rainforest._io.errors import BadInput
from rainforest._io.values import Json, Object, remembering, shown
from rainforest.conformance._replies import parse_reply, without_unset_fields
from rainforest_spec.wording import quoted

PROTOCOL = 1
MAX_LINE = 1024 * 1024
LINE_TOO_LONG = "longer than 1 MiB, which is the limit"

Handler = Callable[[Object], Json]

_encode = remembering(json.JSONEncoder(check_circular=False).encode)


class ErrorKind(Enum):
    """A way in which an engine can break the protocol. A text report shows each kind once."""

    NO_START = auto()
    CRASH = auto()
    TIMEOUT = auto()
    BAD_LINE = auto()  # The line is not one JSON object.
    EXTRA_LINE = auto()
    ERROR_REPLY = auto()
    BAD_REPLY = auto()  # The line is an object, but not the one that the protocol asks for.
    NONDETERMINISTIC = auto()


class ProtocolError(Exception):
    """The engine under test did not follow the protocol.

    Attributes:
        cause: The end of a sentence that begins "The engine", such as "exited with status 1".
        detail: The last lines of the engine's standard error, or of its traceback.
    """

    def __init__(self, kind: ErrorKind, cause: str, detail: tuple[str, ...] = ()) -> None:
        super().__init__(kind, cause, detail)
        self.kind, self.cause, self.detail = kind, cause, detail

    @property
    def is_timeout(self) -> bool:
        """Return True if the engine did not reply in time, which makes the error slow to repeat."""
        return self.kind is ErrorKind.TIMEOUT

    @property
    def may_be_about_a_rule(self) -> bool:
        """Return True for a crash, a hang or an error reply, which a misread rule can cause."""
        return self.kind in (ErrorKind.CRASH, ErrorKind.TIMEOUT, ErrorKind.ERROR_REPLY)


class Connection(ABC):
    """A connection to an engine. The first request starts the engine and sends it `hello`.

    Attributes:
        can_restart: True if `stop` makes the engine forget all its earlier games.
        can_send_ahead: True if the engine can work on a request while its last reply is judged.
        games_begun: How many games the engine has been sent since it was last started.
        wire_log: The stream to which every request and reply is written, if any.
    """

    can_restart = False
    can_send_ahead = False

    def __init__(self, wire_log: IO[str] | None = None) -> None:
        self.wire_log = wire_log
        self.games_begun = 0
        self._hello: Object | None = None
        self._command = "hello"

    @abstractmethod
    def _write(self, line: str) -> None:
        """Send one line to the engine, and start the engine first if it is not running."""

    @abstractmethod
    def _read(self) -> str:
        """Return the line with which the engine answers the last line sent."""

    def stop(self) -> tuple[str, ...]:
        """Stop the engine, and return its last lines of output. The next request restarts it."""
        self._hello, self.games_begun = None, 0
        return ()

    def expect_silence(self, seconds: float) -> None:  # noqa: B027
        """Raise `ProtocolError` if the engine prints an unrequested line within this time."""

    def log(self, mark: str, line: str) -> None:
        """Write a line to the protocol transcript, if any, after a `mark` such as ">" for sent."""
        if self.wire_log:
            self.wire_log.write(f"{mark} {line}\n")

    def stop_with_error(self, cause: str, kind: ErrorKind = ErrorKind.BAD_REPLY) -> ProtocolError:
        """Stop an engine that has broken the protocol, and return the error to raise."""
        self.log("!", f"the engine {cause}")
        return ProtocolError(kind, cause, self.stop())

    def _stop_for_extra_line(self, line: str) -> ProtocolError:
        """Stop an engine that has printed an unrequested line, and return the error to raise."""
        cause = f"printed more than one line for one request: {shown(line)}"
        return self.stop_with_error(cause, ErrorKind.EXTRA_LINE)

    def hello(self) -> Object:
        """Return the engine's reply to the `hello` handshake, cached until the engine restarts."""
        if self._hello is None:
            self._send({"cmd": "hello", "protocol": PROTOCOL})
            self._hello = self.parse(self.receive_line())
        return self._hello

    def ask(self, request: Object) -> Object:
        """Send a request to the engine, and return its reply."""
        self.send(request)
        return self.parse(self.receive_line())

    def send(self, request: Object) -> None:
        """Send a request to the engine without waiting for the reply."""
        self.hello()
        if request["cmd"] == "new":
            self.games_begun += 1
        self._send(request)

    def _send(self, request: Object) -> None:
        """Encode a request, log it, and write it to the engine."""
        line, self._command = _encode(request), request["cmd"]
        self.log(">", line)
        self._write(line)

    def receive_line(self) -> str:
        """Wait for the reply to the last request, and return it as unparsed text."""
        line = self._read()
        self.log("<", line)
        return line

    def discard_reply(self) -> None:
        """Read and ignore the reply to a request that was sent early and is no longer needed."""
        self.log("*", "that was sent before the last reply had been judged, and does not count")
        try:
            self.receive_line()
        except ProtocolError:
            self.can_send_ahead = False  # Each repeat would cost a restart or a whole timeout.

    def parse(self, line: str) -> Object:
        """Parse an engine's reply line, and return its JSON object.

        Stop the engine and raise `ProtocolError` if the line is malformed, unrequested or an error
        reply.
        """
        try:
            reply = parse_reply(line)
        except BadInput as error:
            if line.lstrip().startswith('{"') or line.strip() == "{":
                raise self.stop_with_error(
                    f"sent a line that cannot be read ({error}): {shown(line)}; "
                    "a reply is one JSON object on one line",
                    ErrorKind.BAD_LINE,
                ) from None
            reply = None
        if not isinstance(reply, dict):
            raise self.stop_with_error(
                f"printed {shown(line)}, which is not a JSON object; "
                "debug text belongs on standard error",
                ErrorKind.BAD_LINE,
            )
        reply = without_unset_fields(reply, self._command)
        if self._command != "hello" and "protocol" in reply and "ok" not in reply:
            raise self._stop_for_extra_line(line)
        if "error" in reply:
            cause = f"replied with the error {json.dumps(reply['error'])[:300]}"
            raise self.stop_with_error(cause, ErrorKind.ERROR_REPLY)
        return reply


class InProcess(Connection):
    """A connection to a Python function. Requests and replies still pass through JSON."""

    def __init__(self, handler: Handler) -> None:
        if not callable(handler):
            raise TypeError(f"expected a function from a request to a reply, not {quoted(handler)}")
        super().__init__()
        self.handler = handler
        self._request = ""

    def _write(self, line: str) -> None:
        """Store a request line, which `_read` will pass to the engine's Python function."""
        self._request = line

    def _read(self) -> str:
        """Call the function with the last request, and return its reply as a line of JSON."""
        try:
            reply = self.handler(json.loads(self._request))
        except Exception as error:
            lines = "".join(traceback.format_exception(error)).splitlines()
            cause = f"raised {type(error).__name__}"
            raise ProtocolError(ErrorKind.CRASH, cause, tuple(lines[-12:])) from error
        try:
            return json.dumps(reply)
        except (TypeError, ValueError, RecursionError) as error:
            cause = f"returned a reply that is not JSON: {error}"
            raise ProtocolError(ErrorKind.BAD_LINE, cause) from None
