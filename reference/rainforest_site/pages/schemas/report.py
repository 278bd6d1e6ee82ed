"""The JSON Schema of the reports that `--report json` writes."""

from collections.abc import Iterable

from rainforest_site.pages.schemas.building import (
    COUNT,
    EMPTY_LIST,
    NULL,
    STRING,
    Fields,
    Schema,
    array,
    const,
    described,
    dictionary,
    enum,
    open_object,
    ref,
    union,
)

_COUNTS, _TEXTS, _CLAUSES = dictionary(COUNT), array(STRING), array(ref("clause"))

_RESULT_FIELDS: Fields = {
    "title": STRING,
    "message": STRING,
    "step": described("An index into the steps, or null before the first.", union(COUNT, NULL)),
    "clauses": described("The likeliest first.", _CLAUSES),
    "breaks": enum(["rulebook", "ruling"]),
    "rule": STRING,
    "differences": array(ref("difference")),
    "detail": _TEXTS,
    "hints": _TEXTS,
    "inferred": _COUNTS,
    "rerun": STRING,
    "saved": STRING,
}


def _result(status: Schema, *required: str, **narrowed: Schema) -> Schema:
    """Return the schema of a report's entry that has this status and the `required` fields.

    Each keyword names one more required field, and gives a stricter schema for it.
    """
    fields = {"id": STRING, "status": status, **{name: _RESULT_FIELDS[name] for name in required}}
    fields |= narrowed
    return open_object(fields, {k: v for k, v in _RESULT_FIELDS.items() if k not in fields})


def report_definitions(record_format: str, games: Iterable[str]) -> Fields:
    """Return the JSON Schema `$defs` for the output of `--report json` and its parts."""
    failure = ("message", "step", "breaks", "rule", "differences")
    return {
        "report": open_object(
            {
                "format": const(record_format),
                "command": enum(["check", "test", "fuzz"]),
                "results": described("One for each record or case.", array(ref("result"))),
                "summary": ref("summary"),
            }
        ),
        "result": union(*map(ref, ["passed", "failed", "unexpectedly-passed", "not-judged"])),
        "passed": _result(const("pass")),
        "failed": _result(
            const("fail"), *failure, clauses={**_RESULT_FIELDS["clauses"], "minItems": 1}
        ),
        "unexpectedly-passed": described(
            "A known failure that has begun to pass.",
            _result(const("fail"), "message", step=NULL, clauses=EMPTY_LIST),
        ),
        "not-judged": _result(enum(["error", "skip"]), "message"),
        "difference": open_object(dict.fromkeys(["subject", "expected", "found"], STRING)),
        "summary": open_object(
            {
                **dict.fromkeys(["pass", "fail", "error", "skip"], COUNT),
                "exit_status": enum([0, 1, 2]),
                "games": open_object({}, dict.fromkeys(games, ref("coverage")))
                | {"additionalProperties": False},
                "notes": _TEXTS,
            }
        ),
        "coverage": described(
            "What was and was not checked of one game.",
            open_object(
                {
                    "inferred": _COUNTS,
                    "fields_not_compared": _TEXTS,
                    "not_checked": _COUNTS,
                    "clauses_reached": _COUNTS,
                    "clauses_not_reached": _CLAUSES,
                    "rare_cases_reached": _COUNTS,
                    "rare_cases_not_reached": _TEXTS,
                },
                {
                    "readings_that_fit": dictionary(_TEXTS),
                    "circumstances_not_checked": described(
                        "For test and fuzz: by check, the coverage points at which it never ran.",
                        dictionary(_TEXTS),
                    ),
                },
            ),
        ),
    }
