"""This package writes reports. To add a format, enter a `Writer` in `Format` and `WRITERS`."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum

from rainforest._records.result import Result, Summary
from rainforest._reports.for_programs import json_report, junit_report
from rainforest._reports.text import text_report

Writer = Callable[[Iterable[Result], Summary], Iterator[str]]
"""A writer yields a report's lines. The summary is complete only after the last result."""


class Format(StrEnum):
    """These are the values of the `--report` option."""

    TEXT = "text"
    JSON = "json"
    JUNIT = "junit"


WRITERS: dict[Format, Writer] = {
    Format.TEXT: text_report,
    Format.JSON: json_report,
    Format.JUNIT: junit_report,
}
