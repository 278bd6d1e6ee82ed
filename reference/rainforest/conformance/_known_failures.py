"""A list of the cases that are expected to fail, which cannot go stale."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from glob import escape

from attrs import evolve

from rainforest._io.values import shown
from rainforest._records.result import Result, Summary


def matches(id: str, globs: Sequence[str]) -> bool:
    """Whether an id is one of these, or fits one as a pattern."""
    return any(id == glob or fnmatchcase(id, glob) for glob in globs)


def read_list(text: str) -> Iterator[tuple[int, str]]:
    """Each pattern of a list, after the number of its line."""
    for number, line in enumerate(text.splitlines(), 1):
        if glob := f" {line}".replace("\t", " ").partition(" #")[0].strip():
            yield number, glob


def written_list(results: Sequence[Result]) -> str:
    """A list of the cases that failed, each with its likeliest clause."""
    lines = ["# Cases that are known to fail, for --known-failures."]
    for result in results:
        if result.status == "fail" and result.failure:
            lines.append(f"{escape(result.id)}  # {result.failure.clauses[0]}")
    return "".join(f"{line}\n" for line in lines)


def _excused(result: Result) -> Result:
    assert result.failure
    message = f"A known failure: {result.failure.say(result.failure.message)}"
    return Result(
        result.id, "skip", result.title, message=message, topic=result.topic, seconds=result.seconds
    )


def against_known(
    results: Sequence[Result], known: Sequence[str], unrun: Sequence[str], summary: Summary
) -> list[Result]:
    """The results, with known failures excused, and a failure for each pattern that is stale.

    A pattern is stale when none of its cases fails. That cannot be told while some are `unrun`.
    """
    stale: dict[str, str] = {}
    for glob in known:
        own = [result for result in results if matches(result.id, [glob])]
        passed = [result.id for result in own if result.status == "pass"]
        is_needed = any(result.status in ("fail", "error") for result in own)
        if passed and not is_needed and not any(matches(id, [glob]) for id in unrun):
            what = "It passes" if glob == passed[0] else f"Every case of {shown(glob)} passes"
            stale[passed[0]] = f"{what} now: take it off the list of known failures."
    judged = []
    for result in results:
        if result.id in stale:
            judged.append(evolve(result, status="fail", message=stale[result.id]))
        elif result.status == "fail" and matches(result.id, known):
            judged.append(_excused(result))
        else:
            judged.append(result)
    skipped_before = summary.counts["skip"]
    summary.counts = Counter(result.status for result in judged)
    if excused := summary.counts["skip"] - skipped_before:
        summary.notes.append(f"Known failures, counted as skipped: {excused}.")
    return judged
