"""The JSON report, written a result at a time."""

import json
from collections.abc import Iterable, Iterator

from rainforest._engine.game import FORMAT
from rainforest._io.values import Object
from rainforest._records.result import STATUSES, Coverage, Result, Summary


def _result(result: Result) -> Object:
    """Return a result's entry in the report's `results`."""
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


def _coverage(coverage: Coverage, live: bool) -> Object:
    """Return a game's entry in the report's `summary`. `live` is true for a live engine."""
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
    """Yield the lines of the report, which together are one JSON object."""
    yield f'{{"format": "{FORMAT}", "command": "{summary.command}", "results": ['
    for index, result in enumerate(results):
        yield f"{',' if index else ' '} {json.dumps(_result(result))}"
    live = summary.command != "check"
    whole: Object = {status: summary.counts[status] for status in STATUSES}
    whole |= {
        "exit_status": summary.exit_status,
        "games": {name: _coverage(coverage, live) for name, coverage in summary.games.items()},
        "notes": summary.notes,
    }
    yield f'], "summary": {json.dumps(whole, indent=1)}}}'
