"""The JUnit XML report, which CI servers read."""

from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from xml.etree.ElementTree import Element, SubElement, tostring

from rainforest._core.safe_output import plain
from rainforest._records.result import Result, Summary
from rainforest._reports.text import told

_TAGS = {"fail": "failure", "error": "error", "skip": "skipped"}


def _case(result: Result, suite: str) -> str:
    case = Element("testcase", classname=suite, name=plain(result.id))
    if result.status != "pass":
        fault = result.failure
        message = result.message or (fault.say(fault.message) if fault else "")
        outcome = SubElement(case, _TAGS[result.status], message=plain(message))
        if fault:
            outcome.set("type", fault.clauses[0])
        outcome.text = "\n".join(told(result))
    return tostring(case, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode()


def junit_report(results: Iterable[Result], summary: Summary) -> Iterator[str]:
    """The lines of the XML. The counts come first, so the cases wait in a temporary file."""
    suite = f"rainforest.{summary.command}"
    with SpooledTemporaryFile(1 << 20, "w+") as cases:
        for result in results:
            cases.write(_case(result, suite) + "\n")
        cases.seek(0)
        counts = summary.counts
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield (
            f'<testsuites><testsuite name="{suite}" tests="{counts.total()}" '
            f'failures="{counts["fail"]}" errors="{counts["error"]}" skipped="{counts["skip"]}">'
        )
        yield from (line.rstrip("\n") for line in cases)
        yield "</testsuite></testsuites>"
