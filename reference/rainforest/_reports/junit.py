"""The JUnit XML report, which CI servers read."""

import time
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from xml.etree.ElementTree import Element, SubElement, tostring

from rainforest._io.safe_output import plain
from rainforest._records.result import Result, Summary
from rainforest._reports.text import describe_result

_TAGS = {"fail": "failure", "error": "error", "skip": "skipped"}
_NOTHING_CHECKED = Result("nothing-checked", "error", message="Nothing was checked.")


def _case(result: Result, suite: str, seconds: float) -> str:
    """Return the `testcase` element for a result, as ASCII."""
    names = {"classname": result.topic or suite, "name": plain(result.id)}
    case = Element("testcase", names, time=f"{seconds:.3f}")
    if result.status != "pass":
        fault = result.failure
        message = result.message or (fault.say(fault.message) if fault else "")
        outcome = SubElement(case, _TAGS[result.status], message=plain(message))
        if fault and fault.clauses:
            outcome.set("type", fault.clauses[0])
        outcome.text = "\n".join(describe_result(result))
    return tostring(case, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode()


def _timed(results: Iterable[Result]) -> Iterator[tuple[Result, float]]:
    """Yield each result with its seconds. For a record, that is the time spent waiting for it."""
    asked = time.monotonic()
    for result in results:
        yield result, time.monotonic() - asked if result.seconds is None else result.seconds
        asked = time.monotonic()


def junit_report(results: Iterable[Result], summary: Summary) -> Iterator[str]:
    """Yield the lines of the XML. Its counts come first, so the cases wait in a spool file."""
    suite = f"rainforest.{summary.command}"
    with SpooledTemporaryFile(1 << 20, "w+") as cases:
        for result, seconds in _timed(results):
            cases.write(_case(result, suite, seconds) + "\n")
        counts = summary.counts.copy()
        if summary.is_empty and not counts["error"]:  # A server would show that as a success.
            cases.write(_case(_NOTHING_CHECKED, suite, 0) + "\n")
            counts["error"] += 1
        cases.seek(0)
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield (
            f'<testsuites><testsuite name="{suite}" tests="{counts.total()}" '
            f'failures="{counts["fail"]}" errors="{counts["error"]}" skipped="{counts["skip"]}" '
            f'time="{time.monotonic() - summary.began:.3f}">'
        )
        yield from (line.rstrip("\n") for line in cases)
        yield "</testsuite></testsuites>"
