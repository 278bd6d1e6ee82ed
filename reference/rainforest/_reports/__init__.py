"""Writing the results of `check`, `test` and `fuzz` for people and for programs."""

from collections.abc import Callable, Iterable, Iterator

from rainforest._records.result import Result, Summary
from rainforest._reports.json_report import json_report
from rainforest._reports.junit import junit_report
from rainforest._reports.text import text_report

Writer = Callable[[Iterable[Result], Summary], Iterator[str]]
"""Takes the results as they come, and reads the summary only after the last."""

WRITERS: dict[str, Writer] = {"text": text_report, "json": json_report, "junit": junit_report}
