"""The outcome of a run, as a Python program gets it."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Literal

from attrs import field, frozen

from rainforest._records.result import Result, Summary
from rainforest._reports.text import text_report


@frozen
class CaseResult:
    """How an engine did on one case, or on one game of a fuzz.

    Attributes:
        id: The id of the case.
        status: An `error` is a breach of the protocol, such as an exception.
        step: The index of the step of `record` at which it went wrong. None if that was the setup,
            or if nothing did.
        clauses: The ids of the clauses that may be broken, the likeliest first.
    """

    id: str
    status: Literal["pass", "fail", "error", "skip"]
    step: int | None
    clauses: tuple[str, ...]
    _record: Callable[[], dict[str, Any]] | None = field(repr=False, eq=False)

    @property
    def record(self) -> dict[str, Any] | None:
        """The game that was sent, with every state that the rules expect. None if none was."""
        if not self._record:
            return None
        copy: dict[str, Any] = json.loads(json.dumps(self._record()))  # Later runs share its parts.
        return copy


@frozen
class Report:
    """The outcome of a run. Its `str` is what `rainforest test` or `rainforest fuzz` prints.

    Attributes:
        ok: Whether something was checked, and all of it conforms.
        failed: The ids of the cases that broke a rule or ended in an error.
        cases: Every case, in order.
    """

    ok: bool
    failed: tuple[str, ...] = field(repr=False)
    cases: tuple[CaseResult, ...] = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def __bool__(self) -> bool:
        return self.ok


def _case(result: Result) -> CaseResult:
    step, clauses = (result.failure.step, result.failure.clauses) if result.failure else (None, ())
    return CaseResult(result.id, result.status, step, clauses, result.record)


def report_of(results: Sequence[Result], summary: Summary) -> Report:
    """The report on a run that is over."""
    failed = tuple(result.id for result in results if result.status in ("fail", "error"))
    text = "\n".join(text_report(results, summary))
    return Report(summary.exit_status == 0, failed, tuple(map(_case, results)), text)
