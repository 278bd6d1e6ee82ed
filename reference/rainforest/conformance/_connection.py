"""Talking to an engine: what is the same for a subprocess and for a Python function."""

import json
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import IO

from rainforest._core import strict_json
from rainforest._core.errors import BadInput
from rainforest._core.values import Json, Object, shown

PROTOCOL = 1
MAX_LINE = 1024 * 1024
LINE_TOO_LONG = "longer than 1 MiB, which is the limit"

Handler = Callable[[Object], Json]


class EngineError(Exception):
    """The engine did not keep to the protocol.

    Attributes:
        cause: What it did, as a predicate: "exited with status 1".
        detail: Its last standard error, or a traceback.
        slow: Whether it cost a whole timeout to find out.
    """

    def __init__(self, cause: str, detail: tuple[str, ...] = (), slow: bool = False) -> None:
        super().__init__(cause)
        self.cause, self.detail, self.slow = cause, detail, slow


class Connection(ABC):
    """An engine that answers requests. It is started when first asked, and greeted each time.

    Attributes:
        games_begun: How many games it has been sent since it was last started.
    """

    can_restart = True

    def __init__(self, wire: IO[str] | None = None) -> None:
        self._wire = wire
        self._greeting: Object | None = None
        self.games_begun = 0

    @abstractmethod
    def _exchange(self, line: str) -> str:
        """Send a line and return the reply's, starting the engine if need be."""

    def stop(self) -> tuple[str, ...]:
        """Stop the engine, and return its last words. The next request starts it afresh."""
        self._greeting, self.games_begun = None, 0
        return ()

    def broken(self, cause: str, slow: bool = False) -> EngineError:
        """Stop an engine that can no longer be trusted, and make the error that says why."""
        if self._wire:
            self._wire.write(f"! the engine {cause}\n")
        return EngineError(cause, self.stop(), slow)

    def hello(self) -> Object:
        """The engine's reply to `hello`."""
        if self._greeting is None:
            self._greeting = self._ask({"cmd": "hello", "protocol": PROTOCOL})
        return self._greeting

    def ask(self, request: Object) -> Object:
        """The reply to a request."""
        self.hello()
        self.games_begun += request["cmd"] == "new"
        return self._ask(request)

    def _ask(self, request: Object) -> Object:
        line = json.dumps(request)
        if self._wire:
            self._wire.write(f"> {line}\n")
        answer = self._exchange(line)
        if self._wire:
            self._wire.write(f"< {answer}\n")
        try:
            reply = strict_json.parse(answer)
        except BadInput as error:
            if answer.lstrip().startswith('{"') or answer.strip() == "{":
                fault = f"sent a line that cannot be read ({error}): {shown(answer)}"
                raise self.broken(f"{fault}; a reply is one JSON object on one line") from None
            reply = None
        if not isinstance(reply, dict):
            raise self.broken(
                f"printed {shown(answer)}, which is not a JSON object; "
                "debug text belongs on standard error"
            )
        if "error" in reply:
            raise self.broken(f"replied with the error {json.dumps(reply['error'])[:300]}")
        return reply


class InProcess(Connection):
    """A Python function as an engine. It gets and gives what JSON would carry."""

    can_restart = False

    def __init__(self, handler: Handler) -> None:
        super().__init__()
        self.handler = handler

    def _exchange(self, line: str) -> str:
        try:
            reply = self.handler(json.loads(line))
        except Exception as error:
            lines = "".join(traceback.format_exception(error)).splitlines()
            raise EngineError(f"raised {type(error).__name__}", tuple(lines[-12:])) from error
        try:
            return json.dumps(reply)
        except (TypeError, ValueError, RecursionError) as error:
            raise EngineError(f"returned a reply that is not JSON: {error}") from None
