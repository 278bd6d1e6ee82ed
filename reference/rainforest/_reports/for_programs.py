"""This module writes the reports that programs read: JSON, and JUnit XML for CI servers."""

import json
import time
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from xml.etree.ElementTree import Element, SubElement, tostring

from rainforest._engine.game import FORMAT
from rainforest._io.safe_output import plain
from rainforest._io.values import Object
from rainforest._records.result import STATUSES, Coverage, Result, Summary
from rainforest._reports.text import describe_result

_JUNIT_TAGS = {"fail": "failure", "error": "error", "skip": "skipped"}
_NOTHING_CHECKED = Result("nothing-checked", "error", message="Nothing was checked.")


def _json_result(result: Result) -> Object:
    """Convert a result to its JSON object in the report's `results` list."""
    entry: Object = {"id": result.id, "status": result.status}
    if fault := result.failure:
        entry |= {"step": fault.step, "clauses": list(fault.clauses)}
    elif result.status == "fail":  # A known failure that has begun to pass breaks no clause.
        entry |= {"step": None, "clauses": []}
    if fault and result.status == "fail":
        entry |= {
            "message": fault.say(fault.message),
            "breaks": fault.breaks,
            "rule": fault.clause.rule,
            "differences": [
                {
                    "subject": each.subject,
                    "expected": fault.say(each.expected),
                    "found": fault.say(each.found),
                }
                for each in fault.differences
            ],
        }
    extras = {
        "message": result.message,
        "title": result.title,
        "detail": list(result.detail),
        "hints": list(result.hints),
        "inferred": dict(result.inferred),
        "rerun": result.rerun,
        "saved": result.saved,
    }
    return entry | {name: value for name, value in extras.items() if value}


def _json_coverage(coverage: Coverage, live: bool) -> Object:
    """Return what a run did and did not check of one game, for the JSON report's `summary`.

    `live` is true if the run tested a running engine, and false if it read records.
    """
    plugin, reached = coverage.plugin, coverage.reached
    fit = {} if coverage.fitting is None else {"readings_that_fit": coverage.readings_that_fit()}
    missed = {"circumstances_not_checked": coverage.points_missed()} if live else {}
    return {
        **fit,
        **missed,
        "inferred": dict(coverage.inferred),
        "fields_not_compared": coverage.not_compared,
        "not_checked": dict(coverage.unchecked),
        "clauses_reached": dict(sorted(reached.clauses.items())),
        "clauses_not_reached": reached.clauses_missed(plugin),
        "rare_cases_reached": dict(sorted(reached.cases.items())),
        "rare_cases_not_reached": reached.cases_missed(plugin),
    }


def json_report(results: Iterable[Result], summary: Summary) -> Iterator[str]:
    """Yield the lines of the JSON report, which together are one object."""
    yield f'{{"format": "{FORMAT}", "command": "{summary.command}", "results": ['
    for index, result in enumerate(results):
        yield f"{',' if index else ' '} {json.dumps(_json_result(result))}"
    live = summary.command != "check"
    whole: Object = {status: summary.counts[status] for status in STATUSES}
    whole |= {
        "exit_status": summary.exit_status,
        "games": {name: _json_coverage(coverage, live) for name, coverage in summary.games.items()},
        "notes": summary.notes,
    }
    yield f'], "summary": {json.dumps(whole, indent=1)}}}'


def _junit_case(result: Result, suite: str, seconds: float) -> str:
    """Return the `testcase` element for a result, as ASCII."""
    names = {"classname": result.topic or suite, "name": plain(result.id)}
    case = Element("testcase", names, time=f"{seconds:.3f}")
    if result.status != "pass":
        fault = result.failure
        message = result.message or (fault.say(fault.message) if fault else "")
        outcome = SubElement(case, _JUNIT_TAGS[result.status], message=plain(message))
        if fault and fault.clauses:
            outcome.set("type", fault.clauses[0])
        outcome.text = "\n".join(describe_result(result))
    return tostring(case, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode()


def _timed(results: Iterable[Result]) -> Iterator[tuple[Result, float]]:
    """Yield each result with the seconds that it took, as it states or else as measured here."""
    asked = time.monotonic()
    for result in results:
        yield result, time.monotonic() - asked if result.seconds is None else result.seconds
        asked = time.monotonic()


def junit_report(results: Iterable[Result], summary: Summary) -> Iterator[str]:
    """Yield the lines of a JUnit XML report, once all the results have been consumed."""
    suite = f"rainforest.{summary.command}"
    with SpooledTemporaryFile(1 << 20, "w+") as cases:
        for result, seconds in _timed(results):
            cases.write(_junit_case(result, suite, seconds) + "\n")
        counts = summary.counts.copy()
        if summary.is_empty and not counts["error"]:  # A server would show that as a success.
            cases.write(_junit_case(_NOTHING_CHECKED, suite, 0) + "\n")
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
